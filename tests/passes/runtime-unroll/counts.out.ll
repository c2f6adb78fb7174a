target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @with_a_remainder(ptr %a0, i32 %a1) {
b0:
  %v0 = add i32 %a1, -1
  %v1 = icmp sgt i32 %a1, 1
  %v2 = select i1 %v1, i32 %v0, i32 0
  %v3 = add i32 %v2, 1
  %v4 = lshr i32 %v3, 1
  %v5 = shl i32 %v4, 1
  %v6 = icmp uge i32 %v3, 2
  br i1 %v6, label %b1, label %b4
b1:
  br label %b2
b2:
  %v7 = phi i32 [ 0, %b1 ], [ %v9, %b2 ]
  store volatile i32 %v7, ptr %a0, align 4
  %v8 = add nsw i32 %v7, 1
  store volatile i32 %v8, ptr %a0, align 4
  %v9 = add nsw i32 %v7, 2
  %v10 = icmp ne i32 %v9, %v5
  br i1 %v10, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  %v11 = icmp slt i32 %v9, %a1
  br i1 %v11, label %b4, label %b5
b4:
  %v12 = phi i32 [ 0, %b0 ], [ %v9, %b3 ], [ %v13, %b4 ]
  store volatile i32 %v12, ptr %a0, align 4
  %v13 = add nsw i32 %v12, 1
  %v14 = icmp slt i32 %v13, %a1
  br i1 %v14, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  %v15 = phi i32 [ %v8, %b3 ], [ %v12, %b4 ]
  ret i32 %v15
}

define void @down_by_three(ptr %a0, i32 %a1) {
b0:
  %v0 = add i32 %a1, -3
  %v1 = add i32 %a1, -4
  %v2 = udiv i32 %v1, 3
  %v3 = add i32 %v2, 1
  %v4 = icmp sgt i32 %v0, 0
  %v5 = select i1 %v4, i32 %v3, i32 0
  %v6 = add i32 %v5, 1
  %v7 = udiv i32 %v6, 3
  %v8 = mul i32 %v7, 3
  %v9 = icmp uge i32 %v6, 3
  %v10 = mul i32 %v8, -3
  %v11 = add i32 %a1, %v10
  br i1 %v9, label %b1, label %b4
b1:
  br label %b2
b2:
  %v12 = phi i32 [ %a1, %b1 ], [ %v15, %b2 ]
  store volatile i32 %v12, ptr %a0, align 4
  %v13 = add nsw i32 %v12, -3
  store volatile i32 %v13, ptr %a0, align 4
  %v14 = add i32 %v12, -6
  store volatile i32 %v14, ptr %a0, align 4
  %v15 = add i32 %v12, -9
  %v16 = icmp ne i32 %v15, %v11
  br i1 %v16, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  %v17 = icmp sgt i32 %v15, 0
  br i1 %v17, label %b4, label %b5
b4:
  %v18 = phi i32 [ %a1, %b0 ], [ %v15, %b3 ], [ %v19, %b4 ]
  store volatile i32 %v18, ptr %a0, align 4
  %v19 = add nsw i32 %v18, -3
  %v20 = icmp sgt i32 %v19, 0
  br i1 %v20, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  ret void
}

define void @around_a_barrier(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b2 ]
  call void @llvm.nvvm.barrier0()
  %v1 = add nsw i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a1
  br i1 %v2, label %b2, label %b3
b2:
  call void @llvm.nvvm.barrier0()
  %v3 = add nsw i32 %v0, 2
  %v4 = icmp slt i32 %v3, %a1
  br i1 %v4, label %b1, label %b3, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  ret void
}

define void @that_may_wrap(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b2 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 3
  %v2 = icmp ult i32 %v1, %a1
  br i1 %v2, label %b2, label %b3
b2:
  store volatile i32 %v1, ptr %a0, align 4
  %v3 = add i32 %v0, 6
  %v4 = icmp ult i32 %v3, %a1
  br i1 %v4, label %b1, label %b3, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  ret void
}

define void @tiny_without_a_hint(ptr %a0, i32 %a1) {
b0:
  %v0 = add i32 %a1, -1
  %v1 = icmp sgt i32 %a1, 1
  %v2 = select i1 %v1, i32 %v0, i32 0
  %v3 = add i32 %v2, 1
  %v4 = lshr i32 %v3, 2
  %v5 = shl i32 %v4, 2
  %v6 = icmp uge i32 %v3, 4
  br i1 %v6, label %b1, label %b4
b1:
  br label %b2
b2:
  %v7 = phi i32 [ 0, %b1 ], [ %v11, %b2 ]
  store volatile i32 %v7, ptr %a0, align 4
  %v8 = add nsw i32 %v7, 1
  store volatile i32 %v8, ptr %a0, align 4
  %v9 = add nsw i32 %v7, 2
  store volatile i32 %v9, ptr %a0, align 4
  %v10 = add nsw i32 %v7, 3
  store volatile i32 %v10, ptr %a0, align 4
  %v11 = add nsw i32 %v7, 4
  %v12 = icmp ne i32 %v11, %v5
  br i1 %v12, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
b3:
  %v13 = icmp slt i32 %v11, %a1
  br i1 %v13, label %b4, label %b5
b4:
  %v14 = phi i32 [ 0, %b0 ], [ %v11, %b3 ], [ %v15, %b4 ]
  store volatile i32 %v14, ptr %a0, align 4
  %v15 = add nsw i32 %v14, 1
  %v16 = icmp slt i32 %v15, %a1
  br i1 %v16, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  ret void
}

