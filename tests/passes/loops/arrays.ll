; Unrolling, from the outside in, makes every index a constant, and the array goes.
define i32 @triangular_nest(i32 %x) {
entry:
  %a = alloca [3 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 12, i1 false)
  br label %outer
outer:
  %i = phi i32 [ 1, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %at = getelementptr i32, ptr %a, i32 %j
  %old = load i32, ptr %at
  %new = mul i32 %old, %x
  store i32 %new, ptr %at
  %j.next = add i32 %j, 1
  %more = icmp slt i32 %j.next, %i
  br i1 %more, label %inner, label %latch
latch:
  %i.next = add i32 %i, 1
  %again = icmp slt i32 %i.next, 3
  br i1 %again, label %outer, label %done
done:
  %r = load i32, ptr %a
  ret i32 %r
}

define void @keep_rotated_loop_with_an_unknown_bound(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
