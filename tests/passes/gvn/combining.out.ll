target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @signed_minimum(i32 %a0, i32 %a1) {
b0:
  %v0 = call i32 @llvm.smin.i32(i32 %a0, i32 %a1)
  ret i32 %v0
}

define i32 @unsigned_maximum(i32 %a0, i32 %a1) {
b0:
  %v0 = call i32 @llvm.umax.i32(i32 %a1, i32 %a0)
  ret i32 %v0
}

define i32 @keep_choice_of_another_value(i32 %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp slt i32 %a0, %a1
  %v1 = select i1 %v0, i32 %a0, i32 %a2
  ret i32 %v1
}

define i1 @choice_is_and(i1 %a0, i1 %a1) {
b0:
  %v0 = and i1 %a0, %a1
  ret i1 %v0
}

define i1 @choice_is_or(i1 %a0, i1 %a1) {
b0:
  %v0 = or i1 %a0, %a1
  ret i1 %v0
}

define i1 @choice_is_implication(i1 %a0, i1 %a1) {
b0:
  %v0 = xor i1 %a0, true
  %v1 = or i1 %v0, %a1
  ret i1 %v1
}

define i1 @choice_is_and_not(i1 %a0, i1 %a1) {
b0:
  %v0 = xor i1 %a0, true
  %v1 = and i1 %v0, %a1
  ret i1 %v1
}

define i64 @extension_of_two_constants(i1 %a0) {
b0:
  %v0 = select i1 %a0, i64 4294967295, i64 5
  ret i64 %v0
}

define i1 @comparison_of_extensions(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp ult i32 %a0, %a1
  ret i1 %v0
}

define i1 @comparison_with_a_constant_that_fits(i32 %a0) {
b0:
  %v0 = icmp slt i32 %a0, -5
  ret i1 %v0
}

define i1 @keep_constant_that_does_not_fit(i32 %a0) {
b0:
  %v0 = sext i32 %a0 to i64
  %v1 = icmp ult i64 %v0, 2147483648
  ret i1 %v1
}

define i1 @keep_different_extensions(i32 %a0, i32 %a1) {
b0:
  %v0 = zext i32 %a0 to i64
  %v1 = sext i32 %a1 to i64
  %v2 = icmp eq i64 %v0, %v1
  ret i1 %v2
}

define i32 @rotation(i32 %a0) {
b0:
  %v0 = call i32 @llvm.fshl.i32(i32 %a0, i32 %a0, i32 5)
  ret i32 %v0
}

define i32 @keep_shifts_that_lose_a_bit(i32 %a0) {
b0:
  %v0 = shl i32 %a0, 5
  %v1 = lshr i32 %a0, 28
  %v2 = or i32 %v0, %v1
  ret i32 %v2
}

define i32 @remainder_after_its_quotient(i32 %a0, i32 %a1, ptr %a2) {
b0:
  %v0 = sdiv i32 %a0, %a1
  store i32 %v0, ptr %a2, align 4
  %v1 = mul i32 %v0, %a1
  %v2 = sub i32 %a0, %v1
  ret i32 %v2
}

define i32 @keep_remainder_after_another_quotient(i32 %a0, i32 %a1, ptr %a2) {
b0:
  %v0 = udiv i32 %a0, %a1
  store i32 %v0, ptr %a2, align 4
  %v1 = srem i32 %a0, %a1
  ret i32 %v1
}

declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.umax.i32(i32, i32)
declare i32 @llvm.fshl.i32(i32, i32, i32)
