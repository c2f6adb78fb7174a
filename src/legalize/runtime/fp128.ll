; Arithmetic on IEEE binary128, rounded to nearest with ties to even.
;
; A finite number is worked on as significand * 2^exponent, both integers. Where bits are dropped
; before rounding, the lowest kept bit is made "sticky": set if any dropped bit was. Zeros,
; infinities and NaNs are left to the hardware, through a float of the same class. A NaN result is
; quiet and carries no payload of its operands.

; A float with the sign and class of x: 0, infinity, NaN, or 1 for all other numbers.
define internal float @__ptxc_class_f128(fp128 %x) {
  %bits = bitcast fp128 %x to i128
  %magnitude = and i128 %bits, u0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF
  %is_zero = icmp eq i128 %magnitude, 0
  %is_finite = icmp ult i128 %magnitude, u0x7FFF0000000000000000000000000000
  %is_infinite = icmp eq i128 %magnitude, u0x7FFF0000000000000000000000000000
  %small = select i1 %is_zero, float 0.0, float 1.0
  %large = select i1 %is_infinite, float 0x7FF0000000000000, float 0x7FF8000000000000
  %class = select i1 %is_finite, float %small, float %large
  %negated = fneg float %class
  %is_negative = icmp slt i128 %bits, 0
  %result = select i1 %is_negative, float %negated, float %class
  ret float %result
}

; The exponent and significand of a finite x. Unless x is zero, the leading bit is bit 112.
define internal { i32, i128 } @__ptxc_split_f128(fp128 %x) {
  %bits = bitcast fp128 %x to i128
  %magnitude = and i128 %bits, u0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF
  %field.wide = lshr i128 %magnitude, 112
  %field = trunc i128 %field.wide to i32
  %above = call i32 @llvm.usub.sat.i32(i32 %field, i32 1)
  %above.wide = zext i32 %above to i128
  %scale = shl i128 %above.wide, 112
  %stored = sub i128 %magnitude, %scale
  %zeros = call i128 @llvm.ctlz.i128(i128 %stored, i1 false)
  %shift.wide = sub i128 %zeros, 15
  %significand = shl i128 %stored, %shift.wide
  %shift = trunc i128 %shift.wide to i32
  %lowered = sub i32 %above, %shift
  %exponent = sub i32 %lowered, 16494
  %first = insertvalue { i32, i128 } poison, i32 %exponent, 0
  %both = insertvalue { i32, i128 } %first, i128 %significand, 1
  ret { i32, i128 } %both
}

; x shifted right by any count, with a sticky lowest bit.
define internal i256 @__ptxc_shift_sticky(i256 %x, i32 %count) {
  %bounded = call i32 @llvm.umin.i32(i32 %count, i32 255)
  %shift = zext i32 %bounded to i256
  %kept = lshr i256 %x, %shift
  %restored = shl i256 %kept, %shift
  %is_inexact = icmp ne i256 %restored, %x
  %sticky = zext i1 %is_inexact to i256
  %result = or i256 %kept, %sticky
  ret i256 %result
}

; The number nearest to significand * 2^exponent. A sticky significand has at least 115 bits.
define internal fp128 @__ptxc_round_f128(i1 %is_negative, i32 %exponent, i256 %significand) {
  %is_zero = icmp eq i256 %significand, 0
  %nonzero = or i256 %significand, 1
  %zeros.wide = call i256 @llvm.ctlz.i256(i256 %nonzero, i1 false)
  %zeros = trunc i256 %zeros.wide to i32
  %aligned = shl i256 %significand, %zeros.wide

  ; With 143 bits dropped, 113 remain. This is how far the last of them lies above 2^-16494.
  %aligned.exponent = sub i32 %exponent, %zeros
  %height = add i32 %aligned.exponent, 16637
  %above = call i32 @llvm.smax.i32(i32 %height, i32 0)
  %lost = sub i32 %above, %height

  ; Two more bits decide the rounding.
  %count = add i32 %lost, 141
  %guarded.wide = call i256 @__ptxc_shift_sticky(i256 %aligned, i32 %count)
  %guarded = trunc i256 %guarded.wide to i128
  %truncated = lshr i128 %guarded, 2
  %odd = and i128 %truncated, 1
  %bias = add i128 %odd, 1
  %biased = add i128 %guarded, %bias
  %rounded = lshr i128 %biased, 2

  ; The leading bit, and a carry out of the rounding, both add to the exponent field.
  %field = call i32 @llvm.umin.i32(i32 %above, i32 32767)
  %field.wide = zext i32 %field to i128
  %scale = shl i128 %field.wide, 112
  %sum = add i128 %scale, %rounded
  %bounded = call i128 @llvm.umin.i128(i128 %sum, i128 u0x7FFF0000000000000000000000000000)
  %magnitude = select i1 %is_zero, i128 0, i128 %bounded
  %negative = zext i1 %is_negative to i128
  %sign = shl i128 %negative, 127
  %bits = or i128 %sign, %magnitude
  %result = bitcast i128 %bits to fp128
  ret fp128 %result
}

