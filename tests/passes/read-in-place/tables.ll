@table = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 4
@banked = addrspace(4) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 4
@variable = global [4 x i32] zeroinitializer, align 4

declare void @opaque(ptr)

define i32 @reads(ptr %a) noinline {
  %v = load i32, ptr %a
  ret i32 %v
}

define void @writes(ptr %a) noinline {
  store i32 2, ptr %a
  ret void
}

define i32 @constant_table(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @table_in_another_space(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p4.i64(ptr align 4 %t, ptr addrspace(4) align 4 @banked, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @read_by_callee(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 16, i1 false)
  call i32 @reads(ptr %t)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @part_of_by_value_argument(ptr byval([8 x i32]) align 4 %p, i64 %i) {
  %t = alloca [16 x i8], align 4
  %s = getelementptr i8, ptr %p, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_written_argument(ptr byval([4 x i32]) align 4 %p, i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %p, i64 16, i1 false)
  store i32 0, ptr %p
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_variable(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @variable, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_written(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 16, i1 false)
  %w = getelementptr i8, ptr %t, i64 %i
  store i32 1, ptr %w
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_written_by_callee(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 16, i1 false)
  call void @writes(ptr %t)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_captured(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 16, i1 false)
  call void @opaque(ptr %t)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_partial_copy(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 8, i1 false)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_more_aligned(i64 %i) {
  %t = alloca [16 x i8], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_cast_to_local(i64 %i) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 @table, i64 16, i1 false)
  %l = addrspacecast ptr %t to ptr addrspace(5)
  %x = load i32, ptr addrspace(5) %l
  store i32 %x, ptr @variable
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define ptx_kernel void @argument_copied_and_read_under_guard(ptr noalias readonly %p, ptr %out, i1 %has, i64 %i) {
  %t = alloca [16 x i8], align 4
  br i1 %has, label %copy, label %done
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %p, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %t, i64 %i
  %r = load i32, ptr %r.at
  store i32 %r, ptr %out
  br label %done
done:
  ret void
}

; %p may be null when it is not copied.
define ptx_kernel void @keep_read_where_nothing_was_copied(ptr noalias readonly %p, ptr %out, i1 %has) {
  %t = alloca [16 x i8], align 4
  br i1 %has, label %copy, label %done
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %p, i64 16, i1 false)
  br label %done
done:
  %v = load i32, ptr %t
  %r = select i1 %has, i32 %v, i32 0
  store i32 %r, ptr %out
  ret void
}

define ptx_kernel void @keep_read_before_the_copy(ptr noalias readonly %p, ptr %out) {
  %t = alloca [16 x i8], align 4
  %v = call i32 @reads(ptr %t)
  call void @opaque(ptr %out)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %p, i64 16, i1 false)
  ret void
}
