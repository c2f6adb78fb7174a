target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @two_pointers(ptr addrspace(1) %a0, ptr addrspace(1) %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v8, %b1 ]
  %v1 = phi i32 [ 0, %b0 ], [ %v10, %b1 ]
  %v2 = zext i32 %v1 to i64
  %v3 = shl i64 %v2, 7
  %v4 = getelementptr i8, ptr addrspace(1) %a0, i64 %v3
  %v5 = mul i64 %v2, 12
  %v6 = getelementptr i8, ptr addrspace(1) %a1, i64 %v5
  %v7 = load float, ptr addrspace(1) %v4, align 4
  store float %v7, ptr addrspace(1) %v6, align 4
  %v8 = add nsw i32 %v0, 1
  %v9 = icmp slt i32 %v8, %a2
  %v10 = add i32 %v1, 1
  br i1 %v9, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @keep_loop_that_ptxas_unrolls(ptr addrspace(1) %a0, ptr addrspace(1) %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  %v1 = phi ptr addrspace(1) [ %a0, %b0 ], [ %v4, %b1 ]
  %v2 = phi ptr addrspace(1) [ %a1, %b0 ], [ %v5, %b1 ]
  %v3 = load float, ptr addrspace(1) %v1, align 4
  store float %v3, ptr addrspace(1) %v2, align 4
  %v4 = getelementptr i8, ptr addrspace(1) %v1, i64 128
  %v5 = getelementptr i8, ptr addrspace(1) %v2, i64 12
  %v6 = add nsw i32 %v0, 1
  %v7 = icmp slt i32 %v6, %a2
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define void @keep_loop_of_too_many_turns(ptr addrspace(1) %a0, ptr addrspace(1) %a1, i64 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v6, %b1 ]
  %v1 = phi ptr addrspace(1) [ %a0, %b0 ], [ %v4, %b1 ]
  %v2 = phi ptr addrspace(1) [ %a1, %b0 ], [ %v5, %b1 ]
  %v3 = load float, ptr addrspace(1) %v1, align 4
  store float %v3, ptr addrspace(1) %v2, align 4
  %v4 = getelementptr i8, ptr addrspace(1) %v1, i64 128
  %v5 = getelementptr i8, ptr addrspace(1) %v2, i64 12
  %v6 = add nsw i64 %v0, 1
  %v7 = icmp slt i64 %v6, %a2
  br i1 %v7, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

