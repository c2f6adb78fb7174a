; ptxc --arch sm_90
; Orders, scopes and spaces.
define i32 @update(ptr addrspace(1) %global, ptr addrspace(3) %shared, ptr %generic, half %h, i128 %wide) {
  %a = atomicrmw umax ptr addrspace(1) %global, i32 7 syncscope("device") acquire
  %b = atomicrmw uinc_wrap ptr addrspace(3) %shared, i32 %a syncscope("block") monotonic
  %c = atomicrmw fadd ptr %generic, half %h syncscope("cluster") release
  %d = atomicrmw xchg ptr %generic, i128 %wide monotonic
  %e = cmpxchg ptr %generic, i16 1, i16 2 seq_cst seq_cst
  %f = cmpxchg ptr %generic, i128 0, i128 %d monotonic monotonic
  fence syncscope("block") acq_rel
  store atomic i32 %b, ptr addrspace(1) %global release, align 4
  ret i32 %b
}
