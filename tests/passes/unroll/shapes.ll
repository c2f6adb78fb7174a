declare void @work(i32)
declare void @once() noduplicate

; The loop takes one turn or three.
define void @keep_two_ways_in(i1 %c) {
entry:
  br i1 %c, label %other, label %loop
other:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [2, %other], [%next, %loop]
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %end
end:
  ret void
}

; One back edge does not count.
define void @keep_two_back_edges(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%i, %loop], [%next, %latch]
  %wait = load volatile i1, ptr %p
  br i1 %wait, label %loop, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @keep_unique_call_in_an_inner_loop(ptr %p) {
entry:
  br label %outer
outer:
  %i = phi i32 [0, %entry], [%next, %latch]
  br label %inner
inner:
  call void @once()
  %wait = load volatile i1, ptr %p
  br i1 %wait, label %inner, label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %outer, label %end
end:
  ret void
}

; That neither sum wraps as an unsigned number says nothing of their signed order.
define void @keep_flag_of_the_other_signedness(i32 %start) {
entry:
  %bound = add nuw i32 %start, 2
  br label %loop
loop:
  %i = phi i32 [%start, %entry], [%next, %loop]
  call void @work(i32 %i)
  %next = add nuw i32 %i, 1
  %again = icmp slt i32 %next, %bound
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @keep_bound_from_another_start(i32 %start, i32 %other) {
entry:
  %bound = add i32 %other, 2
  br label %loop
loop:
  %i = phi i32 [%start, %entry], [%next, %loop]
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %bound
  br i1 %again, label %loop, label %end
end:
  ret void
}

; The sums are 2, 3, 5 and 8: %a takes the %b of the turn before.
define void @phis_take_their_values_at_once() {
entry:
  br label %loop
loop:
  %b = phi i32 [1, %entry], [%sum, %loop]
  %a = phi i32 [1, %entry], [%b, %loop]
  %sum = add i32 %b, %a
  call void @work(i32 %sum)
  %again = icmp ult i32 %sum, 8
  br i1 %again, label %loop, label %end
end:
  ret void
}

; Of 7 turns in copies of 2, the last is in the first copy, so that one keeps the test.
define void @count_that_does_not_divide_the_turns() {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 7
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
