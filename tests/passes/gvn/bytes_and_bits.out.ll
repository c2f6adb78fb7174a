target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i8 @minimum_of_promoted_bytes(i8 %a0, i8 %a1) {
b0:
  %v0 = call i8 @llvm.umin.i8(i8 %a0, i8 %a1)
  ret i8 %v0
}

define i8 @keep_bytes_promoted_differently(i8 %a0, i8 %a1) {
b0:
  %v0 = zext i8 %a0 to i32
  %v1 = sext i8 %a1 to i32
  %v2 = icmp slt i32 %v0, %v1
  %v3 = select i1 %v2, i8 %a0, i8 %a1
  ret i8 %v3
}

define i1 @bit_tested_in_place(i32 %a0) {
b0:
  %v0 = and i32 %a0, 32
  %v1 = icmp ne i32 %v0, 0
  ret i1 %v1
}

define i1 @keep_test_of_copies_of_the_sign(i32 %a0) {
b0:
  %v0 = ashr i32 %a0, 30
  %v1 = and i32 %v0, 4
  %v2 = icmp ne i32 %v1, 0
  ret i1 %v2
}

define i32 @bytes_in_their_own_order(i32 %a0) {
b0:
  ret i32 %a0
}

define i32 @mask_that_is_shifted_out(i32 %a0) {
b0:
  %v0 = lshr i32 %a0, 24
  ret i32 %v0
}

define i32 @keep_mask_that_the_shift_leaves(i32 %a0) {
b0:
  %v0 = and i32 %a0, -16777216
  %v1 = lshr i32 %v0, 23
  ret i32 %v1
}

declare i8 @llvm.umin.i8(i8, i8)
