@pointer = global ptr null

define internal i32 @ignored_when_called(ptr %p) noinline {
  %v = load i32, ptr %p
  %r = mul i32 %v, %v
  store i32 0, ptr %p
  ret i32 %r
}

define internal i32 @keep_used_once_when_called(ptr %p) noinline {
  %v = load i32, ptr %p
  %r = mul i32 %v, %v
  store i32 0, ptr %p
  ret i32 %r
}

define internal i32 @keep_also_stored_when_called(ptr %p) noinline {
  %v = load i32, ptr %p
  %r = mul i32 %v, %v
  store i32 0, ptr %p
  ret i32 %r
}

define i32 @keep_exported_when_called(ptr %p) noinline {
  %v = load i32, ptr %p
  %r = mul i32 %v, %v
  store i32 0, ptr %p
  ret i32 %r
}

define i32 @keep_caller(ptr %p) {
  call i32 @ignored_when_called(ptr %p)
  call i32 @keep_used_once_when_called(ptr %p)
  %r = call i32 @keep_used_once_when_called(ptr %p)
  call i32 @keep_also_stored_when_called(ptr %p)
  store ptr @keep_also_stored_when_called, ptr @pointer
  call i32 @keep_exported_when_called(ptr %p)
  ret i32 %r
}
