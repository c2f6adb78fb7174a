target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define float @fields(i32 %a0, float %a1) {
b0:
  ret float %a1
}

define i32 @member_of_a_stored_struct({ i8, i32 } %a0) {
b0:
  %v0 = extractvalue { i8, i32 } %a0, 1
  ret i32 %v0
}

define <2 x i16> @vector_from_lanes(i16 %a0, i16 %a1) {
b0:
  %v0 = zext i16 %a0 to i32
  %v1 = zext i16 %a1 to i32
  %v2 = shl i32 %v1, 16
  %v3 = or i32 %v0, %v2
  %v4 = bitcast i32 %v3 to <2 x i16>
  ret <2 x i16> %v4
}

define i32 @bits_of_a_float(float %a0) {
b0:
  %v0 = bitcast float %a0 to i32
  ret i32 %v0
}

define i8 @third_byte(i32 %a0) {
b0:
  %v0 = lshr i32 %a0, 16
  %v1 = trunc i32 %v0 to i8
  ret i8 %v1
}

define i32 @second_byte_replaced(i32 %a0, i8 %a1) {
b0:
  %v0 = zext i8 %a1 to i32
  %v1 = shl i32 %v0, 8
  %v2 = and i32 %a0, -65281
  %v3 = or i32 %v2, %v1
  ret i32 %v3
}

define i32 @undefined_byte(i32 %a0) {
b0:
  %v0 = freeze i32 %a0
  ret i32 %v0
}

define i64 @two_words_as_one(i32 %a0, i32 %a1) {
b0:
  %v0 = zext i32 %a0 to i64
  %v1 = zext i32 %a1 to i64
  %v2 = shl i64 %v1, 32
  %v3 = or i64 %v0, %v2
  ret i64 %v3
}

define i1 @truth_value(i1 %a0) {
b0:
  ret i1 %a0
}

define i8 @byte_and_truth_value(i8 %a0, ptr %a1) {
b0:
  %v0 = load i8, ptr %a1, align 1
  %v1 = trunc i8 %v0 to i1
  store i1 %v1, ptr %a1, align 1
  %v2 = getelementptr i8, ptr %a1, i64 1
  store i8 %v0, ptr %v2, align 1
  ret i8 %a0
}

define i1 @never_null() {
b0:
  ret i1 true
}

define i16 @undefined_half_over_a_sum(i32 %a0) {
b0:
  %v0 = add nsw i32 %a0, 1
  %v1 = freeze i32 %v0
  %v2 = lshr i32 %v1, 16
  %v3 = trunc i32 %v2 to i16
  ret i16 %v3
}

