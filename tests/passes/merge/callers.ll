; An internal function knows the alignment that all of its callers pass.
@words = global [8 x i32] zeroinitializer, align 16

define internal i32 @aligned_when_called(ptr %p) noinline {
  %q = getelementptr i8, ptr %p, i64 4
  %r = load i32, ptr %p
  %u = load i32, ptr %q
  %t = add i32 %r, %u
  ret i32 %t
}

define internal i32 @keep_once_misaligned_when_called(ptr %p) noinline {
  %q = getelementptr i8, ptr %p, i64 4
  %r = load i32, ptr %p
  %u = load i32, ptr %q
  %t = add i32 %r, %u
  ret i32 %t
}

define void @keep_caller() {
  call i32 @aligned_when_called(ptr @words)
  call i32 @aligned_when_called(ptr getelementptr (i8, ptr @words, i64 8))
  call i32 @keep_once_misaligned_when_called(ptr @words)
  call i32 @keep_once_misaligned_when_called(ptr getelementptr (i8, ptr @words, i64 4))
  ret void
}
