; ptxc -O0 --arch sm_90
; State spaces, volatile, and orders with their scopes.

define void @spaces(ptr %generic, ptr addrspace(1) %global, ptr addrspace(3) %shared, ptr addrspace(4) %const, ptr addrspace(5) %local, ptr addrspace(7) %cluster) {
  %v = load i32, ptr addrspace(4) %const
  store i32 %v, ptr %generic
  store i32 %v, ptr addrspace(1) %global
  store i32 %v, ptr addrspace(3) %shared
  store i32 %v, ptr addrspace(5) %local
  store i32 %v, ptr addrspace(7) %cluster
  ret void
}

define void @orders(ptr addrspace(1) %p) {
  %a = load volatile i32, ptr addrspace(1) %p
  store atomic i32 %a, ptr addrspace(1) %p syncscope("block") monotonic, align 4
  %b = load atomic i32, ptr addrspace(1) %p syncscope("device") acquire, align 4
  store atomic i32 %b, ptr addrspace(1) %p syncscope("cluster") release, align 4
  %c = load atomic i32, ptr addrspace(1) %p seq_cst, align 4
  store volatile i32 %c, ptr addrspace(1) %p
  ret void
}

define void @whole_i128(ptr addrspace(1) %p) {
  %v = load atomic i128, ptr addrspace(1) %p monotonic, align 16
  store atomic i128 %v, ptr addrspace(1) %p monotonic, align 16
  ret void
}

define i32 @local_memory_has_no_order(ptr addrspace(5) %p) {
  %a = load volatile i32, ptr addrspace(5) %p
  store atomic i32 %a, ptr addrspace(5) %p release, align 4
  %r = atomicrmw add ptr addrspace(5) %p, i32 5 monotonic
  ret i32 %r
}
