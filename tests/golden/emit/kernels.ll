; ptxc --arch sm_90
; Launch bounds and clusters, as attributes and as annotations.
module asm ".global .u32 from_assembly;"

define ptx_kernel void @bounded() "nvvm.maxntid"="128,2" "nvvm.minctasm"="2" "nvvm.maxnreg"="64" {
  ret void
}

define ptx_kernel void @clustered() "nvvm.reqntid"="32" "nvvm.cluster_dim"="2,2,1" {
  ret void
}

define weak void @annotated(ptr addrspace(1) align 16 %p, i1 %flag, {i8, double} %pair) {
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @annotated, !"kernel", i32 1, !"maxntidy", i32 4, !"maxclusterrank", i32 8}
