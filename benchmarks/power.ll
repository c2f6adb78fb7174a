; A kernel that needs libdevice, in the dialect of LLVM 7 that libNVVM reads.
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare float @__nv_powf(float, float)

define void @power(float %exponent, float* %values) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr inbounds float, float* %values, i32 %i
  %value = load float, float* %at
  %result = call float @__nv_powf(float %value, float %exponent)
  store float %result, float* %at
  ret void
}

!nvvm.annotations = !{!0}
!nvvmir.version = !{!1}
!0 = !{void (float, float*)* @power, !"kernel", i32 1}
!1 = !{i32 2, i32 0}
