target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@pointer = global ptr zeroinitializer, align 8

define internal i32 @ignored_when_called(ptr %a0) noinline {
b0:
  store i32 0, ptr %a0, align 4
  ret i32 undef
}

define internal i32 @keep_used_once_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  %v1 = mul i32 %v0, %v0
  store i32 0, ptr %a0, align 4
  ret i32 %v1
}

define internal i32 @keep_also_stored_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  %v1 = mul i32 %v0, %v0
  store i32 0, ptr %a0, align 4
  ret i32 %v1
}

define i32 @keep_exported_when_called(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  %v1 = mul i32 %v0, %v0
  store i32 0, ptr %a0, align 4
  ret i32 %v1
}

define i32 @keep_caller(ptr %a0) {
b0:
  %v0 = call i32 @ignored_when_called(ptr %a0)
  %v1 = call i32 @keep_used_once_when_called(ptr %a0)
  %v2 = call i32 @keep_used_once_when_called(ptr %a0)
  %v3 = call i32 @keep_also_stored_when_called(ptr %a0)
  store ptr @keep_also_stored_when_called, ptr @pointer, align 8
  %v4 = call i32 @keep_exported_when_called(ptr %a0)
  ret i32 %v2
}

