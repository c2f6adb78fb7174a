@tile = addrspace(3) global [64 x i32] undef

define {i1, i1, i1} @tests_of_a_known_space_are_answered(i64 %i) {
  %p = getelementptr inbounds i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %i
  %shared = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  %cluster = call i1 @llvm.nvvm.isspacep.shared.cluster(ptr %p)
  %global = call i1 @llvm.nvvm.isspacep.global(ptr %p)
  %a = insertvalue {i1, i1, i1} undef, i1 %shared, 0
  %b = insertvalue {i1, i1, i1} %a, i1 %cluster, 1
  %c = insertvalue {i1, i1, i1} %b, i1 %global, 2
  ret {i1, i1, i1} %c
}

define ptx_kernel void @an_argument_is_not_in_the_cluster(ptr %p) {
  %cluster = call i1 @llvm.nvvm.isspacep.shared.cluster(ptr %p)
  store i1 %cluster, ptr %p
  ret void
}

define i1 @keep_a_test_of_the_cluster_for_this_block(ptr addrspace(7) %a) {
  %p = addrspacecast ptr addrspace(7) %a to ptr
  %shared = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  ret i1 %shared
}

define ptx_kernel void @keep_a_test_of_a_written_argument(ptr byval([2 x ptr]) %s, i64 %i, ptr %out) {
  %place = getelementptr inbounds i8, ptr %s, i64 %i
  store ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %place
  %p = load ptr, ptr %s
  %shared = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  store i1 %shared, ptr %out
  ret void
}

declare i1 @llvm.nvvm.isspacep.shared(ptr)
declare i1 @llvm.nvvm.isspacep.shared.cluster(ptr)
declare i1 @llvm.nvvm.isspacep.global(ptr)
