target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @use()

define void @by_one(i32 %a0) {
b0:
  ret void
}

define void @that_cannot_overflow(i32 %a0) {
b0:
  ret void
}

define void @with_a_constant_bound(i32 %a0) {
b0:
  ret void
}

define i64 @last_values(i32 %a0, i64 %a1) {
b0:
  %v0 = add i32 %a0, -1
  %v1 = zext i32 %v0 to i64
  %v2 = add i64 %v1, 1
  %v3 = mul i64 %v2, %a1
  %v4 = add i64 %v3, 7
  ret i64 %v4
}

define void @keep_that_may_wrap(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = add i32 %v0, 2
  %v2 = icmp ult i32 %v1, %a0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_with_a_bound_too_near_the_limit(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ %a0, %b0 ], [ %v1, %b1 ]
  %v1 = add i32 %v0, 3
  %v2 = icmp ult i32 %v1, -2
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_inclusive(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = add i32 %v0, 1
  %v2 = icmp sle i32 %v1, %a0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_that_may_miss_its_bound(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = add i32 %v0, 2
  %v2 = icmp ne i32 %v1, %a0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_with_a_store(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a1
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_with_a_call(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use()
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define i32 @keep_with_a_result(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = mul i32 %v0, %v0
  %v2 = add i32 %v0, 1
  %v3 = icmp slt i32 %v2, %a0
  br i1 %v3, label %b1, label %b2
b2:
  ret i32 %v1
}

