; An internal function knows the space that all of its callers pass.
@tile = internal addrspace(3) global [8 x i32] undef, align 16
@table = global [1 x ptr] [ptr @keep_in_table_when_called]

define internal i32 @shared_when_called(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}

define internal i32 @read_only_when_called(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}

define internal i32 @keep_mixed_when_called(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}

define internal i32 @keep_straying_when_called(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}

define internal i32 @keep_in_table_when_called(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_exported_when_called(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}

define internal i32 @keep_mixed_further_down_when_called(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}

define internal i32 @middle(ptr %p) noinline {
  %r = call i32 @keep_mixed_further_down_when_called(ptr %p)
  ret i32 %r
}

define ptx_kernel void @caller(ptr noalias %in, ptr %out, i64 %i) {
  %s = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %i
  %v0 = call i32 @shared_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v0, ptr %out
  %v1 = call i32 @read_only_when_called(ptr %in)
  store volatile i32 %v1, ptr %out
  %v2 = call i32 @keep_mixed_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v2, ptr %out
  %v3 = call i32 @keep_mixed_when_called(ptr %out)
  store volatile i32 %v3, ptr %out
  %v4 = call i32 @keep_straying_when_called(ptr %s)
  store volatile i32 %v4, ptr %out
  %v5 = call i32 @keep_in_table_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v5, ptr %out
  %v6 = call i32 @keep_exported_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v6, ptr %out
  %v7 = call i32 @keep_mixed_further_down_when_called(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  store volatile i32 %v7, ptr %out
  %v8 = call i32 @middle(ptr %out)
  store volatile i32 %v8, ptr %out
  ret void
}
