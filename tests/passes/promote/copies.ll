define i32 @filled(i8 %byte) {
  %a = alloca [8 x i8]
  call void @llvm.memset.p0.i64(ptr %a, i8 %byte, i64 8, i1 false)
  %second = getelementptr i8, ptr %a, i64 4
  %r = load i32, ptr %second
  ret i32 %r
}

; The piece at offset 4 is aligned only to 4.
define float @copied_in(ptr %p) {
  %a = alloca [2 x float]
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 8 %p, i64 8, i1 false)
  %second = getelementptr i8, ptr %a, i64 4
  %r = load float, ptr %second
  ret float %r
}

define void @copied_out(ptr %p, i32 %x, i32 %y) {
  %a = alloca [2 x i32], align 8
  %second = getelementptr i8, ptr %a, i64 4
  store i32 %x, ptr %a
  store i32 %y, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %p, ptr align 8 %a, i64 8, i1 false)
  ret void
}

; The pointer stays a pointer, so that its space can be inferred.
define ptr @between_allocas(ptr %p) {
  %a = alloca ptr
  %b = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  %r = load ptr, ptr %b
  ret ptr %r
}

; Each word moves up by one, so the last is %y.
define i32 @overlapping_move(i32 %x, i32 %y) {
  %a = alloca [3 x i32]
  %second = getelementptr i8, ptr %a, i64 4
  %third = getelementptr i8, ptr %a, i64 8
  store i32 %x, ptr %a
  store i32 %y, ptr %second
  call void @llvm.memmove.p0.p0.i64(ptr %second, ptr %a, i64 8, i1 false)
  %r = load i32, ptr %third
  ret i32 %r
}

define i32 @keep_copy_of_unknown_length(ptr %p, i64 %n) {
  %a = alloca [8 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 %n, i1 false)
  %r = load i32, ptr %a
  ret i32 %r
}

; Through memory, this is two loops.
define void @keep_large_buffer_that_is_only_copied(ptr %from, ptr %to) {
  %a = alloca [512 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %from, i64 512, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %a, i64 512, i1 false)
  ret void
}
