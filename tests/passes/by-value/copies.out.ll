target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define ptx_kernel void @written(ptr byval([4 x i32]) align 8 %a0, i64 %a1) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = alloca i8, i64 16, align 8
  call void @llvm.memcpy.p0.p101.i64(ptr align 8 %v1, ptr addrspace(101) align 8 %v0, i64 16, i1 false)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  store i32 0, ptr %v2, align 4
  ret void
}

define ptx_kernel void @escapes(ptr byval(i32) %a0, ptr byval(i64) %a1, ptr %a2) {
b0:
  %v0 = addrspacecast ptr %a1 to ptr addrspace(101)
  %v1 = alloca i8, i64 8, align 8
  call void @llvm.memcpy.p0.p101.i64(ptr align 8 %v1, ptr addrspace(101) align 8 %v0, i64 8, i1 false)
  %v2 = load i32, ptr %a0, align 4
  store i32 %v2, ptr %a2, align 4
  call void @opaque(ptr %v1)
  ret void
}

define ptx_kernel void @cast_to_local(ptr byval(i32) %a0, ptr %a1) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = alloca i8, i64 4, align 4
  call void @llvm.memcpy.p0.p101.i64(ptr align 4 %v1, ptr addrspace(101) align 4 %v0, i64 4, i1 false)
  %v2 = addrspacecast ptr %v1 to ptr addrspace(5)
  %v3 = load i32, ptr addrspace(5) %v2, align 4
  store i32 %v3, ptr %a1, align 4
  ret void
}

define i32 @indexed_in_a_device_function(ptr byval([4 x i32]) %a0, i64 %a1) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = alloca i8, i64 16, align 4
  call void @llvm.memcpy.p0.p101.i64(ptr align 4 %v1, ptr addrspace(101) align 4 %v0, i64 16, i1 false)
  %v2 = getelementptr i8, ptr %v1, i64 %a1
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

define i1 @compared_in_a_device_function(ptr byval(i32) %a0, ptr %a1) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = alloca i8, i64 4, align 4
  call void @llvm.memcpy.p0.p101.i64(ptr align 4 %v1, ptr addrspace(101) align 4 %v0, i64 4, i1 false)
  %v2 = icmp eq ptr %v1, %a1
  ret i1 %v2
}

define ptx_kernel void @keep_indexed_in_a_kernel(ptr byval([4 x i32]) %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 %a1
  %v1 = load i32, ptr %v0, align 4
  store i32 %v1, ptr %a2, align 4
  ret void
}

define i32 @keep_read_at_a_constant_offset(ptr byval([4 x i32]) %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 8
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define ptx_kernel void @keep_grid_constant(ptr byval(i64) "nvvm.grid_constant" %a0) {
b0:
  call void @opaque(ptr %a0)
  ret void
}

declare void @llvm.memcpy.p0.p101.i64(ptr, ptr addrspace(101), i64, i1)
