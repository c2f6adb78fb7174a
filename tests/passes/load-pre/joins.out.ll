target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @may_exit()

define i32 @stored_on_both_paths(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  store i32 1, ptr %a0, align 4
  br label %b3
b2:
  store i32 2, ptr %a0, align 4
  br label %b3
b3:
  %v0 = phi i32 [ 1, %b1 ], [ 2, %b2 ]
  ret i32 %v0
}

define i32 @stored_or_loaded(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  store i32 1, ptr %a0, align 4
  br label %b3
b2:
  %v0 = load i32, ptr %a0, align 4
  %v1 = getelementptr i8, ptr %a0, i64 4
  store i32 %v0, ptr %v1, align 4
  br label %b3
b3:
  %v2 = phi i32 [ 1, %b1 ], [ %v0, %b2 ]
  ret i32 %v2
}

define i32 @keep_stored_on_one_path(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  store i32 1, ptr %a0, align 4
  br label %b3
b2:
  store i32 2, ptr %a1, align 4
  br label %b3
b3:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_changed_on_one_path(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  store i32 1, ptr %a0, align 4
  br label %b3
b2:
  store i32 2, ptr %a0, align 4
  store i32 3, ptr %a1, align 4
  br label %b3
b3:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_changed_after_join(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  store i32 1, ptr %a0, align 4
  br label %b3
b2:
  store i32 2, ptr %a0, align 4
  br label %b3
b3:
  store i32 3, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_other_type(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  store i32 1, ptr %a0, align 4
  br label %b3
b2:
  store i16 2, ptr %a0, align 2
  br label %b3
b3:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define void @recurrence(ptr %a0, ptr %a1, i32 %a2) {
b0:
  %v0 = icmp sgt i32 %a2, 1
  br i1 %v0, label %b1, label %b3
b1:
  %v1 = load i32, ptr %a0, align 4
  br label %b2
b2:
  %v2 = phi i32 [ 1, %b1 ], [ %v8, %b2 ]
  %v3 = phi i32 [ %v1, %b1 ], [ %v7, %b2 ]
  %v4 = sext i32 %v2 to i64
  %v5 = shl i64 %v4, 2
  %v6 = getelementptr i8, ptr %a0, i64 %v5
  %v7 = mul i32 %v3, 3
  store i32 %v7, ptr %v6, align 4
  %v8 = add nsw i32 %v2, 1
  %v9 = icmp slt i32 %v8, %a2
  br i1 %v9, label %b2, label %b3
b3:
  ret void
}

define void @sliding_window(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  %v0 = icmp sgt i32 %a2, 1
  br i1 %v0, label %b1, label %b3
b1:
  %v1 = load i32, ptr %a0, align 4
  br label %b2
b2:
  %v2 = phi i32 [ 1, %b1 ], [ %v9, %b2 ]
  %v3 = phi i32 [ %v1, %b1 ], [ %v7, %b2 ]
  %v4 = sext i32 %v2 to i64
  %v5 = shl i64 %v4, 2
  %v6 = getelementptr i8, ptr %a0, i64 %v5
  %v7 = load i32, ptr %v6, align 4
  %v8 = add i32 %v3, %v7
  store i32 %v8, ptr %a1, align 4
  %v9 = add nsw i32 %v2, 1
  %v10 = icmp slt i32 %v9, %a2
  br i1 %v10, label %b2, label %b3
b3:
  ret void
}

define void @sum_in_memory(ptr %a0, ptr %a1, i32 %a2) {
b0:
  %v0 = icmp sgt i32 %a2, 1
  br i1 %v0, label %b1, label %b3
b1:
  %v1 = load i32, ptr %a1, align 4
  br label %b2
b2:
  %v2 = phi i32 [ 1, %b1 ], [ %v5, %b2 ]
  %v3 = phi i32 [ %v1, %b1 ], [ %v4, %b2 ]
  %v4 = add i32 %v3, %v2
  store i32 %v4, ptr %a1, align 4
  %v5 = add nsw i32 %v2, 1
  %v6 = icmp slt i32 %v5, %a2
  br i1 %v6, label %b2, label %b3
b3:
  ret void
}

define void @keep_changed_before_next_turn(ptr %a0, ptr %a1, i32 %a2) {
b0:
  %v0 = icmp sgt i32 %a2, 1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 1, %b0 ], [ %v8, %b1 ]
  %v2 = sext i32 %v1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = getelementptr i8, ptr %v4, i64 -4
  %v6 = load i32, ptr %v5, align 4
  %v7 = mul i32 %v6, 3
  store i32 %v7, ptr %v4, align 4
  store i32 0, ptr %a1, align 4
  %v8 = add nsw i32 %v1, 1
  %v9 = icmp slt i32 %v8, %a2
  br i1 %v9, label %b1, label %b2
b2:
  ret void
}

define void @keep_barrier(ptr noalias %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 1, %b0 ], [ %v8, %b1 ]
  %v2 = sext i32 %v1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = getelementptr i8, ptr %v4, i64 -4
  %v6 = load i32, ptr %v5, align 4
  %v7 = mul i32 %v6, 3
  store i32 %v7, ptr %v4, align 4
  call void @llvm.nvvm.barrier0()
  %v8 = add nsw i32 %v1, 1
  %v9 = icmp slt i32 %v8, %a1
  br i1 %v9, label %b1, label %b2
b2:
  ret void
}

define void @keep_load_that_may_not_run(ptr %a0, i32 %a1, i1 %a2) {
b0:
  %v0 = icmp sgt i32 %a1, 1
  br i1 %v0, label %b1, label %b4
b1:
  %v1 = phi i32 [ 1, %b0 ], [ %v8, %b3 ]
  %v2 = sext i32 %v1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = getelementptr i8, ptr %v4, i64 -4
  br i1 %a2, label %b2, label %b3
b2:
  %v6 = load i32, ptr %v5, align 4
  br label %b3
b3:
  %v7 = phi i32 [ 0, %b1 ], [ %v6, %b2 ]
  store i32 %v7, ptr %v4, align 4
  %v8 = add nsw i32 %v1, 1
  %v9 = icmp slt i32 %v8, %a1
  br i1 %v9, label %b1, label %b4
b4:
  ret void
}

define void @keep_load_after_call(ptr %a0, ptr %a1, i32 %a2) {
b0:
  %v0 = icmp sgt i32 %a2, 1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 1, %b0 ], [ %v8, %b1 ]
  %v2 = sext i32 %v1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = getelementptr i8, ptr %v4, i64 -4
  call void @may_exit()
  %v6 = load i32, ptr %v5, align 4
  %v7 = mul i32 %v6, 3
  store i32 %v7, ptr %v4, align 4
  %v8 = add nsw i32 %v1, 1
  %v9 = icmp slt i32 %v8, %a2
  br i1 %v9, label %b1, label %b2
b2:
  ret void
}

define void @keep_index_that_wraps(ptr %a0, ptr %a1, i32 %a2) {
b0:
  %v0 = icmp sgt i32 %a2, 1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 1, %b0 ], [ %v8, %b1 ]
  %v2 = sext i32 %v1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  %v5 = getelementptr i8, ptr %v4, i64 -4
  %v6 = load i32, ptr %v5, align 4
  %v7 = mul i32 %v6, 3
  store i32 %v7, ptr %v4, align 4
  %v8 = add i32 %v1, 1
  %v9 = icmp slt i32 %v8, %a2
  br i1 %v9, label %b1, label %b2
b2:
  ret void
}

declare void @llvm.nvvm.barrier0()
