target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @interleaved_copy(ptr noalias align 8 %a0, ptr align 8 %a1) {
b0:
  %v0 = load <2 x i32>, ptr %a0, align 8
  %v1 = extractelement <2 x i32> %v0, i32 0
  %v2 = extractelement <2 x i32> %v0, i32 1
  %v3 = insertelement <2 x i32> undef, i32 %v1, i32 0
  %v4 = insertelement <2 x i32> %v3, i32 %v2, i32 1
  store <2 x i32> %v4, ptr %a1, align 8
  ret void
}

define void @keep_copy_that_may_overlap(ptr align 8 %a0, ptr align 8 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  %v1 = getelementptr i8, ptr %a1, i64 4
  %v2 = load i32, ptr %a0, align 4
  store i32 %v2, ptr %a1, align 4
  %v3 = load i32, ptr %v0, align 4
  store i32 %v3, ptr %v1, align 4
  ret void
}

define i32 @loads_pass_a_load(ptr align 8 %a0, ptr %a1) {
b0:
  %v0 = load <2 x i32>, ptr %a0, align 8
  %v1 = extractelement <2 x i32> %v0, i32 0
  %v2 = load i32, ptr %a1, align 4
  %v3 = extractelement <2 x i32> %v0, i32 1
  %v4 = sub i32 %v1, %v3
  %v5 = mul i32 %v4, %v2
  ret i32 %v5
}

define i32 @keep_stores_around_a_load_of_the_first(ptr align 8 %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  %v1 = load i32, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  ret i32 %v1
}

define void @keep_across_a_barrier(ptr addrspace(3) noalias align 8 %a0) {
b0:
  %v0 = getelementptr i8, ptr addrspace(3) %a0, i64 4
  store i32 1, ptr addrspace(3) %a0, align 4
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  store i32 2, ptr addrspace(3) %v0, align 4
  ret void
}

define i64 @merged_store_covers_both_members(ptr align 8 %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  %v1 = getelementptr i8, ptr %a0, i64 6
  %v2 = load i16, ptr %v0, align 2
  store <2 x i32> <i32 2, i32 1>, ptr %a0, align 8
  %v3 = load i16, ptr %v1, align 2
  %v4 = zext i16 %v2 to i64
  %v5 = zext i16 %v3 to i64
  %v6 = sub i64 %v4, %v5
  ret i64 %v6
}

define i32 @keep_invariant_and_plain(ptr addrspace(1) align 8 %a0) {
b0:
  %v0 = getelementptr i8, ptr addrspace(1) %a0, i64 4
  %v1 = load i32, ptr addrspace(1) %a0, align 4, !invariant.load !{}
  %v2 = load i32, ptr addrspace(1) %v0, align 4
  %v3 = sub i32 %v1, %v2
  ret i32 %v3
}

define void @keep_in_two_blocks(ptr align 8 %a0, i1 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  br i1 %a1, label %b1, label %b2
b1:
  store i32 2, ptr %v0, align 4
  br label %b2
b2:
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
