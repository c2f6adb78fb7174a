; ptxc -O0 --arch sm_80
; A kernel's parameters, which the host lays out.

define ptx_kernel void @scalars(i1 %a, i8 %b, i16 %c, i32 %d, i64 %e, i128 %f, half %g, float %h, double %i) {
  ret void
}

define ptx_kernel void @pointers(ptr %a, ptr addrspace(1) align 16 %b, ptr addrspace(3) %c, ptr addrspace(4) %d) {
  ret void
}

define ptx_kernel void @aggregates(<3 x float> %a, {i8, i64} %b, [3 x i16] %c, ptr byval([5 x i32]) align 8 %d) {
  ret void
}

; It has a generic address, with no copy.
define ptx_kernel void @grid_constant(ptr byval(i64) "nvvm.grid_constant" %a, ptr addrspace(1) %out) {
  store ptr %a, ptr addrspace(1) %out
  ret void
}
