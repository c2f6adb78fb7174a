target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define float @constant_within_a_sum(ptr addrspace(3) %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = add i32 %a1, %a2
  %v1 = sext i32 %v0 to i64
  %v2 = shl i64 %v1, 2
  %v3 = getelementptr i8, ptr addrspace(3) %a0, i64 %v2
  %v4 = getelementptr i8, ptr addrspace(3) %v3, i64 128
  %v5 = load float, ptr addrspace(3) %v4, align 4
  ret float %v5
}

define float @keep_sum_that_may_wrap_in_global_memory(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = add i32 %a1, 32
  %v1 = add i32 %v0, %a2
  %v2 = sext i32 %v1 to i64
  %v3 = mul nsw i64 %v2, 4
  %v4 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v3
  %v5 = load float, ptr addrspace(1) %v4, align 4
  ret float %v5
}

