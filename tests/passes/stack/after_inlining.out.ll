target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define void @each_call_bounds_a_lifetime() {
b0:
  %v0 = alloca i8, i64 16, align 1
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v0)
  ret void
}

define void @keep_alloca_that_a_callee_marks() {
b0:
  %v0 = alloca i8, i64 16, align 1
  call void @opaque(ptr %v0)
  %v1 = alloca i8, i64 16, align 1
  call void @opaque(ptr %v1)
  call void @opaque(ptr %v0)
  call void @opaque(ptr %v0)
  ret void
}

