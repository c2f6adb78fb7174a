; ptxc --arch sm_80
; Each linkage, space and form of initialiser.
@pointers = addrspace(1) global {ptr, ptr addrspace(1), ptr} {ptr @generic, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @number, i64 -4), ptr @callback}
@number = addrspace(1) global i32 5
@generic = global i8 0
@truth = addrspace(1) global i1 true
@one = addrspace(1) global half 1.0
@odd = addrspace(1) global i24 66051
@triples = addrspace(1) global [2 x <3 x i16>] [<3 x i16> splat (i16 1), <3 x i16> splat (i16 2)]
@empty = addrspace(1) global {} zeroinitializer
@unaligned = addrspace(1) global <{i8, ptr}> <{i8 1, ptr @generic}>
@tentative = common addrspace(1) global i32 0
@table = weak addrspace(4) constant [4 x i16] [i16 1, i16 2, i16 0, i16 0]
@tile = addrspace(3) global [4 x float] undef, align 16
@dynamic = external addrspace(3) global [0 x i32]
@elsewhere = external addrspace(1) global i64
@unified = addrspace(1) global i32 0
@itself = addrspace(1) global ptr addrspace(1) @itself

define void @callback() {
  %v = load i64, ptr addrspace(1) @elsewhere
  store i64 %v, ptr addrspace(3) @dynamic, align 4
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @unified, !"managed", i32 1}
