; Each case stores 1, writes somewhere else, and loads again. The result is 1 if the two are apart.
@one = global i32 0
@two = global i32 0
@dynamic = external addrspace(3) global [0 x i32]
@also_dynamic = external addrspace(3) global [0 x i32]

declare void @opaque(ptr)

define i32 @bytes_just_before_and_after(ptr %p) {
  %before = getelementptr i8, ptr %p, i64 -1
  %after = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  store i8 2, ptr %before
  store i8 2, ptr %after
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_last_byte(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 3
  store i32 1, ptr %p
  store i8 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_wide_store_from_below(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 -6
  store i32 1, ptr %p
  store i64 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_fill_of_unknown_length(ptr %p, i64 %n) {
  %q = getelementptr i8, ptr %p, i64 100
  store i32 1, ptr %q
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @two_spaces(ptr addrspace(1) %p, ptr addrspace(3) %q) {
  store i32 1, ptr addrspace(1) %p
  store i32 2, ptr addrspace(3) %q
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

define i32 @keep_generic_pointer(ptr addrspace(3) %p, ptr %q) {
  store i32 1, ptr addrspace(3) %p
  store i32 2, ptr %q
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}

; A cluster's shared memory includes this block's.
define i32 @keep_cluster_pointer(ptr addrspace(3) %p, ptr addrspace(7) %q) {
  store i32 1, ptr addrspace(3) %p
  store i32 2, ptr addrspace(7) %q
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}

define i32 @two_variables() {
  store i32 1, ptr @one
  store i32 2, ptr @two
  %r = load i32, ptr @one
  ret i32 %r
}

; All dynamic shared memory starts at one address.
define i32 @keep_two_declarations() {
  store i32 1, ptr addrspace(3) @dynamic
  store i32 2, ptr addrspace(3) @also_dynamic
  %r = load i32, ptr addrspace(3) @dynamic
  ret i32 %r
}

define i32 @keep_variable_and_argument(ptr %q) {
  store i32 1, ptr @one
  store i32 2, ptr %q
  %r = load i32, ptr @one
  ret i32 %r
}

define i32 @noalias_argument(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_index_into_the_same_argument(ptr noalias %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_choice_that_may_be_the_argument(ptr noalias %p, ptr %o, i1 %c) {
  %q = select i1 %c, ptr %p, ptr %o
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @alloca_that_does_not_escape(ptr %table) {
  %a = alloca i32
  %q = load ptr, ptr %table
  store i32 1, ptr %a
  store i32 2, ptr %q
  call void @opaque(ptr %q)
  %r = load i32, ptr %a
  ret i32 %r
}

define i32 @keep_alloca_that_escapes(ptr %table) {
  %a = alloca i32
  call void @opaque(ptr %a)
  %q = load ptr, ptr %table
  store i32 1, ptr %a
  store i32 2, ptr %q
  %r = load i32, ptr %a
  ret i32 %r
}

; Flags of the other signedness do not stop a wrap. With %i at 127, %p and %q are one.
define i32 @keep_index_with_the_other_flag(ptr %base, i8 %i) {
  %j = add nuw i8 %i, 1
  %wide.i = sext i8 %i to i64
  %wide.j = sext i8 %j to i64
  %at.i = getelementptr i8, ptr %base, i64 %wide.i
  %p = getelementptr i8, ptr %at.i, i64 -255
  %q = getelementptr i8, ptr %base, i64 %wide.j
  store i32 1, ptr %p, align 1
  store i32 2, ptr %q, align 1
  %r = load i32, ptr %p, align 1
  ret i32 %r
}