define fp128 @__ptxc_fma_f128(fp128 %a, fp128 %b, fp128 %c) {
entry:
  %a.class = call float @__ptxc_class_f128(fp128 %a)
  %b.class = call float @__ptxc_class_f128(fp128 %b)
  %c.class = call float @__ptxc_class_f128(fp128 %c)
  %product.class = fmul float %a.class, %b.class
  %product.size = call float @llvm.fabs.f32(float %product.class)
  %c.size = call float @llvm.fabs.f32(float %c.class)
  %product.is_ordinary = fcmp oeq float %product.size, 1.0
  %c.is_finite = fcmp ole float %c.size, 1.0
  %is_ordinary = and i1 %product.is_ordinary, %c.is_finite
  br i1 %is_ordinary, label %ordinary, label %special

special:
  %sum.class = fadd float %product.class, %c.class
  %sum.size = call float @llvm.fabs.f32(float %sum.class)
  %is_c = fcmp oeq float %sum.size, 1.0
  %widened = fpext float %sum.class to fp128
  %answer = select i1 %is_c, fp128 %c, fp128 %widened
  ret fp128 %answer

ordinary:
  %a.parts = call { i32, i128 } @__ptxc_split_f128(fp128 %a)
  %b.parts = call { i32, i128 } @__ptxc_split_f128(fp128 %b)
  %c.parts = call { i32, i128 } @__ptxc_split_f128(fp128 %c)
  %a.exponent = extractvalue { i32, i128 } %a.parts, 0
  %b.exponent = extractvalue { i32, i128 } %b.parts, 0
  %c.exponent = extractvalue { i32, i128 } %c.parts, 0
  %a.significand = extractvalue { i32, i128 } %a.parts, 1
  %b.significand = extractvalue { i32, i128 } %b.parts, 1
  %c.significand = extractvalue { i32, i128 } %c.parts, 1
  %a.wide = zext i128 %a.significand to i256
  %b.wide = zext i128 %b.significand to i256
  %c.wide = zext i128 %c.significand to i256

  ; Both terms start at bit 252 or 253 and end in at least 28 zeros, so that aligning them drops
  ; bits only where the sum can no longer cancel.
  %exact = mul i256 %a.wide, %b.wide
  %exact.exponent = add i32 %a.exponent, %b.exponent
  %product = shl i256 %exact, 28
  %product.exponent = sub i32 %exact.exponent, 28
  %addend = shl i256 %c.wide, 140
  %c.lowered = sub i32 %c.exponent, 140
  %c.is_zero = fcmp oeq float %c.class, 0.0
  %addend.exponent = select i1 %c.is_zero, i32 %product.exponent, i32 %c.lowered
  %exponent = call i32 @llvm.smax.i32(i32 %product.exponent, i32 %addend.exponent)
  %product.count = sub i32 %exponent, %product.exponent
  %addend.count = sub i32 %exponent, %addend.exponent
  %x = call i256 @__ptxc_shift_sticky(i256 %product, i32 %product.count)
  %y = call i256 @__ptxc_shift_sticky(i256 %addend, i32 %addend.count)

  %x.is_negative = fcmp olt float %product.class, 0.0
  %y.is_negative = fcmp olt float %c.class, 0.0
  %x.negated = sub i256 0, %x
  %y.negated = sub i256 0, %y
  %x.signed = select i1 %x.is_negative, i256 %x.negated, i256 %x
  %y.signed = select i1 %y.is_negative, i256 %y.negated, i256 %y
  %sum = add i256 %x.signed, %y.signed
  %sum.negated = sub i256 0, %sum
  %is_negative = icmp slt i256 %sum, 0
  %significand = select i1 %is_negative, i256 %sum.negated, i256 %sum
  %result = call fp128 @__ptxc_round_f128(i1 %is_negative, i32 %exponent, i256 %significand)
  ret fp128 %result
}

