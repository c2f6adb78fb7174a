; What __mul24 does to each factor.
define i32 @extension_of_a_small_sum(i16 %a, i16 %b) {
  %x = sext i16 %a to i32
  %y = sext i16 %b to i32
  %sum = sub i32 %x, %y
  %up = shl i32 %sum, 15
  %r = ashr i32 %up, 15
  ret i32 %r
}

define i32 @keep_extension_that_drops_a_carry(i16 %a, i16 %b) {
  %x = sext i16 %a to i32
  %y = sext i16 %b to i32
  %sum = sub i32 %x, %y
  %up = shl i32 %sum, 16
  %r = ashr i32 %up, 16
  ret i32 %r
}

define i32 @top_half(i32 %x) {
  %down = lshr i32 %x, 16
  %half = trunc i32 %down to i16
  %r = sext i16 %half to i32
  ret i32 %r
}

define i32 @keep_middle_half(i32 %x) {
  %down = lshr i32 %x, 8
  %half = trunc i32 %down to i16
  %r = sext i16 %half to i32
  ret i32 %r
}

define i1 @equal_truths(i32 %a, i32 %b, i1 %ascends) {
  %greater = icmp ugt i32 %a, %b
  %x = zext i1 %greater to i32
  %y = zext i1 %ascends to i32
  %r = icmp eq i32 %x, %y
  ret i1 %r
}

define float @integer_has_no_negative_zero(i32 %i) {
  %x = sitofp i32 %i to float
  %r = fadd float %x, 0.0
  ret float %r
}
