; The step is poison in the last turn, so the groups must end by the sum that the loop tests.
define void @tests_a_sum_that_wraps(ptr %p, i32 %s) {
entry:
  %m = and i32 %s, 255
  %start = sub i32 2147483647, %m
  br label %loop
loop:
  %i = phi i32 [%start, %entry], [%n, %loop]
  store volatile i32 %i, ptr %p
  %n = add nsw i32 %i, 1
  %t = add i32 %i, 1
  %c = icmp ne i32 %t, -2147483648
  br i1 %c, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
