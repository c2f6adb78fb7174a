; A call that stays changes only what its callee may write.
@counter = global i32 0
@slot = global ptr null

declare i32 @inspect(ptr) memory(read)

define i32 @reads(ptr %a) noinline {
  %v = load i32, ptr %a
  ret i32 %v
}

define void @writes(ptr %a) noinline {
  store i32 2, ptr %a
  ret void
}

define linkonce_odr i32 @replaceable(ptr %a) noinline {
  %v = load i32, ptr %a
  ret i32 %v
}

define void @counts() noinline {
  store i32 2, ptr @counter
  ret void
}

define i32 @waits(ptr %a) noinline {
  call void @llvm.nvvm.barrier0()
  %v = load i32, ptr %a
  ret i32 %v
}

define void @captures(ptr %a) noinline {
  store ptr %a, ptr @slot
  ret void
}

define i32 @callee_only_reads(ptr %p) {
  store i32 1, ptr %p
  call i32 @reads(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @declared_to_only_read(ptr %p) {
  store i32 1, ptr %p
  call i32 @inspect(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_link_once_callee(ptr %p) {
  store i32 1, ptr %p
  call i32 @replaceable(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @callee_writes_another(ptr %p) {
  %q = alloca i32
  store i32 1, ptr %p
  call void @writes(ptr %q)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_callee_that_writes_it() {
  %p = alloca i32
  store i32 1, ptr %p
  call void @writes(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_callee_that_writes_an_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p
  call void @writes(ptr %q)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_callee_that_writes_a_variable(ptr %p) {
  store i32 1, ptr %p
  call void @counts()
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_callee_with_barrier(ptr %p) {
  store i32 1, ptr %p
  call i32 @waits(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @alloca_that_callee_does_not_capture() {
  %p = alloca i32
  store i32 1, ptr %p
  call i32 @waits(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_alloca_that_callee_captures(ptr %h) {
  %p = alloca i32
  call void @captures(ptr %p)
  %q = load ptr, ptr %h
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}
