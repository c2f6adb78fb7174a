target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define ptx_kernel void @grid_constant(ptr byval(i64) "nvvm.grid_constant" %a0) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = alloca i8, i64 8, align 8
  call void @llvm.memcpy.p0.p101.i64(ptr align 8 %v1, ptr addrspace(101) align 8 %v0, i64 8, i1 false)
  call void @opaque(ptr %v1)
  ret void
}

declare void @llvm.memcpy.p0.p101.i64(ptr, ptr addrspace(101), i64, i1)
