target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@words = global [8 x i32] zeroinitializer, align 16

define internal i32 @aligned_when_called(ptr %a0) noinline {
b0:
  %v0 = load <2 x i32>, ptr %a0, align 8
  %v1 = extractelement <2 x i32> %v0, i32 0
  %v2 = extractelement <2 x i32> %v0, i32 1
  %v3 = add i32 %v1, %v2
  ret i32 %v3
}

define internal i32 @keep_once_misaligned_when_called(ptr %a0) noinline {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  %v1 = load i32, ptr %a0, align 4
  %v2 = load i32, ptr %v0, align 4
  %v3 = add i32 %v1, %v2
  ret i32 %v3
}

define void @keep_caller() {
b0:
  %v0 = call i32 @aligned_when_called(ptr @words)
  %v1 = call i32 @aligned_when_called(ptr getelementptr (i8, ptr @words, i64 8))
  %v2 = call i32 @keep_once_misaligned_when_called(ptr @words)
  %v3 = call i32 @keep_once_misaligned_when_called(ptr getelementptr (i8, ptr @words, i64 4))
  ret void
}

