target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @counter_is_not_negative(ptr %a0) {
b0:
  br label %b1
b1:
  store volatile i1 false, ptr %a0, align 1
  br label %b1
}

define void @wide_counter_never_wraps(ptr %a0) {
b0:
  br label %b1
b1:
  store volatile i1 false, ptr %a0, align 1
  br label %b1
}

define void @keep_counter_that_may_wrap(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = icmp slt i32 %v0, 0
  store volatile i1 %v1, ptr %a0, align 1
  %v2 = add i32 %v0, 1
  br label %b1
}

define void @keep_wide_counter_with_long_steps(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = icmp slt i64 %v0, 0
  store volatile i1 %v1, ptr %a0, align 1
  %v2 = add i64 %v0, 1099511627776
  br label %b1
}

define void @keep_counter_that_falls(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 9, %b0 ], [ %v2, %b1 ]
  %v1 = icmp slt i32 %v0, 0
  store volatile i1 %v1, ptr %a0, align 1
  %v2 = add nsw i32 %v0, -1
  br label %b1
}

define i1 @keep_value_of_an_earlier_turn(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = load volatile i32, ptr %a0, align 4
  %v2 = add nsw i32 %v0, %v1
  %v3 = icmp sgt i32 %v1, 0
  br i1 %v3, label %b2, label %b1
b2:
  %v4 = icmp slt i32 %v0, 0
  ret i1 %v4
}

