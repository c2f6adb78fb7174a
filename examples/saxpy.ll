; y[i] = a * x[i] + y[i], with one element for each thread.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @saxpy(float %a, ptr noalias readonly %x, ptr noalias %y) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x.at = getelementptr inbounds float, ptr %x, i32 %i
  %y.at = getelementptr inbounds float, ptr %y, i32 %i
  %x.i = load float, ptr %x.at
  %y.i = load float, ptr %y.at
  %scaled = fmul contract float %a, %x.i
  %sum = fadd contract float %scaled, %y.i
  store float %sum, ptr %y.at
  ret void
}
