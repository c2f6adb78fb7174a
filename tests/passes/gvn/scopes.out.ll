target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @apart(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @other_way_round(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @one_domain_is_enough(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @declared_before_loop(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br label %b1
b1:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  br i1 %a2, label %b1, label %b2
b2:
  ret i32 1
}

define i32 @keep_declared_in_loop(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br label %b1
b1:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  br i1 %a2, label %b1, label %b2
b2:
  ret i32 %v0
}

define i32 @keep_other_scope(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_only_one_of_a_domain(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_both_within(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

