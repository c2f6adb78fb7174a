target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @previous_element(i64 %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = icmp ugt i64 %a0, 1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i64 [ 1, %b0 ], [ %v2, %b1 ]
  %v2 = add nuw i64 %v1, 1
  store volatile i1 true, ptr %a2, align 1
  %v3 = icmp ult i64 %v2, %a0
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_element_before_the_first(i64 %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = icmp ugt i64 %a0, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i64 [ 0, %b0 ], [ %v2, %b1 ]
  %v2 = add nuw i64 %v1, 1
  %v3 = add i64 %v1, -1
  %v4 = icmp ult i64 %v3, %a0
  store volatile i1 %v4, ptr %a2, align 1
  %v5 = icmp ult i64 %v2, %a0
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

define void @counts_down_to_one(i64 %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = icmp ult i64 %a1, %a0
  %v1 = icmp ne i64 %a1, 0
  %v2 = and i1 %v0, %v1
  br i1 %v2, label %b1, label %b2
b1:
  %v3 = phi i64 [ %a1, %b0 ], [ %v4, %b1 ]
  %v4 = add i64 %v3, -1
  store volatile i1 true, ptr %a2, align 1
  %v5 = icmp ne i64 %v4, 0
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

define void @keep_counter_that_may_step_over_zero(i64 %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = icmp ult i64 %a1, %a0
  %v1 = icmp ne i64 %a1, 0
  %v2 = and i1 %v0, %v1
  br i1 %v2, label %b1, label %b2
b1:
  %v3 = phi i64 [ %a1, %b0 ], [ %v4, %b1 ]
  %v4 = add i64 %v3, -2
  %v5 = icmp ult i64 %v3, %a0
  store volatile i1 %v5, ptr %a2, align 1
  %v6 = icmp ne i64 %v4, 0
  br i1 %v6, label %b1, label %b2
b2:
  ret void
}

define void @counts_from_the_end(i64 %a0, i64 %a1, ptr %a2) {
b0:
  %v0 = icmp ugt i64 %a0, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i64 [ 0, %b0 ], [ %v2, %b1 ]
  %v2 = add nuw i64 %v1, 1
  store volatile i1 true, ptr %a2, align 1
  %v3 = icmp ult i64 %v2, %a0
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @test_before_the_latch(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 100, %b0 ], [ %v1, %b2 ]
  store volatile i1 false, ptr %a0, align 1
  %v1 = add i32 %v0, -1
  %v2 = icmp sge i32 %v1, 0
  br i1 %v2, label %b2, label %b3
b2:
  %v3 = load volatile i1, ptr %a0, align 1
  br i1 %v3, label %b1, label %b3
b3:
  ret void
}

