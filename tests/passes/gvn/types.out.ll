target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @int_and_float(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @two_members(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @two_structs(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @nested_and_other_member(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @scalar_tags(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @keep_same_type(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_char(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_untagged(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_member_and_its_type(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_nested_member(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_other_root(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_one_object(ptr %a0, i64 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 %a1
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @keep_store_that_changes_the_type(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a1, align 4
  store i32 2, ptr %a0, align 4
  store i32 2, ptr %a0, align 4
  %v0 = load i32, ptr %a1, align 4
  ret i32 %v0
}

