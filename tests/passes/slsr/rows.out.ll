target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define float @next_row(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = mul nsw i32 %a1, %a2
  %v1 = sext i32 %v0 to i64
  %v2 = shl i64 %v1, 2
  %v3 = getelementptr i8, ptr addrspace(1) %a0, i64 %v2
  %v4 = load float, ptr addrspace(1) %v3, align 4
  %v5 = sext i32 %a2 to i64
  %v6 = shl i64 %v5, 2
  %v7 = getelementptr i8, ptr addrspace(1) %v3, i64 %v6
  %v8 = load float, ptr addrspace(1) %v7, align 4
  %v9 = fadd float %v4, %v8
  ret float %v9
}

define float @keep_row_that_may_wrap(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = mul nsw i32 %a1, %a2
  %v1 = sext i32 %v0 to i64
  %v2 = mul i64 %v1, 4
  %v3 = getelementptr i8, ptr addrspace(1) %a0, i64 %v2
  %v4 = load float, ptr addrspace(1) %v3, align 4
  %v5 = add i32 %a1, 1
  %v6 = mul nsw i32 %v5, %a2
  %v7 = sext i32 %v6 to i64
  %v8 = mul i64 %v7, 4
  %v9 = getelementptr i8, ptr addrspace(1) %a0, i64 %v8
  %v10 = load float, ptr addrspace(1) %v9, align 4
  %v11 = fadd float %v4, %v10
  ret float %v11
}

define float @keep_basis_behind_a_guard(ptr addrspace(1) %a0, i32 %a1, i32 %a2, i1 %a3) {
b0:
  %v0 = mul nsw i32 %a1, %a2
  %v1 = sext i32 %v0 to i64
  %v2 = mul i64 %v1, 4
  %v3 = getelementptr i8, ptr addrspace(1) %a0, i64 %v2
  br i1 %a3, label %b1, label %b2
b1:
  store float 0x0000000000000000, ptr addrspace(1) %v3, align 4
  br label %b2
b2:
  %v4 = add nsw i32 %a1, 1
  %v5 = mul nsw i32 %v4, %a2
  %v6 = sext i32 %v5 to i64
  %v7 = mul i64 %v6, 4
  %v8 = getelementptr i8, ptr addrspace(1) %a0, i64 %v7
  %v9 = load float, ptr addrspace(1) %v8, align 4
  ret float %v9
}

