; Loops that ptxas would miscount, or not unroll.

define void @span_that_may_not_fit(ptr %p, i32 %a, i32 %n) {
entry:
  %any = icmp slt i32 %a, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @without_a_guard(ptr %p, i32 %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @that_may_wrap(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 3
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @down_that_may_wrap(ptr %p, i32 %a, i32 %n) {
entry:
  %any = icmp uge i32 %a, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, -4
  %more = icmp uge i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; All threads must meet in one copy of the barrier.
define void @span_with_a_barrier(ptr %p, i32 %a, i32 %n) {
entry:
  %any = icmp slt i32 %a, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  call void @llvm.nvvm.barrier0()
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @wrap_with_a_barrier(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.nvvm.barrier0()
  %i.next = add i32 %i, 3
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @away_from_its_bound(ptr %p, i32 %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, -1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @huge_stride(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1073741829
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; ptxas inlines too.
define void @step_that_a_caller_may_fix(ptr %p, i32 %step, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, %step
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @counter_in_a_lane(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi <2 x i32> [ zeroinitializer, %entry ], [ %i.next, %loop ]
  %i.next = add <2 x i32> %i, <i32 3, i32 1>
  store volatile <2 x i32> %i, ptr %p
  %lane = extractelement <2 x i32> %i.next, i32 0
  %more = icmp slt i32 %lane, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @left_on_equality(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %stop = icmp eq i32 %i.next, %n
  br i1 %stop, label %done, label %loop
done:
  ret void
}

define void @equality_behind_a_guard(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %stop = icmp eq i32 %i.next, %n
  br i1 %stop, label %done, label %loop
done:
  ret void
}

define void @unsigned_among_natural_numbers(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_from_zero(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_down_to_zero(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %n, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, -1
  %more = icmp sgt i32 %i.next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_unsigned_behind_a_guard(ptr %p, i32 %a, i32 %n) {
entry:
  %any = icmp ult i32 %a, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_unequal(ptr %p, i32 %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 3
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_wide_from_zero(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i64 %i, ptr %p
  %i.next = add i64 %i, 4
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_with_the_block_as_its_step(ptr %p, i32 %a, i32 %n) {
entry:
  %step = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %loop
loop:
  %i = phi i32 [ %a, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, %step
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_halving(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = lshr i32 %i, 1
  %more = icmp sgt i32 %i.next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @in_an_irreducible_function(ptr %p, i32 %a, i32 %n, i1 %way) {
entry:
  br i1 %way, label %left, label %right
left:
  %l = load volatile i1, ptr %p
  br i1 %l, label %right, label %loop
right:
  store volatile i32 0, ptr %p
  br label %left
loop:
  %i = phi i32 [ %a, %left ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
