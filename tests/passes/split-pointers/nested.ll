; The offset applies to whichever pointer is chosen.
define i32 @offset_after_the_choice(i1 %c, ptr %p) {
  %a = alloca [2 x i32]
  %q = select i1 %c, ptr %a, ptr %p
  %field = getelementptr i8, ptr %q, i64 4
  %r = load i32, ptr %field
  ret i32 %r
}

define void @choice_of_a_choice_that_may_be_elsewhere(i1 %c, i1 %d, ptr %p) {
  %a = alloca i32
  %b = alloca i32
  %inner = select i1 %c, ptr %a, ptr %p
  %outer = select i1 %d, ptr %inner, ptr %b
  store i32 1, ptr %outer
  ret void
}

; Both sides have the tag of %a, so it could not tell their offsets apart.
define void @keep_one_tag_at_two_offsets(i1 %c, i1 %d, ptr %p) {
  %a = alloca [2 x i32]
  %first = select i1 %c, ptr %a, ptr %p
  %second = getelementptr i8, ptr %first, i64 4
  %q = select i1 %d, ptr %first, ptr %second
  store i32 1, ptr %q
  ret void
}
