define void @many_values(ptr %p, i32 %n) {
entry:
  %x = load i32, ptr %p
  %x0 = add i32 %x, 1
  %x1 = add i32 %x, 2
  %x2 = add i32 %x, 3
  %x3 = add i32 %x, 4
  %x4 = add i32 %x, 5
  %x5 = add i32 %x, 6
  %x6 = add i32 %x, 7
  %x7 = add i32 %x, 8
  %x8 = add i32 %x, 9
  %x9 = add i32 %x, 10
  %x10 = add i32 %x, 11
  %x11 = add i32 %x, 12
  %x12 = add i32 %x, 13
  %x13 = add i32 %x, 14
  %x14 = add i32 %x, 15
  %x15 = add i32 %x, 16
  %x16 = add i32 %x, 17
  %x17 = add i32 %x, 18
  %x18 = add i32 %x, 19
  %x19 = add i32 %x, 20
  %x20 = add i32 %x, 21
  %x21 = add i32 %x, 22
  %x22 = add i32 %x, 23
  %x23 = add i32 %x, 24
  %x24 = add i32 %x, 25
  %x25 = add i32 %x, 26
  %x26 = add i32 %x, 27
  %x27 = add i32 %x, 28
  %x28 = add i32 %x, 29
  %x29 = add i32 %x, 30
  %x30 = add i32 %x, 31
  %x31 = add i32 %x, 32
  %x32 = add i32 %x, 33
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sums = phi <32 x i32> [ zeroinitializer, %entry ], [ %more, %loop ]
  %more = insertelement <32 x i32> %sums, i32 %i, i32 %i
  store volatile <32 x i32> %more, ptr %p
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  call void (...) @use(i32 %x0, i32 %x1, i32 %x2, i32 %x3, i32 %x4, i32 %x5, i32 %x6, i32 %x7, i32 %x8, i32 %x9, i32 %x10, i32 %x11, i32 %x12, i32 %x13, i32 %x14, i32 %x15, i32 %x16, i32 %x17, i32 %x18, i32 %x19, i32 %x20, i32 %x21, i32 %x22, i32 %x23, i32 %x24, i32 %x25, i32 %x26, i32 %x27, i32 %x28, i32 %x29, i32 %x30, i32 %x31, i32 %x32)
  ret void
}

define void @keep_few_values(ptr %p, i32 %n) {
entry:
  %x = load i32, ptr %p
  %x0 = add i32 %x, 1
  %x1 = add i32 %x, 2
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sums = phi <32 x i32> [ zeroinitializer, %entry ], [ %more, %loop ]
  %more = insertelement <32 x i32> %sums, i32 %i, i32 %i
  store volatile <32 x i32> %more, ptr %p
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, %n
  br i1 %is.done, label %done, label %loop
done:
  call void (...) @use(i32 %x0, i32 %x1)
  ret void
}

declare void @use(...)
