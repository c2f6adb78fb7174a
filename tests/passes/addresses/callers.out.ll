target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@tile = internal addrspace(3) global [8 x i32] undef, align 16
@table = global <{ ptr }> <{ ptr @keep_in_table_when_called }>, align 8

define internal i32 @shared_when_called(ptr %a0) noinline {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(3)
  %v1 = load i32, ptr addrspace(3) %v0, align 4
  ret i32 %v1
}

define internal i32 @read_only_when_called(ptr %a0) noinline {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(1)
  %v1 = load i32, ptr addrspace(1) %v0, align 4, !invariant.load !{}
  ret i32 %v1
}

define internal i32 @keep_mixed_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define internal i32 @keep_straying_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define internal i32 @keep_in_table_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_exported_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define internal i32 @keep_mixed_further_down_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define internal i32 @middle(ptr %a0) noinline {
b0:
  %v0 = call i32 @keep_mixed_further_down_when_called(ptr %a0)
  ret i32 %v0
}

define ptx_kernel void @caller(ptr noalias %a0, ptr %a1, i64 %a2) {
b0:
  %v0 = addrspacecast ptr %a1 to ptr addrspace(1)
  %v1 = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %a2
  %v2 = call i32 @shared_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v2, ptr addrspace(1) %v0, align 4
  %v3 = call i32 @read_only_when_called(ptr %a0)
  store volatile i32 %v3, ptr addrspace(1) %v0, align 4
  %v4 = call i32 @keep_mixed_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v4, ptr addrspace(1) %v0, align 4
  %v5 = call i32 @keep_mixed_when_called(ptr %a1)
  store volatile i32 %v5, ptr addrspace(1) %v0, align 4
  %v6 = call i32 @keep_straying_when_called(ptr %v1)
  store volatile i32 %v6, ptr addrspace(1) %v0, align 4
  %v7 = call i32 @keep_in_table_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v7, ptr addrspace(1) %v0, align 4
  %v8 = call i32 @keep_exported_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v8, ptr addrspace(1) %v0, align 4
  %v9 = call i32 @keep_mixed_further_down_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v9, ptr addrspace(1) %v0, align 4
  %v10 = call i32 @middle(ptr %a1)
  store volatile i32 %v10, ptr addrspace(1) %v0, align 4
  ret void
}

