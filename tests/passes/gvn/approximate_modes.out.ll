target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define float @keep_exact_quotient(float %a0, float %a1) {
b0:
  %v0 = fpext float %a0 to double
  %v1 = fpext float %a1 to double
  %v2 = fdiv double %v0, %v1
  %v3 = fptrunc double %v2 to float
  ret float %v3
}

define float @keep_exact_root(float %a0) {
b0:
  %v0 = fpext float %a0 to double
  %v1 = call double @llvm.sqrt.f64(double %v0)
  %v2 = fptrunc double %v1 to float
  ret float %v2
}

define float @approximate_quotient(float %a0, float %a1) {
b0:
  %v0 = fdiv float %a0, %a1
  ret float %v0
}

define float @product(float %a0, float %a1) {
b0:
  %v0 = fmul float %a0, %a1
  ret float %v0
}

declare double @llvm.sqrt.f64(double)
