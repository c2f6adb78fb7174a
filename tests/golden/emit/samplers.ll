; OpenCL's textures and samplers are independent of each other.
target triple = "nvptx64-nvidia-nvcl"

@nearest = addrspace(1) global i64 2

define ptx_kernel void @sample(i64 %image, i64 %sampler, float %x, ptr addrspace(1) %out) {
  %fixed = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @nearest)
  %a = call {float, float, float, float} @llvm.nvvm.tex.1d.v4f32.f32(i64 %image, i64 %sampler, float %x)
  %b = call {float, float, float, float} @llvm.nvvm.tex.1d.v4f32.f32(i64 %image, i64 %fixed, float %x)
  %red = extractvalue {float, float, float, float} %a, 0
  %green = extractvalue {float, float, float, float} %b, 1
  %sum = fadd float %red, %green
  store float %sum, ptr addrspace(1) %out
  ret void
}

!nvvm.annotations = !{!0, !1, !2}
!0 = !{ptr addrspace(1) @nearest, !"sampler", i32 1}
!1 = !{ptr @sample, !"rdoimage", i32 0}
!2 = !{ptr @sample, !"sampler", i32 1}
