; No instruction flushes its operands but not its result, so each operand is tested and replaced.
define float @zero_has_the_sign(float %x, float %y) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = fadd float %x, %y
  ret float %r
}

define i1 @to_positive_zero(float %x) "denormal-fp-math-f32"="ieee,positive-zero" {
  %r = fcmp olt float %x, 0.0
  ret i1 %r
}

define double @widening(float %x) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = fpext float %x to double
  ret double %r
}

define <2 x float> @vector(<2 x float> %x) "denormal-fp-math-f32"="ieee,positive-zero" {
  %r = fmul <2 x float> %x, %x
  ret <2 x float> %r
}

; These only move bits.
define float @keep_sign_operations(float %x, float %y) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %n = fneg float %x
  %a = call float @llvm.fabs.f32(float %y)
  %r = call float @llvm.copysign.f32(float %a, float %n)
  ret float %r
}

define double @keep_doubles(double %x, double %y) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = fadd double %x, %y
  ret double %r
}

; This mode is .ftz.
define float @keep_native_mode(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fadd float %x, %x
  ret float %r
}
