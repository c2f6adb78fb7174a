target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define void @writes(ptr %a0) noinline {
b0:
  store i32 2, ptr %a0, align 4
  ret void
}

define void @moves(ptr %a0, ptr %a1) noinline {
b0:
  store i32 0, ptr %a0, align 4
  %v0 = load i32, ptr %a1, align 4
  store i32 %v0, ptr %a0, align 4
  ret void
}

define i32 @moved(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  store i32 1, ptr %v1, align 4
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @both_only_read(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  %v2 = load i32, ptr %v1, align 4
  %v3 = load i32, ptr %v1, align 4
  %v4 = add i32 %v2, %v3
  ret i32 %v4
}

define i32 @chain(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_copy_written(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 16, i1 false)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  store i32 1, ptr %v2, align 4
  %v3 = getelementptr i8, ptr %v0, i64 %a1
  %v4 = load i32, ptr %v3, align 4
  ret i32 %v4
}

define i32 @keep_original_written_by_callee(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 16, i1 false)
  call void @writes(ptr %v0)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

define i32 @keep_both_given_to_one_call(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 16, i1 false)
  call void @moves(ptr %v1, ptr %v0)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

define i32 @keep_read_in_next_turn(ptr %a0, i64 %a1, i1 %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  br label %b1
b1:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 16, i1 false)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  %v3 = load i32, ptr %v2, align 4
  %v4 = getelementptr i8, ptr %v1, i64 %a1
  store i32 1, ptr %v4, align 4
  br i1 %a2, label %b1, label %b2
b2:
  ret i32 %v3
}

define i32 @keep_captured(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 16, i1 false)
  call void @opaque(ptr %v0)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

define i1 @keep_compared(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 16, i1 false)
  %v2 = icmp eq ptr %v0, %v1
  ret i1 %v2
}

define i32 @keep_partial_copy(ptr %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  call void @llvm.memset.p0.i64(ptr align 1 %v1, i8 0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v1, ptr align 4 %v0, i64 8, i1 false)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
