declare void @point(ptr byval({float, float, float}) align 16)
declare void @padded(ptr byval({i8, i32}) align 4)
declare void @large(ptr byval([33 x i32]) align 4)
declare void @variadic(i32, ...)

define void @small(ptr %p) {
  call void @point(ptr byval({float, float, float}) align 16 %p)
  ret void
}

define void @padding_travels_too(ptr %p) {
  call void @padded(ptr byval({i8, i32}) align 4 %p)
  ret void
}

define void @keep_large(ptr %p) {
  call void @large(ptr byval([33 x i32]) align 4 %p)
  ret void
}

define void @keep_variable_argument(ptr %p) {
  call void (i32, ...) @variadic(i32 0, ptr byval(i64) %p)
  ret void
}
