target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @print(i32)

define internal void @panic(i32 %a0, i32 %a1) noinline noreturn {
b0:
  call void @print(i32 %a1)
  unreachable
}

define void @only_the_unused_one(i32 %a0, i32 %a1) {
b0:
  call void @panic(i32 undef, i32 %a1)
  unreachable
}

define void @exported(i32 %a0) noinline noreturn {
b0:
  unreachable
}

define void @external_linkage(i32 %a0) {
b0:
  call void @exported(i32 undef)
  unreachable
}

define linkonce_odr void @one_of_many(i32 %a0) noinline noreturn {
b0:
  unreachable
}

define void @keep_link_once(i32 %a0) {
b0:
  call void @one_of_many(i32 %a0)
  unreachable
}

define internal void @by_value(ptr byval(i32) %a0) noinline noreturn {
b0:
  unreachable
}

define void @keep_by_value(ptr %a0) {
b0:
  call void @by_value(ptr byval(i32) %a0)
  unreachable
}

define void @keep_declaration(i32 %a0) {
b0:
  call void @print(i32 %a0)
  ret void
}

define void @passed_on_to_one_that_ignores_it(i32 %a0) {
b0:
  call void @report(i32 undef)
  unreachable
}

define internal void @report(i32 %a0) noinline noreturn {
b0:
  call void @stop(i32 undef)
  unreachable
}

define internal void @stop(i32 %a0) noinline noreturn {
b0:
  unreachable
}

define linkonce_odr void @small_one_of_many(i32 %a0) {
b0:
  ret void
}

define void @keep_small_link_once(i32 %a0) {
b0:
  call void @small_one_of_many(i32 %a0)
  ret void
}

