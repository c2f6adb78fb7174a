target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @floor_by_power_of_two(i64 %a0, ptr %a1) {
b0:
  %v0 = and i64 %a0, 7
  %v1 = ashr i64 %a0, 3
  store volatile i64 %v1, ptr %a1, align 8
  store volatile i64 %v0, ptr %a1, align 8
  ret void
}

define i32 @keep_correction_by_another_remainder(i32 %a0) {
b0:
  %v0 = sdiv i32 %a0, 8
  %v1 = srem i32 %a0, 4
  %v2 = icmp slt i32 %v1, 0
  %v3 = add i32 %v0, -1
  %v4 = select i1 %v2, i32 %v3, i32 %v0
  ret i32 %v4
}

define i1 @keep_sign_that_is_flipped(i32 %a0) {
b0:
  %v0 = xor i32 %a0, -8
  %v1 = icmp slt i32 %v0, 0
  ret i1 %v1
}

define i1 @clamped_count_is_positive(i64 %a0) {
b0:
  %v0 = icmp sgt i64 %a0, 0
  ret i1 %v0
}

define i1 @keep_unsigned_test_of_signed_maximum(i64 %a0) {
b0:
  %v0 = call i64 @llvm.smax.i64(i64 %a0, i64 0)
  %v1 = icmp ugt i64 %v0, 5
  ret i1 %v1
}

define i32 @lane_and_warp(i32 %a0) {
b0:
  ret i32 %a0
}

define i32 @keep_field_that_moves(i32 %a0) {
b0:
  %v0 = and i32 %a0, 31
  %v1 = lshr i32 %a0, 5
  %v2 = shl i32 %v1, 6
  %v3 = or i32 %v0, %v2
  ret i32 %v3
}

define i32 @offset_in_clear_bits(i32 %a0) {
b0:
  %v0 = shl i32 %a0, 3
  %v1 = or disjoint i32 %v0, 5
  ret i32 %v1
}

define i32 @keep_swizzle(i32 %a0) {
b0:
  %v0 = shl i32 %a0, 3
  %v1 = xor i32 %v0, 9
  ret i32 %v1
}

define i1 @next_element_is_not_null(ptr %a0) {
b0:
  ret i1 false
}

define i1 @keep_null_test_of_step_that_may_wrap(ptr %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  %v1 = ptrtoint ptr %v0 to i64
  %v2 = icmp eq i64 %v1, 0
  ret i1 %v2
}

define i1 @keep_test_of_low_half_of_address(ptr %a0) {
b0:
  %v0 = getelementptr inbounds i8, ptr %a0, i64 4
  %v1 = ptrtoint ptr %v0 to i32
  %v2 = icmp eq i32 %v1, 0
  ret i1 %v2
}

declare i64 @llvm.smax.i64(i64, i64)
