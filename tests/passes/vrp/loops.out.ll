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

define void @keep_counter_that_wraps_before_its_test(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = icmp slt i32 %v0, 0
  store volatile i1 %v1, ptr %a0, align 1
  %v2 = add i32 %v0, 3
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @stops_at_a_constant(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i1 true, ptr %a0, align 1
  %v1 = add i32 %v0, 1
  %v2 = icmp eq i32 %v1, 100
  br i1 %v2, label %b2, label %b1
b2:
  ret void
}

define void @keep_counter_that_steps_over_its_end(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = icmp ult i32 %v0, 100
  store volatile i1 %v1, ptr %a0, align 1
  %v2 = add i32 %v0, 3
  %v3 = icmp eq i32 %v2, 100
  br i1 %v3, label %b2, label %b1
b2:
  ret void
}

define void @header_test_stops_a_wrap(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b2 ]
  %v1 = icmp slt i32 %v0, %a1
  br i1 %v1, label %b2, label %b3
b2:
  store volatile i1 false, ptr %a0, align 1
  %v2 = add i32 %v0, 1
  br label %b1
b3:
  ret void
}

define void @keep_header_test_that_admits_the_highest(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b2 ]
  %v1 = icmp sle i32 %v0, %a1
  br i1 %v1, label %b2, label %b3
b2:
  %v2 = icmp slt i32 %v0, 0
  store volatile i1 %v2, ptr %a0, align 1
  %v3 = add i32 %v0, 1
  br label %b1
b3:
  ret void
}

define void @halves(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 4096, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = lshr i32 %v0, 1
  %v2 = icmp ne i32 %v1, 0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define i64 @keep_sign_of_an_idle_counter(i64 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = add i64 %v0, 1
  %v2 = icmp ult i64 %v0, %a0
  br i1 %v2, label %b1, label %b2
b2:
  %v3 = sdiv i64 %v0, 3
  ret i64 %v3
}

define i1 @keep_order_past_an_untested_bound(ptr %a0, i32 %a1) {
b0:
  %v0 = add nsw i32 %a1, 1
  br label %b1
b1:
  %v1 = phi i32 [ 2147483647, %b0 ], [ %v4, %b2 ]
  %v2 = icmp sgt i32 %v1, %a1
  %v3 = load volatile i1, ptr %a0, align 1
  br i1 %v3, label %b3, label %b2
b2:
  %v4 = add i32 %v1, -1
  %v5 = icmp sge i32 %v4, %v0
  br i1 %v5, label %b1, label %b3
b3:
  ret i1 %v2
}

