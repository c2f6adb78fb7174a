target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i1 @comparisons_merge(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp sle i32 %a0, %a1
  ret i1 %v0
}

define i1 @keep_comparisons_of_either_sign(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp slt i32 %a0, %a1
  %v1 = icmp ugt i32 %a0, %a1
  %v2 = or i1 %v0, %v1
  ret i1 %v2
}

define <4 x i1> @masks_of_lanes(<4 x i1> %a0, <4 x i1> %a1) {
b0:
  %v0 = or <4 x i1> %a0, %a1
  ret <4 x i1> %v0
}

define i32 @absorption(i32 %a0, i32 %a1) {
b0:
  ret i32 %a0
}

define i32 @high_field(i32 %a0, i32 %a1) {
b0:
  ret i32 %a1
}

define i64 @keep_fields_that_overlap(i32 %a0, i64 %a1) {
b0:
  %v0 = sext i32 %a0 to i64
  %v1 = shl i64 %a1, 32
  %v2 = or i64 %v0, %v1
  %v3 = lshr i64 %v2, 32
  ret i64 %v3
}

define i32 @rotation_by_a_variable(i32 %a0, i32 %a1) {
b0:
  %v0 = call i32 @llvm.fshr.i32(i32 %a0, i32 %a0, i32 %a1)
  ret i32 %v0
}

define i32 @keep_sum_of_masked_shifts(i32 %a0, i32 %a1) {
b0:
  %v0 = sub i32 0, %a1
  %v1 = and i32 %v0, 31
  %v2 = shl i32 %a0, %a1
  %v3 = lshr i32 %a0, %v1
  %v4 = add i32 %v2, %v3
  ret i32 %v4
}

define i32 @byte_swap(i32 %a0) {
b0:
  %v0 = call i32 @llvm.bswap.i32(i32 %a0)
  ret i32 %v0
}

define i32 @keep_swap_of_two_bytes(i32 %a0) {
b0:
  %v0 = shl i32 %a0, 24
  %v1 = and i32 %a0, 16776960
  %v2 = lshr i32 %a0, 24
  %v3 = or i32 %v0, %v1
  %v4 = or i32 %v3, %v2
  ret i32 %v4
}

define i32 @shift_is_undone(i32 %a0) {
b0:
  %v0 = shl nsw i32 %a0, 1
  ret i32 %v0
}

define i32 @keep_shift_that_loses_bits(i32 %a0) {
b0:
  %v0 = shl nsw i32 %a0, 4
  %v1 = lshr i32 %v0, 3
  ret i32 %v1
}

define i32 @sum_in_a_word(i32 %a0, i32 %a1) {
b0:
  %v0 = add i32 %a0, %a1
  ret i32 %v0
}

define i64 @byte_of_a_word(i32 %a0) {
b0:
  %v0 = and i32 %a0, 255
  %v1 = zext i32 %v0 to i64
  ret i64 %v1
}

define i64 @natural_number_has_no_sign(i32 %a0) {
b0:
  %v0 = lshr i32 %a0, 1
  %v1 = zext nneg i32 %v0 to i64
  ret i64 %v1
}

define i32 @blend(i32 %a0, i32 %a1, i1 %a2) {
b0:
  %v0 = select i1 %a2, i32 %a0, i32 %a1
  ret i32 %v0
}

define i32 @keep_masks_of_two_conditions(i32 %a0, i32 %a1, i1 %a2, i1 %a3) {
b0:
  %v0 = sext i1 %a2 to i32
  %v1 = sext i1 %a3 to i32
  %v2 = and i32 %a0, %v0
  %v3 = and i32 %a1, %v1
  %v4 = or i32 %v2, %v3
  ret i32 %v4
}

declare i32 @llvm.fshr.i32(i32, i32, i32)
declare i32 @llvm.bswap.i32(i32)
