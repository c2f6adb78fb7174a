; A small kernel, in the dialect of LLVM 7 that libNVVM reads.
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

define void @scale(float %factor, float* %values) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr inbounds float, float* %values, i32 %i
  %value = load float, float* %at
  %result = fmul float %value, %factor
  store float %result, float* %at
  ret void
}

!nvvm.annotations = !{!0}
!nvvmir.version = !{!1}
!0 = !{void (float, float*)* @scale, !"kernel", i32 1}
!1 = !{i32 2, i32 0}
