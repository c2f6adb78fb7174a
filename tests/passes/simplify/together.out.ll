target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @short_branch_becomes_a_minimum(i32 %a0, i32 %a1) {
b0:
  %v0 = call i32 @llvm.smin.i32(i32 %a0, i32 %a1)
  ret i32 %v0
}

define i32 @pointer_that_a_loop_only_passes_around(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = add i32 %v0, %a0
  %v2 = icmp ult i32 %v1, 99
  br i1 %v2, label %b1, label %b2
b2:
  ret i32 %v1
}

define i32 @call_through_a_constant_table(i32 %a0) {
b0:
  %v0 = shl i32 %a0, 1
  ret i32 %v0
}

declare i32 @llvm.smin.i32(i32, i32)
