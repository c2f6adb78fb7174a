target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @alloca_or_argument(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 1, ptr %v0, align 4
  br i1 %a0, label %b1, label %b2
b1:
  %v1 = load i32, ptr %v0, align 4
  br label %b3
b2:
  %v2 = load i32, ptr %a1, align 4
  br label %b3
b3:
  %v3 = phi i32 [ %v1, %b1 ], [ %v2, %b2 ]
  ret i32 %v3
}

define i32 @field_of_an_alloca(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 8, align 4
  %v1 = getelementptr i8, ptr %v0, i64 4
  store i32 1, ptr %v1, align 4
  br i1 %a0, label %b1, label %b2
b1:
  %v2 = load i32, ptr %a1, align 4
  br label %b3
b2:
  %v3 = load i32, ptr %v1, align 4
  br label %b3
b3:
  %v4 = phi i32 [ %v2, %b1 ], [ %v3, %b2 ]
  ret i32 %v4
}

define i32 @keep_choice_without_an_alloca(i1 %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store volatile i32 1, ptr %v0, align 4
  %v1 = select i1 %a0, ptr %a2, ptr %a1
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_volatile(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = select i1 %a0, ptr %v0, ptr %a1
  %v2 = load volatile i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_before_the_last_alloca(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = select i1 %a0, ptr %v0, ptr %a1
  %v2 = load i32, ptr %v1, align 4
  %v3 = alloca i8, i64 4, align 4
  store volatile i32 %v2, ptr %v3, align 4
  ret i32 %v2
}

