define void @range_with_a_count_beside_it(ptr %p, i64 %start, i64 %count) {
entry:
  %has_turns = icmp sgt i64 %count, 0
  br i1 %has_turns, label %loop, label %end
loop:
  %i = phi i64 [%start, %entry], [%next, %loop]
  %left = phi i64 [%count, %entry], [%fewer, %loop]
  store volatile i64 %i, ptr %p
  %next = add i64 %i, 1
  %fewer = add nsw i64 %left, -1
  %again = icmp sgt i64 %fewer, 0
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @keep_count_that_is_used(ptr %p, i64 %start, i64 %count) {
entry:
  br label %loop
loop:
  %i = phi i64 [%start, %entry], [%next, %loop]
  %left = phi i64 [%count, %entry], [%fewer, %loop]
  store volatile i64 %i, ptr %p
  store volatile i64 %left, ptr %p
  %next = add i64 %i, 1
  %fewer = add nsw i64 %left, -1
  %again = icmp sgt i64 %fewer, 0
  br i1 %again, label %loop, label %end
end:
  ret void
}
