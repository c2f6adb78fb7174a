target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @through_temporary(ptr noalias %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %a1, i64 16, i1 false)
  ret void
}

define void @part_of_temporary(ptr noalias %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %a1, i64 6
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %a0, ptr align 2 %v1, i64 8, i1 false)
  ret void
}

define void @two_temporaries(ptr noalias %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %a1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %a1, i64 16, i1 false)
  ret void
}

define void @original_lives_longer(ptr %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memset.p0.i64(ptr align 1 %v0, i8 1, i64 16, i1 false)
  %v1 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %v0, i64 16, i1 false)
  ret void
}

define void @keep_original_changed(ptr noalias %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  store i32 0, ptr %a2, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %v0, i64 16, i1 false)
  ret void
}

define void @keep_temporary_changed(ptr noalias %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  store i32 0, ptr %v0, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %v0, i64 16, i1 false)
  ret void
}

define void @keep_barrier_between(ptr noalias %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  call void @llvm.nvvm.barrier0()
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %v0, i64 16, i1 false)
  ret void
}

define void @keep_overlapping_ends(ptr %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %v0, i64 16, i1 false)
  ret void
}

define void @keep_more_than_was_copied(ptr noalias %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 32, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %v0, i64 20, i1 false)
  ret void
}

define void @keep_unknown_original_whose_life_may_end(ptr noalias %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  store ptr %v0, ptr %a1, align 8
  %v1 = load ptr, ptr %a1, align 8
  %v2 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v2, ptr align 4 %v1, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %v2, i64 16, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.nvvm.barrier0()
