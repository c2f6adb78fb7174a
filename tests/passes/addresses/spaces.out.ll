target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@shared = addrspace(3) global [64 x i32] undef, align 16

declare void @opaque(ptr)

define i32 @shared_variable(i64 %a0) {
b0:
  %v0 = getelementptr inbounds i8, ptr addrspace(3) @shared, i64 %a0
  %v1 = load i32, ptr addrspace(3) %v0, align 4
  ret i32 %v1
}

define void @alloca_is_local() {
b0:
  %v0 = alloca i8, i64 4, align 4, addrspace(5)
  store i32 1, ptr addrspace(5) %v0, align 4
  %v1 = addrspacecast ptr addrspace(5) %v0 to ptr
  call void @opaque(ptr %v1)
  ret void
}

define ptx_kernel void @kernel_argument_is_global(ptr %a0) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %v0, align 4
  ret void
}

define ptx_kernel void @pointers_in_memory(ptr %a0) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(1)
  %v1 = load ptr, ptr addrspace(1) %v0, align 8
  store ptr %a0, ptr %v1, align 8
  ret void
}

define ptx_kernel void @pointer_in_a_by_value_argument(ptr byval(ptr) %a0) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = load ptr, ptr addrspace(101) %v0, align 8
  %v2 = addrspacecast ptr %v1 to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %v2, align 4
  ret void
}

define ptx_kernel void @integer_from_the_host({ i32, i64 } %a0) {
b0:
  %v0 = extractvalue { i32, i64 } %a0, 1
  %v1 = inttoptr i64 %v0 to ptr
  %v2 = addrspacecast ptr %v1 to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %v2, align 4
  ret void
}

define void @through_a_loop(ptr addrspace(3) %a0) {
b0:
  br label %b1
b1:
  %v0 = phi ptr addrspace(3) [ %a0, %b0 ], [ %v1, %b1 ]
  store i32 0, ptr addrspace(3) %v0, align 4
  %v1 = getelementptr inbounds i8, ptr addrspace(3) %v0, i64 4
  br label %b1
}

define void @keep_loop_that_leaves_the_space(ptr addrspace(3) %a0) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  br label %b1
b1:
  %v1 = phi ptr [ %v0, %b0 ], [ %v2, %b1 ]
  %v2 = load ptr, ptr %v1, align 8
  store i32 0, ptr %v1, align 4
  br label %b1
}

define void @choice_within_a_space(i1 %a0, ptr addrspace(3) %a1, ptr addrspace(3) %a2) {
b0:
  %v0 = select i1 %a0, ptr addrspace(3) %a1, ptr addrspace(3) %a2
  store i32 0, ptr addrspace(3) %v0, align 4
  ret void
}

define void @keep_choice_of_two_spaces(i1 %a0, ptr addrspace(3) %a1, ptr addrspace(1) %a2) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a1 to ptr
  %v1 = addrspacecast ptr addrspace(1) %a2 to ptr
  %v2 = select i1 %a0, ptr %v0, ptr %v1
  store i32 0, ptr %v2, align 4
  ret void
}

define void @keep_argument_of_a_device_function(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  ret void
}

define void @keep_store_to_constant_space(ptr addrspace(4) %a0) {
b0:
  %v0 = addrspacecast ptr addrspace(4) %a0 to ptr
  store i32 1, ptr %v0, align 4
  ret void
}

define { i1, i1 } @tests_of_the_space_are_answered(ptr addrspace(3) %a0) {
b0:
  %v0 = insertvalue { i1, i1 } undef, i1 true, 0
  %v1 = insertvalue { i1, i1 } %v0, i1 false, 1
  ret { i1, i1 } %v1
}

define void @copy_within_constant_space(ptr addrspace(4) %a0, ptr addrspace(4) %a1) {
b0:
  %v0 = addrspacecast ptr addrspace(4) %a0 to ptr
  call void @llvm.memcpy.p0.p4.i64(ptr align 1 %v0, ptr addrspace(4) align 1 %a1, i64 64, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p4.i64(ptr, ptr addrspace(4), i64, i1)
