define void @previous_element(i64 %n, i64 %from, ptr %out) {
entry:
  %enters = icmp ugt i64 %n, 1
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [1, %entry], [%next, %loop]
  %next = add nuw i64 %i, 1
  %before = add i64 %i, -1
  %fits = icmp ult i64 %before, %n
  store volatile i1 %fits, ptr %out
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @keep_element_before_the_first(i64 %n, i64 %from, ptr %out) {
entry:
  %enters = icmp ugt i64 %n, 0
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %next = add nuw i64 %i, 1
  %before = add i64 %i, -1
  %fits = icmp ult i64 %before, %n
  store volatile i1 %fits, ptr %out
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @counts_down_to_one(i64 %n, i64 %from, ptr %out) {
entry:
  %inside = icmp ult i64 %from, %n
  %some = icmp ne i64 %from, 0
  %enters = and i1 %inside, %some
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [%from, %entry], [%next, %loop]
  %next = add i64 %i, -1
  %fits = icmp ult i64 %i, %n
  store volatile i1 %fits, ptr %out
  %again = icmp ne i64 %next, 0
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @keep_counter_that_may_step_over_zero(i64 %n, i64 %from, ptr %out) {
entry:
  %inside = icmp ult i64 %from, %n
  %some = icmp ne i64 %from, 0
  %enters = and i1 %inside, %some
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [%from, %entry], [%next, %loop]
  %next = add i64 %i, -2
  %fits = icmp ult i64 %i, %n
  store volatile i1 %fits, ptr %out
  %again = icmp ne i64 %next, 0
  br i1 %again, label %loop, label %end
end:
  ret void
}

define void @counts_from_the_end(i64 %n, i64 %from, ptr %out) {
entry:
  %enters = icmp ugt i64 %n, 0
  br i1 %enters, label %loop, label %end
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %next = add nuw i64 %i, 1
  %last = add i64 %n, -1
  %mirror = sub i64 %last, %i
  %fits = icmp ult i64 %mirror, %n
  store volatile i1 %fits, ptr %out
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret void
}

; `while j >= 0 and a[j] > key` tests the counter a block before the latch.
define void @test_before_the_latch(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [100, %entry], [%next, %latch]
  %is_negative = icmp slt i32 %i, 0
  store volatile i1 %is_negative, ptr %out
  %next = add i32 %i, -1
  %has_more = icmp sge i32 %next, 0
  br i1 %has_more, label %latch, label %end
latch:
  %again = load volatile i1, ptr %out
  br i1 %again, label %loop, label %end
end:
  ret void
}
