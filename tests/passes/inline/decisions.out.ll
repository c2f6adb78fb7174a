target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define linkonce_odr i32 @same_everywhere(i32 %a0) {
b0:
  %v0 = add i32 %a0, 1
  ret i32 %v0
}

define i32 @one_definition_rule(i32 %a0) {
b0:
  %v0 = add i32 %a0, 1
  ret i32 %v0
}

define weak i32 @weak(i32 %a0) {
b0:
  ret i32 %a0
}

define linkonce i32 @link_once(i32 %a0) {
b0:
  ret i32 %a0
}

define i32 @keep_replaceable(i32 %a0) {
b0:
  %v0 = call i32 @weak(i32 %a0)
  %v1 = call i32 @link_once(i32 %v0)
  ret i32 %v1
}

define internal i32 @apart(i32 %a0) noinline {
b0:
  ret i32 %a0
}

define internal void @panic() noinline noreturn {
b0:
  unreachable
}

define void @keep_noinline(i32 %a0) {
b0:
  %v0 = call i32 @apart(i32 %a0)
  call void @panic()
  unreachable
}

define internal i32 @variadic(i32 %a0, ...) {
b0:
  ret i32 %a0
}

define i32 @keep_variadic(i32 %a0) {
b0:
  %v0 = call i32 (i32, ...) @variadic(i32 %a0)
  ret i32 %v0
}

define internal void @itself() {
b0:
  call void @itself()
  ret void
}

define internal void @pang() {
b0:
  call void @pang()
  ret void
}

define void @keep_recursive() {
b0:
  call void @itself()
  ret void
}

define void @mutual_recursion() {
b0:
  call void @pang()
  ret void
}

declare void @opaque(ptr)

define internal void @grows_the_stack(i64 %a0) {
b0:
  %v0 = mul i64 %a0, 1
  %v1 = alloca i8, i64 %v0, align 1
  call void @opaque(ptr %v1)
  ret void
}

define void @keep_dynamic_alloca(i64 %a0) {
b0:
  call void @grows_the_stack(i64 %a0)
  ret void
}

declare void @once() noduplicate

define internal void @calls_once() {
b0:
  call void @once() noduplicate
  ret void
}

define internal void @has_label() {
b0:
  call void asm sideeffect "bra SKIP;\0ASKIP:", "~{memory}"() convergent
  ret void
}

define void @keep_what_may_stand_only_once() {
b0:
  call void @calls_once()
  call void @has_label()
  ret void
}

define i64 @keep_call_of_another_type(i32 %a0) {
b0:
  %v0 = call i64 @same_everywhere(i32 %a0)
  ret i64 %v0
}

define internal float @flushing(float %a0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
b0:
  %v0 = fmul float %a0, %a0
  ret float %v0
}

define float @keep_callee_that_flushes(float %a0) {
b0:
  %v0 = call float @flushing(float %a0)
  ret float %v0
}

define internal void @grows_with_each_turn(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = alloca i8, i64 4, align 4
  call void @opaque(ptr %v0)
  %v1 = load i1, ptr %a0, align 1
  br i1 %v1, label %b1, label %b2
b2:
  ret void
}

define void @keep_alloca_in_a_loop(ptr %a0) {
b0:
  call void @grows_with_each_turn(ptr %a0)
  ret void
}

