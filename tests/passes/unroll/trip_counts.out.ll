target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@text = internal constant <{ [3 x i8] }> <{ [3 x i8] c"ab\00" }>, align 1
@words = global [8 x i32] zeroinitializer, align 16

declare void @use(i32)

define void @three_turns() {
b0:
  call void @use(i32 0)
  call void @use(i32 1)
  call void @use(i32 2)
  ret void
}

define void @halving() {
b0:
  call void @use(i32 8)
  call void @use(i32 4)
  call void @use(i32 2)
  call void @use(i32 1)
  ret void
}

define void @wrapping_counter() {
b0:
  call void @use(i32 -2)
  call void @use(i32 -1)
  call void @use(i32 0)
  ret void
}

define void @two_past_an_unknown_start(i32 %a0) {
b0:
  call void @use(i32 %a0)
  %v0 = add nsw i32 %a0, 1
  call void @use(i32 %v0)
  ret void
}

define void @keep_bound_that_may_wrap(i32 %a0) {
b0:
  %v0 = add i32 %a0, 2
  br label %b1
b1:
  %v1 = phi i32 [ %a0, %b0 ], [ %v2, %b1 ]
  call void @use(i32 %v1)
  %v2 = add i32 %v1, 1
  %v3 = icmp slt i32 %v2, %v0
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @pointer_range(ptr %a0) {
b0:
  store i32 0, ptr %a0, align 4
  %v0 = getelementptr i8, ptr %a0, i64 4
  store i32 0, ptr %v0, align 4
  ret void
}

define void @walk_over_a_constant() {
b0:
  call void @use(i32 0)
  call void @use(i32 1)
  call void @use(i32 2)
  ret void
}

define void @keep_walk_over_memory(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  %v1 = sext i32 %v0 to i64
  %v2 = getelementptr i8, ptr %a0, i64 %v1
  %v3 = load i8, ptr %v2, align 1
  call void @use(i32 %v0)
  %v4 = add i32 %v0, 1
  %v5 = icmp ne i8 %v3, 0
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

define void @keep_unknown_bound(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_many_turns() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, 1000
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_call_that_may_stand_only_once() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0) noduplicate
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, 2
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define i32 @early_exit(ptr %a0) {
b0:
  %v0 = load i32, ptr %a0, align 4
  %v1 = icmp eq i32 %v0, 0
  br i1 %v1, label %b3, label %b1
b1:
  %v2 = getelementptr i8, ptr %a0, i64 4
  %v3 = load i32, ptr %v2, align 4
  %v4 = icmp eq i32 %v3, 0
  br i1 %v4, label %b3, label %b2
b2:
  br label %b4
b3:
  %v5 = phi i32 [ 0, %b0 ], [ 1, %b1 ]
  %v6 = phi i32 [ %v0, %b0 ], [ %v3, %b1 ]
  call void @use(i32 %v5)
  br label %b4
b4:
  %v7 = phi i32 [ %v3, %b2 ], [ %v6, %b3 ]
  ret i32 %v7
}

define void @keep_test_that_may_be_skipped(i1 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b4 ]
  call void @use(i32 %v0)
  br i1 %a0, label %b2, label %b4
b2:
  %v1 = icmp eq i32 %v0, 1
  br i1 %v1, label %b3, label %b4
b3:
  ret void
b4:
  %v2 = add i32 %v0, 1
  br label %b1
}

define void @three_words_from_the_second_of_a_variable() {
b0:
  store volatile i32 1, ptr getelementptr (i8, ptr @words, i64 4), align 4
  store volatile i32 1, ptr getelementptr (i8, ptr @words, i64 8), align 4
  store volatile i32 1, ptr getelementptr (i8, ptr @words, i64 12), align 4
  ret void
}

