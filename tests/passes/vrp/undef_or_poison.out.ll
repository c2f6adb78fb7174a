target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @keep_maximum_of_a_select(i1 %a0, i32 %a1, ptr %a2) {
b0:
  %v0 = and i32 %a1, 2147483647
  %v1 = add nsw i32 %v0, 1
  %v2 = freeze i32 %v1
  br i1 %a0, label %b1, label %b2
b1:
  store i32 1, ptr %a2, align 4
  br label %b2
b2:
  %v3 = call i32 @llvm.smax.i32(i32 %v2, i32 0)
  ret i32 %v3
}

define i32 @keep_maximum_of_a_phi(i1 %a0, i32 %a1, ptr %a2) {
b0:
  %v0 = and i32 %a1, 2147483647
  %v1 = add nsw i32 %v0, 1
  br i1 %a0, label %b1, label %b2
b1:
  store i32 1, ptr %a2, align 4
  br label %b2
b2:
  %v2 = phi i32 [ undef, %b0 ], [ %v1, %b1 ]
  %v3 = call i32 @llvm.smax.i32(i32 %v2, i32 0)
  ret i32 %v3
}

declare i32 @llvm.smax.i32(i32, i32)
