; Sums, products and quotients, at every width.

define i32 @term_cancels(i32 %x, i32 %y) {
  %s = add i32 %x, %y
  %r = sub i32 %s, %y
  ret i32 %r
}

define i32 @constants_meet(i32 %x) {
  %s = sub i32 20, %x
  %r = add i32 %s, 3
  ret i32 %r
}

define i64 @length_of_a_slice(ptr %p, i64 %n) {
  %bytes = shl nuw i64 %n, 3
  %end = getelementptr i8, ptr %p, i64 %bytes
  %a = ptrtoint ptr %end to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  %r = udiv exact i64 %d, 8
  ret i64 %r
}

define i64 @keep_distance_between_other_pointers(ptr %p, ptr %q) {
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %q to i64
  %r = sub i64 %a, %b
  ret i64 %r
}

define i128 @wide_factors_meet(i128 %x) {
  %t = mul i128 %x, 10000000000
  %r = mul i128 %t, 10000000000
  ret i128 %r
}

define i128 @wide_remainder_is_a_mask(i128 %x) {
  %r = urem i128 %x, 2
  ret i128 %r
}

define <2 x i32> @vector_quotient_is_a_shift(<2 x i32> %x) {
  %r = udiv <2 x i32> %x, <i32 8, i32 8>
  ret <2 x i32> %r
}

define <2 x i32> @keep_different_divisors(<2 x i32> %x) {
  %r = udiv <2 x i32> %x, <i32 8, i32 3>
  ret <2 x i32> %r
}

define i32 @divisor_is_a_shifted_one(i32 %x, i32 %n) {
  %d = shl i32 1, %n
  %r = urem i32 %x, %d
  ret i32 %r
}

define i32 @keep_signed_division_by_a_shifted_one(i32 %x, i32 %n) {
  %d = shl i32 1, %n
  %r = srem i32 %x, %d
  ret i32 %r
}

define i32 @product_divides(i32 %x) {
  %t = mul nsw i32 %x, 12
  %r = sdiv i32 %t, 4
  ret i32 %r
}

define i32 @keep_product_that_may_wrap(i32 %x) {
  %t = mul nuw i32 %x, 12
  %r = sdiv i32 %t, 4
  ret i32 %r
}

define i32 @quotients_meet(i32 %x) {
  %t = sdiv i32 %x, 3
  %r = sdiv i32 %t, 5
  ret i32 %r
}

define i8 @keep_divisors_whose_product_wraps(i8 %x) {
  %t = sdiv i8 %x, 13
  %r = sdiv i8 %t, 21
  ret i8 %r
}

define i1 @overflow_is_a_threshold(i128 %x) {
  %t = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %x, i128 3)
  %r = extractvalue { i128, i1 } %t, 1
  ret i1 %r
}

define i32 @minima_meet(i32 %x) {
  %t = call i32 @llvm.smin.i32(i32 %x, i32 9)
  %r = call i32 @llvm.smin.i32(i32 %t, i32 4)
  ret i32 %r
}
