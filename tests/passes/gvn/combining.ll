define i32 @signed_minimum(i32 %x, i32 %y) {
  %c = icmp slt i32 %x, %y
  %r = select i1 %c, i32 %x, i32 %y
  ret i32 %r
}

define i32 @unsigned_maximum(i32 %x, i32 %y) {
  %c = icmp ule i32 %x, %y
  %r = select i1 %c, i32 %y, i32 %x
  ret i32 %r
}

define i32 @keep_choice_of_another_value(i32 %x, i32 %y, i32 %z) {
  %c = icmp slt i32 %x, %y
  %r = select i1 %c, i32 %x, i32 %z
  ret i32 %r
}

define i1 @choice_is_and(i1 %a, i1 %b) {
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}

define i1 @choice_is_or(i1 %a, i1 %b) {
  %r = select i1 %a, i1 true, i1 %b
  ret i1 %r
}

define i1 @choice_is_implication(i1 %a, i1 %b) {
  %r = select i1 %a, i1 %b, i1 true
  ret i1 %r
}

define i1 @choice_is_and_not(i1 %a, i1 %b) {
  %r = select i1 %a, i1 false, i1 %b
  ret i1 %r
}

define i64 @extension_of_two_constants(i1 %c) {
  %s = select i1 %c, i32 -1, i32 5
  %r = zext i32 %s to i64
  ret i64 %r
}

; Numbers that are extended with zeros are in unsigned order.
define i1 @comparison_of_extensions(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %r = icmp slt i64 %a, %b
  ret i1 %r
}

define i1 @comparison_with_a_constant_that_fits(i32 %x) {
  %a = sext i32 %x to i64
  %r = icmp slt i64 %a, -5
  ret i1 %r
}

define i1 @keep_constant_that_does_not_fit(i32 %x) {
  %a = sext i32 %x to i64
  %r = icmp ult i64 %a, 2147483648
  ret i1 %r
}

define i1 @keep_different_extensions(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = sext i32 %y to i64
  %r = icmp eq i64 %a, %b
  ret i1 %r
}

define i32 @rotation(i32 %x) {
  %low = lshr i32 %x, 27
  %high = shl i32 %x, 5
  %r = or i32 %low, %high
  ret i32 %r
}

define i32 @keep_shifts_that_lose_a_bit(i32 %x) {
  %high = shl i32 %x, 5
  %low = lshr i32 %x, 28
  %r = or i32 %high, %low
  ret i32 %r
}

define i32 @remainder_after_its_quotient(i32 %x, i32 %y, ptr %p) {
  %q = sdiv i32 %x, %y
  store i32 %q, ptr %p
  %r = srem i32 %x, %y
  ret i32 %r
}

define i32 @keep_remainder_after_another_quotient(i32 %x, i32 %y, ptr %p) {
  %q = udiv i32 %x, %y
  store i32 %q, ptr %p
  %r = srem i32 %x, %y
  ret i32 %r
}
