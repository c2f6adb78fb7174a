declare void @opaque(ptr)

define internal i32 @clamp(i32 %x) {
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %zero, label %same
zero:
  ret i32 0
same:
  ret i32 %x
}

define i32 @returns_meet_in_a_phi(i32 %x) {
  %r = call i32 @clamp(i32 %x)
  ret i32 %r
}

define i32 @constant_argument_picks_a_branch() {
  %r = call i32 @clamp(i32 -5)
  ret i32 %r
}

define internal i32 @apply(ptr %function, i32 %x) {
  %r = call i32 %function(i32 %x)
  ret i32 %r
}

define i32 @call_that_becomes_direct(i32 %x) {
  %r = call i32 @apply(ptr @clamp, i32 %x)
  ret i32 %r
}

define internal i32 @pick(i32 %x) {
  switch i32 %x, label %other [i32 11, label %first
                               i32 22, label %second]
first:
  ret i32 1
second:
  ret i32 2
other:
  ret i32 3
}

; The callee's constants, its cases among them, join the caller's.
define i32 @constants_are_imported(i32 %x) {
  %y = add i32 %x, 100
  %r = call i32 @pick(i32 %y)
  ret i32 %r
}

define internal void @stop() {
  call void @llvm.trap()
  unreachable
}

define void @nothing_follows_a_callee_that_never_returns(ptr %p) {
  call void @stop()
  store i32 1, ptr %p
  ret void
}

define internal void @spoil(ptr byval([2 x i32]) align 4 %p) {
  store i32 1, ptr %p
  call void @opaque(ptr %p)
  ret void
}

; The callee writes to a copy.
define void @by_value_argument(ptr %p) {
  call void @spoil(ptr byval([2 x i32]) align 4 %p)
  ret void
}

define internal void @with_buffer() {
  %buffer = alloca [16 x i8], align 8
  call void @opaque(ptr %buffer)
  ret void
}

; The alloca moves to the entry, or the stack would grow with each turn.
define void @alloca_in_a_loop(ptr %p) {
entry:
  br label %loop
loop:
  call void @with_buffer()
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %end
end:
  ret void
}

define internal void @reads(ptr byval(i64) align 2 %p) {
  call void @opaque(ptr %p)
  ret void
}

; The copy is aligned for its type, but the source only as the attribute says.
define void @underaligned_by_value_argument(ptr %p) {
  call void @reads(ptr byval(i64) align 2 %p)
  ret void
}
