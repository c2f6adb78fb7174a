target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i1 @below_a_minimum(i64 %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = call i64 @llvm.umin.i64(i64 %a1, i64 %a2)
  %v1 = icmp ult i64 %a0, %v0
  br i1 %v1, label %b1, label %b2
b1:
  ret i1 true
b2:
  ret i1 false
}

define i1 @keep_below_a_signed_minimum(i64 %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = call i64 @llvm.smin.i64(i64 %a1, i64 %a2)
  %v1 = icmp ult i64 %a0, %v0
  br i1 %v1, label %b1, label %b2
b1:
  %v2 = icmp ult i64 %a0, %a2
  ret i1 %v2
b2:
  ret i1 false
}

define i1 @successor_is_at_most(i64 %a0, i64 %a1) {
b0:
  %v0 = icmp ult i64 %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  ret i1 false
b2:
  ret i1 false
}

define i1 @remainder_is_below_its_divisor(i64 %a0, i64 %a1) {
b0:
  ret i1 true
}

define i32 @needless_clamp(i8 %a0) {
b0:
  %v0 = zext i8 %a0 to i32
  ret i32 %v0
}

define i1 @keep_clamp(i8 %a0) {
b0:
  %v0 = zext i8 %a0 to i32
  %v1 = call i32 @llvm.smin.i32(i32 %v0, i32 254)
  %v2 = icmp ult i32 %v1, 254
  ret i1 %v2
}

define i64 @division_of_words(i32 %a0, i16 %a1) {
b0:
  %v0 = zext i32 %a0 to i64
  %v1 = zext i16 %a1 to i32
  %v2 = udiv i32 %a0, %v1
  %v3 = zext i32 %v2 to i64
  %v4 = icmp eq i64 %v3, 0
  %v5 = select i1 %v4, i64 %v0, i64 %v3
  ret i64 %v5
}

define i1 @keep_division_of_signed_words(i32 %a0, i32 %a1) {
b0:
  %v0 = sext i32 %a0 to i64
  %v1 = sext i32 %a1 to i64
  %v2 = sdiv i64 %v0, %v1
  %v3 = icmp sgt i64 %v2, 0
  ret i1 %v3
}

declare i64 @llvm.umin.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i32 @llvm.smin.i32(i32, i32)
