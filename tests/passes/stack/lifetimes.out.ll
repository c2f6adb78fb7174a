target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define void @one_after_the_other() {
b0:
  %v0 = alloca i8, i64 100, align 16
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v0)
  ret void
}

define void @two_of_three() {
b0:
  %v0 = alloca i8, i64 30, align 1
  %v1 = alloca i8, i64 10, align 1
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v1)
  ret void
}

define void @keep_overlapping() {
b0:
  %v0 = alloca i8, i64 100, align 1
  %v1 = alloca i8, i64 60, align 1
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v1)
  ret void
}

define void @keep_unmarked() {
b0:
  %v0 = alloca i8, i64 60, align 1
  %v1 = alloca i8, i64 100, align 1
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v1)
  ret void
}

define void @keep_alive_around_a_loop() {
b0:
  %v0 = alloca i8, i64 60, align 1
  %v1 = alloca i8, i64 100, align 1
  br label %b1
b1:
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v1)
  br label %b1
}

define void @keep_ended_on_one_way_only(i1 %a0) {
b0:
  %v0 = alloca i8, i64 60, align 1
  %v1 = alloca i8, i64 100, align 1
  call void @opaque(ptr %v0)
  br i1 %a0, label %b1, label %b2
b1:
  br label %b2
b2:
  call void @opaque(ptr %v1)
  ret void
}

