define void @counter_is_not_negative(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %negative = icmp slt i32 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add nsw i32 %i, 1
  br label %loop
}

; No run lasts for 2^63 turns.
define void @wide_counter_never_wraps(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %negative = icmp slt i64 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add i64 %i, 1
  br label %loop
}

define void @keep_counter_that_may_wrap(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %negative = icmp slt i32 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add i32 %i, 1
  br label %loop
}

define void @keep_wide_counter_with_long_steps(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %negative = icmp slt i64 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add i64 %i, 1099511627776
  br label %loop
}

define void @keep_counter_that_falls(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [9, %entry], [%next, %loop]
  %negative = icmp slt i32 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add nsw i32 %i, -1
  br label %loop
}

; The branch speaks of this turn's %x, and %sum is made of earlier ones.
define i1 @keep_value_of_an_earlier_turn(ptr %p) {
entry:
  br label %loop
loop:
  %sum = phi i32 [0, %entry], [%next, %loop]
  %x = load volatile i32, ptr %p
  %next = add nsw i32 %sum, %x
  %stop = icmp sgt i32 %x, 0
  br i1 %stop, label %end, label %loop
end:
  %r = icmp slt i32 %sum, 0
  ret i1 %r
}
