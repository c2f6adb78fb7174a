target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @narrow_integer(ptr %a0) {
b0:
  %v0 = ptrtoint ptr %a0 to i64
  %v1 = inttoptr i64 %v0 to ptr
  %v2 = load i8, ptr %v1, align 1
  %v3 = zext i8 %v2 to i16
  %v4 = mul i16 %v3, %v3
  %v5 = and i16 %v4, 255
  %v6 = lshr i16 %v5, 1
  %v7 = trunc i16 %v6 to i8
  %v8 = inttoptr i64 %v0 to ptr
  store i8 %v7, ptr %v8, align 1
  ret void
}

define void @vector_of_three(ptr %a0) {
b0:
  %v0 = ptrtoint ptr %a0 to i64
  %v1 = inttoptr i64 %v0 to ptr
  %v2 = load <2 x float>, ptr %v1, align 16
  %v3 = extractelement <2 x float> %v2, i32 0
  %v4 = extractelement <2 x float> %v2, i32 1
  %v5 = add i64 %v0, 8
  %v6 = inttoptr i64 %v5 to ptr
  %v7 = load float, ptr %v6, align 8
  %v8 = fadd float %v3, %v3
  %v9 = fadd float %v4, %v4
  %v10 = fadd float %v7, %v7
  %v11 = insertelement <2 x float> undef, float %v8, i32 0
  %v12 = insertelement <2 x float> %v11, float %v9, i32 1
  %v13 = inttoptr i64 %v0 to ptr
  store <2 x float> %v12, ptr %v13, align 16
  %v14 = inttoptr i64 %v5 to ptr
  store float %v10, ptr %v14, align 8
  ret void
}

define void @wide_integer(ptr %a0) {
b0:
  %v0 = ptrtoint ptr %a0 to i64
  %v1 = inttoptr i64 %v0 to ptr
  %v2 = load i64, ptr %v1, align 8
  %v3 = add i64 %v0, 8
  %v4 = inttoptr i64 %v3 to ptr
  %v5 = load i64, ptr %v4, align 8
  %v6 = xor i64 %v2, 2
  %v7 = xor i64 %v5, 1
  %v8 = inttoptr i64 %v0 to ptr
  store i64 %v6, ptr %v8, align 8
  %v9 = inttoptr i64 %v3 to ptr
  store i64 %v7, ptr %v9, align 8
  ret void
}

define void @unaligned_store(ptr %a0, i32 %a1) {
b0:
  %v0 = ptrtoint ptr %a0 to i64
  %v1 = trunc i32 %a1 to i16
  %v2 = inttoptr i64 %v0 to ptr
  store i16 %v1, ptr %v2, align 2
  %v3 = lshr i32 %a1, 16
  %v4 = trunc i32 %v3 to i16
  %v5 = add i64 %v0, 2
  %v6 = inttoptr i64 %v5 to ptr
  store i16 %v4, ptr %v6, align 2
  ret void
}

define i32 @keep_legal_operations(i32 %a0, i32 %a1) {
b0:
  %v0 = add i32 %a0, %a1
  %v1 = sdiv i32 %v0, %a1
  ret i32 %v1
}