; a * 1 + b
define fp128 @__ptxc_fadd_f128(fp128 %a, fp128 %b) {
  %sum = call fp128 @__ptxc_fma_f128(fp128 %a, fp128 0xL00000000000000003FFF000000000000, fp128 %b)
  ret fp128 %sum
}

; b * -1 + a
define fp128 @__ptxc_fsub_f128(fp128 %a, fp128 %b) {
  %sum = call fp128 @__ptxc_fma_f128(fp128 %b, fp128 0xL0000000000000000BFFF000000000000, fp128 %a)
  ret fp128 %sum
}

; a * b + -0, since adding +0 would change the sign of a zero product.
define fp128 @__ptxc_fmul_f128(fp128 %a, fp128 %b) {
  %sum = call fp128 @__ptxc_fma_f128(fp128 %a, fp128 %b, fp128 0xL00000000000000008000000000000000)
  ret fp128 %sum
}

; Long division of a * 2^shift by b, where a < 2 * b: the quotient's low bits, and the remainder.
define internal { i128, i128 } @__ptxc_divide_significands(i128 %a, i128 %b, i32 %shift) {
entry:
  br label %next_bit

next_bit:
  %rest = phi i128 [ %a, %entry ], [ %rest.next, %next_bit ]
  %found = phi i128 [ 0, %entry ], [ %found.next, %next_bit ]
  %left = phi i32 [ %shift, %entry ], [ %left.next, %next_bit ]
  %fits = icmp uge i128 %rest, %b
  %taken = select i1 %fits, i128 %b, i128 0
  %remainder = sub i128 %rest, %taken
  %bit = zext i1 %fits to i128
  %quotient = or i128 %found, %bit
  %rest.next = shl i128 %remainder, 1
  %found.next = shl i128 %quotient, 1
  %left.next = sub i32 %left, 1
  %is_done = icmp eq i32 %left, 0
  br i1 %is_done, label %done, label %next_bit

done:
  %first = insertvalue { i128, i128 } poison, i128 %quotient, 0
  %both = insertvalue { i128, i128 } %first, i128 %remainder, 1
  ret { i128, i128 } %both
}

define fp128 @__ptxc_fdiv_f128(fp128 %a, fp128 %b) {
entry:
  %a.class = call float @__ptxc_class_f128(fp128 %a)
  %b.class = call float @__ptxc_class_f128(fp128 %b)
  %class = fdiv float %a.class, %b.class
  %size = call float @llvm.fabs.f32(float %class)
  %is_ordinary = fcmp oeq float %size, 1.0
  br i1 %is_ordinary, label %ordinary, label %special

special:
  %answer = fpext float %class to fp128
  ret fp128 %answer

ordinary:
  %a.parts = call { i32, i128 } @__ptxc_split_f128(fp128 %a)
  %b.parts = call { i32, i128 } @__ptxc_split_f128(fp128 %b)
  %a.exponent = extractvalue { i32, i128 } %a.parts, 0
  %b.exponent = extractvalue { i32, i128 } %b.parts, 0
  %x = extractvalue { i32, i128 } %a.parts, 1
  %y = extractvalue { i32, i128 } %b.parts, 1
  %division = call { i128, i128 } @__ptxc_divide_significands(i128 %x, i128 %y, i32 116)
  %quotient = extractvalue { i128, i128 } %division, 0
  %remainder = extractvalue { i128, i128 } %division, 1
  %is_inexact = icmp ne i128 %remainder, 0
  %sticky = zext i1 %is_inexact to i128
  %marked = or i128 %quotient, %sticky
  %significand = zext i128 %marked to i256
  %distance = sub i32 %a.exponent, %b.exponent
  %exponent = sub i32 %distance, 116
  %is_negative = fcmp olt float %class, 0.0
  %result = call fp128 @__ptxc_round_f128(i1 %is_negative, i32 %exponent, i256 %significand)
  ret fp128 %result
}

