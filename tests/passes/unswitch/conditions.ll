declare void @use(i32)

define ptx_kernel void @on_an_argument(ptr %p, i32 %n, i32 %mode) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %wanted = icmp eq i32 %mode, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %wanted, label %then, label %latch
then:
  call void @use(i32 %i)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr %p
  ret void
}

; A warp would run both loops in turn.
define ptx_kernel void @keep_on_the_thread(ptr %p, i32 %n, i32 %mode) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %wanted = icmp eq i32 %thread, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %wanted, label %then, label %latch
then:
  call void @use(i32 %i)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr %p
  ret void
}

; Its arguments may differ from thread to thread.
define void @keep_in_a_device_function(ptr %p, i32 %n, i32 %mode) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %wanted = icmp eq i32 %mode, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %wanted, label %then, label %latch
then:
  call void @use(i32 %i)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr %p
  ret void
}

define ptx_kernel void @keep_call_that_may_stand_only_once(ptr %p, i32 %n, i32 %mode) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %wanted = icmp eq i32 %mode, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %wanted, label %then, label %latch
then:
  call void @use(i32 %i) noduplicate
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr %p
  ret void
}

; %scaled may be poison as long as no flag is set, so the new branch says nothing of %n.
define ptx_kernel void @condition_that_may_be_poison(ptr %p, i32 %x, i32 %n) {
entry:
  %natural = lshr i32 %x, 1
  %scaled = mul nsw i32 %natural, 12
  %is_below = icmp slt i32 %scaled, %n
  br label %loop
loop:
  %flag = load volatile i1, ptr %p
  br i1 %flag, label %test, label %latch
test:
  br i1 %is_below, label %write, label %latch
write:
  store volatile i32 0, ptr %p
  br label %latch
latch:
  %limit = call i32 @llvm.smax.i32(i32 %n, i32 0)
  store volatile i32 %limit, ptr %p
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %done
done:
  ret void
}
