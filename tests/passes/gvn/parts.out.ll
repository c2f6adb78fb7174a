target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@table = constant <{ [16 x i8] }> <{ [16 x i8] c"\01\00\00\00\02\00\00\00\03\00\00\00\04\00\00\00" }>, align 4
@record = constant <{ [8 x i8], ptr, [16 x i8] }> <{ [8 x i8] c"\07\00\00\00\00\00\00\00", ptr @table, [16 x i8] c"\01\00\00\00\00\00\00\00\01\00\00\00\00\00\00\00" }>, align 16

define i32 @upper_half(ptr %a0, i64 %a1, ptr %a2) {
b0:
  store i64 %a1, ptr %a0, align 8
  %v0 = lshr i64 %a1, 32
  %v1 = trunc i64 %v0 to i32
  ret i32 %v1
}

define float @lane(ptr %a0, <4 x float> %a1, ptr %a2) {
b0:
  store <4 x float> %a1, ptr %a0, align 16
  %v0 = extractelement <4 x float> %a1, i32 3
  ret float %v0
}

define <2 x float> @two_lanes(ptr %a0, <4 x float> %a1, ptr %a2) {
b0:
  store <4 x float> %a1, ptr %a0, align 16
  %v0 = extractelement <4 x float> %a1, i32 2
  %v1 = extractelement <4 x float> %a1, i32 3
  %v2 = insertelement <2 x float> undef, float %v0, i32 0
  %v3 = insertelement <2 x float> %v2, float %v1, i32 1
  ret <2 x float> %v3
}

define i16 @member(ptr %a0, { i8, { float, i16 } } %a1, ptr %a2) {
b0:
  store { i8, { float, i16 } } %a1, ptr %a0, align 4
  %v0 = extractvalue { i8, { float, i16 } } %a1, 1
  %v1 = extractvalue { float, i16 } %v0, 1
  ret i16 %v1
}

define i32 @keep_past_the_end(ptr %a0, i64 %a1, ptr %a2) {
b0:
  store i64 %a1, ptr %a0, align 8
  %v0 = getelementptr i8, ptr %a0, i64 6
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i16 @keep_padding(ptr %a0, { i8, i32 } %a1, ptr %a2) {
b0:
  store { i8, i32 } %a1, ptr %a0, align 4
  %v0 = load i16, ptr %a0, align 2
  ret i16 %v0
}

define i8 @keep_packed_bits(ptr %a0, <16 x i1> %a1, ptr %a2) {
b0:
  store <16 x i1> %a1, ptr %a0, align 2
  %v0 = getelementptr i8, ptr %a0, i64 1
  %v1 = load i8, ptr %v0, align 1
  ret i8 %v1
}

define i32 @keep_part_overwritten(ptr %a0, i64 %a1, ptr %a2) {
b0:
  store i64 %a1, ptr %a0, align 8
  store i8 0, ptr %a2, align 1
  %v0 = getelementptr i8, ptr %a0, i64 4
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @filled(ptr %a0, i8 %a1) {
b0:
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 %a1, i64 12, i1 false)
  %v0 = zext i8 %a1 to i32
  %v1 = mul i32 %v0, 16843009
  ret i32 %v1
}

define i32 @keep_past_the_fill(ptr %a0) {
b0:
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 0, i64 11, i1 false)
  %v0 = getelementptr i8, ptr %a0, i64 8
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @keep_volatile_fill(ptr %a0) {
b0:
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 0, i64 12, i1 true)
  %v0 = getelementptr i8, ptr %a0, i64 8
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @copied_from_constant(ptr %a0) {
b0:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 @table, i64 16, i1 false)
  ret i32 3
}

define i32 @copied_from_store(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  %v0 = getelementptr i8, ptr %a1, i64 8
  store i32 %a2, ptr %v0, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %a1, i64 16, i1 false)
  store i32 0, ptr %v0, align 4
  ret i32 %a2
}

define i32 @keep_source_changed_before_copy(ptr noalias %a0, ptr %a1, ptr %a2, i32 %a3) {
b0:
  %v0 = getelementptr i8, ptr %a1, i64 8
  store i32 %a3, ptr %v0, align 4
  store i32 0, ptr %a2, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %a1, i64 16, i1 false)
  %v1 = getelementptr i8, ptr %a0, i64 8
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_source_stored_after_copy(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a0, ptr align 4 %a1, i64 16, i1 false)
  %v0 = getelementptr i8, ptr %a1, i64 8
  store i32 %a2, ptr %v0, align 4
  %v1 = getelementptr i8, ptr %a0, i64 8
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define <4 x i32> @constant_vector() {
b0:
  ret <4 x i32> <i32 1, i32 2, i32 3, i32 4>
}

define { i8, ptr, i128 } @constant_aggregate() {
b0:
  ret { i8, ptr, i128 } { i8 7, ptr @table, i128 u0x00000000000000010000000000000001 }
}

define i32 @stored_back(ptr %a0) {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_stored_back_after_write(ptr %a0, ptr %a1) {
b0:
  %v0 = load i32, ptr %a0, align 4
  store i32 0, ptr %a1, align 4
  store i32 %v0, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_stored_back_after_barrier(ptr noalias %a0) {
b0:
  %v0 = load i32, ptr %a0, align 4
  call void @llvm.nvvm.barrier0()
  store i32 %v0, ptr %a0, align 4
  ret i32 %v0
}

define void @keep_byte_of_another_fill(ptr %a0, i8 %a1) {
b0:
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 %a1, i64 4, i1 false)
  store i32 0, ptr %a0, align 4
  store i8 %a1, ptr %a0, align 1
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.nvvm.barrier0()
