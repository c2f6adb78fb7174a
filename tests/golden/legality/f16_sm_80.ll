; ptxc -O0 --arch sm_80
; f16 and its pairs have instructions for all but division and square roots.

define half @scalar(half %a, half %b) {
  %fadd = fadd half %a, %b
  %fsub = fsub half %fadd, %b
  %fneg = fneg half %fsub
  %fmul = fmul half %fneg, %b
  %fabs = call half @llvm.fabs.f16(half %fmul)
  %fma = call half @llvm.fma.f16(half %fabs, half %b, half %a)
  %minnum = call half @llvm.minnum.f16(half %fma, half %b)
  %maximum = call half @llvm.maximum.f16(half %minnum, half %b)
  %floor = call half @llvm.floor.f16(half %maximum)
  %exp2 = call half @llvm.exp2.f16(half %floor)
  %fdiv = fdiv half %exp2, %b
  ret half %fdiv
}

define <2 x half> @pair(<2 x half> %a, <2 x half> %b) {
  %fadd = fadd <2 x half> %a, %b
  %fsub = fsub <2 x half> %fadd, %b
  %fneg = fneg <2 x half> %fsub
  %fmul = fmul <2 x half> %fneg, %b
  %fabs = call <2 x half> @llvm.fabs.v2f16(<2 x half> %fmul)
  %fma = call <2 x half> @llvm.fma.v2f16(<2 x half> %fabs, <2 x half> %b, <2 x half> %a)
  %minnum = call <2 x half> @llvm.minnum.v2f16(<2 x half> %fma, <2 x half> %b)
  %maximum = call <2 x half> @llvm.maximum.v2f16(<2 x half> %minnum, <2 x half> %b)
  ret <2 x half> %maximum
}

define half @comparison(half %a, half %b) {
  %c = fcmp olt half %a, %b
  %r = select i1 %c, half %a, half %b
  ret half %r
}
