; An internal variable that nothing writes is a constant.
@unwritten = internal global i32 7
@written = internal global i32 7
@passed = internal global i32 7
@hidden = internal global i32 7
@from_host = internal externally_initialized global i32 7
@retained = internal global i32 7
@llvm.compiler.used = appending global [1 x ptr] [ptr @retained], section "llvm.metadata"

define void @writes(ptr %a) noinline {
  store i32 2, ptr %a
  ret void
}

define i32 @never_written() {
  %r = load i32, ptr @unwritten
  ret i32 %r
}

define i32 @keep_written_elsewhere() {
  %r = load i32, ptr @written
  ret i32 %r
}

define i32 @keep_written_by_callee() {
  %r = load i32, ptr @passed
  ret i32 %r
}

define i32 @keep_address_in_a_constant() {
  %r = load i32, ptr @hidden
  ret i32 %r
}

define i32 @keep_written_by_host() {
  %r = load i32, ptr @from_host
  ret i32 %r
}

define i32 @keep_retained() {
  %r = load i32, ptr @retained
  ret i32 %r
}

define {ptr, i32} @keep_writer() {
  store i32 1, ptr @written
  call void @writes(ptr @passed)
  ret {ptr, i32} {ptr @hidden, i32 0}
}
