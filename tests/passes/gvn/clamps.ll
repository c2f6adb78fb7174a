define i32 @clamp(i32 %x) {
  %low = icmp slt i32 %x, 0
  %high = icmp sgt i32 %x, 255
  %capped = select i1 %high, i32 255, i32 %x
  %r = select i1 %low, i32 0, i32 %capped
  ret i32 %r
}

define i32 @keep_clamp_whose_limits_cross(i32 %x) {
  %low = icmp slt i32 %x, 300
  %capped = call i32 @llvm.smin.i32(i32 %x, i32 255)
  %r = select i1 %low, i32 300, i32 %capped
  ret i32 %r
}

define i8 @saturate(i32 %x) {
  %low = icmp slt i32 %x, 0
  %high = icmp sgt i32 %x, 255
  %byte = trunc i32 %x to i8
  %capped = select i1 %high, i8 -1, i8 %byte
  %r = select i1 %low, i8 0, i8 %capped
  ret i8 %r
}

define i8 @keep_saturation_at_another_limit(i32 %x) {
  %high = icmp sgt i32 %x, 300
  %byte = trunc i32 %x to i8
  %r = select i1 %high, i8 -1, i8 %byte
  ret i8 %r
}

define i32 @last_index(i32 %i, i32 %n) {
  %past = icmp sge i32 %i, %n
  %last = add nsw i32 %n, -1
  %r = select i1 %past, i32 %last, i32 %i
  ret i32 %r
}

define i32 @keep_last_index_that_may_wrap(i32 %i, i32 %n) {
  %past = icmp sge i32 %i, %n
  %last = add i32 %n, -1
  %r = select i1 %past, i32 %last, i32 %i
  ret i32 %r
}

; Where %next is poison, it is not chosen.
define i32 @keep_limit_that_is_not_chosen_where_it_wraps(i32 %i, i32 %n) {
  %past = icmp sgt i32 %i, %n
  %next = add nsw i32 %n, 1
  %r = select i1 %past, i32 %next, i32 %i
  ret i32 %r
}

define i32 @magnitude_of_short(i16 %x) {
  %wide = sext i16 %x to i32
  %negative = icmp slt i32 %wide, 0
  %minus = sub i32 0, %wide
  %r = select i1 %negative, i32 %minus, i32 %wide
  ret i32 %r
}

define i32 @distance(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %up = sub nsw i32 %b, %a
  %down = sub nsw i32 %a, %b
  %r = select i1 %less, i32 %up, i32 %down
  ret i32 %r
}

define i32 @keep_distance_that_may_wrap(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %up = sub i32 %b, %a
  %down = sub nsw i32 %a, %b
  %r = select i1 %less, i32 %up, i32 %down
  ret i32 %r
}
