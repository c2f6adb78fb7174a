; ptxc -O0 --arch sm_80
; The forms of an address. An offset must fit 32 bits, signed.

@g = addrspace(1) global [4 x i32] zeroinitializer

define void @f(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) @g
  store i32 1, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 8)
  store i32 2, ptr addrspace(1) %p
  %back = getelementptr i8, ptr addrspace(1) %p, i64 -2147483648
  store i32 3, ptr addrspace(1) %back
  %far = getelementptr i8, ptr addrspace(1) %p, i64 2147483648
  store i32 4, ptr addrspace(1) %far
  ret void
}
