target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define i32 @address_in_another_alloca(i32 %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 %a0, ptr %v0, align 4
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @through_a_cast(i32 %a0) {
b0:
  ret i32 %a0
}

define i32 @keep_passed_to_a_call() {
b0:
  %v0 = alloca i8, i64 4, align 4
  call void @opaque(ptr %v0)
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @keep_address_stored(ptr %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store ptr %v0, ptr %a0, align 8
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i64 @keep_address_as_integer() {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = ptrtoint ptr %v0 to i64
  ret i64 %v1
}

define i1 @keep_address_compared(ptr %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = icmp eq ptr %v0, %a0
  ret i1 %v1
}

define void @keep_address_in_a_phi(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  br i1 %a0, label %b1, label %b2
b1:
  br label %b2
b2:
  %v1 = phi ptr [ %v0, %b0 ], [ %a1, %b1 ]
  store i32 1, ptr %v1, align 4
  ret void
}

define i32 @keep_volatile() {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = load volatile i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @keep_indexed(i64 %a0) {
b0:
  %v0 = alloca i8, i64 16, align 1
  %v1 = getelementptr i8, ptr %v0, i64 %a0
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_access_past_the_end() {
b0:
  %v0 = alloca i8, i64 16, align 1
  %v1 = getelementptr i8, ptr %v0, i64 13
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_access_before_the_start() {
b0:
  %v0 = alloca i8, i64 16, align 1
  %v1 = getelementptr i8, ptr %v0, i64 -1
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i8 @keep_unknown_size(i64 %a0) {
b0:
  %v0 = mul i64 %a0, 1
  %v1 = alloca i8, i64 %v0, align 1
  %v2 = load i8, ptr %v1, align 1
  ret i8 %v2
}

