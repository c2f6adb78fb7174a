; ptxc -O0 --arch sm_80
; f32 and f64 are IEEE unless flags or attributes allow less.

define float @arithmetic_f32(float %a, float %b) {
  %fadd = fadd float %a, %b
  %fsub = fsub float %fadd, %b
  %fmul = fmul float %fsub, %b
  %fdiv = fdiv float %fmul, %b
  %fma = call float @llvm.fma.f32(float %fdiv, float %b, float %a)
  %sqrt = call float @llvm.sqrt.f32(float %fma)
  %fneg = fneg float %sqrt
  %fabs = call float @llvm.fabs.f32(float %fneg)
  %minnum = call float @llvm.minnum.f32(float %fabs, float %b)
  %maxnum = call float @llvm.maxnum.f32(float %minnum, float %b)
  ret float %maxnum
}

define double @arithmetic_f64(double %a, double %b) {
  %fadd = fadd double %a, %b
  %fsub = fsub double %fadd, %b
  %fmul = fmul double %fsub, %b
  %fdiv = fdiv double %fmul, %b
  %fma = call double @llvm.fma.f64(double %fdiv, double %b, double %a)
  %sqrt = call double @llvm.sqrt.f64(double %fma)
  %fneg = fneg double %sqrt
  %fabs = call double @llvm.fabs.f64(double %fneg)
  %minnum = call double @llvm.minnum.f64(double %fabs, double %b)
  %maxnum = call double @llvm.maxnum.f64(double %minnum, double %b)
  ret double %maxnum
}

define float @rounding_f32(float %a) {
  %ceil = call float @llvm.ceil.f32(float %a)
  %floor = call float @llvm.floor.f32(float %ceil)
  %trunc = call float @llvm.trunc.f32(float %floor)
  %rint = call float @llvm.rint.f32(float %trunc)
  %nearbyint = call float @llvm.nearbyint.f32(float %rint)
  %roundeven = call float @llvm.roundeven.f32(float %nearbyint)
  ret float %roundeven
}

define double @rounding_f64(double %a) {
  %ceil = call double @llvm.ceil.f64(double %a)
  %floor = call double @llvm.floor.f64(double %ceil)
  %trunc = call double @llvm.trunc.f64(double %floor)
  %rint = call double @llvm.rint.f64(double %trunc)
  %nearbyint = call double @llvm.nearbyint.f64(double %rint)
  %roundeven = call double @llvm.roundeven.f64(double %nearbyint)
  ret double %roundeven
}

define float @round_half_away(float %a) {
  %round = call float @llvm.round.f32(float %a)
  ret float %round
}

define float @extremes_that_keep_nan_f32(float %a, float %b) {
  %minimum = call float @llvm.minimum.f32(float %a, float %b)
  %maximum = call float @llvm.maximum.f32(float %minimum, float %b)
  ret float %maximum
}

define double @extreme_that_keeps_nan_f64(double %a, double %b) {
  %minimum = call double @llvm.minimum.f64(double %a, double %b)
  ret double %minimum
}

define float @approximations(float %a, float %b) {
  %sin_afn = call afn float @llvm.sin.f32(float %a)
  %cos_afn = call afn float @llvm.cos.f32(float %sin_afn)
  %tanh_afn = call afn float @llvm.tanh.f32(float %cos_afn)
  %log2_afn = call afn float @llvm.log2.f32(float %tanh_afn)
  %exp2 = call float @llvm.exp2.f32(float %log2_afn)
  %fdiv_afn = fdiv afn float %exp2, %b
  %sqrt_afn = call afn float @llvm.sqrt.f32(float %fdiv_afn)
  ret float %sqrt_afn
}

define float @ptxas_may_fuse(float %a, float %b) {
  %fadd_contract = fadd contract float %a, %b
  %fmul_contract = fmul contract float %fadd_contract, %b
  ret float %fmul_contract
}

define float @flushed(float %a, float %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %fadd = fadd float %a, %b
  %fdiv = fdiv float %fadd, %b
  %minnum = call float @llvm.minnum.f32(float %fdiv, float %b)
  %floor = call float @llvm.floor.f32(float %minnum)
  ret float %floor
}

; Only logic keeps the bits of a NaN.
define float @sign_of_a_nan_is_seen(float %a) {
  %fneg = fneg float %a
  ret float %fneg
}

; A constant of 16 bits goes through a register.
define double @constants(half %h) {
  %a = fadd half %h, 1.0
  %b = fpext half %a to float
  %c = fmul float %b, 0.5
  %e = fpext float %c to double
  %r = fsub double %e, -2.5
  ret double %r
}
