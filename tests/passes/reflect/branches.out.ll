target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@arch = internal constant <{ [12 x i8] }> <{ [12 x i8] c"__CUDA_ARCH\00" }>, align 1

declare void @opaque(ptr)

define void @branch_goes() {
b0:
  ret void
}

define i32 @switch_goes() {
b0:
  ret i32 2
}

define i32 @allocas_stay() noinline optnone {
b0:
  %v0 = alloca i8, i64 8, align 8
  %v1 = alloca i8, i64 4, align 4
  %v2 = alloca i8, i64 4, align 4
  store i32 7, ptr %v2, align 4
  store ptr @arch, ptr %v0, align 8
  store i32 800, ptr %v1, align 4
  %v3 = load i32, ptr %v2, align 4
  ret i32 %v3
}

define i32 @answer_that_escapes() {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 800, ptr %v0, align 4
  call void @opaque(ptr %v0)
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @answer_in_another_field() {
b0:
  %v0 = alloca i8, i64 8, align 4
  %v1 = getelementptr i8, ptr %v0, i64 4
  store i32 7, ptr %v1, align 4
  store i32 800, ptr %v0, align 4
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @answer_on_one_way(i1 %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 7, ptr %v0, align 4
  br i1 %a0, label %b1, label %b2
b1:
  store i32 800, ptr %v0, align 4
  br label %b2
b2:
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

