; Logic, shifts and truncations.

define i1 @comparisons_merge(i32 %x, i32 %y) {
  %a = icmp slt i32 %x, %y
  %b = icmp eq i32 %y, %x
  %r = or i1 %a, %b
  ret i1 %r
}

define i1 @keep_comparisons_of_either_sign(i32 %x, i32 %y) {
  %a = icmp slt i32 %x, %y
  %b = icmp ugt i32 %x, %y
  %r = or i1 %a, %b
  ret i1 %r
}

define <4 x i1> @masks_of_lanes(<4 x i1> %a, <4 x i1> %b) {
  %x = sext <4 x i1> %a to <4 x i8>
  %y = sext <4 x i1> %b to <4 x i8>
  %t = or <4 x i8> %x, %y
  %r = icmp ne <4 x i8> %t, zeroinitializer
  ret <4 x i1> %r
}

define i32 @absorption(i32 %x, i32 %y) {
  %t = or i32 %x, %y
  %r = and i32 %t, %x
  ret i32 %r
}

define i32 @high_field(i32 %a, i32 %b) {
  %low = zext i32 %a to i64
  %wide = zext i32 %b to i64
  %high = shl i64 %wide, 32
  %pair = or i64 %low, %high
  %t = lshr i64 %pair, 32
  %r = trunc i64 %t to i32
  ret i32 %r
}

define i64 @keep_fields_that_overlap(i32 %a, i64 %b) {
  %low = sext i32 %a to i64
  %high = shl i64 %b, 32
  %pair = or i64 %low, %high
  %r = lshr i64 %pair, 32
  ret i64 %r
}

define i32 @rotation_by_a_variable(i32 %x, i32 %n) {
  %m = sub i32 32, %n
  %a = lshr i32 %x, %n
  %b = shl i32 %x, %m
  %r = or i32 %a, %b
  ret i32 %r
}

; With an amount of zero, this doubles %x.
define i32 @keep_sum_of_masked_shifts(i32 %x, i32 %n) {
  %t = sub i32 0, %n
  %m = and i32 %t, 31
  %a = shl i32 %x, %n
  %b = lshr i32 %x, %m
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @byte_swap(i32 %x) {
  %a = shl i32 %x, 24
  %s = shl i32 %x, 8
  %b = and i32 %s, 16711680
  %t = lshr i32 %x, 8
  %c = and i32 %t, 65280
  %d = lshr i32 %x, 24
  %ab = or i32 %a, %b
  %abc = or i32 %ab, %c
  %r = or i32 %abc, %d
  ret i32 %r
}

define i32 @keep_swap_of_two_bytes(i32 %x) {
  %a = shl i32 %x, 24
  %b = and i32 %x, 16776960
  %d = lshr i32 %x, 24
  %ab = or i32 %a, %b
  %r = or i32 %ab, %d
  ret i32 %r
}

define i32 @shift_is_undone(i32 %x) {
  %t = shl nsw i32 %x, 4
  %r = ashr i32 %t, 3
  ret i32 %r
}

define i32 @keep_shift_that_loses_bits(i32 %x) {
  %t = shl nsw i32 %x, 4
  %r = lshr i32 %t, 3
  ret i32 %r
}

define i32 @sum_in_a_word(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = zext i32 %b to i64
  %t = add nsw i64 %x, %y
  %r = trunc i64 %t to i32
  ret i32 %r
}

define i64 @byte_of_a_word(i32 %x) {
  %byte = trunc i32 %x to i8
  %r = zext i8 %byte to i64
  ret i64 %r
}

define i64 @natural_number_has_no_sign(i32 %x) {
  %half = lshr i32 %x, 1
  %r = sext i32 %half to i64
  ret i64 %r
}

define i32 @blend(i32 %x, i32 %y, i1 %c) {
  %mask = sext i1 %c to i32
  %rest = xor i32 %mask, -1
  %a = and i32 %x, %mask
  %b = and i32 %y, %rest
  %r = or i32 %a, %b
  ret i32 %r
}

define i32 @keep_masks_of_two_conditions(i32 %x, i32 %y, i1 %c, i1 %d) {
  %mask = sext i1 %c to i32
  %rest = sext i1 %d to i32
  %a = and i32 %x, %mask
  %b = and i32 %y, %rest
  %r = or i32 %a, %b
  ret i32 %r
}
