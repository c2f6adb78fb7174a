declare i1 @choose()

; Two phis pass %x to one another.
define i32 @cycle_of_one_value(i32 %x) {
entry:
  br label %loop
loop:
  %a = phi i32 [%x, %entry], [%b, %latch]
  %c = call i1 @choose()
  br i1 %c, label %side, label %latch
side:
  br label %latch
latch:
  %b = phi i32 [%a, %loop], [%x, %side]
  %again = call i1 @choose()
  br i1 %again, label %loop, label %end
end:
  ret i32 %b
}

; On the first turn, all of them seem to be %x.
define i32 @keep_cycle_that_another_value_enters(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %a = phi i32 [%x, %entry], [%b, %loop]
  %b = phi i32 [%x, %entry], [%c, %loop]
  %c = phi i32 [%x, %entry], [%y, %loop]
  %again = call i1 @choose()
  br i1 %again, label %loop, label %end
end:
  ret i32 %a
}

define ptr @pointer_or_undef(i1 %c, ptr %x) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi ptr [undef, %entry], [%x, %then]
  ret ptr %r
}

define ptr @keep_undef_or_pointer_that_does_not_dominate(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %end
then:
  %x = load ptr, ptr %p
  br label %end
end:
  %r = phi ptr [undef, %entry], [%x, %then]
  ret ptr %r
}

; %last is the value of the turn before.
define void @keep_undef_or_value_of_the_same_block(ptr %p) {
entry:
  br label %loop
loop:
  %last = phi ptr [undef, %entry], [%at, %loop]
  %at = phi ptr [%p, %entry], [%next, %loop]
  store volatile ptr %last, ptr %p
  %next = getelementptr i8, ptr %at, i64 1
  br label %loop
}

; Each block is reached before one of its edges is known.
define void @keep_phi_of_a_loop_with_two_entries(i1 %c, ptr %p) {
entry:
  br i1 %c, label %one, label %two
one:
  %a = phi i32 [1, %entry], [%b, %two]
  store volatile i32 %a, ptr %p
  br label %two
two:
  %b = phi i32 [2, %entry], [3, %one]
  br label %one
}
