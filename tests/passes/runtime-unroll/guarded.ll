; Behind its guard, the loop takes exactly %n turns.
define void @count_needs_no_clamp(ptr %p, i64 %n) {
entry:
  %has_turns = icmp ugt i64 %n, 0
  br i1 %has_turns, label %loop, label %end
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  store i64 %i, ptr %p
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}
