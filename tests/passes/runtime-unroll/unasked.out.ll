target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define float @tiny_loop(ptr addrspace(1) %a0, i32 %a1) {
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
  %v7 = phi i32 [ 0, %b1 ], [ %v32, %b2 ]
  %v8 = phi float [ 0x0000000000000000, %b1 ], [ %v31, %b2 ]
  %v9 = sext i32 %v7 to i64
  %v10 = shl i64 %v9, 2
  %v11 = getelementptr i8, ptr addrspace(1) %a0, i64 %v10
  %v12 = load float, ptr addrspace(1) %v11, align 4
  %v13 = fadd float %v8, %v12
  %v14 = add nsw i32 %v7, 1
  %v15 = sext i32 %v14 to i64
  %v16 = shl i64 %v15, 2
  %v17 = getelementptr i8, ptr addrspace(1) %a0, i64 %v16
  %v18 = load float, ptr addrspace(1) %v17, align 4
  %v19 = fadd float %v13, %v18
  %v20 = add nsw i32 %v7, 2
  %v21 = sext i32 %v20 to i64
  %v22 = shl i64 %v21, 2
  %v23 = getelementptr i8, ptr addrspace(1) %a0, i64 %v22
  %v24 = load float, ptr addrspace(1) %v23, align 4
  %v25 = fadd float %v19, %v24
  %v26 = add nsw i32 %v7, 3
  %v27 = sext i32 %v26 to i64
  %v28 = shl i64 %v27, 2
  %v29 = getelementptr i8, ptr addrspace(1) %a0, i64 %v28
  %v30 = load float, ptr addrspace(1) %v29, align 4
  %v31 = fadd float %v25, %v30
  %v32 = add nsw i32 %v7, 4
  %v33 = icmp ne i32 %v32, %v5
  br i1 %v33, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
b3:
  %v34 = icmp slt i32 %v32, %a1
  br i1 %v34, label %b4, label %b5
b4:
  %v35 = phi i32 [ 0, %b0 ], [ %v32, %b3 ], [ %v42, %b4 ]
  %v36 = phi float [ 0x0000000000000000, %b0 ], [ %v31, %b3 ], [ %v41, %b4 ]
  %v37 = sext i32 %v35 to i64
  %v38 = shl i64 %v37, 2
  %v39 = getelementptr i8, ptr addrspace(1) %a0, i64 %v38
  %v40 = load float, ptr addrspace(1) %v39, align 4
  %v41 = fadd float %v36, %v40
  %v42 = add nsw i32 %v35, 1
  %v43 = icmp slt i32 %v42, %a1
  br i1 %v43, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  %v44 = phi float [ %v31, %b3 ], [ %v41, %b4 ]
  ret float %v44
}

define float @wide_counter(ptr addrspace(1) %a0, i64 %a1) {
b0:
  %v0 = add i64 %a1, -1
  %v1 = icmp sgt i64 %a1, 1
  %v2 = select i1 %v1, i64 %v0, i64 0
  %v3 = add i64 %v2, 1
  %v4 = lshr i64 %v3, 2
  %v5 = shl i64 %v4, 2
  %v6 = icmp uge i64 %v3, 4
  br i1 %v6, label %b1, label %b4
b1:
  br label %b2
b2:
  %v7 = phi i64 [ 0, %b1 ], [ %v28, %b2 ]
  %v8 = phi float [ 0x0000000000000000, %b1 ], [ %v27, %b2 ]
  %v9 = shl i64 %v7, 2
  %v10 = getelementptr i8, ptr addrspace(1) %a0, i64 %v9
  %v11 = load float, ptr addrspace(1) %v10, align 4
  %v12 = fadd float %v8, %v11
  %v13 = add nsw i64 %v7, 1
  %v14 = shl i64 %v13, 2
  %v15 = getelementptr i8, ptr addrspace(1) %a0, i64 %v14
  %v16 = load float, ptr addrspace(1) %v15, align 4
  %v17 = fadd float %v12, %v16
  %v18 = add nsw i64 %v7, 2
  %v19 = shl i64 %v18, 2
  %v20 = getelementptr i8, ptr addrspace(1) %a0, i64 %v19
  %v21 = load float, ptr addrspace(1) %v20, align 4
  %v22 = fadd float %v17, %v21
  %v23 = add nsw i64 %v7, 3
  %v24 = shl i64 %v23, 2
  %v25 = getelementptr i8, ptr addrspace(1) %a0, i64 %v24
  %v26 = load float, ptr addrspace(1) %v25, align 4
  %v27 = fadd float %v22, %v26
  %v28 = add nsw i64 %v7, 4
  %v29 = icmp ne i64 %v28, %v5
  br i1 %v29, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  %v30 = icmp slt i64 %v28, %a1
  br i1 %v30, label %b4, label %b5
b4:
  %v31 = phi i64 [ 0, %b0 ], [ %v28, %b3 ], [ %v37, %b4 ]
  %v32 = phi float [ 0x0000000000000000, %b0 ], [ %v27, %b3 ], [ %v36, %b4 ]
  %v33 = shl i64 %v31, 2
  %v34 = getelementptr i8, ptr addrspace(1) %a0, i64 %v33
  %v35 = load float, ptr addrspace(1) %v34, align 4
  %v36 = fadd float %v32, %v35
  %v37 = add nsw i64 %v31, 1
  %v38 = icmp slt i64 %v37, %a1
  br i1 %v38, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  %v39 = phi float [ %v27, %b3 ], [ %v36, %b4 ]
  ret float %v39
}

