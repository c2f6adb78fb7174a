; The exact remainder of a truncating division, as C's fmod, for float and double.
;
; The work is on integers, so a mode that flushes subnormals changes nothing. A magnitude's bits are
; exponent * 2^fraction_width + significand, where the exponent counts from that of the subnormals
; and the significand includes its leading bit. The remainder is the dividend's significand, shifted
; left by the difference of the exponents, modulo the divisor's. Each step shifts by as many bits
; as the integer has to spare.

define float @__ptxc_frem_f32(float %a, float %b) {
entry:
  %a.bits = bitcast float %a to i32
  %b.bits = bitcast float %b to i32
  %a.magnitude = and i32 %a.bits, u0x7FFFFFFF
  %b.magnitude = and i32 %b.bits, u0x7FFFFFFF
  %a.is_not_finite = icmp uge i32 %a.magnitude, u0x7F800000
  %b.less_one = sub i32 %b.magnitude, 1
  %b.is_zero_or_nan = icmp uge i32 %b.less_one, u0x7F800000
  %is_invalid = or i1 %a.is_not_finite, %b.is_zero_or_nan
  %is_smaller = icmp ult i32 %a.magnitude, %b.magnitude
  %is_trivial = or i1 %is_invalid, %is_smaller
  br i1 %is_trivial, label %trivial, label %split

trivial:
  %answer = select i1 %is_invalid, float 0x7FF8000000000000, float %a
  ret float %answer

split:
  %a.field = lshr i32 %a.magnitude, 23
  %b.field = lshr i32 %b.magnitude, 23
  %a.exponent = call i32 @llvm.usub.sat.i32(i32 %a.field, i32 1)
  %b.exponent = call i32 @llvm.usub.sat.i32(i32 %b.field, i32 1)
  %a.scale = shl i32 %a.exponent, 23
  %b.scale = shl i32 %b.exponent, 23
  %a.significand = sub i32 %a.magnitude, %a.scale
  %b.significand = sub i32 %b.magnitude, %b.scale
  %distance = sub i32 %a.exponent, %b.exponent
  br label %reduce

reduce:
  %rest = phi i32 [ %a.significand, %split ], [ %remainder, %reduce ]
  %left = phi i32 [ %distance, %split ], [ %left.next, %reduce ]
  %step = call i32 @llvm.umin.i32(i32 %left, i32 8)
  %raised = shl i32 %rest, %step
  %remainder = urem i32 %raised, %b.significand
  %left.next = sub i32 %left, %step
  %is_done = icmp eq i32 %left.next, 0
  br i1 %is_done, label %join, label %reduce

join:
  %zeros = call i32 @llvm.ctlz.i32(i32 %remainder, i1 false)
  %wanted = sub i32 %zeros, 8
  %shift = call i32 @llvm.umin.i32(i32 %wanted, i32 %b.exponent)
  %significand = shl i32 %remainder, %shift
  %exponent = sub i32 %b.exponent, %shift
  %scale = shl i32 %exponent, 23
  %sum = add i32 %scale, %significand
  %is_zero = icmp eq i32 %remainder, 0
  %magnitude = select i1 %is_zero, i32 0, i32 %sum
  %sign = xor i32 %a.bits, %a.magnitude
  %bits = or i32 %sign, %magnitude
  %result = bitcast i32 %bits to float
  ret float %result
}

define double @__ptxc_frem_f64(double %a, double %b) {
entry:
  %a.bits = bitcast double %a to i64
  %b.bits = bitcast double %b to i64
  %a.magnitude = and i64 %a.bits, u0x7FFFFFFFFFFFFFFF
  %b.magnitude = and i64 %b.bits, u0x7FFFFFFFFFFFFFFF
  %a.is_not_finite = icmp uge i64 %a.magnitude, u0x7FF0000000000000
  %b.less_one = sub i64 %b.magnitude, 1
  %b.is_zero_or_nan = icmp uge i64 %b.less_one, u0x7FF0000000000000
  %is_invalid = or i1 %a.is_not_finite, %b.is_zero_or_nan
  %is_smaller = icmp ult i64 %a.magnitude, %b.magnitude
  %is_trivial = or i1 %is_invalid, %is_smaller
  br i1 %is_trivial, label %trivial, label %split

trivial:
  %answer = select i1 %is_invalid, double 0x7FF8000000000000, double %a
  ret double %answer

split:
  %a.field = lshr i64 %a.magnitude, 52
  %b.field = lshr i64 %b.magnitude, 52
  %a.exponent = call i64 @llvm.usub.sat.i64(i64 %a.field, i64 1)
  %b.exponent = call i64 @llvm.usub.sat.i64(i64 %b.field, i64 1)
  %a.scale = shl i64 %a.exponent, 52
  %b.scale = shl i64 %b.exponent, 52
  %a.significand = sub i64 %a.magnitude, %a.scale
  %b.significand = sub i64 %b.magnitude, %b.scale
  %distance = sub i64 %a.exponent, %b.exponent
  br label %reduce

reduce:
  %rest = phi i64 [ %a.significand, %split ], [ %remainder, %reduce ]
  %left = phi i64 [ %distance, %split ], [ %left.next, %reduce ]
  %step = call i64 @llvm.umin.i64(i64 %left, i64 11)
  %raised = shl i64 %rest, %step
  %remainder = urem i64 %raised, %b.significand
  %left.next = sub i64 %left, %step
  %is_done = icmp eq i64 %left.next, 0
  br i1 %is_done, label %join, label %reduce

join:
  %zeros = call i64 @llvm.ctlz.i64(i64 %remainder, i1 false)
  %wanted = sub i64 %zeros, 11
  %shift = call i64 @llvm.umin.i64(i64 %wanted, i64 %b.exponent)
  %significand = shl i64 %remainder, %shift
  %exponent = sub i64 %b.exponent, %shift
  %scale = shl i64 %exponent, 52
  %sum = add i64 %scale, %significand
  %is_zero = icmp eq i64 %remainder, 0
  %magnitude = select i1 %is_zero, i64 0, i64 %sum
  %sign = xor i64 %a.bits, %a.magnitude
  %bits = or i64 %sign, %magnitude
  %result = bitcast i64 %bits to double
  ret double %result
}

declare i32 @llvm.ctlz.i32(i32, i1)
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @llvm.usub.sat.i32(i32, i32)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.umin.i64(i64, i64)
declare i64 @llvm.usub.sat.i64(i64, i64)
