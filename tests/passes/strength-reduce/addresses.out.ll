target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @that_ptxas_will_unroll(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = phi ptr addrspace(1) [ %a0, %b0 ], [ %v4, %b1 ]
  store float 0x0000000000000000, ptr addrspace(1) %v1, align 4
  %v2 = add nsw i32 %v0, 1
  %v3 = icmp slt i32 %v2, %a1
  %v4 = getelementptr i8, ptr addrspace(1) %v1, i64 4
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @unsigned_and_tested_in_time(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = phi ptr addrspace(1) [ %a0, %b0 ], [ %v4, %b1 ]
  store float 0x0000000000000000, ptr addrspace(1) %v1, align 4
  %v2 = add i32 %v0, 1
  %v3 = icmp ult i32 %v2, %a1
  %v4 = getelementptr i8, ptr addrspace(1) %v1, i64 4
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @times_a_variable(ptr addrspace(1) %a0, i32 %a1, i32 %a2, i64 %a3) {
b0:
  %v0 = sext i32 %a2 to i64
  %v1 = shl i64 %a3, 2
  %v2 = shl i64 %v0, 2
  %v3 = getelementptr i8, ptr addrspace(1) %a0, i64 %v1
  br label %b1
b1:
  %v4 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  %v5 = phi ptr addrspace(1) [ %v3, %b0 ], [ %v8, %b1 ]
  store float 0x0000000000000000, ptr addrspace(1) %v5, align 4
  %v6 = add nsw i32 %v4, 1
  %v7 = icmp slt i32 %v6, %a1
  %v8 = getelementptr i8, ptr addrspace(1) %v5, i64 %v2
  br i1 %v7, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @keep_that_stays_rolled(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  %v1 = sext i32 %v0 to i64
  %v2 = mul nsw i64 %v1, 4
  %v3 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v2
  store float 0x0000000000000000, ptr addrspace(1) %v3, align 4
  %v4 = add nsw i32 %v0, 1
  %v5 = icmp slt i32 %v4, %a1
  br i1 %v5, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @keep_with_a_variable_step(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  %v1 = sext i32 %v0 to i64
  %v2 = mul nsw i64 %v1, 4
  %v3 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v2
  store float 0x0000000000000000, ptr addrspace(1) %v3, align 4
  %v4 = add nsw i32 %v0, %a2
  %v5 = icmp slt i32 %v4, %a1
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

define void @keep_with_a_wide_counter(ptr addrspace(1) %a0, i64 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v3, %b1 ]
  %v1 = mul nsw i64 %v0, 4
  %v2 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v1
  store float 0x0000000000000000, ptr addrspace(1) %v2, align 4
  %v3 = add nsw i64 %v0, 1
  %v4 = icmp slt i64 %v3, %a1
  br i1 %v4, label %b1, label %b2
b2:
  ret void
}

define void @in_shared_memory(ptr addrspace(3) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = phi ptr addrspace(3) [ %a0, %b0 ], [ %v4, %b1 ]
  store float 0x0000000000000000, ptr addrspace(3) %v1, align 4
  %v2 = add nsw i32 %v0, 1
  %v3 = icmp slt i32 %v2, %a1
  %v4 = getelementptr i8, ptr addrspace(3) %v1, i64 4
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_whose_counter_may_wrap(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  %v1 = sext i32 %v0 to i64
  %v2 = mul nsw i64 %v1, 4
  %v3 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v2
  store float 0x0000000000000000, ptr addrspace(1) %v3, align 4
  %v4 = add i32 %v0, 2
  %v5 = icmp slt i32 %v4, %a1
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

define void @keep_whose_product_may_wrap(ptr addrspace(1) %a0, i32 %a1, i32 %a2, i64 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  %v1 = mul nuw i32 %v0, %a2
  %v2 = sext i32 %v1 to i64
  %v3 = add i64 %v2, %a3
  %v4 = mul nsw i64 %v3, 4
  %v5 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v4
  store float 0x0000000000000000, ptr addrspace(1) %v5, align 4
  %v6 = add nsw i32 %v0, 1
  %v7 = icmp slt i32 %v6, %a1
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define void @keep_squared(ptr addrspace(1) %a0, i32 %a1, i32 %a2, i64 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  %v1 = mul nsw i32 %v0, %v0
  %v2 = sext i32 %v1 to i64
  %v3 = add i64 %v2, %a3
  %v4 = mul nsw i64 %v3, 4
  %v5 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v4
  store float 0x0000000000000000, ptr addrspace(1) %v5, align 4
  %v6 = add nsw i32 %v0, 1
  %v7 = icmp slt i32 %v6, %a1
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define void @two_rows_of_one_array(ptr addrspace(1) %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = shl i64 %a2, 2
  %v1 = getelementptr i8, ptr addrspace(1) %a0, i64 %v0
  br label %b1
b1:
  %v2 = phi i64 [ 0, %b0 ], [ %v6, %b1 ]
  %v3 = phi ptr addrspace(1) [ %a0, %b0 ], [ %v8, %b1 ]
  %v4 = phi ptr addrspace(1) [ %v1, %b0 ], [ %v9, %b1 ]
  %v5 = load float, ptr addrspace(1) %v3, align 4
  %v6 = add i64 %v2, 1
  store float %v5, ptr addrspace(1) %v4, align 4
  %v7 = icmp slt i64 %v6, %a1
  %v8 = getelementptr i8, ptr addrspace(1) %v3, i64 %v0
  %v9 = getelementptr i8, ptr addrspace(1) %v4, i64 %v0
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define void @index_of_a_plane(ptr addrspace(1) %a0, i32 %a1, i32 %a2, i32 %a3) {
b0:
  %v0 = mul i32 %a3, %a2
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  %v2 = phi i32 [ 0, %b0 ], [ %v8, %b1 ]
  %v3 = sext i32 %v2 to i64
  %v4 = shl i64 %v3, 2
  %v5 = getelementptr i8, ptr addrspace(1) %a0, i64 %v4
  store float 0x0000000000000000, ptr addrspace(1) %v5, align 4
  %v6 = add nsw i32 %v1, 1
  %v7 = icmp slt i32 %v6, %a1
  %v8 = add i32 %v2, %v0
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define void @keep_bytes_in_a_grid_stride(ptr addrspace(1) %a0, ptr addrspace(1) %a1, i32 %a2, i32 %a3, i32 %a4) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ %a2, %b0 ], [ %v5, %b1 ]
  %v1 = sext i32 %v0 to i64
  %v2 = getelementptr inbounds i8, ptr addrspace(1) %a1, i64 %v1
  %v3 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v1
  %v4 = load i8, ptr addrspace(1) %v2, align 1
  store i8 %v4, ptr addrspace(1) %v3, align 1
  %v5 = add nsw i32 %v0, %a3
  %v6 = icmp slt i32 %v5, %a4
  br i1 %v6, label %b1, label %b2
b2:
  ret void
}

