target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @branch_to_unreachable(i1 %a0, i32 %a1) {
b0:
  ret i32 %a1
}

define i32 @keep_call_that_may_not_return(i1 %a0, i32 %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @panic()
  unreachable
b2:
  ret i32 %a1
}

declare void @panic()

