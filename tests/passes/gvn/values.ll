define i32 @equal_values(i32 %x, i32 %y) {
  %a = add i32 %x, %y
  %b = add i32 %x, %y
  %r = mul i32 %a, %b
  ret i32 %r
}

; %b reaches the store only by way of the back edge and %a.
define void @keep_value_that_only_a_later_turn_uses(ptr %p, i32 %x) {
entry:
  br label %loop
loop:
  %a = phi i32 [0, %entry], [%b, %loop]
  %b = phi i32 [1, %entry], [%next, %loop]
  %next = add i32 %b, %x
  store volatile i32 %a, ptr %p
  br label %loop
}

define i32 @constant_switch() {
  %x = add i32 1, 1
  switch i32 %x, label %other [i32 1, label %one
                               i32 2, label %two]
one:
  ret i32 10
two:
  ret i32 20
other:
  ret i32 30
}

; Only one of them is poison on overflow.
define i32 @keep_different_flags(i32 %x, i32 %y) {
  %a = add nsw i32 %x, %y
  %b = add i32 %x, %y
  %r = mul i32 %a, %b
  ret i32 %r
}

define i32 @keep_value_that_does_not_dominate(i1 %c, i32 %x, ptr %p) {
  br i1 %c, label %then, label %end
then:
  %a = add i32 %x, 1
  store i32 %a, ptr %p
  br label %end
end:
  %b = add i32 %x, 1
  ret i32 %b
}

define i32 @keep_clocks() {
  %a = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  %b = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  %r = sub i32 %b, %a
  ret i32 %r
}

; Either way, both blocks of the loop are still reached.
define void @only_the_first_entry_is_left(ptr %p) {
  br i1 true, label %one, label %two
one:
  store volatile i32 1, ptr %p
  br label %two
two:
  store volatile i32 2, ptr %p
  br label %one
}

define void @only_the_second_entry_is_left(ptr %p) {
  br i1 false, label %one, label %two
one:
  store volatile i32 1, ptr %p
  br label %two
two:
  store volatile i32 2, ptr %p
  br label %one
}
