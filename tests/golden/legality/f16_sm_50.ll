; ptxc -O0 --arch sm_50
; With no arithmetic on f16, it is done in f32, and fma in f64 so that it rounds once.

define half @scalar(half %a, half %b) {
  %fadd = fadd half %a, %b
  %fneg = fneg half %fadd
  %fma = call half @llvm.fma.f16(half %fneg, half %b, half %a)
  ret half %fma
}

define <2 x half> @pair(<2 x half> %a, <2 x half> %b) {
  %fadd = fadd <2 x half> %a, %b
  ret <2 x half> %fadd
}

define half @comparison(half %a, half %b) {
  %c = fcmp olt half %a, %b
  %r = select i1 %c, half %a, half %b
  ret half %r
}
