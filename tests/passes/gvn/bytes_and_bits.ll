define i8 @minimum_of_promoted_bytes(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %less = icmp slt i32 %x, %y
  %least = select i1 %less, i8 %a, i8 %b
  ret i8 %least
}

define i8 @keep_bytes_promoted_differently(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = sext i8 %b to i32
  %less = icmp slt i32 %x, %y
  %least = select i1 %less, i8 %a, i8 %b
  ret i8 %least
}

define i1 @bit_tested_in_place(i32 %x) {
  %shifted = ashr i32 %x, 5
  %bit = and i32 %shifted, 1
  %is_set = icmp ne i32 %bit, 0
  ret i1 %is_set
}

define i1 @keep_test_of_copies_of_the_sign(i32 %x) {
  %shifted = ashr i32 %x, 30
  %bit = and i32 %shifted, 4
  %is_set = icmp ne i32 %bit, 0
  ret i1 %is_set
}

; As a struct with bit fields leaves a word that was stored in it.
define i32 @bytes_in_their_own_order(i32 %x) {
  %b0 = and i32 %x, 255
  %down1 = lshr i32 %x, 8
  %byte1 = and i32 %down1, 255
  %b1 = shl i32 %byte1, 8
  %down2 = lshr i32 %x, 16
  %byte2 = and i32 %down2, 255
  %b2 = shl i32 %byte2, 16
  %byte3 = lshr i32 %x, 24
  %b3 = shl i32 %byte3, 24
  %low = or i32 %b0, %b1
  %most = or i32 %low, %b2
  %r = or i32 %most, %b3
  ret i32 %r
}

define i32 @mask_that_is_shifted_out(i32 %x) {
  %top = and i32 %x, -16777216
  %r = lshr i32 %top, 24
  ret i32 %r
}

define i32 @keep_mask_that_the_shift_leaves(i32 %x) {
  %top = and i32 %x, -16777216
  %r = lshr i32 %top, 23
  ret i32 %r
}
