target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @clamp(i32 %a0) {
b0:
  %v0 = call i32 @llvm.smin.i32(i32 %a0, i32 255)
  %v1 = call i32 @llvm.smax.i32(i32 %v0, i32 0)
  ret i32 %v1
}

define i32 @keep_clamp_whose_limits_cross(i32 %a0) {
b0:
  %v0 = icmp slt i32 %a0, 300
  %v1 = call i32 @llvm.smin.i32(i32 %a0, i32 255)
  %v2 = select i1 %v0, i32 300, i32 %v1
  ret i32 %v2
}

define i8 @saturate(i32 %a0) {
b0:
  %v0 = call i32 @llvm.smin.i32(i32 %a0, i32 255)
  %v1 = call i32 @llvm.smax.i32(i32 %v0, i32 0)
  %v2 = trunc i32 %v1 to i8
  ret i8 %v2
}

define i8 @keep_saturation_at_another_limit(i32 %a0) {
b0:
  %v0 = icmp sgt i32 %a0, 300
  %v1 = trunc i32 %a0 to i8
  %v2 = select i1 %v0, i8 -1, i8 %v1
  ret i8 %v2
}

define i32 @last_index(i32 %a0, i32 %a1) {
b0:
  %v0 = add nsw i32 %a1, -1
  %v1 = call i32 @llvm.smin.i32(i32 %v0, i32 %a0)
  ret i32 %v1
}

define i32 @keep_last_index_that_may_wrap(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp sge i32 %a0, %a1
  %v1 = add i32 %a1, -1
  %v2 = select i1 %v0, i32 %v1, i32 %a0
  ret i32 %v2
}

define i32 @keep_limit_that_is_not_chosen_where_it_wraps(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a0, %a1
  %v1 = add nsw i32 %a1, 1
  %v2 = select i1 %v0, i32 %v1, i32 %a0
  ret i32 %v2
}

define i32 @magnitude_of_short(i16 %a0) {
b0:
  %v0 = sext i16 %a0 to i32
  %v1 = call i32 @llvm.abs.i32(i32 %v0, i1 true)
  ret i32 %v1
}

define i32 @distance(i32 %a0, i32 %a1) {
b0:
  %v0 = sub nsw i32 %a0, %a1
  %v1 = call i32 @llvm.abs.i32(i32 %v0, i1 true)
  ret i32 %v1
}

define i32 @keep_distance_that_may_wrap(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp slt i32 %a0, %a1
  %v1 = sub i32 %a1, %a0
  %v2 = sub nsw i32 %a0, %a1
  %v3 = select i1 %v0, i32 %v1, i32 %v2
  ret i32 %v3
}

declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.abs.i32(i32, i1)
