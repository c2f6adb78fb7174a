target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@written = internal global <{ [4 x i8] }> <{ [4 x i8] c"\07\00\00\00" }>, align 4
@passed = internal global <{ [4 x i8] }> <{ [4 x i8] c"\07\00\00\00" }>, align 4
@hidden = internal global <{ [4 x i8] }> <{ [4 x i8] c"\07\00\00\00" }>, align 4
@from_host = internal externally_initialized global <{ [4 x i8] }> <{ [4 x i8] c"\07\00\00\00" }>, align 4
@retained = internal global <{ [4 x i8] }> <{ [4 x i8] c"\07\00\00\00" }>, align 4
@llvm.used = appending global [1 x ptr] [ptr @retained]

define void @writes(ptr %a0) noinline {
b0:
  store i32 2, ptr %a0, align 4
  ret void
}

define i32 @never_written() {
b0:
  ret i32 7
}

define i32 @keep_written_elsewhere() {
b0:
  %v0 = load i32, ptr @written, align 4
  ret i32 %v0
}

define i32 @keep_written_by_callee() {
b0:
  %v0 = load i32, ptr @passed, align 4
  ret i32 %v0
}

define i32 @keep_address_in_a_constant() {
b0:
  %v0 = load i32, ptr @hidden, align 4
  ret i32 %v0
}

define i32 @keep_written_by_host() {
b0:
  %v0 = load i32, ptr @from_host, align 4
  ret i32 %v0
}

define i32 @keep_retained() {
b0:
  %v0 = load i32, ptr @retained, align 4
  ret i32 %v0
}

define { ptr, i32 } @keep_writer() {
b0:
  store i32 1, ptr @written, align 4
  call void @writes(ptr @passed)
  ret { ptr, i32 } { ptr @hidden, i32 0 }
}

