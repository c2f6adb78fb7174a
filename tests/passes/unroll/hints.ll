; The hints of llvm.loop.

declare void @use(i32)

define void @keep_disabled() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; That is for runtime-unroll.
define void @keep_count_with_an_unknown_bound(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !2
done:
  ret void
}

; Only the first copy can be the 101st turn.
define void @count_with_a_known_bound() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 101
  br i1 %more, label %loop, label %done, !llvm.loop !2
done:
  ret void
}

define void @keep_full_with_an_unknown_bound(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !4
done:
  ret void
}

define void @keep_full_with_a_billion_turns() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 1000000000
  br i1 %more, label %loop, label %done, !llvm.loop !4
done:
  ret void
}

define void @keep_unless_forced() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @use(i32 %i)
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, 2
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
done:
  ret void
}

define void @forced() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @use(i32 %i)
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, 2
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}, !{!"llvm.loop.unroll.enable"}}
done:
  ret void
}

define void @keep_without_runtime_unrolling() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @use(i32 %i)
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, 2
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.runtime.disable"}}
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.count", i32 2}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.unroll.full"}
