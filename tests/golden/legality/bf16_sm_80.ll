; ptxc -O0 --arch sm_80
; Sums and products of bf16 go through fma, with 1 or -0.

define bfloat @scalar(bfloat %a, bfloat %b) {
  %fadd = fadd bfloat %a, %b
  %fsub = fsub bfloat %fadd, %b
  %fneg = fneg bfloat %fsub
  %fmul = fmul bfloat %fneg, %b
  %fabs = call bfloat @llvm.fabs.bf16(bfloat %fmul)
  %fma = call bfloat @llvm.fma.bf16(bfloat %fabs, bfloat %b, bfloat %a)
  %minnum = call bfloat @llvm.minnum.bf16(bfloat %fma, bfloat %b)
  %maximum = call bfloat @llvm.maximum.bf16(bfloat %minnum, bfloat %b)
  %floor = call bfloat @llvm.floor.bf16(bfloat %maximum)
  ret bfloat %floor
}

define <2 x bfloat> @pair(<2 x bfloat> %a, <2 x bfloat> %b) {
  %fadd = fadd <2 x bfloat> %a, %b
  %fmul = fmul <2 x bfloat> %fadd, %b
  ret <2 x bfloat> %fmul
}

define bfloat @comparison(bfloat %a, bfloat %b) {
  %c = fcmp olt bfloat %a, %b
  %r = select i1 %c, bfloat %a, bfloat %b
  ret bfloat %r
}
