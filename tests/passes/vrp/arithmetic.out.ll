target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i1 @sum_is_at_most_510(i8 %a0, i8 %a1) {
b0:
  ret i1 true
}

define i1 @keep_sum_that_reaches_510(i8 %a0, i8 %a1) {
b0:
  %v0 = zext i8 %a0 to i32
  %v1 = zext i8 %a1 to i32
  %v2 = add i32 %v0, %v1
  %v3 = icmp slt i32 %v2, 510
  ret i1 %v3
}

define i1 @keep_difference_that_may_be_negative(i8 %a0, i8 %a1) {
b0:
  %v0 = zext i8 %a0 to i32
  %v1 = zext i8 %a1 to i32
  %v2 = sub i32 %v0, %v1
  %v3 = icmp slt i32 %v2, 0
  ret i1 %v3
}

define i1 @sum_that_does_not_wrap(i32 %a0) {
b0:
  ret i1 true
}

define i1 @keep_sum_that_may_wrap(i32 %a0) {
b0:
  %v0 = lshr i32 %a0, 1
  %v1 = add i32 %v0, 1
  %v2 = icmp sgt i32 %v1, 0
  ret i1 %v2
}

define i1 @remainder_is_below_the_divisor(i32 %a0) {
b0:
  ret i1 true
}

define i1 @keep_signed_remainder(i32 %a0) {
b0:
  %v0 = srem i32 %a0, 10
  %v1 = icmp slt i32 %v0, 0
  ret i1 %v1
}

define i1 @keep_truncation_that_changes_the_sign(i8 %a0) {
b0:
  %v0 = zext i8 %a0 to i32
  %v1 = mul i32 %v0, 255
  %v2 = trunc i32 %v1 to i16
  %v3 = icmp slt i16 %v2, 0
  ret i1 %v3
}

define i1 @clamped(i32 %a0) {
b0:
  ret i1 false
}

define i1 @keep_choice_of_either_sign(i1 %a0, i8 %a1) {
b0:
  %v0 = zext i8 %a1 to i32
  %v1 = select i1 %a0, i32 %v0, i32 -1
  %v2 = icmp slt i32 %v1, 0
  ret i1 %v2
}

define i1 @thread_index_is_below_1024() {
b0:
  ret i1 true
}

define i32 @division_of_natural_numbers(i32 %a0, i16 %a1) {
b0:
  %v0 = zext i16 %a1 to i32
  %v1 = icmp slt i32 %a0, 0
  br i1 %v1, label %b1, label %b2
b1:
  %v2 = sdiv i32 %a0, %v0
  ret i32 %v2
b2:
  %v3 = udiv i32 %a0, %v0
  %v4 = urem i32 %v3, 7
  ret i32 %v4
}

define i1 @keep_divisor_that_may_be_negative(i16 %a0, i32 %a1) {
b0:
  %v0 = zext i16 %a0 to i32
  %v1 = sdiv i32 %v0, %a1
  %v2 = icmp slt i32 %v1, 0
  ret i1 %v2
}

define void @unsigned_product_fits(i16 %a0, i16 %a1) {
b0:
  ret void
}

define void @keep_signed_product(i16 %a0, i16 %a1) {
b0:
  %v0 = zext i16 %a0 to i32
  %v1 = zext i16 %a1 to i32
  %v2 = mul i32 %v0, %v1
  %v3 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %v0, i32 %v1)
  %v4 = extractvalue { i32, i1 } %v3, 1
  %v5 = insertvalue { i32, i1 } undef, i32 %v2, 0
  %v6 = insertvalue { i32, i1 } %v5, i1 %v4, 1
  %v7 = extractvalue { i32, i1 } %v6, 1
  br i1 %v7, label %b1, label %b2
b1:
  call void @llvm.trap()
  unreachable
b2:
  ret void
}

define void @keep_unsigned_difference(i16 %a0, i16 %a1) {
b0:
  %v0 = zext i16 %a0 to i32
  %v1 = zext i16 %a1 to i32
  %v2 = sub i32 %v0, %v1
  %v3 = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %v0, i32 %v1)
  %v4 = extractvalue { i32, i1 } %v3, 1
  %v5 = insertvalue { i32, i1 } undef, i32 %v2, 0
  %v6 = insertvalue { i32, i1 } %v5, i1 %v4, 1
  %v7 = extractvalue { i32, i1 } %v6, 1
  br i1 %v7, label %b1, label %b2
b1:
  call void @llvm.trap()
  unreachable
b2:
  ret void
}

declare { i32, i1 } @llvm.smul.with.overflow.i32(i32, i32)
declare void @llvm.trap()
declare { i32, i1 } @llvm.usub.with.overflow.i32(i32, i32)
