target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @count_needs_no_clamp(ptr %a0, i64 %a1) {
b0:
  %v0 = icmp ugt i64 %a1, 0
  br i1 %v0, label %b1, label %b6
b1:
  %v1 = lshr i64 %a1, 2
  %v2 = shl i64 %v1, 2
  %v3 = icmp uge i64 %a1, 4
  br i1 %v3, label %b2, label %b5
b2:
  br label %b3
b3:
  %v4 = phi i64 [ 0, %b2 ], [ %v8, %b3 ]
  store i64 %v4, ptr %a0, align 8
  %v5 = add nuw i64 %v4, 1
  store i64 %v5, ptr %a0, align 8
  %v6 = add nuw i64 %v4, 2
  store i64 %v6, ptr %a0, align 8
  %v7 = add nuw i64 %v4, 3
  store i64 %v7, ptr %a0, align 8
  %v8 = add nuw i64 %v4, 4
  %v9 = icmp ne i64 %v8, %v2
  br i1 %v9, label %b3, label %b4, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b4:
  %v10 = icmp ult i64 %v8, %a1
  br i1 %v10, label %b5, label %b6
b5:
  %v11 = phi i64 [ 0, %b1 ], [ %v8, %b4 ], [ %v12, %b5 ]
  store i64 %v11, ptr %a0, align 8
  %v12 = add nuw i64 %v11, 1
  %v13 = icmp ult i64 %v12, %a1
  br i1 %v13, label %b5, label %b6, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b6:
  ret void
}

