; The 32-bit triple.
target triple = "nvptx-nvidia-cuda"

@counter = addrspace(1) global i32 0
@where = addrspace(1) global ptr addrspacecast (ptr addrspace(1) @counter to ptr)

declare void @fill(ptr)

define ptx_kernel void @kernel(ptr %out, i32 %i) {
  %buffer = alloca [4 x i32]
  call void @fill(ptr %buffer)
  %at = getelementptr i32, ptr %buffer, i32 %i
  %v = load i32, ptr %at
  store i32 %v, ptr %out
  ret void
}
