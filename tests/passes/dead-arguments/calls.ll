; Only functions that may be inlined, or that never return, are summarised.
declare void @print(i32)

define internal void @panic(i32 %ignored, i32 %code) noinline noreturn {
  %dead = add i32 %ignored, 1
  call void @print(i32 %code)
  unreachable
}

define void @only_the_unused_one(i32 %x, i32 %y) {
  call void @panic(i32 %x, i32 %y)
  unreachable
}

define void @exported(i32 %ignored) noinline noreturn {
  unreachable
}

define void @external_linkage(i32 %x) {
  call void @exported(i32 %x)
  unreachable
}

define linkonce_odr void @one_of_many(i32 %ignored) noinline noreturn {
  unreachable
}

; The linker may keep a less optimised copy, which reads the argument.
define void @keep_link_once(i32 %x) {
  call void @one_of_many(i32 %x)
  unreachable
}

define internal void @by_value(ptr byval(i32) %ignored) noinline noreturn {
  unreachable
}

; The call itself reads through the pointer.
define void @keep_by_value(ptr %p) {
  call void @by_value(ptr byval(i32) %p)
  unreachable
}

define void @keep_declaration(i32 %x) {
  call void @print(i32 %x)
  ret void
}

; The callees are simplified from the bottom up, whatever their order in the module.
define void @passed_on_to_one_that_ignores_it(i32 %x) {
  call void @report(i32 %x)
  unreachable
}

define internal void @report(i32 %x) noinline noreturn {
  call void @stop(i32 %x)
  unreachable
}

define internal void @stop(i32 %ignored) noinline noreturn {
  unreachable
}

define linkonce_odr void @small_one_of_many(i32 %ignored) {
  ret void
}

; The same holds of one that could be inlined.
define void @keep_small_link_once(i32 %x) {
  call void @small_one_of_many(i32 %x)
  ret void
}
