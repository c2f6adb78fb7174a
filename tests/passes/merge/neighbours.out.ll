target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@array = global [4 x i32] zeroinitializer, align 16

define float @four_loads(ptr %a0) {
b0:
  %v0 = load <4 x float>, ptr %a0, align 16
  %v1 = extractelement <4 x float> %v0, i32 2
  %v2 = extractelement <4 x float> %v0, i32 0
  %v3 = extractelement <4 x float> %v0, i32 3
  %v4 = extractelement <4 x float> %v0, i32 1
  %v5 = fsub float %v2, %v4
  %v6 = fsub float %v1, %v3
  %v7 = fdiv float %v5, %v6
  ret float %v7
}

define void @stores_in_falling_order(ptr %a0, i16 %a1, i16 %a2) {
b0:
  %v0 = insertelement <2 x i16> undef, i16 %a1, i32 0
  %v1 = insertelement <2 x i16> %v0, i16 %a2, i32 1
  store <2 x i16> %v1, ptr %a0, align 4
  ret void
}

define void @stores_in_rising_order(ptr %a0, i32 %a1, float %a2) {
b0:
  %v0 = bitcast float %a2 to i32
  %v1 = insertelement <2 x i32> undef, i32 %a1, i32 0
  %v2 = insertelement <2 x i32> %v1, i32 %v0, i32 1
  store <2 x i32> %v2, ptr %a0, align 8
  ret void
}

define <2 x float> @short_vectors(ptr %a0) {
b0:
  %v0 = load <4 x i32>, ptr %a0, align 16
  %v1 = extractelement <4 x i32> %v0, i32 0
  %v2 = extractelement <4 x i32> %v0, i32 1
  %v3 = insertelement <2 x i32> undef, i32 %v1, i32 0
  %v4 = insertelement <2 x i32> %v3, i32 %v2, i32 1
  %v5 = bitcast <2 x i32> %v4 to <2 x float>
  %v6 = extractelement <4 x i32> %v0, i32 2
  %v7 = extractelement <4 x i32> %v0, i32 3
  %v8 = insertelement <2 x i32> undef, i32 %v6, i32 0
  %v9 = insertelement <2 x i32> %v8, i32 %v7, i32 1
  %v10 = bitcast <2 x i32> %v9 to <2 x float>
  %v11 = fsub <2 x float> %v5, %v10
  ret <2 x float> %v11
}

define void @alignment_is_derived(ptr align 16 %a0, i64 %a1) {
b0:
  %v0 = shl i64 %a1, 3
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  store <2 x i32> <i32 1, i32 2>, ptr %v1, align 8
  ret void
}

define void @keep_index_that_spoils_the_alignment(ptr align 16 %a0, i64 %a1) {
b0:
  %v0 = shl i64 %a1, 2
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  %v2 = getelementptr i8, ptr %v1, i64 4
  store i32 1, ptr %v1, align 4
  store i32 2, ptr %v2, align 4
  ret void
}

define void @keep_pair_at_an_odd_index() {
b0:
  store i32 1, ptr getelementptr (i8, ptr @array, i64 4), align 4
  store i32 2, ptr getelementptr (i8, ptr @array, i64 8), align 4
  ret void
}

define void @keep_gap(ptr align 16 %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 8
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  ret void
}

define void @keep_volatile(ptr align 8 %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  store volatile i32 2, ptr %v0, align 4
  ret void
}

define ptx_kernel void @keep_kernel_parameters(ptr byval([2 x i32]) align 8 %a0, ptr %a1) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = getelementptr i8, ptr addrspace(101) %v0, i64 4
  %v2 = load i32, ptr addrspace(101) %v0, align 8
  %v3 = load i32, ptr addrspace(101) %v1, align 4
  %v4 = sub i32 %v2, %v3
  store i32 %v4, ptr %a1, align 4
  ret void
}

