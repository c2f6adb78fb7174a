; A second branch on the condition of the first.

; Python's iterators give a value together with whether there is one.
define void @iterator(ptr %p, i64 %n) {
entry:
  br label %header
header:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %valid = icmp slt i64 %i, %n
  br i1 %valid, label %advance, label %join
advance:
  %sum = add i64 %i, 1
  br label %join
join:
  %next = phi i64 [ %sum, %advance ], [ %i, %header ]
  br i1 %valid, label %body, label %exit
body:
  store volatile i64 %next, ptr %p
  br label %header
exit:
  ret void
}

; Threads from both sides of the first branch reach `shared`, and must meet again before `second`.
define void @keep_ways_that_have_met(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %first, label %shared
first:
  br i1 %d, label %shared, label %join
shared:
  store volatile i32 1, ptr %p
  br label %join
join:
  br i1 %c, label %second, label %exit
second:
  store volatile i32 2, ptr %p
  br label %exit
exit:
  ret void
}

define void @keep_work_between(ptr %p, i1 %c) {
entry:
  br i1 %c, label %first, label %join
first:
  store volatile i32 1, ptr %p
  br label %join
join:
  call void @llvm.nvvm.barrier0()
  br i1 %c, label %second, label %exit
second:
  store volatile i32 2, ptr %p
  br label %exit
exit:
  ret void
}

define i32 @opposite_condition(i32 %x, ptr %p) {
entry:
  %below = icmp slt i32 %x, 5
  br i1 %below, label %then, label %join
then:
  store volatile i32 1, ptr %p
  br label %join
join:
  %above = icmp sge i32 %x, 5
  br i1 %above, label %high, label %low
high:
  ret i32 2
low:
  ret i32 3
}

define void @keep_single_latch(ptr %p) {
entry:
  br label %loop
loop:
  %again = load volatile i1, ptr %p
  br i1 %again, label %then, label %latch
then:
  %more = load volatile i1, ptr %p
  br i1 %more, label %extra, label %latch
extra:
  store volatile i32 1, ptr %p
  br label %latch
latch:
  br i1 %again, label %loop, label %end
end:
  ret void
}
