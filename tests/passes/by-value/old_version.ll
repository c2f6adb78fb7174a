; ptxc --ptx 7.6
; Before PTX 7.7, a parameter has no generic address.
declare void @opaque(ptr)

define ptx_kernel void @grid_constant(ptr byval(i64) "nvvm.grid_constant" %a) {
  call void @opaque(ptr %a)
  ret void
}
