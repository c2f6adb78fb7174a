target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @load_of_three(ptr %a0, i32 %a1) {
b0:
  %v0 = alloca i8, i64 12, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %v0, ptr align 1 %a0, i64 12, i1 false)
  %v1 = load i32, ptr %v0, align 1
  %v2 = getelementptr i8, ptr %v0, i64 4
  %v3 = load i32, ptr %v2, align 1
  %v4 = getelementptr i8, ptr %v0, i64 8
  %v5 = load i32, ptr %v4, align 1
  %v6 = and i32 %a1, 2
  %v7 = icmp eq i32 %v6, 0
  %v8 = select i1 %v7, i32 %v1, i32 %v5
  %v9 = and i32 %a1, 1
  %v10 = icmp eq i32 %v9, 0
  %v11 = select i1 %v10, i32 %v8, i32 %v3
  ret i32 %v11
}

define float @store_to_a_member(i32 %a0, float %a1) {
b0:
  %v0 = alloca i8, i64 24, align 4
  store [2 x [3 x float]] zeroinitializer, ptr %v0, align 4
  %v1 = getelementptr i8, ptr %v0, i64 4
  %v2 = load float, ptr %v1, align 1
  %v3 = and i32 %a0, 1
  %v4 = icmp eq i32 %v3, 0
  %v5 = select i1 %v4, float %a1, float %v2
  store float %v5, ptr %v1, align 1
  %v6 = getelementptr i8, ptr %v0, i64 16
  %v7 = load float, ptr %v6, align 1
  %v8 = icmp eq i32 %v3, 1
  %v9 = select i1 %v8, float %a1, float %v7
  store float %v9, ptr %v6, align 1
  %v10 = load float, ptr %v6, align 4
  ret float %v10
}

define i32 @keep_many_elements(ptr %a0, i32 %a1) {
b0:
  %v0 = alloca i8, i64 36, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %v0, ptr align 1 %a0, i64 36, i1 false)
  %v1 = sext i32 %a1 to i64
  %v2 = mul i64 %v1, 4
  %v3 = getelementptr i8, ptr %v0, i64 %v2
  %v4 = load i32, ptr %v3, align 4
  ret i32 %v4
}

define i32 @keep_escaped(i32 %a0) {
b0:
  %v0 = alloca i8, i64 8, align 4
  call void @opaque(ptr %v0)
  %v1 = sext i32 %a0 to i64
  %v2 = mul i64 %v1, 4
  %v3 = getelementptr i8, ptr %v0, i64 %v2
  %v4 = load i32, ptr %v3, align 4
  ret i32 %v4
}

define i32 @keep_copy_of_any_length(ptr %a0, i32 %a1, i64 %a2) {
b0:
  %v0 = alloca i8, i64 8, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %v0, ptr align 1 %a0, i64 %a2, i1 false)
  %v1 = sext i32 %a1 to i64
  %v2 = mul i64 %v1, 4
  %v3 = getelementptr i8, ptr %v0, i64 %v2
  %v4 = load i32, ptr %v3, align 4
  ret i32 %v4
}

declare void @opaque(ptr)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
