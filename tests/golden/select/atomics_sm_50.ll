; ptxc --arch sm_50
; Before sm_70, order comes from volatile and membar.
define i32 @publish(ptr addrspace(1) %flag) {
  fence syncscope("block") seq_cst
  store atomic i32 1, ptr addrspace(1) %flag monotonic, align 4
  fence syncscope("device") acq_rel
  %old = atomicrmw add ptr addrspace(1) %flag, i32 1 monotonic
  fence seq_cst
  ret i32 %old
}
