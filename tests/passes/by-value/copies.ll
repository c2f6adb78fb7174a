declare void @opaque(ptr)

define ptx_kernel void @written(ptr byval([4 x i32]) align 8 %a, i64 %i) {
  %q = getelementptr i8, ptr %a, i64 %i
  store i32 0, ptr %q
  ret void
}

; Only the argument that escapes is copied.
define ptx_kernel void @escapes(ptr byval(i32) %read, ptr byval(i64) %a, ptr %out) {
  %v = load i32, ptr %read
  store i32 %v, ptr %out
  call void @opaque(ptr %a)
  ret void
}

define ptx_kernel void @cast_to_local(ptr byval(i32) %a, ptr %out) {
  %local = addrspacecast ptr %a to ptr addrspace(5)
  %v = load i32, ptr addrspace(5) %local
  store i32 %v, ptr %out
  ret void
}

; Only a kernel's parameters can be indexed.
define i32 @indexed_in_a_device_function(ptr byval([4 x i32]) %a, i64 %i) {
  %q = getelementptr i8, ptr %a, i64 %i
  %r = load i32, ptr %q
  ret i32 %r
}

; Nor has a device function's parameter a generic address.
define i1 @compared_in_a_device_function(ptr byval(i32) %a, ptr %other) {
  %r = icmp eq ptr %a, %other
  ret i1 %r
}

define ptx_kernel void @keep_indexed_in_a_kernel(ptr byval([4 x i32]) %a, i64 %i, ptr %out) {
  %q = getelementptr i8, ptr %a, i64 %i
  %v = load i32, ptr %q
  store i32 %v, ptr %out
  ret void
}

define i32 @keep_read_at_a_constant_offset(ptr byval([4 x i32]) %a) {
  %q = getelementptr i8, ptr %a, i64 8
  %r = load i32, ptr %q
  ret i32 %r
}

; It has a generic address, through which nothing may write.
define ptx_kernel void @keep_grid_constant(ptr byval(i64) "nvvm.grid_constant" %a) {
  call void @opaque(ptr %a)
  ret void
}
