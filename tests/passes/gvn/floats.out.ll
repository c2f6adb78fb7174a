target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define float @negative_zero_adds_nothing(float %a0) {
b0:
  ret float %a0
}

define float @keep_positive_zero(float %a0) {
b0:
  %v0 = fadd float %a0, 0x0000000000000000
  ret float %v0
}

define float @keep_product_with_zero(float %a0) {
b0:
  %v0 = fmul nsz float %a0, 0x0000000000000000
  ret float %v0
}

define double @exact_reciprocal(double %a0) {
b0:
  %v0 = fmul double %a0, 0x3FC0000000000000
  ret double %v0
}

define double @keep_inexact_reciprocal(double %a0) {
b0:
  %v0 = fdiv double %a0, 0x4008000000000000
  ret double %v0
}

define float @keep_subnormal_reciprocal(float %a0) {
b0:
  %v0 = fdiv float %a0, 0x47E0000000000000
  ret float %v0
}

define float @factors_meet(float %a0) {
b0:
  %v0 = fmul nnan ninf nsz arcp contract afn reassoc float %a0, 0x402E000000000000
  ret float %v0
}

define float @keep_factors_that_round_twice(float %a0) {
b0:
  %v0 = fmul float %a0, 0x4008000000000000
  %v1 = fmul nnan ninf nsz arcp contract afn reassoc float %v0, 0x4014000000000000
  ret float %v1
}

define float @computed_in_double(float %a0) {
b0:
  %v0 = fmul float %a0, 0x3FF8000000000000
  ret float %v0
}

define float @keep_constant_that_needs_a_double(float %a0) {
b0:
  %v0 = fpext float %a0 to double
  %v1 = fmul double %v0, 0x3FB999999999999A
  %v2 = fptrunc double %v1 to float
  ret float %v2
}

define double @keep_rounding(double %a0) {
b0:
  %v0 = fptrunc double %a0 to float
  %v1 = fpext float %v0 to double
  ret double %v1
}

define i1 @compared_in_double(float %a0) {
b0:
  %v0 = fcmp olt float %a0, 0x3FE0000000000000
  ret i1 %v0
}

define i1 @sign_of_an_integer(i64 %a0) {
b0:
  %v0 = icmp slt i64 %a0, 0
  ret i1 %v0
}

define float @integer_by_way_of_double(i32 %a0) {
b0:
  %v0 = sitofp i32 %a0 to float
  ret float %v0
}

define float @keep_integer_that_rounds_twice(i64 %a0) {
b0:
  %v0 = sitofp i64 %a0 to double
  %v1 = fptrunc double %v0 to float
  ret float %v1
}

define half @constants_of_half() {
b0:
  ret half 0xH389E
}

define float @times_minus_one(float %a0) {
b0:
  %v0 = fneg float %a0
  ret float %v0
}

