; ptxc -O0 --arch sm_80
; Types that have no register class.

; The upper bits are garbage until an operation needs them.
define i8 @promoted_i8(i8 %a, i8 %b) {
  %add = add i8 %a, %b
  %sdiv = sdiv i8 %add, %b
  ret i8 %sdiv
}

define i24 @promoted_i24(i24 %a, i24 %b) {
  %mul = mul i24 %a, %b
  %udiv = udiv i24 %mul, %b
  ret i24 %udiv
}

define i128 @expanded_i128(i128 %a, i128 %b) {
  %xor = xor i128 %a, %b
  ret i128 %xor
}

define fp128 @expanded_fp128(fp128 %a) {
  %fneg = fneg fp128 %a
  ret fp128 %fneg
}

define <4 x half> @split_into_pairs(<4 x half> %a, <4 x half> %b) {
  %fadd = fadd <4 x half> %a, %b
  ret <4 x half> %fadd
}

define <3 x half> @split_into_a_pair_and_a_lane(<3 x half> %a, <3 x half> %b) {
  %fadd = fadd <3 x half> %a, %b
  ret <3 x half> %fadd
}

define <2 x double> @scalarised(<2 x double> %a, <2 x double> %b) {
  %fadd = fadd <2 x double> %a, %b
  ret <2 x double> %fadd
}

define {i32, float} @flattened({float, [1 x i32]} %a) {
  %f = extractvalue {float, [1 x i32]} %a, 0
  %i = extractvalue {float, [1 x i32]} %a, 1, 0
  %s = insertvalue {i32, float} poison, i32 %i, 0
  %r = insertvalue {i32, float} %s, float %f, 1
  ret {i32, float} %r
}