; Exact, as C's fmod.
define fp128 @__ptxc_frem_f128(fp128 %a, fp128 %b) {
entry:
  %a.class = call float @__ptxc_class_f128(fp128 %a)
  %b.class = call float @__ptxc_class_f128(fp128 %b)
  %a.size = call float @llvm.fabs.f32(float %a.class)
  %b.size = call float @llvm.fabs.f32(float %b.class)
  %a.is_not_finite = fcmp ugt float %a.size, 1.0
  %b.is_zero_or_nan = fcmp ueq float %b.size, 0.0
  %is_invalid = or i1 %a.is_not_finite, %b.is_zero_or_nan

  ; A zero has the lowest exponent of all, and an infinity the highest.
  %a.parts = call { i32, i128 } @__ptxc_split_f128(fp128 %a)
  %b.parts = call { i32, i128 } @__ptxc_split_f128(fp128 %b)
  %a.exponent = extractvalue { i32, i128 } %a.parts, 0
  %b.exponent = extractvalue { i32, i128 } %b.parts, 0
  %is_smaller = icmp slt i32 %a.exponent, %b.exponent
  %is_trivial = or i1 %is_invalid, %is_smaller
  br i1 %is_trivial, label %trivial, label %ordinary

trivial:
  %answer = select i1 %is_invalid, fp128 0xL00000000000000007FFF800000000000, fp128 %a
  ret fp128 %answer

ordinary:
  %x = extractvalue { i32, i128 } %a.parts, 1
  %y = extractvalue { i32, i128 } %b.parts, 1
  %distance = sub i32 %a.exponent, %b.exponent
  %division = call { i128, i128 } @__ptxc_divide_significands(i128 %x, i128 %y, i32 %distance)
  %remainder = extractvalue { i128, i128 } %division, 1
  %significand = zext i128 %remainder to i256
  %is_negative = fcmp olt float %a.class, 0.0
  %result = call fp128 @__ptxc_round_f128(i1 %is_negative, i32 %b.exponent, i256 %significand)
  ret fp128 %result
}

define fp128 @__ptxc_sqrt_f128(fp128 %a) {
entry:
  %class = call float @__ptxc_class_f128(fp128 %a)
  %is_ordinary = fcmp oeq float %class, 1.0
  br i1 %is_ordinary, label %ordinary, label %special

special:
  %is_negative = fcmp olt float %class, 0.0
  %root.class = select i1 %is_negative, float 0x7FF8000000000000, float %class
  %answer = fpext float %root.class to fp128
  ret fp128 %answer

ordinary:
  ; The significand takes the odd part of the exponent, and moves up to the top of its 128 bits.
  %parts = call { i32, i128 } @__ptxc_split_f128(fp128 %a)
  %a.exponent = extractvalue { i32, i128 } %parts, 0
  %a.significand = extractvalue { i32, i128 } %parts, 1
  %is_odd = trunc i32 %a.exponent to i1
  %if_even = shl i128 %a.significand, 14
  %if_odd = shl i128 %a.significand, 15
  %radicand = select i1 %is_odd, i128 %if_odd, i128 %if_even
  br label %next_bit

  ; Each round brings down two bits of the radicand and finds one of the root.
next_bit:
  %unread = phi i128 [ %radicand, %ordinary ], [ %unread.next, %next_bit ]
  %rest = phi i128 [ 0, %ordinary ], [ %remainder, %next_bit ]
  %found = phi i128 [ 0, %ordinary ], [ %root, %next_bit ]
  %left = phi i32 [ 116, %ordinary ], [ %left.next, %next_bit ]
  %pair = lshr i128 %unread, 126
  %unread.next = shl i128 %unread, 2
  %raised = shl i128 %rest, 2
  %available = or i128 %raised, %pair
  %quadrupled = shl i128 %found, 2
  %trial = or i128 %quadrupled, 1
  %fits = icmp uge i128 %available, %trial
  %taken = select i1 %fits, i128 %trial, i128 0
  %remainder = sub i128 %available, %taken
  %doubled = shl i128 %found, 1
  %bit = zext i1 %fits to i128
  %root = or i128 %doubled, %bit
  %left.next = sub i32 %left, 1
  %is_done = icmp eq i32 %left.next, 0
  br i1 %is_done, label %done, label %next_bit

done:
  %is_inexact = icmp ne i128 %remainder, 0
  %sticky = zext i1 %is_inexact to i128
  %marked = or i128 %root, %sticky
  %significand = zext i128 %marked to i256
  %half = ashr i32 %a.exponent, 1
  %exponent = sub i32 %half, 59
  %result = call fp128 @__ptxc_round_f128(i1 false, i32 %exponent, i256 %significand)
  ret fp128 %result
}

declare float @llvm.fabs.f32(float)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @llvm.usub.sat.i32(i32, i32)
declare i128 @llvm.umin.i128(i128, i128)
declare i128 @llvm.ctlz.i128(i128, i1)
declare i256 @llvm.ctlz.i256(i256, i1)
