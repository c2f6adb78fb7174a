define void @through_temporary(ptr noalias %d, ptr %s, ptr %q) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 16, i1 false)
  ret void
}

define void @part_of_temporary(ptr noalias %d, ptr %s, ptr %q) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  %e = getelementptr i8, ptr %t, i64 6
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %d, ptr align 2 %e, i64 8, i1 false)
  ret void
}

define void @two_temporaries(ptr noalias %d, ptr %s, ptr %q) {
  %u = alloca [16 x i8], align 4
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %u, ptr align 4 %t, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %u, i64 16, i1 false)
  ret void
}

define void @original_lives_longer(ptr %d) {
  %s = alloca [16 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %s)
  call void @llvm.memset.p0.i64(ptr %s, i8 1, i64 16, i1 false)
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.lifetime.end.p0(ptr %s)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 16, i1 false)
  ret void
}

define void @keep_original_changed(ptr noalias %d, ptr %s, ptr %q) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  store i32 0, ptr %q
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 16, i1 false)
  ret void
}

define void @keep_temporary_changed(ptr noalias %d, ptr %s, ptr %q) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  store i32 0, ptr %t
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 16, i1 false)
  ret void
}

define void @keep_barrier_between(ptr noalias %d, ptr %s, ptr %q) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.nvvm.barrier0()
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 16, i1 false)
  ret void
}

define void @keep_overlapping_ends(ptr %d, ptr %s) {
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 16, i1 false)
  ret void
}

define void @keep_more_than_was_copied(ptr noalias %d, ptr %s, ptr %q) {
  %t = alloca [32 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 20, i1 false)
  ret void
}

define void @keep_unknown_original_whose_life_may_end(ptr noalias %d, ptr %h) {
  %a = alloca [16 x i8], align 4
  store ptr %a, ptr %h
  %s = load ptr, ptr %h
  %t = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %t, ptr align 4 %s, i64 16, i1 false)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %d, ptr align 4 %t, i64 16, i1 false)
  ret void
}
