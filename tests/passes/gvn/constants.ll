@numbers = internal constant [3 x i16] [i16 258, i16 772, i16 1286]
@zeros = internal constant [2 x i32] zeroinitializer
@mixed = internal constant {i64, ptr, i64} {i64 7, ptr getelementptr (i8, ptr @variable, i64 2), i64 9}
@same_everywhere = linkonce_odr constant i32 42
@variable = global i32 42
@replaceable = weak constant i32 42
@set_by_the_host = externally_initialized constant i32 42

; The bytes 2, 1, 4, 3, 6, 5 give 0x0401 at offset 1.
define i16 @bytes_of_two_elements() {
  %r = load i16, ptr getelementptr (i8, ptr @numbers, i64 1), align 1
  ret i16 %r
}

define float @zero() {
  %r = load float, ptr @zeros
  ret float %r
}

define ptr @address() {
  %r = load ptr, ptr getelementptr (i8, ptr @mixed, i64 8)
  ret ptr %r
}

define i64 @numbers_beside_an_address() {
  %a = load i64, ptr @mixed
  %b = load i64, ptr getelementptr (i8, ptr @mixed, i64 16)
  %r = mul i64 %a, %b
  ret i64 %r
}

define i32 @one_definition_rule() {
  %r = load i32, ptr @same_everywhere
  ret i32 %r
}

define i32 @keep_upper_half_of_an_address() {
  %r = load i32, ptr getelementptr (i8, ptr @mixed, i64 12)
  ret i32 %r
}

define i32 @keep_load_past_the_end() {
  %r = load i32, ptr getelementptr (i8, ptr @numbers, i64 4)
  ret i32 %r
}

define i32 @keep_variable() {
  %r = load i32, ptr @variable
  ret i32 %r
}

define i32 @keep_replaceable() {
  %r = load i32, ptr @replaceable
  ret i32 %r
}

define i32 @keep_externally_initialized() {
  %r = load i32, ptr @set_by_the_host
  ret i32 %r
}

; The initialiser holds a generic address.
define ptr addrspace(1) @keep_address_in_another_space() {
  %r = load ptr addrspace(1), ptr getelementptr (i8, ptr @mixed, i64 8)
  ret ptr addrspace(1) %r
}
