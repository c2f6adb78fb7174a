target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @index_put_together_again(i32 %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = add i32 %a0, %a1
  ret i32 %v0
}

