declare void @opaque(ptr)

define void @writes(ptr %a) noinline {
  store i32 2, ptr %a
  ret void
}

define void @moves(ptr %to, ptr %from) noinline {
  store i32 0, ptr %to
  %v = load i32, ptr %from
  store i32 %v, ptr %to
  ret void
}

define i32 @moved(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  call void @llvm.lifetime.end.p0(ptr %a)
  %w = getelementptr i8, ptr %b, i64 %i
  store i32 1, ptr %w
  %r.at = getelementptr i8, ptr %b, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @both_only_read(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %a, i64 %i
  %r = load i32, ptr %r.at
  %u.at = getelementptr i8, ptr %b, i64 %i
  %u = load i32, ptr %u.at
  %t = add i32 %r, %u
  ret i32 %t
}

define i32 @chain(ptr %s, i64 %i) {
  %c = alloca [16 x i8], align 4
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %c, ptr align 4 %b, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %c, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_copy_written(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  %w = getelementptr i8, ptr %b, i64 %i
  store i32 1, ptr %w
  %r.at = getelementptr i8, ptr %a, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_original_written_by_callee(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  call void @writes(ptr %a)
  %r.at = getelementptr i8, ptr %b, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_both_given_to_one_call(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  call void @moves(ptr %b, ptr %a)
  %r.at = getelementptr i8, ptr %b, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_read_in_next_turn(ptr %s, i64 %i, i1 %c) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  br label %loop
loop:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %b, i64 %i
  %r = load i32, ptr %r.at
  %w = getelementptr i8, ptr %b, i64 %i
  store i32 1, ptr %w
  br i1 %c, label %loop, label %end
end:
  ret i32 %r
}

define i32 @keep_captured(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  call void @opaque(ptr %a)
  %r.at = getelementptr i8, ptr %b, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i1 @keep_compared(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 16, i1 false)
  %same = icmp eq ptr %a, %b
  ret i1 %same
}

define i32 @keep_partial_copy(ptr %s, i64 %i) {
  %a = alloca [16 x i8], align 4
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memset.p0.i64(ptr %b, i8 0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %b, ptr align 4 %a, i64 8, i1 false)
  %r.at = getelementptr i8, ptr %b, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}
