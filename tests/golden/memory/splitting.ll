; ptxc -O0 --arch sm_80
; An access becomes the fewest instructions that its alignment allows, and touches no other byte.

define void @too_wide(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <4 x double>, ptr addrspace(1) %from, align 32
  store <4 x double> %v, ptr addrspace(1) %to, align 32
  ret void
}

define void @eight_halves(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <8 x half>, ptr addrspace(1) %from, align 16
  store <8 x half> %v, ptr addrspace(1) %to, align 16
  ret void
}

define void @sixteen_bytes(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <16 x i8>, ptr addrspace(1) %from, align 16
  store <16 x i8> %v, ptr addrspace(1) %to, align 16
  ret void
}

define void @three_lanes(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <3 x float>, ptr addrspace(1) %from, align 16
  store <3 x float> %v, ptr addrspace(1) %to, align 16
  ret void
}

define void @half_aligned(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <4 x float>, ptr addrspace(1) %from, align 8
  store <4 x float> %v, ptr addrspace(1) %to, align 8
  ret void
}

define void @legal_pair(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load <2 x half>, ptr addrspace(1) %from, align 2
  store <2 x half> %v, ptr addrspace(1) %to, align 2
  ret void
}

define <4 x i8> @legal_bytes(ptr addrspace(1) %p) {
  %r = load <4 x i8>, ptr addrspace(1) %p, align 1
  ret <4 x i8> %r
}

; Its bytes are 1 to 8.
define void @unaligned_integer(ptr addrspace(1) %p) {
  store i64 578437695752307201, ptr addrspace(1) %p, align 1
  ret void
}

define i1 @eight_bits(ptr addrspace(1) %p) {
  %v = load <8 x i1>, ptr addrspace(1) %p
  %r = extractelement <8 x i1> %v, i32 5
  ret i1 %r
}
