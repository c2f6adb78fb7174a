target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i1 @weaker_bound_is_true(i32 %a0) {
b0:
  %v0 = icmp slt i32 %a0, 10
  br i1 %v0, label %b1, label %b2
b1:
  ret i1 true
b2:
  ret i1 false
}

define i1 @keep_stronger_bound(i32 %a0) {
b0:
  %v0 = icmp slt i32 %a0, 10
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = icmp slt i32 %a0, 9
  ret i1 %v1
b2:
  %v2 = icmp sgt i32 %a0, 10
  ret i1 %v2
}

define i1 @keep_bound_that_is_reached(i32 %a0) {
b0:
  %v0 = icmp sle i32 %a0, 10
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = icmp eq i32 %a0, 10
  ret i1 %v1
b2:
  ret i1 false
}

define i1 @swapped_operands(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp ult i32 %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  ret i1 true
b2:
  ret i1 false
}

define i1 @keep_other_signedness(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp ult i32 %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = icmp slt i32 %a0, %a1
  ret i1 %v1
b2:
  ret i1 false
}

define i1 @keep_large_unsigned(i32 %a0) {
b0:
  %v0 = icmp ugt i32 %a0, 10
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = icmp sgt i32 %a0, 0
  ret i1 %v1
b2:
  ret i1 false
}

define i1 @both_parts_of_an_and(i32 %a0, i1 %a1) {
b0:
  %v0 = icmp ult i32 %a0, 10
  %v1 = and i1 %v0, %a1
  br i1 %v1, label %b1, label %b2
b1:
  ret i1 true
b2:
  ret i1 false
}

define i1 @keep_either_part_of_an_or(i32 %a0, i1 %a1) {
b0:
  %v0 = icmp ult i32 %a0, 10
  %v1 = or i1 %v0, %a1
  br i1 %v1, label %b1, label %b2
b1:
  %v2 = icmp sge i32 %a0, 0
  ret i1 %v2
b2:
  ret i1 false
}

define i32 @same_condition_again(i1 %a0, i32 %a1, i32 %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  ret i32 %a1
b2:
  ret i32 2
}

define i1 @case_of_a_switch(i32 %a0) {
b0:
  switch i32 %a0, label %b2 [
    i32 3, label %b1
  ]
b1:
  ret i1 true
b2:
  ret i1 false
}

define i1 @keep_two_cases_with_one_target(i32 %a0) {
b0:
  switch i32 %a0, label %b2 [
    i32 3, label %b1
    i32 4, label %b1
  ]
b1:
  %v0 = icmp eq i32 %a0, 3
  ret i1 %v0
b2:
  ret i1 false
}

define i1 @keep_after_the_ways_meet(i32 %a0, ptr %a1) {
b0:
  %v0 = icmp slt i32 %a0, 10
  br i1 %v0, label %b1, label %b2
b1:
  store i32 0, ptr %a1, align 4
  br label %b2
b2:
  %v1 = icmp slt i32 %a0, 10
  ret i1 %v1
}

