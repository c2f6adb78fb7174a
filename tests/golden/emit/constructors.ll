; Global constructors and destructors.
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 101, ptr @set_up, ptr null}]
@llvm.global_dtors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 65535, ptr @tear_down, ptr null}]

define internal void @set_up() {
  ret void
}

define internal void @tear_down() {
  ret void
}
