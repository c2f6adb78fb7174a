; ptxc -O0 --arch sm_90
; Casts to and from the generic space.

define ptr @in_global(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(1)
  %next = getelementptr i8, ptr addrspace(1) %q, i64 4
  %r = addrspacecast ptr addrspace(1) %next to ptr
  ret ptr %r
}

define ptr @in_shared(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(3)
  %next = getelementptr i8, ptr addrspace(3) %q, i64 4
  %r = addrspacecast ptr addrspace(3) %next to ptr
  ret ptr %r
}

define ptr @in_const(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(4)
  %next = getelementptr i8, ptr addrspace(4) %q, i64 4
  %r = addrspacecast ptr addrspace(4) %next to ptr
  ret ptr %r
}

define ptr @in_local(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(5)
  %next = getelementptr i8, ptr addrspace(5) %q, i64 4
  %r = addrspacecast ptr addrspace(5) %next to ptr
  ret ptr %r
}

define ptr @in_cluster(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(7)
  %next = getelementptr i8, ptr addrspace(7) %q, i64 4
  %r = addrspacecast ptr addrspace(7) %next to ptr
  ret ptr %r
}
