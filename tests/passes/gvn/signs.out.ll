target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @extension_of_a_small_sum(i16 %a0, i16 %a1) {
b0:
  %v0 = sext i16 %a0 to i32
  %v1 = sext i16 %a1 to i32
  %v2 = sub i32 %v0, %v1
  ret i32 %v2
}

define i32 @keep_extension_that_drops_a_carry(i16 %a0, i16 %a1) {
b0:
  %v0 = sext i16 %a0 to i32
  %v1 = sext i16 %a1 to i32
  %v2 = sub i32 %v0, %v1
  %v3 = shl i32 %v2, 16
  %v4 = ashr i32 %v3, 16
  ret i32 %v4
}

define i32 @top_half(i32 %a0) {
b0:
  %v0 = ashr i32 %a0, 16
  ret i32 %v0
}

define i32 @keep_middle_half(i32 %a0) {
b0:
  %v0 = lshr i32 %a0, 8
  %v1 = trunc i32 %v0 to i16
  %v2 = sext i16 %v1 to i32
  ret i32 %v2
}

define i1 @equal_truths(i32 %a0, i32 %a1, i1 %a2) {
b0:
  %v0 = icmp ugt i32 %a0, %a1
  %v1 = xor i1 %a2, true
  %v2 = xor i1 %v0, %v1
  ret i1 %v2
}

define float @integer_has_no_negative_zero(i32 %a0) {
b0:
  %v0 = sitofp i32 %a0 to float
  ret float %v0
}

