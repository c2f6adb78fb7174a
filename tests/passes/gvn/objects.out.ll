target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@tile = internal addrspace(3) global [8 x i32] undef, align 16
@dynamic = external addrspace(3) global [0 x i32], align 4
@slot = global ptr zeroinitializer, align 8

define i32 @noalias_and_loaded_pointer(ptr noalias %a0, ptr %a1) {
b0:
  %v0 = load ptr, ptr %a1, align 8
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  ret i32 1
}

define i32 @keep_captured_noalias(ptr noalias %a0, ptr %a1) {
b0:
  store ptr %a0, ptr @slot, align 8
  %v0 = load ptr, ptr %a1, align 8
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @keep_noalias_through_integer(ptr noalias %a0, i64 %a1) {
b0:
  %v0 = ptrtoint ptr %a0 to i64
  %v1 = add i64 %v0, %a1
  %v2 = inttoptr i64 %v1 to ptr
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v2, align 4
  %v3 = load i32, ptr %a0, align 4
  ret i32 %v3
}

define i32 @select_of_others(ptr noalias %a0, ptr %a1, ptr %a2, i1 %a3) {
b0:
  %v0 = select i1 %a3, ptr %a1, ptr %a2
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  ret i32 1
}

define i32 @keep_select_of_itself(ptr noalias %a0, ptr %a1, i1 %a2) {
b0:
  %v0 = select i1 %a2, ptr %a0, ptr %a1
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @phi_that_steps(ptr noalias %a0, ptr %a1, i1 %a2) {
b0:
  store i32 1, ptr %a0, align 4
  br label %b1
b1:
  %v0 = phi ptr [ %a1, %b0 ], [ %v1, %b1 ]
  store i32 2, ptr %v0, align 4
  %v1 = getelementptr i8, ptr %v0, i64 -4
  br i1 %a2, label %b1, label %b2
b2:
  ret i32 1
}

define i32 @keep_phi_that_turns_to_it(ptr noalias %a0, ptr %a1, i1 %a2) {
b0:
  store i32 1, ptr %a0, align 4
  br label %b1
b1:
  %v0 = phi ptr [ %a1, %b0 ], [ %v1, %b1 ]
  store i32 2, ptr %v0, align 4
  %v1 = getelementptr i8, ptr %a0, i64 -4
  br i1 %a2, label %b1, label %b2
b2:
  %v2 = load i32, ptr %a0, align 4
  ret i32 %v2
}

define i32 @keep_noalias_across_barrier(ptr noalias %a0) {
b0:
  store i32 1, ptr %a0, align 4
  call void @llvm.nvvm.barrier0()
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @by_value_across_barrier(ptr byval(i32) %a0) {
b0:
  store i32 1, ptr %a0, align 4
  call void @llvm.nvvm.barrier0()
  ret i32 1
}

define i32 @static_and_dynamic_shared() {
b0:
  store i32 1, ptr addrspacecast (ptr addrspace(3) @tile to ptr), align 4
  store i32 2, ptr addrspacecast (ptr addrspace(3) @dynamic to ptr), align 4
  ret i32 1
}

define ptx_kernel void @kernel_argument_and_shared(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr), align 4
  store i32 1, ptr %a1, align 4
  ret void
}

define ptx_kernel void @kernel_member_and_shared(ptr byval({ ptr }) %a0, ptr %a1) {
b0:
  %v0 = load ptr, ptr %a0, align 8
  store i32 1, ptr %v0, align 4
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr), align 4
  store i32 1, ptr %a1, align 4
  ret void
}

define ptx_kernel void @keep_kernel_member_that_is_written(ptr byval([2 x ptr]) %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = shl i64 %a1, 3
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  store ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %v1, align 8
  %v2 = load ptr, ptr %a0, align 8
  store i32 1, ptr %v2, align 4
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr), align 4
  %v3 = load i32, ptr %v2, align 4
  store i32 %v3, ptr %a2, align 4
  ret void
}

define i32 @keep_device_argument_and_shared(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr), align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define ptx_kernel void @read_only_argument_across_barrier(ptr noalias %a0, ptr %a1) {
b0:
  %v0 = load i32, ptr %a0, align 4
  call void @llvm.nvvm.barrier0()
  %v1 = add i32 %v0, %v0
  store i32 %v1, ptr %a1, align 4
  ret void
}

