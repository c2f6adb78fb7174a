; ptxc -O0
; A variable in each space, with its alignment.

@in_generic = global i32 1
@in_global = addrspace(1) global i32 2, align 64
@in_shared = internal addrspace(3) global [8 x double] undef
@dynamic_shared = external addrspace(3) global [0 x i8], align 16
@in_const = addrspace(4) constant i32 3
@set_by_the_host = addrspace(4) externally_initialized global [2 x i32] zeroinitializer

define ptx_kernel void @user() {
  %v = load i32, ptr addrspace(4) @in_const
  store i32 %v, ptr @in_generic
  store i32 %v, ptr addrspace(1) @in_global
  store i32 %v, ptr addrspace(3) @in_shared
  store i32 %v, ptr addrspace(3) @dynamic_shared
  ret void
}
