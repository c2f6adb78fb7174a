target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @offset_after_the_choice(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 8, align 4
  %v1 = select i1 %a0, i32 3, i32 0
  %v2 = getelementptr i8, ptr %a1, i64 4
  %v3 = icmp eq i32 %v1, 3
  br i1 %v3, label %b1, label %b2
b1:
  %v4 = getelementptr i8, ptr %v0, i64 4
  %v5 = load i32, ptr %v4, align 4
  br label %b3
b2:
  %v6 = load i32, ptr %v2, align 4
  br label %b3
b3:
  %v7 = phi i32 [ %v5, %b1 ], [ %v6, %b2 ]
  ret i32 %v7
}

define void @choice_of_a_choice_that_may_be_elsewhere(i1 %a0, i1 %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = alloca i8, i64 4, align 4
  %v2 = select i1 %a0, i32 4, i32 0
  %v3 = select i1 %a1, i32 %v2, i32 5
  %v4 = icmp eq i32 %v3, 4
  br i1 %v4, label %b1, label %b2
b1:
  store i32 1, ptr %v0, align 4
  br label %b5
b2:
  %v5 = icmp eq i32 %v3, 5
  br i1 %v5, label %b3, label %b4
b3:
  store i32 1, ptr %v1, align 4
  br label %b5
b4:
  store i32 1, ptr %a2, align 4
  br label %b5
b5:
  ret void
}

define void @keep_one_tag_at_two_offsets(i1 %a0, i1 %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 8, align 4
  %v1 = select i1 %a0, ptr %v0, ptr %a2
  %v2 = getelementptr i8, ptr %v1, i64 4
  %v3 = select i1 %a1, ptr %v1, ptr %v2
  store i32 1, ptr %v3, align 4
  ret void
}

