define linkonce_odr i32 @same_everywhere(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define i32 @one_definition_rule(i32 %x) {
  %r = call i32 @same_everywhere(i32 %x)
  ret i32 %r
}

; The linker may choose another definition of these two.
define weak i32 @weak(i32 %x) {
  ret i32 %x
}

define linkonce i32 @link_once(i32 %x) {
  ret i32 %x
}

define i32 @keep_replaceable(i32 %x) {
  %y = call i32 @weak(i32 %x)
  %r = call i32 @link_once(i32 %y)
  ret i32 %r
}

define internal i32 @apart(i32 %x) noinline {
  ret i32 %x
}

define internal void @panic() noinline noreturn {
  unreachable
}

define void @keep_noinline(i32 %x) {
  %r = call i32 @apart(i32 %x)
  call void @panic()
  unreachable
}

define internal i32 @variadic(i32 %x, ...) {
  ret i32 %x
}

define i32 @keep_variadic(i32 %x) {
  %r = call i32 (i32, ...) @variadic(i32 %x)
  ret i32 %r
}

define internal void @itself() {
  call void @itself()
  ret void
}

define internal void @ping() {
  call void @pong()
  ret void
}

define internal void @pong() {
  call void @pang()
  ret void
}

define internal void @pang() {
  call void @ping()
  ret void
}

define void @keep_recursive() {
  call void @itself()
  ret void
}

; All but one link of a cycle.
define void @mutual_recursion() {
  call void @ping()
  ret void
}

declare void @opaque(ptr)

define internal void @grows_the_stack(i64 %n) {
  %a = alloca i8, i64 %n
  call void @opaque(ptr %a)
  ret void
}

; Only a return frees the memory.
define void @keep_dynamic_alloca(i64 %n) {
  call void @grows_the_stack(i64 %n)
  ret void
}

declare void @once() noduplicate

define internal void @calls_once() {
  call void @once()
  ret void
}

define internal void @has_label() {
  call void asm sideeffect "bra SKIP;\0ASKIP:", ""()
  ret void
}

define void @keep_what_may_stand_only_once() {
  call void @calls_once()
  call void @has_label()
  ret void
}

define i64 @keep_call_of_another_type(i32 %x) {
  %r = call i64 @same_everywhere(i32 %x)
  ret i64 %r
}

define internal float @flushing(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fmul float %x, %x
  ret float %r
}

; The caller's instructions would not flush.
define float @keep_callee_that_flushes(float %x) {
  %r = call float @flushing(float %x)
  ret float %r
}

define internal void @grows_with_each_turn(ptr %p) {
entry:
  br label %loop
loop:
  %a = alloca i32
  call void @opaque(ptr %a)
  %again = load i1, ptr %p
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @keep_alloca_in_a_loop(ptr %p) {
  call void @grows_with_each_turn(ptr %p)
  ret void
}
