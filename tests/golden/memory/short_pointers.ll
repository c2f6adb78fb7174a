; ptxc -O0 --arch sm_80
; The datalayout gives shared pointers 32 bits, so a cast also converts.

target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"

define ptr @to_generic(ptr addrspace(3) %p) {
  %q = getelementptr i8, ptr addrspace(3) %p, i32 4
  store i32 0, ptr addrspace(3) %q
  %r = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %r
}

define ptr addrspace(3) @from_generic(ptr %p) {
  %r = addrspacecast ptr %p to ptr addrspace(3)
  ret ptr addrspace(3) %r
}
