; ptxc -O0
; The clocks, and a trap.

define void @f(ptr addrspace(1) %p) {
  %cycles = call i64 @llvm.readcyclecounter()
  %time = call i64 @llvm.readsteadycounter()
  %r = sub i64 %cycles, %time
  store i64 %r, ptr addrspace(1) %p
  call void @llvm.trap()
  unreachable
}
