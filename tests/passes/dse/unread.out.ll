target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@slot = global ptr zeroinitializer, align 8
@seen = internal global i32 zeroinitializer, align 4
@exported = global i32 zeroinitializer, align 4
@held = internal global i32 zeroinitializer, align 4
@holder = global <{ ptr }> <{ ptr @held }>, align 8

define i32 @reads(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define void @never_read(i64 %a0) {
b0:
  ret void
}

define i32 @after_the_last_read(i64 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a1, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @before_a_new_lifetime(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  store i32 2, ptr %v0, align 4
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_read_in_next_turn(i64 %a0, i1 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  br label %b1
b1:
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  %v3 = getelementptr i8, ptr %v0, i64 %a0
  store i32 1, ptr %v3, align 4
  br i1 %a1, label %b1, label %b2
b2:
  ret i32 %v2
}

define i32 @keep_read_by_callee(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  store i32 1, ptr %v1, align 4
  %v2 = call i32 @reads(ptr %v0)
  ret i32 %v2
}

define i32 @keep_captured(i64 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  store ptr %v0, ptr @slot, align 8
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  store i32 1, ptr %v1, align 4
  %v2 = load ptr, ptr %a1, align 8
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

define void @variable_never_read() {
b0:
  ret void
}

define void @keep_variable_read_elsewhere() {
b0:
  store i32 1, ptr @seen, align 4
  ret void
}

define i32 @keep_reader() {
b0:
  %v0 = load i32, ptr @seen, align 4
  ret i32 %v0
}

define void @keep_exported_variable() {
b0:
  store i32 1, ptr @exported, align 4
  ret void
}

define void @keep_variable_that_data_names() {
b0:
  store i32 1, ptr @held, align 4
  ret void
}

define i32 @keep_alloca_of_the_last_turn(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi ptr [ undef, %b0 ], [ %v2, %b2 ]
  %v1 = phi i32 [ 0, %b0 ], [ %v4, %b2 ]
  %v2 = alloca i8, i64 4, align 4
  store i32 0, ptr %v2, align 4
  %v3 = icmp eq i32 %v1, %a0
  br i1 %v3, label %b3, label %b2
b2:
  store i32 7, ptr %v2, align 4
  %v4 = add i32 %v1, 1
  br label %b1
b3:
  %v5 = load i32, ptr %v0, align 4
  ret i32 %v5
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
