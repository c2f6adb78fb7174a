; The load may find anything, but the store of zero has to stay.
define i32 @store_after_a_load(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 undef, i64 4, i1 false)
  %v = load i32, ptr %p
  store i32 0, ptr %p
  ret i32 %v
}
