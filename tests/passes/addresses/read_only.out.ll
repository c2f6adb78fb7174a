target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@table = addrspace(1) constant [4 x i32] zeroinitializer, align 4
@variable = addrspace(1) global i32 zeroinitializer, align 4

declare void @opaque(ptr addrspace(1))

define ptx_kernel void @noalias_and_never_written(ptr addrspace(1) noalias %a0, ptr addrspace(1) %a1) {
b0:
  %v0 = load i32, ptr addrspace(1) %a0, align 4, !invariant.load !{}
  store i32 %v0, ptr addrspace(1) %a1, align 4
  ret void
}

define ptx_kernel void @noalias_and_readonly(ptr addrspace(1) noalias readonly %a0, ptr addrspace(1) %a1) {
b0:
  %v0 = load i32, ptr addrspace(1) %a0, align 4, !invariant.load !{}
  store i32 %v0, ptr addrspace(1) %a1, align 4
  call void @opaque(ptr addrspace(1) %a0)
  ret void
}

define i32 @constant(i64 %a0) {
b0:
  %v0 = getelementptr i8, ptr addrspace(1) @table, i64 %a0
  %v1 = load i32, ptr addrspace(1) %v0, align 4, !invariant.load !{}
  ret i32 %v1
}

define ptx_kernel void @keep_only_readonly(ptr addrspace(1) readonly %a0, ptr addrspace(1) %a1) {
b0:
  %v0 = load i32, ptr addrspace(1) %a0, align 4
  store i32 %v0, ptr addrspace(1) %a1, align 4
  ret void
}

define ptx_kernel void @keep_written(ptr addrspace(1) noalias %a0, i64 %a1) {
b0:
  %v0 = getelementptr i8, ptr addrspace(1) %a0, i64 %a1
  %v1 = load i32, ptr addrspace(1) %a0, align 4
  store i32 %v1, ptr addrspace(1) %v0, align 4
  ret void
}

define ptx_kernel void @keep_escaping(ptr addrspace(1) noalias %a0, ptr addrspace(1) %a1) {
b0:
  call void @opaque(ptr addrspace(1) %a0)
  %v0 = load i32, ptr addrspace(1) %a0, align 4
  store i32 %v0, ptr addrspace(1) %a1, align 4
  ret void
}

define ptx_kernel void @keep_volatile(ptr addrspace(1) noalias readonly %a0) {
b0:
  %v0 = load volatile i32, ptr addrspace(1) %a0, align 4
  ret void
}

define i32 @keep_device_function(ptr addrspace(1) noalias readonly %a0) {
b0:
  %v0 = load i32, ptr addrspace(1) %a0, align 4
  ret i32 %v0
}

define i32 @keep_choice_of_constant_and_variable(i1 %a0) {
b0:
  %v0 = select i1 %a0, ptr addrspace(1) @table, ptr addrspace(1) @variable
  %v1 = load i32, ptr addrspace(1) %v0, align 4
  ret i32 %v1
}

define ptx_kernel void @keep_written_through_a_stored_copy(ptr addrspace(1) noalias %a0, ptr addrspace(1) %a1) {
b0:
  store ptr addrspace(1) %a0, ptr addrspace(1) %a1, align 8
  %v0 = load ptr addrspace(1), ptr addrspace(1) %a1, align 8
  %v1 = load i32, ptr addrspace(1) %a0, align 4
  %v2 = add i32 %v1, 1
  store i32 %v2, ptr addrspace(1) %v0, align 4
  ret void
}