define ptx_kernel void @keep_written_argument_across_barrier(ptr noalias %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = load i32, ptr %a0, align 4
  call void @llvm.nvvm.barrier0()
  %v1 = load i32, ptr %a0, align 4
  %v2 = add i32 %v0, %v1
  %v3 = shl i64 %a1, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  store i32 %v2, ptr %v4, align 4
  store i32 %v2, ptr %a2, align 4
  ret void
}

define i32 @next_element(ptr %a0, i32 %a1) {
b0:
  %v0 = add nsw i32 %a1, 1
  %v1 = sext i32 %a1 to i64
  %v2 = sext i32 %v0 to i64
  %v3 = shl i64 %v1, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = shl i64 %v2, 2
  %v6 = getelementptr i8, ptr %a0, i64 %v5
  store i32 1, ptr %v4, align 4
  store i32 2, ptr %v6, align 4
  ret i32 1
}

define i32 @next_unsigned_element(ptr %a0, i32 %a1) {
b0:
  %v0 = add nuw i32 %a1, 1
  %v1 = zext i32 %a1 to i64
  %v2 = zext i32 %v0 to i64
  %v3 = shl i64 %v1, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = shl i64 %v2, 2
  %v6 = getelementptr i8, ptr %a0, i64 %v5
  store i32 1, ptr %v4, align 4
  store i32 2, ptr %v6, align 4
  ret i32 1
}

define i32 @keep_overlapping_element(ptr %a0, i32 %a1) {
b0:
  %v0 = add nsw i32 %a1, 1
  %v1 = sext i32 %a1 to i64
  %v2 = sext i32 %v0 to i64
  %v3 = shl i64 %v1, 1
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = shl i64 %v2, 1
  %v6 = getelementptr i8, ptr %a0, i64 %v5
  store i32 1, ptr %v4, align 4
  store i32 2, ptr %v6, align 4
  %v7 = load i32, ptr %v4, align 4
  ret i32 %v7
}

define i32 @keep_index_that_wraps(ptr %a0, i8 %a1) {
b0:
  %v0 = add i8 %a1, 127
  %v1 = sext i8 %a1 to i64
  %v2 = sext i8 %v0 to i64
  %v3 = shl i64 %v1, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = shl i64 %v2, 2
  %v6 = getelementptr i8, ptr %a0, i64 %v5
  %v7 = getelementptr i8, ptr %v6, i64 516
  store i32 1, ptr %v4, align 4
  store i32 2, ptr %v7, align 4
  %v8 = load i32, ptr %v4, align 4
  ret i32 %v8
}

define i32 @keep_two_extensions(ptr %a0, i8 %a1) {
b0:
  %v0 = zext i8 %a1 to i64
  %v1 = sext i8 %a1 to i64
  %v2 = shl i64 %v0, 2
  %v3 = getelementptr i8, ptr %a0, i64 %v2
  %v4 = shl i64 %v1, 2
  %v5 = getelementptr i8, ptr %a0, i64 %v4
  %v6 = getelementptr i8, ptr %v5, i64 1024
  store i32 1, ptr %v3, align 4
  store i32 2, ptr %v6, align 4
  %v7 = load i32, ptr %v3, align 4
  ret i32 %v7
}

define i32 @other_member(ptr %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = shl i64 %a1, 3
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  %v2 = shl i64 %a2, 3
  %v3 = getelementptr i8, ptr %a0, i64 %v2
  %v4 = getelementptr i8, ptr %v3, i64 4
  store i32 1, ptr %v1, align 4
  store i32 2, ptr %v4, align 4
  ret i32 1
}

define i32 @keep_same_member(ptr %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = shl i64 %a1, 3
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  %v2 = shl i64 %a2, 3
  %v3 = getelementptr i8, ptr %a0, i64 %v2
  %v4 = getelementptr i8, ptr %v3, i64 8
  store i32 1, ptr %v1, align 4
  store i32 2, ptr %v4, align 4
  %v5 = load i32, ptr %v1, align 4
  ret i32 %v5
}

define i32 @keep_member_that_straddles(ptr %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = shl i64 %a1, 3
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  %v2 = shl i64 %a2, 3
  %v3 = getelementptr i8, ptr %a0, i64 %v2
  %v4 = getelementptr i8, ptr %v3, i64 5
  store i32 1, ptr %v1, align 4
  store i32 2, ptr %v4, align 4
  %v5 = load i32, ptr %v1, align 4
  ret i32 %v5
}

declare void @llvm.nvvm.barrier0()
