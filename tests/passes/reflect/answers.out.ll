target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@arch = internal constant <{ [12 x i8] }> <{ [12 x i8] c"__CUDA_ARCH\00" }>, align 1

declare i32 @reflect(ptr)

define i32 @arch_is_860() {
b0:
  ret i32 860
}

define i32 @intrinsic() {
b0:
  ret i32 860
}

define i32 @opencl_does_not_flush() {
b0:
  ret i32 0
}

define i32 @through_a_cast() {
b0:
  ret i32 0
}

define i32 @unknown_question_is_0() {
b0:
  ret i32 0
}

define i32 @string_at_an_offset_is_1() {
b0:
  ret i32 1
}

define i32 @keep_other_function() {
b0:
  %v0 = call i32 @reflect(ptr @arch)
  ret i32 %v0
}

