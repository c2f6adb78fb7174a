target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @span_of_ordered_ends(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp slt i32 %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = sub nsw i32 %a1, %a0
  %v2 = lshr i32 %v1, 1
  ret i32 %v2
b2:
  ret i32 0
}

define i32 @keep_span_that_may_wrap(i32 %a0, i32 %a1) {
b0:
  %v0 = icmp slt i32 %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = sub i32 %a1, %a0
  %v2 = sdiv i32 %v1, 2
  ret i32 %v2
b2:
  ret i32 0
}

