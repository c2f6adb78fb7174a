define void @every_turn(ptr noalias %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store i32 %i, ptr %p
  br label %latch
latch:
  store i32 %n, ptr %q
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  ret void
}

define void @keep_read_in_the_loop(ptr noalias %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store i32 %i, ptr %p
  br label %latch
latch:
  %x = load i32, ptr %p
  %at = getelementptr i32, ptr %q, i32 %i
  store i32 %x, ptr %at
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  ret void
}

define void @keep_before_a_barrier(ptr noalias %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store i32 %i, ptr %p
  br label %latch
latch:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  ret void
}

define void @keep_on_some_turns(ptr noalias %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %is.odd = trunc i32 %i to i1
  br i1 %is.odd, label %odd, label %latch
odd:
  store i32 %i, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  ret void
}

define void @keep_with_two_exits(ptr noalias %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store i32 %i, ptr %p
  %is.far = icmp eq i32 %i, 100
  br i1 %is.far, label %done, label %latch
latch:
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  ret void
}

define void @keep_volatile(ptr noalias %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store volatile i32 %i, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  ret void
}
