; Each round frees what the one before has uncovered.

define i32 @address_in_another_alloca(i32 %x) {
  %a = alloca i32
  %holder = alloca ptr
  store i32 %x, ptr %a
  store ptr %a, ptr %holder
  %p = load ptr, ptr %holder
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @load_through_a_choice(i32 %x, ptr %p, i1 %c) {
  %a = alloca i32
  store i32 %x, ptr %a
  %q = select i1 %c, ptr %a, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}
