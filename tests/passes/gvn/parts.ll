; Loads of a part of what was stored, filled or copied.
@table = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@record = constant {i8, ptr, i128} {i8 7, ptr @table, i128 18446744073709551617}

define i32 @upper_half(ptr %p, i64 %v, ptr %other) {
  store i64 %v, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  %r = load i32, ptr %q
  ret i32 %r
}

define float @lane(ptr %p, <4 x float> %v, ptr %other) {
  store <4 x float> %v, ptr %p
  %q = getelementptr i8, ptr %p, i64 12
  %r = load float, ptr %q
  ret float %r
}

define <2 x float> @two_lanes(ptr %p, <4 x float> %v, ptr %other) {
  store <4 x float> %v, ptr %p
  %q = getelementptr i8, ptr %p, i64 8
  %r = load <2 x float>, ptr %q
  ret <2 x float> %r
}

define i16 @member(ptr %p, {i8, {float, i16}} %v, ptr %other) {
  store {i8, {float, i16}} %v, ptr %p
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i16, ptr %q
  ret i16 %r
}

define i32 @keep_past_the_end(ptr %p, i64 %v, ptr %other) {
  store i64 %v, ptr %p
  %q = getelementptr i8, ptr %p, i64 6
  %r = load i32, ptr %q
  ret i32 %r
}

define i16 @keep_padding(ptr %p, {i8, i32} %v, ptr %other) {
  store {i8, i32} %v, ptr %p
  %q = getelementptr i8, ptr %p, i64 0
  %r = load i16, ptr %q
  ret i16 %r
}

define i8 @keep_packed_bits(ptr %p, <16 x i1> %v, ptr %other) {
  store <16 x i1> %v, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  %r = load i8, ptr %q
  ret i8 %r
}

define i32 @keep_part_overwritten(ptr %p, i64 %v, ptr %other) {
  store i64 %v, ptr %p
  store i8 0, ptr %other
  %q = getelementptr i8, ptr %p, i64 4
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @filled(ptr %p, i8 %b) {
  call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 12, i1 false)
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_past_the_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 11, i1 false)
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_volatile_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 12, i1 true)
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @copied_from_constant(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 @table, i64 16, i1 false)
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

; What happens to the source afterwards does not count.
define i32 @copied_from_store(ptr noalias %p, ptr %s, i32 %v) {
  %e = getelementptr i8, ptr %s, i64 8
  store i32 %v, ptr %e
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 %s, i64 16, i1 false)
  store i32 0, ptr %e
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_source_changed_before_copy(ptr noalias %p, ptr %s, ptr %other, i32 %v) {
  %e = getelementptr i8, ptr %s, i64 8
  store i32 %v, ptr %e
  store i32 0, ptr %other
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 %s, i64 16, i1 false)
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_source_stored_after_copy(ptr noalias %p, ptr %s, i32 %v) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 %s, i64 16, i1 false)
  %e = getelementptr i8, ptr %s, i64 8
  store i32 %v, ptr %e
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

define <4 x i32> @constant_vector() {
  %r = load <4 x i32>, ptr @table
  ret <4 x i32> %r
}

define {i8, ptr, i128} @constant_aggregate() {
  %r = load {i8, ptr, i128}, ptr @record
  ret {i8, ptr, i128} %r
}

define i32 @stored_back(ptr %p) {
  %r = load i32, ptr %p
  store i32 %r, ptr %p
  ret i32 %r
}

define i32 @keep_stored_back_after_write(ptr %p, ptr %q) {
  %r = load i32, ptr %p
  store i32 0, ptr %q
  store i32 %r, ptr %p
  ret i32 %r
}

define i32 @keep_stored_back_after_barrier(ptr noalias %p) {
  %r = load i32, ptr %p
  call void @llvm.nvvm.barrier0()
  store i32 %r, ptr %p
  ret i32 %r
}

define void @keep_byte_of_another_fill(ptr %p, i8 %b) {
  call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 4, i1 false)
  store i32 0, ptr %p
  store i8 %b, ptr %p
  ret void
}
