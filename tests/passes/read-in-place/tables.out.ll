target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@table = constant <{ [16 x i8] }> <{ [16 x i8] c"\01\00\00\00\02\00\00\00\03\00\00\00\04\00\00\00" }>, align 4
@banked = addrspace(4) constant <{ [16 x i8] }> <{ [16 x i8] c"\01\00\00\00\02\00\00\00\03\00\00\00\04\00\00\00" }>, align 4
@variable = global [4 x i32] zeroinitializer, align 4

declare void @opaque(ptr)

define i32 @reads(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define void @writes(ptr %a0) noinline {
b0:
  store i32 2, ptr %a0, align 4
  ret void
}

define i32 @constant_table(i64 %a0) {
b0:
  %v0 = getelementptr i8, ptr @table, i64 %a0
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @table_in_another_space(i64 %a0) {
b0:
  %v0 = getelementptr i8, ptr addrspacecast (ptr addrspace(4) @banked to ptr), i64 %a0
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @read_by_callee(i64 %a0) {
b0:
  %v0 = call i32 @reads(ptr @table)
  %v1 = getelementptr i8, ptr @table, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @part_of_by_value_argument(ptr byval([8 x i32]) align 4 %a0, i64 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 8
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_written_argument(ptr byval([4 x i32]) align 4 %a0, i64 %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  store i32 0, ptr %a0, align 4
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_variable(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 @variable, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_written(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 @table, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  store i32 1, ptr %v1, align 4
  %v2 = getelementptr i8, ptr %v0, i64 %a0
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

define i32 @keep_written_by_callee(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 @table, i64 16, i1 false)
  call void @writes(ptr %v0)
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_captured(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 @table, i64 16, i1 false)
  call void @opaque(ptr %v0)
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_partial_copy(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 @table, i64 8, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_more_aligned(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 @table, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_cast_to_local(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 @table, i64 16, i1 false)
  %v1 = addrspacecast ptr %v0 to ptr addrspace(5)
  %v2 = load i32, ptr addrspace(5) %v1, align 4
  store i32 %v2, ptr @variable, align 4
  %v3 = getelementptr i8, ptr %v0, i64 %a0
  %v4 = load i32, ptr %v3, align 4
  ret i32 %v4
}

define ptx_kernel void @argument_copied_and_read_under_guard(ptr noalias readonly %a0, ptr %a1, i1 %a2, i64 %a3) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  %v0 = getelementptr i8, ptr %a0, i64 %a3
  %v1 = load i32, ptr %v0, align 4
  store i32 %v1, ptr %a1, align 4
  br label %b2
b2:
  ret void
}

define ptx_kernel void @keep_read_where_nothing_was_copied(ptr noalias readonly %a0, ptr %a1, i1 %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  br i1 %a2, label %b1, label %b2
b1:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  br label %b2
b2:
  %v1 = load i32, ptr %v0, align 4
  %v2 = select i1 %a2, i32 %v1, i32 0
  store i32 %v2, ptr %a1, align 4
  ret void
}

define ptx_kernel void @keep_read_before_the_copy(ptr noalias readonly %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = call i32 @reads(ptr %v0)
  call void @opaque(ptr %a1)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 16, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
