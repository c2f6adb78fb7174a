target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @term_cancels(i32 %a0, i32 %a1) {
b0:
  ret i32 %a0
}

define i32 @constants_meet(i32 %a0) {
b0:
  %v0 = sub i32 23, %a0
  ret i32 %v0
}

define i64 @length_of_a_slice(ptr %a0, i64 %a1) {
b0:
  ret i64 %a1
}

define i64 @keep_distance_between_other_pointers(ptr %a0, ptr %a1) {
b0:
  %v0 = ptrtoint ptr %a0 to i64
  %v1 = ptrtoint ptr %a1 to i64
  %v2 = sub i64 %v0, %v1
  ret i64 %v2
}

define i128 @wide_factors_meet(i128 %a0) {
b0:
  %v0 = mul i128 %a0, u0x00000000000000056BC75E2D63100000
  ret i128 %v0
}

define i128 @wide_remainder_is_a_mask(i128 %a0) {
b0:
  %v0 = and i128 %a0, u0x00000000000000000000000000000001
  ret i128 %v0
}

define <2 x i32> @vector_quotient_is_a_shift(<2 x i32> %a0) {
b0:
  %v0 = lshr <2 x i32> %a0, <i32 3, i32 3>
  ret <2 x i32> %v0
}

define <2 x i32> @keep_different_divisors(<2 x i32> %a0) {
b0:
  %v0 = udiv <2 x i32> %a0, <i32 8, i32 3>
  ret <2 x i32> %v0
}

define i32 @divisor_is_a_shifted_one(i32 %a0, i32 %a1) {
b0:
  %v0 = shl i32 1, %a1
  %v1 = add i32 %v0, -1
  %v2 = and i32 %a0, %v1
  ret i32 %v2
}

define i32 @keep_signed_division_by_a_shifted_one(i32 %a0, i32 %a1) {
b0:
  %v0 = shl i32 1, %a1
  %v1 = srem i32 %a0, %v0
  ret i32 %v1
}

define i32 @product_divides(i32 %a0) {
b0:
  %v0 = mul i32 %a0, 3
  ret i32 %v0
}

define i32 @keep_product_that_may_wrap(i32 %a0) {
b0:
  %v0 = mul nuw i32 %a0, 12
  %v1 = sdiv i32 %v0, 4
  ret i32 %v1
}

define i32 @quotients_meet(i32 %a0) {
b0:
  %v0 = sdiv i32 %a0, 15
  ret i32 %v0
}

define i8 @keep_divisors_whose_product_wraps(i8 %a0) {
b0:
  %v0 = sdiv i8 %a0, 13
  %v1 = sdiv i8 %v0, 21
  ret i8 %v1
}

define i1 @overflow_is_a_threshold(i128 %a0) {
b0:
  %v0 = icmp ugt i128 %a0, u0x55555555555555555555555555555555
  ret i1 %v0
}

define i32 @minima_meet(i32 %a0) {
b0:
  %v0 = call i32 @llvm.smin.i32(i32 %a0, i32 4)
  ret i32 %v0
}

declare i32 @llvm.smin.i32(i32, i32)
