; ptxc --arch sm_86
@arch = private constant [12 x i8] c"__CUDA_ARCH\00"
@ftz = private addrspace(4) constant [11 x i8] c"__CUDA_FTZ\00"
@two = private constant [22 x i8] c"other\00__CUDA_PREC_DIV\00"

declare i32 @__nvvm_reflect(ptr)
declare i32 @__nvvm_reflect_ocl(ptr addrspace(4))
declare i32 @llvm.nvvm.reflect(ptr)
declare i32 @reflect(ptr)

define i32 @arch_is_860() {
  %r = call i32 @__nvvm_reflect(ptr @arch)
  ret i32 %r
}

define i32 @intrinsic() {
  %r = call i32 @llvm.nvvm.reflect(ptr @arch)
  ret i32 %r
}

define i32 @opencl_does_not_flush() {
  %r = call i32 @__nvvm_reflect_ocl(ptr addrspace(4) @ftz)
  ret i32 %r
}

define i32 @through_a_cast() {
  %s = addrspacecast ptr addrspace(4) @ftz to ptr
  %r = call i32 @__nvvm_reflect(ptr %s)
  ret i32 %r
}

define i32 @unknown_question_is_0() {
  %r = call i32 @__nvvm_reflect(ptr @two)
  ret i32 %r
}

define i32 @string_at_an_offset_is_1() {
  %r = call i32 @__nvvm_reflect(ptr getelementptr (i8, ptr @two, i64 6))
  ret i32 %r
}

define i32 @keep_other_function() {
  %r = call i32 @reflect(ptr @arch)
  ret i32 %r
}