define void @keep_with_a_count_of_one(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add nsw i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a1
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @keep_that_would_be_huge(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add nsw i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a1
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 60000}}
b2:
  ret void
}

define i128 @power_of_ten(i32 %a0) {
b0:
  %v0 = add i32 %a0, -1
  %v1 = icmp sgt i32 %a0, 1
  %v2 = select i1 %v1, i32 %v0, i32 0
  %v3 = add i32 %v2, 1
  %v4 = lshr i32 %v3, 3
  %v5 = shl i32 %v4, 3
  %v6 = icmp uge i32 %v3, 8
  br i1 %v6, label %b1, label %b4
b1:
  br label %b2
b2:
  %v7 = phi i32 [ 0, %b1 ], [ %v17, %b2 ]
  %v8 = phi i128 [ u0x00000000000000000000000000000001, %b1 ], [ %v16, %b2 ]
  %v9 = mul i128 %v8, u0x0000000000000000000000000000000A
  %v10 = mul i128 %v9, u0x0000000000000000000000000000000A
  %v11 = mul i128 %v10, u0x0000000000000000000000000000000A
  %v12 = mul i128 %v11, u0x0000000000000000000000000000000A
  %v13 = mul i128 %v12, u0x0000000000000000000000000000000A
  %v14 = mul i128 %v13, u0x0000000000000000000000000000000A
  %v15 = mul i128 %v14, u0x0000000000000000000000000000000A
  %v16 = mul i128 %v15, u0x0000000000000000000000000000000A
  %v17 = add nsw i32 %v7, 8
  %v18 = icmp ne i32 %v17, %v5
  br i1 %v18, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
b3:
  %v19 = icmp slt i32 %v17, %a0
  br i1 %v19, label %b4, label %b5
b4:
  %v20 = phi i32 [ 0, %b0 ], [ %v17, %b3 ], [ %v23, %b4 ]
  %v21 = phi i128 [ u0x00000000000000000000000000000001, %b0 ], [ %v16, %b3 ], [ %v22, %b4 ]
  %v22 = mul i128 %v21, u0x0000000000000000000000000000000A
  %v23 = add nsw i32 %v20, 1
  %v24 = icmp slt i32 %v23, %a0
  br i1 %v24, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  %v25 = phi i128 [ %v16, %b3 ], [ %v22, %b4 ]
  ret i128 %v25
}

define i32 @powers_that_are_stored_get_four_copies(ptr %a0, i32 %a1) {
b0:
  %v0 = add i32 %a1, -1
  %v1 = icmp sgt i32 %a1, 1
  %v2 = select i1 %v1, i32 %v0, i32 0
  %v3 = add i32 %v2, 1
  %v4 = lshr i32 %v3, 2
  %v5 = shl i32 %v4, 2
  %v6 = icmp uge i32 %v3, 4
  br i1 %v6, label %b1, label %b4
b1:
  br label %b2
b2:
  %v7 = phi i32 [ 0, %b1 ], [ %v13, %b2 ]
  %v8 = phi i32 [ 1, %b1 ], [ %v12, %b2 ]
  %v9 = mul i32 %v8, 10
  store volatile i32 %v9, ptr %a0, align 4
  %v10 = mul i32 %v9, 10
  store volatile i32 %v10, ptr %a0, align 4
  %v11 = mul i32 %v10, 10
  store volatile i32 %v11, ptr %a0, align 4
  %v12 = mul i32 %v11, 10
  store volatile i32 %v12, ptr %a0, align 4
  %v13 = add nsw i32 %v7, 4
  %v14 = icmp ne i32 %v13, %v5
  br i1 %v14, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
b3:
  %v15 = icmp slt i32 %v13, %a1
  br i1 %v15, label %b4, label %b5
b4:
  %v16 = phi i32 [ 0, %b0 ], [ %v13, %b3 ], [ %v19, %b4 ]
  %v17 = phi i32 [ 1, %b0 ], [ %v12, %b3 ], [ %v18, %b4 ]
  %v18 = mul i32 %v17, 10
  store volatile i32 %v18, ptr %a0, align 4
  %v19 = add nsw i32 %v16, 1
  %v20 = icmp slt i32 %v19, %a1
  br i1 %v20, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  %v21 = phi i32 [ %v12, %b3 ], [ %v18, %b4 ]
  ret i32 %v21
}

declare void @llvm.nvvm.barrier0()
