; A load of global memory that nothing changes during the launch is marked as invariant.
@table = addrspace(1) constant [4 x i32] zeroinitializer
@variable = addrspace(1) global i32 0

declare void @opaque(ptr addrspace(1)) memory(read)

define ptx_kernel void @noalias_and_never_written(ptr addrspace(1) noalias %in, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %in
  store i32 %v, ptr addrspace(1) %out
  ret void
}

define ptx_kernel void @noalias_and_readonly(ptr addrspace(1) noalias readonly %in, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %in
  store i32 %v, ptr addrspace(1) %out
  call void @opaque(ptr addrspace(1) %in)
  ret void
}

define i32 @constant(i64 %i) {
  %q = getelementptr i8, ptr addrspace(1) @table, i64 %i
  %r = load i32, ptr addrspace(1) %q
  ret i32 %r
}

; The same memory may be written through %out.
define ptx_kernel void @keep_only_readonly(ptr addrspace(1) readonly %in, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %in
  store i32 %v, ptr addrspace(1) %out
  ret void
}

define ptx_kernel void @keep_written(ptr addrspace(1) noalias %p, i64 %i) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %i
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %q
  ret void
}

define ptx_kernel void @keep_escaping(ptr addrspace(1) noalias %in, ptr addrspace(1) %out) {
  call void @opaque(ptr addrspace(1) %in)
  %v = load i32, ptr addrspace(1) %in
  store i32 %v, ptr addrspace(1) %out
  ret void
}

define ptx_kernel void @keep_volatile(ptr addrspace(1) noalias readonly %in) {
  %v = load volatile i32, ptr addrspace(1) %in
  ret void
}

; Its caller may have written the memory just before.
define i32 @keep_device_function(ptr addrspace(1) noalias readonly %in) {
  %r = load i32, ptr addrspace(1) %in
  ret i32 %r
}

define i32 @keep_choice_of_constant_and_variable(i1 %c) {
  %q = select i1 %c, ptr addrspace(1) @table, ptr addrspace(1) @variable
  %r = load i32, ptr addrspace(1) %q
  ret i32 %r
}

define ptx_kernel void @keep_written_through_a_stored_copy(ptr addrspace(1) noalias %in, ptr addrspace(1) %slot) {
  store ptr addrspace(1) %in, ptr addrspace(1) %slot
  %copy = load ptr addrspace(1), ptr addrspace(1) %slot
  %v = load i32, ptr addrspace(1) %in
  %w = add i32 %v, 1
  store i32 %w, ptr addrspace(1) %copy
  ret void
}
