; An i8 lives in 16 bits. The upper ones are garbage, so a right shift clears them first.
define void @narrow_integer(ptr %p) {
  %x = load i8, ptr %p
  %y = mul i8 %x, %x
  %r = lshr i8 %y, 1
  store i8 %r, ptr %p
  ret void
}

define void @vector_of_three(ptr %p) {
  %x = load <3 x float>, ptr %p, align 16
  %r = fadd <3 x float> %x, %x
  store <3 x float> %r, ptr %p, align 16
  ret void
}

define void @wide_integer(ptr %p) {
  %x = load i128, ptr %p, align 8
  %r = xor i128 %x, 18446744073709551618
  store i128 %r, ptr %p, align 8
  ret void
}

define void @unaligned_store(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 2
  ret void
}

define i32 @keep_legal_operations(i32 %x, i32 %y) {
  %a = add i32 %x, %y
  %r = sdiv i32 %a, %y
  ret i32 %r
}
