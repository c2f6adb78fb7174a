; Comparisons, and the selects that they decide.

define i1 @three_way_comparison(i64 %x, i64 %y) {
  %t = call i8 @llvm.scmp.i8.i64(i64 %x, i64 %y)
  %r = icmp sle i8 %t, 0
  ret i1 %r
}

define i1 @term_changes_sides(i32 %x) {
  %t = add nsw i32 %x, -1
  %r = icmp sgt i32 %t, 1
  ret i1 %r
}

define i1 @keep_term_that_may_wrap(i32 %x) {
  %t = add i32 %x, -1
  %r = icmp sgt i32 %t, 1
  ret i1 %r
}

define i1 @keep_bound_that_would_wrap(i8 %x) {
  %t = add nsw i8 %x, -100
  %r = icmp sgt i8 %t, 100
  ret i1 %r
}

define i1 @parity(i32 %x) {
  %t = srem i32 %x, 2
  %r = icmp eq i32 %t, 0
  ret i1 %r
}

define i1 @keep_remainder_with_a_sign(i32 %x) {
  %t = srem i32 %x, 2
  %r = icmp eq i32 %t, 1
  ret i1 %r
}

define i1 @choice_of_a_constant(i1 %c, i32 %x) {
  %t = select i1 %c, i32 0, i32 %x
  %r = icmp ne i32 %t, 0
  ret i1 %r
}

define i1 @pointers_from_one_base(ptr %p, i64 %i, i64 %n) {
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %p, i64 %n
  %r = icmp ult ptr %a, %b
  ret i1 %r
}

define i1 @keep_order_of_pointers_that_may_wrap(ptr %p, i64 %i, i64 %n) {
  %a = getelementptr i8, ptr %p, i64 %i
  %b = getelementptr i8, ptr %p, i64 %n
  %r = icmp ult ptr %a, %b
  ret i1 %r
}

define i1 @stack_is_not_null() {
  %p = alloca i32
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define i32 @clamp_by_the_next_number(i32 %x) {
  %c = icmp sgt i32 %x, -1
  %r = select i1 %c, i32 %x, i32 0
  ret i32 %r
}

define i32 @keep_clamp_with_a_gap(i32 %x) {
  %c = icmp sgt i32 %x, 1
  %r = select i1 %c, i32 %x, i32 0
  ret i32 %r
}

define i32 @magnitude(i32 %x) {
  %n = sub nsw i32 0, %x
  %c = icmp slt i32 %x, 0
  %r = select i1 %c, i32 %n, i32 %x
  ret i32 %r
}

define i32 @choice_between_equals(i32 %x, i32 %y) {
  %c = icmp eq i32 %x, %y
  %r = select i1 %c, i32 %x, i32 %y
  ret i32 %r
}

; Equal pointers may belong to different objects.
define ptr @keep_choice_between_equal_pointers(ptr %x, ptr %y) {
  %c = icmp eq ptr %x, %y
  %r = select i1 %c, ptr %x, ptr %y
  ret ptr %r
}
