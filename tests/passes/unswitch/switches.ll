define ptx_kernel void @two_cases(ptr %p, i32 %mode, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %mode, label %latch [
    i32 0, label %even
    i32 1, label %odd
  ]
even:
  store volatile i32 %i, ptr %p
  br label %latch
odd:
  store volatile i32 %mode, ptr %p
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @keep_many_cases(ptr %p, i32 %mode, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %mode, label %latch [
    i32 0, label %even
    i32 1, label %odd
    i32 2, label %even
    i32 3, label %odd
    i32 4, label %even
  ]
even:
  store volatile i32 %i, ptr %p
  br label %latch
odd:
  store volatile i32 %mode, ptr %p
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
