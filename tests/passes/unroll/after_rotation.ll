; ptxc --passes rotate,unroll
declare void @work(i32)

; The hint moves to the new header.
define void @keep_rotated_loop_that_is_disabled() {
entry:
  br label %test
test:
  %i = phi i32 [0, %entry], [%next, %body]
  %again = icmp ult i32 %i, 3
  br i1 %again, label %body, label %end
body:
  call void @work(i32 %i)
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
