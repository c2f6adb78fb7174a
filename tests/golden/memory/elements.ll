; ptxc -O0 --arch sm_80
; Each element and number of lanes.

define void @scalars(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %i8 = load i8, ptr addrspace(1) %from, align 1
  store i8 %i8, ptr addrspace(1) %to, align 1
  %i16 = load i16, ptr addrspace(1) %from, align 2
  store i16 %i16, ptr addrspace(1) %to, align 2
  %i32 = load i32, ptr addrspace(1) %from, align 4
  store i32 %i32, ptr addrspace(1) %to, align 4
  %i64 = load i64, ptr addrspace(1) %from, align 8
  store i64 %i64, ptr addrspace(1) %to, align 8
  %f16 = load half, ptr addrspace(1) %from, align 2
  store half %f16, ptr addrspace(1) %to, align 2
  %bf16 = load bfloat, ptr addrspace(1) %from, align 2
  store bfloat %bf16, ptr addrspace(1) %to, align 2
  %f32 = load float, ptr addrspace(1) %from, align 4
  store float %f32, ptr addrspace(1) %to, align 4
  %f64 = load double, ptr addrspace(1) %from, align 8
  store double %f64, ptr addrspace(1) %to, align 8
  ret void
}

define void @packed(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v2f16 = load <2 x half>, ptr addrspace(1) %from, align 4
  store <2 x half> %v2f16, ptr addrspace(1) %to, align 4
  %v2i16 = load <2 x i16>, ptr addrspace(1) %from, align 4
  store <2 x i16> %v2i16, ptr addrspace(1) %to, align 4
  %v4i8 = load <4 x i8>, ptr addrspace(1) %from, align 4
  store <4 x i8> %v4i8, ptr addrspace(1) %to, align 4
  ret void
}

define void @vectors(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v2i8 = load <2 x i8>, ptr addrspace(1) %from, align 2
  store <2 x i8> %v2i8, ptr addrspace(1) %to, align 2
  %v2i32 = load <2 x i32>, ptr addrspace(1) %from, align 8
  store <2 x i32> %v2i32, ptr addrspace(1) %to, align 8
  %v4f32 = load <4 x float>, ptr addrspace(1) %from, align 16
  store <4 x float> %v4f32, ptr addrspace(1) %to, align 16
  %v2f64 = load <2 x double>, ptr addrspace(1) %from, align 16
  store <2 x double> %v2f64, ptr addrspace(1) %to, align 16
  %i128 = load i128, ptr addrspace(1) %from, align 16
  store i128 %i128, ptr addrspace(1) %to, align 16
  ret void
}

define void @truth_value(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %v = load i1, ptr addrspace(1) %from, align 1
  store i1 %v, ptr addrspace(1) %to, align 1
  ret void
}
