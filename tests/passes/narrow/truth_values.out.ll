target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i8 @byte_of_zero_or_one(ptr %a0, i1 %a1, i1 %a2) {
b0:
  br i1 %a1, label %b1, label %b2
b1:
  store i8 0, ptr %a0, align 1
  br label %b2
b2:
  %v0 = phi i1 [ true, %b0 ], [ %a2, %b1 ]
  %v1 = zext i1 %v0 to i8
  ret i8 %v1
}

define i8 @keep_byte_that_may_be_two(ptr %a0, i1 %a1, i1 %a2) {
b0:
  br i1 %a1, label %b1, label %b2
b1:
  store i8 0, ptr %a0, align 1
  %v0 = zext i1 %a2 to i8
  br label %b2
b2:
  %v1 = phi i8 [ 2, %b0 ], [ %v0, %b1 ]
  ret i8 %v1
}

