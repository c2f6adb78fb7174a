; ptxc --arch sm_90 --ptx 9.0
; Each bound on a kernel's launch.

define ptx_kernel void @most_threads() "nvvm.maxntid"="16,8,2" {
  ret void
}

define ptx_kernel void @exact_threads() "nvvm.reqntid"="64,2" {
  ret void
}

define ptx_kernel void @occupancy() "nvvm.maxntid"="256" "nvvm.minctasm"="4" {
  ret void
}

define ptx_kernel void @most_registers() "nvvm.maxnreg"="40" {
  ret void
}

define ptx_kernel void @exact_cluster() "nvvm.cluster_dim"="4,1,1" {
  ret void
}

define ptx_kernel void @cluster_set_at_launch() "nvvm.cluster_dim"="0,0,0" {
  ret void
}

define ptx_kernel void @largest_cluster() "nvvm.maxclusterrank"="8" {
  ret void
}

define ptx_kernel void @blocks_are_clusters() "nvvm.reqntid"="32" "nvvm.cluster_dim"="2" "nvvm.blocksareclusters" {
  ret void
}
