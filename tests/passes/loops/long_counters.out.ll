target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i64 @inner_loop_of_an_idle_nest(i64 %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = add i64 %v0, 1
  %v2 = icmp ult i64 %v0, %a0
  br i1 %v2, label %b1, label %b2
b2:
  %v3 = udiv i64 %v0, 3
  ret i64 %v3
}

