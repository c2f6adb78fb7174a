target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @point(ptr byval({ float, float, float }) align 16)

declare void @padded(ptr byval({ i8, i32 }) align 4)

declare void @large(ptr byval([33 x i32]) align 4)

declare void @variadic(i32, ...)

define void @small(ptr %a0) {
b0:
  %v0 = load { float, float, float }, ptr %a0, align 16
  call void @point({ float, float, float } alignstack(16) %v0)
  ret void
}

define void @padding_travels_too(ptr %a0) {
b0:
  %v0 = load [2 x i32], ptr %a0, align 4
  call void @padded([2 x i32] alignstack(4) %v0)
  ret void
}

define void @keep_large(ptr %a0) {
b0:
  call void @large(ptr byval([33 x i32]) align 4 %a0)
  ret void
}

define void @keep_variable_argument(ptr %a0) {
b0:
  call void (i32, ...) @variadic(i32 0, ptr byval(i64) %a0)
  ret void
}