define float @keep_loop_with_a_barrier(ptr addrspace(1) %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v7, %b1 ]
  %v1 = phi float [ 0x0000000000000000, %b0 ], [ %v6, %b1 ]
  %v2 = sext i32 %v0 to i64
  %v3 = mul i64 %v2, 4
  %v4 = getelementptr i8, ptr addrspace(1) %a0, i64 %v3
  %v5 = load float, ptr addrspace(1) %v4, align 4
  call void @llvm.nvvm.barrier0()
  %v6 = fadd float %v1, %v5
  %v7 = add nsw i32 %v0, 1
  %v8 = icmp slt i32 %v7, %a1
  br i1 %v8, label %b1, label %b2
b2:
  ret float %v6
}

define float @tiny_loop_that_divides(ptr addrspace(1) %a0, i32 %a1) {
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
  %v7 = phi i32 [ 0, %b1 ], [ %v32, %b2 ]
  %v8 = phi float [ 0x3FF0000000000000, %b1 ], [ %v31, %b2 ]
  %v9 = sext i32 %v7 to i64
  %v10 = shl nsw i64 %v9, 2
  %v11 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v10
  %v12 = load float, ptr addrspace(1) %v11, align 4
  %v13 = fdiv float %v12, %v8
  %v14 = add nsw i32 %v7, 1
  %v15 = sext i32 %v14 to i64
  %v16 = shl nsw i64 %v15, 2
  %v17 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v16
  %v18 = load float, ptr addrspace(1) %v17, align 4
  %v19 = fdiv float %v18, %v13
  %v20 = add nsw i32 %v7, 2
  %v21 = sext i32 %v20 to i64
  %v22 = shl nsw i64 %v21, 2
  %v23 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v22
  %v24 = load float, ptr addrspace(1) %v23, align 4
  %v25 = fdiv float %v24, %v19
  %v26 = add nsw i32 %v7, 3
  %v27 = sext i32 %v26 to i64
  %v28 = shl nsw i64 %v27, 2
  %v29 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v28
  %v30 = load float, ptr addrspace(1) %v29, align 4
  %v31 = fdiv float %v30, %v25
  %v32 = add nsw i32 %v7, 4
  %v33 = icmp ne i32 %v32, %v5
  br i1 %v33, label %b2, label %b3, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
b3:
  %v34 = icmp slt i32 %v32, %a1
  br i1 %v34, label %b4, label %b5
b4:
  %v35 = phi i32 [ 0, %b0 ], [ %v32, %b3 ], [ %v42, %b4 ]
  %v36 = phi float [ 0x3FF0000000000000, %b0 ], [ %v31, %b3 ], [ %v41, %b4 ]
  %v37 = sext i32 %v35 to i64
  %v38 = shl nsw i64 %v37, 2
  %v39 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v38
  %v40 = load float, ptr addrspace(1) %v39, align 4
  %v41 = fdiv float %v40, %v36
  %v42 = add nsw i32 %v35, 1
  %v43 = icmp slt i32 %v42, %a1
  br i1 %v43, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  %v44 = phi float [ %v31, %b3 ], [ %v41, %b4 ]
  ret float %v44
}

declare void @llvm.nvvm.barrier0()
