; Floating-point arithmetic and conversions.

define float @negative_zero_adds_nothing(float %x) {
  %r = fadd float %x, -0.0
  ret float %r
}

; It turns -0 into +0.
define float @keep_positive_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

define float @keep_product_with_zero(float %x) {
  %r = fmul nsz float %x, 0.0
  ret float %r
}

define double @exact_reciprocal(double %x) {
  %r = fdiv double %x, 8.0
  ret double %r
}

define double @keep_inexact_reciprocal(double %x) {
  %r = fdiv double %x, 3.0
  ret double %r
}

define float @keep_subnormal_reciprocal(float %x) {
  %r = fdiv float %x, 0x47E0000000000000
  ret float %r
}

define float @factors_meet(float %x) {
  %t = fmul fast float %x, 3.0
  %r = fmul fast float %t, 5.0
  ret float %r
}

define float @keep_factors_that_round_twice(float %x) {
  %t = fmul float %x, 3.0
  %r = fmul fast float %t, 5.0
  ret float %r
}

define float @computed_in_double(float %x) {
  %w = fpext float %x to double
  %t = fmul double %w, 1.5
  %r = fptrunc double %t to float
  ret float %r
}

define float @keep_constant_that_needs_a_double(float %x) {
  %w = fpext float %x to double
  %t = fmul double %w, 0.1
  %r = fptrunc double %t to float
  ret float %r
}

define double @keep_rounding(double %x) {
  %t = fptrunc double %x to float
  %r = fpext float %t to double
  ret double %r
}

define i1 @compared_in_double(float %x) {
  %w = fpext float %x to double
  %r = fcmp olt double %w, 0.5
  ret i1 %r
}

define i1 @sign_of_an_integer(i64 %i) {
  %t = sitofp i64 %i to double
  %r = fcmp ult double %t, 0.0
  ret i1 %r
}

define float @integer_by_way_of_double(i32 %i) {
  %w = sext i32 %i to i64
  %t = sitofp i64 %w to double
  %r = fptrunc double %t to float
  ret float %r
}

define float @keep_integer_that_rounds_twice(i64 %i) {
  %t = sitofp i64 %i to double
  %r = fptrunc double %t to float
  ret float %r
}

define half @constants_of_half() {
  %t = fdiv half 1.0, 3.0
  %r = call half @llvm.sqrt.f16(half %t)
  ret half %r
}

define float @times_minus_one(float %x) {
  %r = fmul float %x, -1.0
  ret float %r
}
