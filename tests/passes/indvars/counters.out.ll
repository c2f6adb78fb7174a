target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @equal_counters(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add nsw i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a1
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @pointers_a_constant_apart(ptr %a0, ptr %a1) {
b0:
  br label %b1
b1:
  %v0 = phi ptr [ %a0, %b0 ], [ %v3, %b1 ]
  %v1 = getelementptr i8, ptr %v0, i64 4
  %v2 = load i32, ptr %v0, align 4
  store i32 %v2, ptr %v1, align 4
  %v3 = getelementptr inbounds i8, ptr %v0, i64 8
  %v4 = icmp ne ptr %v3, %a1
  br i1 %v4, label %b1, label %b2
b2:
  ret void
}

define void @countdown_beside_an_index(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 0
  br i1 %v0, label %b1, label %b3
b1:
  %v1 = add i32 %a1, 2
  br label %b2
b2:
  %v2 = phi i32 [ 2, %b1 ], [ %v3, %b2 ]
  store volatile i32 %v2, ptr %a0, align 4
  %v3 = add i32 %v2, 1
  %v4 = icmp ne i32 %v3, %v1
  br i1 %v4, label %b2, label %b3
b3:
  ret void
}

define void @tested_before_its_step(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 0
  %v1 = select i1 %v0, i32 %a1, i32 0
  %v2 = add i32 %v1, 1
  br label %b1
b1:
  %v3 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  store volatile i32 %v3, ptr %a0, align 4
  %v4 = add i32 %v3, 1
  %v5 = icmp ne i32 %v4, %v2
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

define void @extended_for_its_test(ptr %a0, i64 %a1) {
b0:
  %v0 = add i64 %a1, -1
  %v1 = icmp sgt i64 %a1, 1
  %v2 = select i1 %v1, i64 %v0, i64 0
  %v3 = trunc i64 %v2 to i32
  %v4 = add i32 %v3, 1
  br label %b1
b1:
  %v5 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  store volatile i32 %v5, ptr %a0, align 4
  %v6 = add i32 %v5, 1
  %v7 = icmp ne i32 %v6, %v4
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define void @narrow(ptr %a0, i8 %a1) {
b0:
  %v0 = add i8 %a1, -1
  %v1 = zext i8 %v0 to i32
  %v2 = add i32 %v1, 1
  br label %b1
b1:
  %v3 = phi i8 [ 0, %b0 ], [ %v5, %b1 ]
  %v4 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  store volatile i8 %v3, ptr %a0, align 1
  %v5 = add i8 %v3, 1
  %v6 = add i32 %v4, 1
  %v7 = icmp ne i32 %v6, %v2
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define void @keep_in_form(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a1
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_counters_that_are_both_used(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = phi i32 [ 1, %b0 ], [ %v3, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v0, 1
  %v3 = add i32 %v1, 1
  %v4 = icmp slt i32 %v2, %a1
  br i1 %v4, label %b1, label %b2
b2:
  ret void
}

define void @keep_beside_a_counter_that_comes_round_sooner(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = phi i32 [ 0, %b0 ], [ %v3, %b1 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v0, 1
  %v3 = add i32 %v1, 65536
  %v4 = icmp slt i32 %v2, %a1
  br i1 %v4, label %b1, label %b2
b2:
  ret void
}

define void @keep_extended_that_may_wrap(ptr %a0, i64 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 1
  %v2 = zext i32 %v1 to i64
  %v3 = icmp ult i64 %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_without_a_trip_count(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 3
  %v2 = icmp ult i32 %v0, %a1
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @tested_before_its_step_far_from_overflow(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 128
  %v2 = icmp slt i32 %v1, 9128
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @undefined_start_is_frozen(ptr %a0, i32 %a1, i1 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = select i1 %a2, i32 %v0, i32 7
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v0, 1
  %v3 = icmp ne i32 %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define i32 @keep_test_that_may_never_fail(ptr %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v5, %b2 ]
  %v1 = phi i32 [ %a2, %b0 ], [ %v4, %b2 ]
  %v2 = load volatile i32, ptr %a0, align 4
  %v3 = icmp eq i32 %v2, %v1
  br i1 %v3, label %b4, label %b2
b2:
  %v4 = add i32 %v1, 1
  %v5 = add nuw i32 %v0, 1
  %v6 = icmp ule i32 %v0, %a1
  br i1 %v6, label %b1, label %b3
b3:
  ret i32 0
b4:
  ret i32 1
}

