define float @fields(i32 %x, float %y) {
  %a = alloca {i32, float}
  %second = getelementptr i8, ptr %a, i64 4
  store i32 %x, ptr %a
  store float %y, ptr %second
  %r = load float, ptr %second
  ret float %r
}

define i32 @member_of_a_stored_struct({i8, i32} %s) {
  %a = alloca {i8, i32}
  store {i8, i32} %s, ptr %a
  %second = getelementptr i8, ptr %a, i64 4
  %r = load i32, ptr %second
  ret i32 %r
}

define <2 x i16> @vector_from_lanes(i16 %x, i16 %y) {
  %a = alloca <2 x i16>
  %second = getelementptr i8, ptr %a, i64 2
  store i16 %x, ptr %a
  store i16 %y, ptr %second
  %r = load <2 x i16>, ptr %a
  ret <2 x i16> %r
}

define i32 @bits_of_a_float(float %x) {
  %a = alloca float
  store float %x, ptr %a
  %r = load i32, ptr %a
  ret i32 %r
}

define i8 @third_byte(i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a
  %third = getelementptr i8, ptr %a, i64 2
  %r = load i8, ptr %third
  ret i8 %r
}

define i32 @second_byte_replaced(i32 %x, i8 %y) {
  %a = alloca i32
  store i32 %x, ptr %a
  %second = getelementptr i8, ptr %a, i64 1
  store i8 %y, ptr %second
  %r = load i32, ptr %a
  ret i32 %r
}

; The other three bytes are still those of %x.
define i32 @undefined_byte(i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a
  store i8 undef, ptr %a
  %r = load i32, ptr %a
  ret i32 %r
}

define i64 @two_words_as_one(i32 %low, i32 %high) {
  %a = alloca i64
  %second = getelementptr i8, ptr %a, i64 4
  store i32 %low, ptr %a
  store i32 %high, ptr %second
  %r = load i64, ptr %a
  ret i64 %r
}

define i1 @truth_value(i1 %x) {
  %a = alloca i1
  store i1 %x, ptr %a
  %r = load i1, ptr %a
  ret i1 %r
}

; One byte is read as an i1, but all its bits are kept.
define i8 @byte_and_truth_value(i8 %x, ptr %p) {
  %a = alloca i8
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 1, i1 false)
  %b = load i1, ptr %a
  store i1 %b, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %a, i64 1, i1 false)
  ret i8 %x
}

define i1 @never_null() {
  %a = alloca i32
  %r = icmp ne ptr %a, null
  ret i1 %r
}

; The sum may be poison, and the half that is read is only undefined.
define i16 @undefined_half_over_a_sum(i32 %x) {
  %a = alloca i32
  %sum = add nsw i32 %x, 1
  store i32 %sum, ptr %a
  %high = getelementptr i8, ptr %a, i64 2
  store i16 undef, ptr %high
  %r = load i16, ptr %high
  ret i16 %r
}
