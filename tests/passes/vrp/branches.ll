; What the branches taken so far say of a value.

define i1 @weaker_bound_is_true(i32 %x) {
  %c = icmp slt i32 %x, 10
  br i1 %c, label %then, label %else
then:
  %r = icmp slt i32 %x, 11
  ret i1 %r
else:
  %s = icmp slt i32 %x, 10
  ret i1 %s
}

define i1 @keep_stronger_bound(i32 %x) {
  %c = icmp slt i32 %x, 10
  br i1 %c, label %then, label %else
then:
  %r = icmp slt i32 %x, 9
  ret i1 %r
else:
  %s = icmp sgt i32 %x, 10
  ret i1 %s
}

define i1 @keep_bound_that_is_reached(i32 %x) {
  %c = icmp sle i32 %x, 10
  br i1 %c, label %then, label %else
then:
  %r = icmp eq i32 %x, 10
  ret i1 %r
else:
  ret i1 false
}

define i1 @swapped_operands(i32 %x, i32 %y) {
  %c = icmp ult i32 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp ugt i32 %y, %x
  ret i1 %r
else:
  ret i1 false
}

define i1 @keep_other_signedness(i32 %x, i32 %y) {
  %c = icmp ult i32 %x, %y
  br i1 %c, label %then, label %else
then:
  %r = icmp slt i32 %x, %y
  ret i1 %r
else:
  ret i1 false
}

; A number that is large as an unsigned one may be negative.
define i1 @keep_large_unsigned(i32 %x) {
  %c = icmp ugt i32 %x, 10
  br i1 %c, label %then, label %else
then:
  %r = icmp sgt i32 %x, 0
  ret i1 %r
else:
  ret i1 false
}

define i1 @both_parts_of_an_and(i32 %x, i1 %d) {
  %c = icmp ult i32 %x, 10
  %both = and i1 %c, %d
  br i1 %both, label %then, label %else
then:
  %r = icmp sge i32 %x, 0
  ret i1 %r
else:
  ret i1 false
}

define i1 @keep_either_part_of_an_or(i32 %x, i1 %d) {
  %c = icmp ult i32 %x, 10
  %either = or i1 %c, %d
  br i1 %either, label %then, label %else
then:
  %r = icmp sge i32 %x, 0
  ret i1 %r
else:
  ret i1 false
}

define i32 @same_condition_again(i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %then, label %else
then:
  %r = select i1 %c, i32 %x, i32 %y
  ret i32 %r
else:
  br i1 %c, label %never, label %always
never:
  ret i32 1
always:
  ret i32 2
}

define i1 @case_of_a_switch(i32 %x) {
  switch i32 %x, label %other [i32 3, label %three]
three:
  %r = icmp eq i32 %x, 3
  ret i1 %r
other:
  ret i1 false
}

define i1 @keep_two_cases_with_one_target(i32 %x) {
  switch i32 %x, label %other [i32 3, label %some
                               i32 4, label %some]
some:
  %r = icmp eq i32 %x, 3
  ret i1 %r
other:
  ret i1 false
}

define i1 @keep_after_the_ways_meet(i32 %x, ptr %p) {
  %c = icmp slt i32 %x, 10
  br i1 %c, label %then, label %end
then:
  store i32 0, ptr %p
  br label %end
end:
  %r = icmp slt i32 %x, 10
  ret i1 %r
}
