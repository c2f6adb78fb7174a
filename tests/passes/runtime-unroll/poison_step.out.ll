target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @tests_a_sum_that_wraps(ptr %a0, i32 %a1) {
b0:
  %v0 = and i32 %a1, 255
  %v1 = sub i32 2147483647, %v0
  %v2 = sub i32 -2147483648, %v1
  %v3 = lshr i32 %v2, 1
  %v4 = shl i32 %v3, 1
  %v5 = icmp uge i32 %v2, 2
  %v6 = add i32 %v1, %v4
  br i1 %v5, label %b1, label %b4
b1:
  br label %b2
b2:
  %v7 = phi i32 [ %v1, %b1 ], [ %v9, %b2 ]
  store volatile i32 %v7, ptr %a0, align 4
  %v8 = add nsw i32 %v7, 1
  store volatile i32 %v8, ptr %a0, align 4
  %v9 = add nsw i32 %v7, 2
  %v10 = add i32 %v7, 2
  %v11 = icmp ne i32 %v10, %v6
  br i1 %v11, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  %v12 = icmp ne i32 %v10, -2147483648
  br i1 %v12, label %b4, label %b5
b4:
  %v13 = phi i32 [ %v1, %b0 ], [ %v9, %b3 ], [ %v14, %b4 ]
  store volatile i32 %v13, ptr %a0, align 4
  %v14 = add nsw i32 %v13, 1
  %v15 = add i32 %v13, 1
  %v16 = icmp ne i32 %v15, -2147483648
  br i1 %v16, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  ret void
}

