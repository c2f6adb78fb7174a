@variable = addrspace(1) global i32 0

; The variable is invariant only if %is_fixed, so the hoisted load is a plain one.
define void @speculated(ptr %out, i1 %is_fixed, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %is_fixed, label %read, label %latch
read:
  %v = load i32, ptr addrspace(1) @variable, !invariant.load !0
  store i32 %v, ptr %out
  br label %latch
latch:
  %next = add i32 %i, 1
  %is_done = icmp eq i32 %next, %n
  br i1 %is_done, label %done, label %loop
done:
  ret void
}

!0 = !{}
