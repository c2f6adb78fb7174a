target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @diamond(i1 %a0, i32 %a1) {
b0:
  %v0 = add i32 %a1, 1
  %v1 = xor i32 %a1, 5
  %v2 = select i1 %a0, i32 %v0, i32 %v1
  ret i32 %v2
}

define float @triangle(i1 %a0, float %a1) {
b0:
  %v0 = fmul float %a1, %a1
  %v1 = select i1 %a0, float %a1, float %v0
  ret float %v1
}

define void @straight_run(ptr %a0) {
b0:
  store volatile i32 1, ptr %a0, align 4
  store volatile i32 2, ptr %a0, align 4
  ret void
}

define i32 @keep_load(i1 %a0, ptr %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  %v0 = load i32, ptr %a1, align 4
  br label %b2
b2:
  %v1 = phi i32 [ 0, %b0 ], [ %v0, %b1 ]
  ret i32 %v1
}

define void @keep_store(i1 %a0, ptr %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  store i32 0, ptr %a1, align 4
  br label %b2
b2:
  ret void
}

define i32 @keep_division(i1 %a0, i32 %a1, i32 %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  %v0 = udiv i32 %a1, %a2
  br label %b2
b2:
  %v1 = phi i32 [ 0, %b0 ], [ %v0, %b1 ]
  ret i32 %v1
}

define i32 @keep_convergent_operation(i1 %a0) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  %v0 = call i32 @llvm.nvvm.activemask()
  br label %b2
b2:
  %v1 = phi i32 [ 0, %b0 ], [ %v0, %b1 ]
  ret i32 %v1
}

define i32 @keep_long_side(i1 %a0, i32 %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  %v0 = mul i32 %a1, %a1
  %v1 = mul i32 %v0, %v0
  %v2 = mul i32 %v1, %v1
  %v3 = mul i32 %v2, %v2
  %v4 = mul i32 %v3, %v3
  %v5 = mul i32 %v4, %v4
  %v6 = mul i32 %v5, %v5
  br label %b2
b2:
  %v7 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  ret i32 %v7
}

define <8 x i32> @keep_choice_of_many_lanes(i1 %a0, <8 x i32> %a1, <8 x i32> %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  br label %b2
b2:
  %v0 = phi <8 x i32> [ %a1, %b0 ], [ %a2, %b1 ]
  ret <8 x i32> %v0
}

declare i32 @llvm.nvvm.activemask()
