; ptxc --prec-div=false --prec-sqrt=false
; The options speak of `float` alone.

define float @keep_exact_quotient(float %a, float %b) {
  %x = fpext float %a to double
  %y = fpext float %b to double
  %q = fdiv double %x, %y
  %r = fptrunc double %q to float
  ret float %r
}

define float @keep_exact_root(float %a) {
  %x = fpext float %a to double
  %q = call double @llvm.sqrt.f64(double %x)
  %r = fptrunc double %q to float
  ret float %r
}

define float @approximate_quotient(float %a, float %b) {
  %x = fpext float %a to double
  %y = fpext float %b to double
  %q = fdiv afn double %x, %y
  %r = fptrunc double %q to float
  ret float %r
}

define float @product(float %a, float %b) {
  %x = fpext float %a to double
  %y = fpext float %b to double
  %q = fmul double %x, %y
  %r = fptrunc double %q to float
  ret float %r
}
