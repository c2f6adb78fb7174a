target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@numbers = internal constant <{ [6 x i8] }> <{ [6 x i8] c"\02\01\04\03\06\05" }>, align 2
@mixed = internal constant <{ [8 x i8], ptr, [8 x i8] }> <{ [8 x i8] c"\07\00\00\00\00\00\00\00", ptr getelementptr (i8, ptr @variable, i64 2), [8 x i8] c"\09\00\00\00\00\00\00\00" }>, align 16
@variable = global <{ [4 x i8] }> <{ [4 x i8] c"*\00\00\00" }>, align 4
@replaceable = weak constant <{ [4 x i8] }> <{ [4 x i8] c"*\00\00\00" }>, align 4
@set_by_the_host = externally_initialized constant <{ [4 x i8] }> <{ [4 x i8] c"*\00\00\00" }>, align 4

define i16 @bytes_of_two_elements() {
b0:
  ret i16 1025
}

define float @zero() {
b0:
  ret float 0x0000000000000000
}

define ptr @address() {
b0:
  ret ptr getelementptr (i8, ptr @variable, i64 2)
}

define i64 @numbers_beside_an_address() {
b0:
  ret i64 63
}

define i32 @one_definition_rule() {
b0:
  ret i32 42
}

define i32 @keep_upper_half_of_an_address() {
b0:
  %v0 = load i32, ptr getelementptr (i8, ptr @mixed, i64 12), align 4
  ret i32 %v0
}

define i32 @keep_load_past_the_end() {
b0:
  %v0 = load i32, ptr getelementptr (i8, ptr @numbers, i64 4), align 4
  ret i32 %v0
}

define i32 @keep_variable() {
b0:
  %v0 = load i32, ptr @variable, align 4
  ret i32 %v0
}

define i32 @keep_replaceable() {
b0:
  %v0 = load i32, ptr @replaceable, align 4
  ret i32 %v0
}

define i32 @keep_externally_initialized() {
b0:
  %v0 = load i32, ptr @set_by_the_host, align 4
  ret i32 %v0
}

define ptr addrspace(1) @keep_address_in_another_space() {
b0:
  %v0 = load ptr addrspace(1), ptr getelementptr (i8, ptr @mixed, i64 8), align 8
  ret ptr addrspace(1) %v0
}

