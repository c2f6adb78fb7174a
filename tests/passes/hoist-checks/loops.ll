declare void @panic() noreturn
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)

define void @row(ptr %p, i64 %n, i64 %base, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = add i64 %base, %i
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %latch, label %fails
latch:
  store volatile i64 %index, ptr %p
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
fails:
  call void @panic()
  unreachable
end:
  ret void
}

define void @column(ptr %p, i64 %n, i64 %base, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = mul i64 %base, %i
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %latch, label %fails
latch:
  store volatile i64 %index, ptr %p
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
fails:
  call void @panic()
  unreachable
end:
  ret void
}

define void @backwards(ptr %p, i64 %n, i64 %base, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = sub i64 %base, %i
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %latch, label %fails
latch:
  store volatile i64 %index, ptr %p
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
fails:
  call void @panic()
  unreachable
end:
  ret void
}

define void @keep_square(ptr %p, i64 %n, i64 %base, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = mul i64 %i, %i
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %latch, label %fails
latch:
  store volatile i64 %index, ptr %p
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
fails:
  call void @panic()
  unreachable
end:
  ret void
}

define void @keep_ordinary_exit(ptr %p, i64 %n, i64 %base, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = add i64 %base, %i
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %latch, label %fails
latch:
  store volatile i64 %index, ptr %p
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
fails:
  ret void
end:
  ret void
}

define void @keep_barrier(ptr %p, i64 %n, i64 %base, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = add i64 %base, %i
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %latch, label %fails
latch:
  store volatile i64 %index, ptr %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %end
fails:
  call void @panic()
  unreachable
end:
  ret void
}

; The check may be all that ends this loop.
define void @keep_counter_that_may_miss_its_end(ptr %p, i64 %n, i64 %base, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = add i64 %base, %i
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %latch, label %fails
latch:
  store volatile i64 %index, ptr %p
  %next = add nuw i64 %i, 2
  %again = icmp ne i64 %next, %n
  br i1 %again, label %loop, label %end
fails:
  call void @panic()
  unreachable
end:
  ret void
}

define void @wrapped_index(ptr %p, i64 %start, i64 %count, i64 %length) {
entry:
  br label %loop
loop:
  %i = phi i64 [%start, %entry], [%next, %loop]
  %left = phi i64 [%count, %entry], [%fewer, %loop]
  %is_negative = icmp slt i64 %i, 0
  %from_end = add i64 %i, %length
  %index = select i1 %is_negative, i64 %from_end, i64 %i
  store volatile i64 %index, ptr %p
  %next = add i64 %i, 1
  %fewer = add nsw i64 %left, -1
  %again = icmp sgt i64 %fewer, 0
  br i1 %again, label %loop, label %end
end:
  ret void
}
