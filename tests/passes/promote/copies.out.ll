target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @filled(i8 %a0) {
b0:
  %v0 = zext i8 %a0 to i32
  %v1 = mul i32 %v0, 16843009
  ret i32 %v1
}

define float @copied_in(ptr %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  %v1 = load float, ptr %v0, align 4
  ret float %v1
}

define void @copied_out(ptr %a0, i32 %a1, i32 %a2) {
b0:
  store i32 %a1, ptr %a0, align 2
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 %a2, ptr %v0, align 2
  ret void
}

define ptr @between_allocas(ptr %a0) {
b0:
  ret ptr %a0
}

define i32 @overlapping_move(i32 %a0, i32 %a1) {
b0:
  ret i32 %a1
}

define i32 @keep_copy_of_unknown_length(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 8, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %v0, ptr align 1 %a0, i64 %a1, i1 false)
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define void @keep_large_buffer_that_is_only_copied(ptr %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 512, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %v0, ptr align 1 %a0, i64 512, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %a1, ptr align 1 %v0, i64 512, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
