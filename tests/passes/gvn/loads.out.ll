target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define i32 @repeated_load(ptr %a0) {
b0:
  %v0 = load i32, ptr %a0, align 4
  %v1 = add i32 %v0, %v0
  ret i32 %v1
}

define float @stored_value_of_another_type(ptr %a0, i32 %a1) {
b0:
  store i32 %a1, ptr %a0, align 4
  %v0 = bitcast i32 %a1 to float
  ret float %v0
}

define i32 @later_of_two_stores(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a0, align 4
  ret i32 2
}

define i64 @keep_wider_load(ptr %a0, i32 %a1) {
b0:
  store i32 %a1, ptr %a0, align 4
  %v0 = load i64, ptr %a0, align 8
  ret i64 %v0
}

define i32 @keep_other_offset(ptr %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @keep_volatile(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  %v0 = load volatile i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_across_a_call(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  call void @opaque(ptr null)
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_across_a_barrier(ptr addrspace(3) noalias %a0) {
b0:
  store i32 1, ptr addrspace(3) %a0, align 4
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v0 = load i32, ptr addrspace(3) %a0, align 4
  ret i32 %v0
}

define i32 @keep_across_an_atomic_store(ptr addrspace(1) %a0, ptr addrspace(3) %a1) {
b0:
  store i32 1, ptr addrspace(1) %a0, align 4
  store atomic i32 1, ptr addrspace(3) %a1 monotonic, align 4
  %v0 = load i32, ptr addrspace(1) %a0, align 4
  ret i32 %v0
}

define i32 @constant_space_across_a_call(ptr addrspace(4) %a0) {
b0:
  %v0 = load i32, ptr addrspace(4) %a0, align 4
  call void @opaque(ptr null)
  %v1 = add i32 %v0, %v0
  ret i32 %v1
}

define i32 @invariant_load_across_a_call(ptr addrspace(1) %a0) {
b0:
  %v0 = load i32, ptr addrspace(1) %a0, align 4, !invariant.load !{}
  call void @opaque(ptr null)
  %v1 = add i32 %v0, %v0
  ret i32 %v1
}

define i32 @past_a_branch_that_writes_elsewhere(ptr %a0, i1 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  br i1 %a1, label %b1, label %b2
b1:
  store i32 2, ptr %v0, align 4
  br label %b2
b2:
  ret i32 1
}

define i32 @keep_past_a_branch_that_may_write(ptr %a0, ptr %a1, i1 %a2) {
b0:
  store i32 1, ptr %a0, align 4
  br i1 %a2, label %b1, label %b2
b1:
  store i32 2, ptr %a1, align 4
  br label %b2
b2:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_load_that_does_not_dominate(ptr %a0, i1 %a1) {
b0:
  br i1 %a1, label %b1, label %b2
b1:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
b2:
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define void @into_a_loop_that_writes_elsewhere(ptr %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  br label %b1
b1:
  store i32 1, ptr %v0, align 4
  br label %b1
}

define void @keep_in_a_loop_that_writes_later(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  br label %b1
b1:
  %v0 = load i32, ptr %a0, align 4
  %v1 = add i32 %v0, 1
  store i32 %v1, ptr %a0, align 4
  br label %b1
}

define void @keep_in_a_loop_with_two_entries(ptr %a0, i1 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  store i32 1, ptr %v0, align 4
  br i1 %a1, label %b2, label %b1
b1:
  %v1 = load i32, ptr %v0, align 4
  store i32 %v1, ptr %a0, align 4
  br label %b2
b2:
  %v2 = load i32, ptr %a0, align 4
  %v3 = add i32 %v2, 1
  store i32 %v3, ptr %v0, align 4
  br label %b1
}

define i32 @keep_store_of_the_same_value_in_a_new_life(i64 %a0) {
b0:
  %v0 = alloca i8, i64 8, align 4
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  store i32 1, ptr %v0, align 4
  %v2 = load i32, ptr %v1, align 4
  store i32 1, ptr %v0, align 4
  %v3 = load i32, ptr %v1, align 4
  %v4 = add i32 %v2, %v3
  ret i32 %v4
}

define void @keep_load_before_a_loop_with_two_entries(ptr %a0, i1 %a1) {
b0:
  %v0 = load i32, ptr %a0, align 4
  br i1 %a1, label %b2, label %b1
b1:
  %v1 = load i32, ptr %a0, align 4
  %v2 = xor i32 %v1, %v0
  store i32 %v2, ptr %a0, align 4
  br label %b2
b2:
  %v3 = load i32, ptr %a0, align 4
  %v4 = add i32 %v3, %v0
  store i32 %v4, ptr %a0, align 4
  br label %b1
}

define i1 @keep_bit_of_a_packed_vector(ptr %a0, <16 x i1> %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 1
  store <16 x i1> %a1, ptr %a0, align 2
  %v1 = load i1, ptr %v0, align 1
  ret i1 %v1
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
