target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @triangular_nest(i32 %a0) {
b0:
  %v0 = mul i32 %a0, 16843009
  %v1 = mul i32 %v0, %a0
  ret i32 %v1
}

define void @keep_rotated_loop_with_an_unknown_bound(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a1
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

