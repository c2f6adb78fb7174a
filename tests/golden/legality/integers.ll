; ptxc -O0 --arch sm_90
; Integer operations. In a chain, each result is the first operand of the next operation.

define i32 @arithmetic_i32(i32 %a, i32 %b) {
  %add = add i32 %a, %b
  %sub = sub i32 %add, %b
  %mul = mul i32 %sub, %b
  %udiv = udiv i32 %mul, %b
  %sdiv = sdiv i32 %udiv, %b
  %urem = urem i32 %sdiv, %b
  %srem = srem i32 %urem, %b
  %shl = shl i32 %srem, %b
  %lshr = lshr i32 %shl, %b
  %ashr = ashr i32 %lshr, %b
  %and = and i32 %ashr, %b
  %or = or i32 %and, %b
  %xor = xor i32 %or, %b
  ret i32 %xor
}

define i64 @arithmetic_i64(i64 %a, i64 %b) {
  %add = add i64 %a, %b
  %sub = sub i64 %add, %b
  %mul = mul i64 %sub, %b
  %udiv = udiv i64 %mul, %b
  %sdiv = sdiv i64 %udiv, %b
  %urem = urem i64 %sdiv, %b
  %srem = srem i64 %urem, %b
  %shl = shl i64 %srem, %b
  %lshr = lshr i64 %shl, %b
  %ashr = ashr i64 %lshr, %b
  %and = and i64 %ashr, %b
  %or = or i64 %and, %b
  %xor = xor i64 %or, %b
  ret i64 %xor
}

; ptxas miscompiles the minima and maxima of 16 bits, so they are promoted.
define i16 @extremes_i16(i16 %a, i16 %b) {
  %abs = call i16 @llvm.abs.i16(i16 %a, i1 false)
  %smin = call i16 @llvm.smin.i16(i16 %abs, i16 %b)
  %umax = call i16 @llvm.umax.i16(i16 %smin, i16 %b)
  ret i16 %umax
}

define i32 @extremes_i32(i32 %a, i32 %b) {
  %abs = call i32 @llvm.abs.i32(i32 %a, i1 false)
  %smin = call i32 @llvm.smin.i32(i32 %abs, i32 %b)
  %smax = call i32 @llvm.smax.i32(i32 %smin, i32 %b)
  %umin = call i32 @llvm.umin.i32(i32 %smax, i32 %b)
  %umax = call i32 @llvm.umax.i32(i32 %umin, i32 %b)
  ret i32 %umax
}

define i64 @extremes_i64(i64 %a, i64 %b) {
  %abs = call i64 @llvm.abs.i64(i64 %a, i1 false)
  %smin = call i64 @llvm.smin.i64(i64 %abs, i64 %b)
  %smax = call i64 @llvm.smax.i64(i64 %smin, i64 %b)
  %umin = call i64 @llvm.umin.i64(i64 %smax, i64 %b)
  %umax = call i64 @llvm.umax.i64(i64 %umin, i64 %b)
  ret i64 %umax
}

define <2 x i16> @pairs_go_lane_by_lane(<2 x i16> %a, <2 x i16> %b) {
  %add = add <2 x i16> %a, %b
  ret <2 x i16> %add
}

define i128 @carry_chain(i128 %a, i128 %b) {
  %add = add i128 %a, %b
  %sub = sub i128 %add, %b
  ret i128 %sub
}

define i32 @sign_extension_from_i1(i32 %a) {
  %low = trunc i32 %a to i1
  %r = sext i1 %low to i32
  ret i32 %r
}

define i32 @sign_extension_from_i8(i32 %a) {
  %low = trunc i32 %a to i8
  %r = sext i8 %low to i32
  ret i32 %r
}

define i64 @sign_extension_from_i32(i64 %a) {
  %low = trunc i64 %a to i32
  %r = sext i32 %low to i64
  ret i64 %r
}
