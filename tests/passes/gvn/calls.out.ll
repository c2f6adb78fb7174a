target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@counter = global i32 zeroinitializer, align 4
@slot = global ptr zeroinitializer, align 8

declare i32 @inspect(ptr)

define i32 @reads(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define void @writes(ptr %a0) noinline {
b0:
  store i32 2, ptr %a0, align 4
  ret void
}

define linkonce_odr i32 @replaceable(ptr %a0) noinline {
b0:
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define void @counts() noinline {
b0:
  store i32 2, ptr @counter, align 4
  ret void
}

define i32 @waits(ptr %a0) noinline {
b0:
  call void @llvm.nvvm.barrier0()
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define void @captures(ptr %a0) noinline {
b0:
  store ptr %a0, ptr @slot, align 8
  ret void
}

define i32 @callee_only_reads(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  %v0 = call i32 @reads(ptr %a0)
  ret i32 1
}

define i32 @declared_to_only_read(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  %v0 = call i32 @inspect(ptr %a0)
  ret i32 1
}

define i32 @keep_link_once_callee(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  %v0 = call i32 @replaceable(ptr %a0)
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @callee_writes_another(ptr %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 1, ptr %a0, align 4
  call void @writes(ptr %v0)
  ret i32 1
}

define i32 @keep_callee_that_writes_it() {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 1, ptr %v0, align 4
  call void @writes(ptr %v0)
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @keep_callee_that_writes_an_alias(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  call void @writes(ptr %a1)
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_callee_that_writes_a_variable(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  call void @counts()
  %v0 = load i32, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_callee_with_barrier(ptr %a0) {
b0:
  store i32 1, ptr %a0, align 4
  %v0 = call i32 @waits(ptr %a0)
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @alloca_that_callee_does_not_capture() {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 1, ptr %v0, align 4
  %v1 = call i32 @waits(ptr %v0)
  ret i32 1
}

define i32 @keep_alloca_that_callee_captures(ptr %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  call void @captures(ptr %v0)
  %v1 = load ptr, ptr %a0, align 8
  store i32 1, ptr %v0, align 4
  store i32 2, ptr %v1, align 4
  %v2 = load i32, ptr %v0, align 4
  ret i32 %v2
}

declare void @llvm.nvvm.barrier0()
