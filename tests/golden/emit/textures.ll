; Texture and surface handles, in the unified mode.
@image = addrspace(1) global i64 0
@canvas = addrspace(1) global i64 0

define ptx_kernel void @copy(i64 %other, i32 %x) {
  %texture = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @image)
  %surface = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @canvas)
  %texel = call {i32, i32, i32, i32} @llvm.nvvm.tex.unified.1d.v4s32.s32(i64 %texture, i32 %x)
  %red = extractvalue {i32, i32, i32, i32} %texel, 0
  %width = call i32 @llvm.nvvm.txq.width(i64 %other)
  call void @llvm.nvvm.sust.b.1d.i32.trap(i64 %surface, i32 %width, i32 %red)
  ret void
}

!nvvm.annotations = !{!0, !1, !2}
!0 = !{ptr addrspace(1) @image, !"texture", i32 1}
!1 = !{ptr addrspace(1) @canvas, !"surface", i32 1}
!2 = !{ptr @copy, !"rdoimage", i32 0}
