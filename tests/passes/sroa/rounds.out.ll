target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @address_in_another_alloca(i32 %a0) {
b0:
  ret i32 %a0
}

define i32 @load_through_a_choice(i32 %a0, ptr %a1, i1 %a2) {
b0:
  %v0 = select i1 %a2, i32 4, i32 0
  %v1 = icmp eq i32 %v0, 4
  br i1 %v1, label %b1, label %b2
b1:
  br label %b3
b2:
  %v2 = load i32, ptr %a1, align 4
  br label %b3
b3:
  %v3 = phi i32 [ %a0, %b1 ], [ %v2, %b2 ]
  ret i32 %v3
}

