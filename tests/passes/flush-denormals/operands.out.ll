target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define float @zero_has_the_sign(float %a0, float %a1) {
b0:
  %v0 = call float @llvm.copysign.f32(float 0x0000000000000000, float %a0)
  %v1 = call i1 @llvm.is.fpclass.f32(float %a0, i32 144)
  %v2 = select i1 %v1, float %v0, float %a0
  %v3 = call float @llvm.copysign.f32(float 0x0000000000000000, float %a1)
  %v4 = call i1 @llvm.is.fpclass.f32(float %a1, i32 144)
  %v5 = select i1 %v4, float %v3, float %a1
  %v6 = fadd float %v2, %v5
  ret float %v6
}

define i1 @to_positive_zero(float %a0) {
b0:
  %v0 = call i1 @llvm.is.fpclass.f32(float %a0, i32 144)
  %v1 = select i1 %v0, float 0x0000000000000000, float %a0
  %v2 = fcmp olt float %v1, 0x0000000000000000
  ret i1 %v2
}

define double @widening(float %a0) {
b0:
  %v0 = call float @llvm.copysign.f32(float 0x0000000000000000, float %a0)
  %v1 = call i1 @llvm.is.fpclass.f32(float %a0, i32 144)
  %v2 = select i1 %v1, float %v0, float %a0
  %v3 = fpext float %v2 to double
  ret double %v3
}

define <2 x float> @vector(<2 x float> %a0) {
b0:
  %v0 = call <2 x i1> @llvm.is.fpclass.v2f32(<2 x float> %a0, i32 144)
  %v1 = select <2 x i1> %v0, <2 x float> zeroinitializer, <2 x float> %a0
  %v2 = fmul <2 x float> %v1, %v1
  ret <2 x float> %v2
}

define float @keep_sign_operations(float %a0, float %a1) {
b0:
  %v0 = fneg float %a0
  %v1 = call float @llvm.fabs.f32(float %a1)
  %v2 = call float @llvm.copysign.f32(float %v1, float %v0)
  ret float %v2
}

define double @keep_doubles(double %a0, double %a1) {
b0:
  %v0 = fadd double %a0, %a1
  ret double %v0
}

define float @keep_native_mode(float %a0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %v0 = fadd float %a0, %a0
  ret float %v0
}

declare float @llvm.copysign.f32(float, float)
declare i1 @llvm.is.fpclass.f32(float, i32)
declare <2 x i1> @llvm.is.fpclass.v2f32(<2 x float>, i32)
declare float @llvm.fabs.f32(float)
