declare void @first()
declare void @second()
declare void @third()

; A status code that an inlined callee returns. %value is still needed after the join.
define i32 @status_code(i1 %c, ptr %p) {
  br i1 %c, label %fail, label %work
fail:
  call void @first()
  br label %join
work:
  %v = load i32, ptr %p
  br label %join
join:
  %status = phi i32 [1, %fail], [0, %work]
  %value = phi i32 [0, %fail], [%v, %work]
  %ok = icmp eq i32 %status, 0
  br i1 %ok, label %good, label %bad
good:
  ret i32 %value
bad:
  ret i32 -1
}

; The other edge still has to ask, and the two values meet again in a new phi.
define i32 @one_edge_is_settled(i1 %c, i1 %d, i32 %x, i32 %y) {
entry:
  br i1 %c, label %known, label %join
known:
  call void @first()
  br label %join
join:
  %flag = phi i1 [true, %known], [%d, %entry]
  %value = phi i32 [%x, %known], [%y, %entry]
  br i1 %flag, label %yes, label %no
yes:
  store volatile i32 2, ptr null
  ret i32 %value
no:
  store volatile i32 3, ptr null
  ret i32 %value
}

define i32 @case_and_default(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  call void @first()
  br label %join
join:
  %state = phi i32 [2, %then], [9, %entry]
  switch i32 %state, label %other [i32 1, label %one
                                   i32 2, label %two]
one:
  ret i32 10
two:
  ret i32 20
other:
  ret i32 30
}

define i32 @keep_join_with_an_effect(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  call void @first()
  br label %join
join:
  %flag = phi i1 [true, %then], [false, %entry]
  call void @second()
  br i1 %flag, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

define i32 @keep_join_whose_result_is_used_later(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  call void @first()
  br label %join
join:
  %flag = phi i1 [true, %then], [false, %entry]
  %quotient = udiv i32 1000, %x
  br i1 %flag, label %yes, label %no
yes:
  ret i32 %quotient
no:
  ret i32 2
}

; An edge past the header would enter the loop in its middle.
define void @keep_loop_header(ptr %p) {
entry:
  br label %loop
loop:
  %go = phi i1 [true, %entry], [%again, %body]
  br i1 %go, label %body, label %end
body:
  %again = load volatile i1, ptr %p
  br label %loop
end:
  ret void
}

; The edge from %then settles both choices, but the second waits for another run: its entries are
; changing in this one.
define i32 @two_choices_in_a_row(i1 %c, i1 %d, i1 %e) {
entry:
  br i1 %c, label %then, label %one
then:
  call void @first()
  br label %one
one:
  %a = phi i1 [true, %then], [%d, %entry]
  br i1 %a, label %two, label %side
side:
  call void @second()
  br label %two
two:
  %b = phi i1 [false, %one], [%e, %side]
  %r = phi i32 [1, %one], [2, %side]
  br i1 %b, label %yes, label %no
yes:
  call void @third()
  ret i32 0
no:
  ret i32 %r
}

; Threads from both ways meet in %join, and must still be together when they ask who is active.
define i32 @keep_the_join_before_a_convergent_operation(i1 %c, i1 %d) {
entry:
  br i1 %c, label %join, label %slow
slow:
  call void @first()
  br label %join
join:
  %go = phi i1 [true, %entry], [%d, %slow]
  br i1 %go, label %vote, label %done
vote:
  %mask = call i32 @llvm.nvvm.activemask()
  ret i32 %mask
done:
  ret i32 0
}

; The constants are one join further back. The next run can thread them.
define i32 @constants_behind_a_phi(i1 %c, i1 %d, i1 %unknown) {
entry:
  br i1 %c, label %inner, label %join
inner:
  br i1 %d, label %then, label %inner_join
then:
  call void @first()
  br label %inner_join
inner_join:
  %found = phi i1 [true, %then], [false, %inner]
  br label %join
join:
  %any = phi i1 [%found, %inner_join], [%unknown, %entry]
  br i1 %any, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

define i32 @join_with_a_sum_for_later(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  call void @first()
  br label %join
join:
  %found = phi i1 [true, %then], [false, %entry]
  %count = phi i32 [%x, %then], [7, %entry]
  %next = add i32 %count, 1
  br i1 %found, label %yes, label %no
yes:
  ret i32 %next
no:
  call void @second()
  ret i32 %next
}

define i32 @keep_the_join_before_assembly_with_side_effects(i1 %c, i1 %d) {
entry:
  br i1 %c, label %join, label %slow
slow:
  call void @first()
  br label %join
join:
  %go = phi i1 [true, %entry], [%d, %slow]
  br i1 %go, label %vote, label %done
vote:
  %mask = call i32 asm sideeffect "activemask.b32 $0;", "=r"()
  ret i32 %mask
done:
  ret i32 0
}
