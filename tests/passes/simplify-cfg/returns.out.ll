target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @guards_with_their_own_returns(i1 %a0, i1 %a1, ptr %a2) {
b0:
  %v0 = and i1 %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  store i32 1, ptr %a2, align 4
  ret void
b2:
  ret void
}

define i32 @keep_returns_of_different_values(i1 %a0, i1 %a1) {
b0:
  br i1 %a0, label %b1, label %b4
b1:
  br i1 %a1, label %b2, label %b3
b2:
  ret i32 0
b3:
  ret i32 2
b4:
  ret i32 1
}

