; It takes a branch, since the pointer that is not chosen may be invalid.
define i32 @alloca_or_argument(i1 %c, ptr %p) {
  %a = alloca i32
  store i32 1, ptr %a
  %q = select i1 %c, ptr %a, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @field_of_an_alloca(i1 %c, ptr %p) {
  %a = alloca [2 x i32]
  %field = getelementptr i8, ptr %a, i64 4
  store i32 1, ptr %field
  %q = select i1 %c, ptr %p, ptr %field
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_choice_without_an_alloca(i1 %c, ptr %p, ptr %o) {
  %a = alloca i32
  store volatile i32 1, ptr %a
  %q = select i1 %c, ptr %o, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_volatile(i1 %c, ptr %p) {
  %a = alloca i32
  %q = select i1 %c, ptr %a, ptr %p
  %r = load volatile i32, ptr %q
  ret i32 %r
}

; A branch before %late would make that alloca dynamic.
define i32 @keep_before_the_last_alloca(i1 %c, ptr %p) {
  %a = alloca i32
  %q = select i1 %c, ptr %a, ptr %p
  %r = load i32, ptr %q
  %late = alloca i32
  store volatile i32 %r, ptr %late
  ret i32 %r
}
