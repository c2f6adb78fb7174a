; ptxc -O0 --arch sm_90
; bf16 and its pairs have their own arithmetic.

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
  %fsub = fsub <2 x bfloat> %fadd, %b
  %fneg = fneg <2 x bfloat> %fsub
  %fmul = fmul <2 x bfloat> %fneg, %b
  %fabs = call <2 x bfloat> @llvm.fabs.v2bf16(<2 x bfloat> %fmul)
  %fma = call <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat> %fabs, <2 x bfloat> %b, <2 x bfloat> %a)
  %minnum = call <2 x bfloat> @llvm.minnum.v2bf16(<2 x bfloat> %fma, <2 x bfloat> %b)
  %maximum = call <2 x bfloat> @llvm.maximum.v2bf16(<2 x bfloat> %minnum, <2 x bfloat> %b)
  ret <2 x bfloat> %maximum
}

define bfloat @comparison(bfloat %a, bfloat %b) {
  %c = fcmp olt bfloat %a, %b
  %r = select i1 %c, bfloat %a, bfloat %b
  ret bfloat %r
}
