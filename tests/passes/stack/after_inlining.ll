; ptxc --passes inline,stack
declare void @opaque(ptr)

define internal void @with_buffer() {
  %buffer = alloca [16 x i8]
  call void @opaque(ptr %buffer)
  ret void
}

define void @each_call_bounds_a_lifetime() {
  call void @with_buffer()
  call void @with_buffer()
  ret void
}

define internal void @borrow(ptr %lent) {
  call void @llvm.lifetime.start.p0(ptr %lent)
  call void @opaque(ptr %lent)
  call void @llvm.lifetime.end.p0(ptr %lent)
  ret void
}

; The markers on %lent only spoil its bytes. %a lives throughout.
define void @keep_alloca_that_a_callee_marks() {
  %a = alloca [16 x i8]
  call void @opaque(ptr %a)
  call void @with_buffer()
  call void @opaque(ptr %a)
  call void @borrow(ptr %a)
  ret void
}
