define i32 @load_of_three(ptr %p, i32 %i) {
  %a = alloca [3 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 12, i1 false)
  %q = getelementptr i32, ptr %a, i32 %i
  %r = load i32, ptr %q
  ret i32 %r
}

define float @store_to_a_member(i32 %i, float %x) {
  %a = alloca [2 x [3 x float]]
  store [2 x [3 x float]] zeroinitializer, ptr %a
  %q = getelementptr [3 x float], ptr %a, i32 %i, i32 1
  store float %x, ptr %q
  %second = getelementptr float, ptr %a, i32 4
  %r = load float, ptr %second
  ret float %r
}

define i32 @keep_many_elements(ptr %p, i32 %i) {
  %a = alloca [9 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 36, i1 false)
  %q = getelementptr i32, ptr %a, i32 %i
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_escaped(i32 %i) {
  %a = alloca [2 x i32]
  call void @opaque(ptr %a)
  %q = getelementptr i32, ptr %a, i32 %i
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_copy_of_any_length(ptr %p, i32 %i, i64 %n) {
  %a = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 %n, i1 false)
  %q = getelementptr i32, ptr %a, i32 %i
  %r = load i32, ptr %q
  ret i32 %r
}

declare void @opaque(ptr)
