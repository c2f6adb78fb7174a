define i32 @one_way_assigns(i1 %c, i32 %x, i32 %y) {
  %a = alloca i32
  store i32 %x, ptr %a
  br i1 %c, label %then, label %end
then:
  store i32 %y, ptr %a
  br label %end
end:
  %r = load i32, ptr %a
  ret i32 %r
}

; Neither branch sees what the other assigns.
define i32 @branches_are_apart(i1 %c, i32 %x, i32 %y) {
  %a = alloca i32
  store i32 %x, ptr %a
  br i1 %c, label %then, label %else
then:
  %t = load i32, ptr %a
  store i32 %y, ptr %a
  ret i32 %t
else:
  %e = load i32, ptr %a
  store i32 7, ptr %a
  ret i32 %e
}

; The phi after the inner branch is itself an assignment, which needs one in the header.
define i32 @assigned_in_a_branch_of_a_loop(ptr %p) {
entry:
  %n = alloca i32
  store i32 0, ptr %n
  br label %loop
loop:
  %c = load volatile i1, ptr %p
  br i1 %c, label %count, label %latch
count:
  %old = load i32, ptr %n
  %new = add i32 %old, 1
  store i32 %new, ptr %n
  br label %latch
latch:
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %end
end:
  %r = load i32, ptr %n
  ret i32 %r
}

; The first mention is a read of what the turn before has left.
define void @read_before_it_is_assigned(ptr %p) {
entry:
  %a = alloca i32
  br label %loop
loop:
  %old = load i32, ptr %a
  %new = atomicrmw xchg ptr %p, i32 %old monotonic
  store i32 %new, ptr %a
  br label %loop
}

; A store of one byte keeps the other three from the turn before.
define void @partly_assigned_in_a_loop(ptr %p, i8 %byte) {
entry:
  %a = alloca i32
  br label %loop
loop:
  store i8 %byte, ptr %a
  %old = load i32, ptr %a
  %new = atomicrmw xchg ptr %p, i32 %old monotonic
  store i32 %new, ptr %a
  br label %loop
}

; Nothing is carried from one lifetime to the next.
define void @lifetime_within_a_loop(ptr %p, i32 %x) {
entry:
  %a = alloca i32
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %a)
  %old = load i32, ptr %a
  store volatile i32 %old, ptr %p
  store i32 %x, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %loop
}
