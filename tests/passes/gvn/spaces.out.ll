target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@tile = addrspace(3) global [64 x i32] undef, align 16

define { i1, i1, i1 } @tests_of_a_known_space_are_answered(i64 %a0) {
b0:
  %v0 = insertvalue { i1, i1, i1 } undef, i1 true, 0
  %v1 = insertvalue { i1, i1, i1 } %v0, i1 true, 1
  %v2 = insertvalue { i1, i1, i1 } %v1, i1 false, 2
  ret { i1, i1, i1 } %v2
}

define ptx_kernel void @an_argument_is_not_in_the_cluster(ptr %a0) {
b0:
  store i1 false, ptr %a0, align 1
  ret void
}

define i1 @keep_a_test_of_the_cluster_for_this_block(ptr addrspace(7) %a0) {
b0:
  %v0 = addrspacecast ptr addrspace(7) %a0 to ptr
  %v1 = call i1 @llvm.nvvm.isspacep.shared(ptr %v0)
  ret i1 %v1
}

define ptx_kernel void @keep_a_test_of_a_written_argument(ptr byval([2 x ptr]) %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = getelementptr inbounds i8, ptr %a0, i64 %a1
  store ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %v0, align 8
  %v1 = load ptr, ptr %a0, align 8
  %v2 = call i1 @llvm.nvvm.isspacep.shared(ptr %v1)
  store i1 %v2, ptr %a2, align 1
  ret void
}

declare i1 @llvm.nvvm.isspacep.shared(ptr)
