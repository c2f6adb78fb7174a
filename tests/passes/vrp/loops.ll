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

define void @keep_counter_that_wraps_before_its_test(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %negative = icmp slt i32 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add i32 %i, 3
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @stops_at_a_constant(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = icmp ult i32 %i, 100
  store volatile i1 %inside, ptr %p
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @keep_counter_that_steps_over_its_end(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = icmp ult i32 %i, 100
  store volatile i1 %inside, ptr %p
  %next = add i32 %i, 3
  %done = icmp eq i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @header_test_stops_a_wrap(ptr %p, i32 %n) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %negative = icmp slt i32 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add i32 %i, 1
  br label %header
exit:
  ret void
}

define void @keep_header_test_that_admits_the_highest(ptr %p, i32 %n) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp sle i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %negative = icmp slt i32 %i, 0
  store volatile i1 %negative, ptr %p
  %next = add i32 %i, 1
  br label %header
exit:
  ret void
}

define void @halves(ptr %p) {
entry:
  br label %loop
loop:
  %stride = phi i32 [ 4096, %entry ], [ %next, %loop ]
  store volatile i32 %stride, ptr %p
  %next = sdiv i32 %stride, 2
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; This loop is deleted, so its counter does get past the highest signed number.
define i64 @keep_sign_of_an_idle_counter(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i, %n
  br i1 %more, label %loop, label %done
done:
  %third = sdiv i64 %i, 3
  ret i64 %third
}

; The first turn may leave before the latch, with a bound that has wrapped.
define i1 @keep_order_past_an_untested_bound(ptr %p, i32 %z) {
entry:
  %bound = add nsw i32 %z, 1
  br label %loop
loop:
  %i = phi i32 [ 2147483647, %entry ], [ %next, %latch ]
  %above = icmp sgt i32 %i, %z
  %stops = load volatile i1, ptr %p
  br i1 %stops, label %done, label %latch
latch:
  %next = add i32 %i, -1
  %more = icmp sge i32 %next, %bound
  br i1 %more, label %loop, label %done
done:
  ret i1 %above
}
