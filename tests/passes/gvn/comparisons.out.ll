target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i1 @three_way_comparison(i64 %a0, i64 %a1) {
b0:
  %v0 = icmp sle i64 %a0, %a1
  ret i1 %v0
}

define i1 @term_changes_sides(i32 %a0) {
b0:
  %v0 = icmp sgt i32 %a0, 2
  ret i1 %v0
}

define i1 @keep_term_that_may_wrap(i32 %a0) {
b0:
  %v0 = add i32 %a0, -1
  %v1 = icmp sgt i32 %v0, 1
  ret i1 %v1
}

define i1 @keep_bound_that_would_wrap(i8 %a0) {
b0:
  %v0 = add nsw i8 %a0, -100
  %v1 = icmp sgt i8 %v0, 100
  ret i1 %v1
}

define i1 @parity(i32 %a0) {
b0:
  %v0 = and i32 %a0, 1
  %v1 = icmp eq i32 %v0, 0
  ret i1 %v1
}

define i1 @keep_remainder_with_a_sign(i32 %a0) {
b0:
  %v0 = srem i32 %a0, 2
  %v1 = icmp eq i32 %v0, 1
  ret i1 %v1
}

define i1 @choice_of_a_constant(i1 %a0, i32 %a1) {
b0:
  %v0 = icmp ne i32 %a1, 0
  %v1 = xor i1 %a0, true
  %v2 = and i1 %v1, %v0
  ret i1 %v2
}

define i1 @pointers_from_one_base(ptr %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = icmp slt i64 %a1, %a2
  ret i1 %v0
}

define i1 @keep_order_of_pointers_that_may_wrap(ptr %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 %a1
  %v1 = getelementptr i8, ptr %a0, i64 %a2
  %v2 = icmp ult ptr %v0, %v1
  ret i1 %v2
}

define i1 @stack_is_not_null() {
b0:
  ret i1 false
}

define i32 @clamp_by_the_next_number(i32 %a0) {
b0:
  %v0 = call i32 @llvm.smax.i32(i32 %a0, i32 0)
  ret i32 %v0
}

define i32 @keep_clamp_with_a_gap(i32 %a0) {
b0:
  %v0 = icmp sgt i32 %a0, 1
  %v1 = select i1 %v0, i32 %a0, i32 0
  ret i32 %v1
}

define i32 @magnitude(i32 %a0) {
b0:
  %v0 = call i32 @llvm.abs.i32(i32 %a0, i1 true)
  ret i32 %v0
}

define i32 @choice_between_equals(i32 %a0, i32 %a1) {
b0:
  ret i32 %a1
}

define ptr @keep_choice_between_equal_pointers(ptr %a0, ptr %a1) {
b0:
  %v0 = icmp eq ptr %a0, %a1
  %v1 = select i1 %v0, ptr %a0, ptr %a1
  ret ptr %v1
}

declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.abs.i32(i32, i1)
