; ptxc -O0 --arch sm_100 --ptx 8.8
; Only global memory has accesses of 256 bits.

define void @words(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <8 x float>, ptr addrspace(1) %from, align 32
  store <8 x float> %v, ptr addrspace(1) %to, align 32
  ret void
}

define void @double_words(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <4 x i64>, ptr addrspace(1) %from, align 32
  store <4 x i64> %v, ptr addrspace(1) %to, align 32
  ret void
}

define void @shared(ptr addrspace(3) %from, ptr addrspace(3) %to) {
  %v = load <8 x float>, ptr addrspace(3) %from, align 32
  store <8 x float> %v, ptr addrspace(3) %to, align 32
  ret void
}
