; ptxc --arch sm_80
; A field of bits is one instruction, where that saves work.

define i32 @shift_and_mask(i32 %a) {
  %s = lshr i32 %a, 5
  %r = and i32 %s, 63
  ret i32 %r
}

define i32 @mask_and_shift(i32 %a) {
  %m = and i32 %a, 2016
  %r = lshr i32 %m, 5
  ret i32 %r
}

define i32 @left_then_right(i32 %a) {
  %s = shl i32 %a, 21
  %r = ashr i32 %s, 26
  ret i32 %r
}

define i32 @mask_with_a_gap(i32 %a) {
  %s = lshr i32 %a, 5
  %r = and i32 %s, 61
  ret i32 %r
}
