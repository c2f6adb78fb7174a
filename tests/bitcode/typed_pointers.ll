; What LLVM 14 and its forerunners write in their own way.
target triple = "nvptx64-nvidia-cuda"

%node = type { %node*, i32 }

@nodes = addrspace(1) global [2 x %node] zeroinitializer
@flag = addrspace(1) global i32 0

declare i32 @visit(%node* byval(%node)) readonly

define void @kernel(%node* %first, <2 x i32>* %out) {
  %1 = call i32 @visit(%node* byval(%node) %first)
  %2 = load i32, i32 addrspace(1)* getelementptr inbounds ([2 x %node], [2 x %node] addrspace(1)* @nodes, i64 0, i64 1, i32 1)
  %3 = call i32 asm "add.s32 $0, $1, $2;", "=r,r,r"(i32 %1, i32 %2)
  %4 = bitcast <2 x i32>* %out to i32*
  %5 = atomicrmw add i32* %4, i32 %3 monotonic
  store i32 select (i1 icmp ult (i64 ptrtoint (i32 addrspace(1)* @flag to i64), i64 4096), i32 1, i32 2), i32* %4
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{void (%node*, <2 x i32>*)* @kernel, !"kernel", i32 1, !"maxntidx", i32 64}
!1 = !{i8* bitcast (void (%node*, <2 x i32>*)* @kernel to i8*), !"minctasm", i32 2}
