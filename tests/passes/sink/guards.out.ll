target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @quotient_used_behind_a_guard(ptr %a0, float %a1, float %a2, i1 %a3) {
b0:
  br i1 %a3, label %b1, label %b2
b1:
  %v0 = fmul float %a1, %a1
  %v1 = fdiv float %v0, %a2
  store float %v1, ptr %a0, align 4
  br label %b2
b2:
  ret void
}

define float @keep_quotient_used_after_the_guard_too(ptr %a0, float %a1, float %a2, i1 %a3) {
b0:
  %v0 = fdiv float %a1, %a2
  br i1 %a3, label %b1, label %b2
b1:
  store float %v0, ptr %a0, align 4
  br label %b2
b2:
  ret float %v0
}

define void @keep_quotient_out_of_a_loop(ptr %a0, float %a1, float %a2, i1 %a3) {
b0:
  %v0 = fdiv float %a1, %a2
  br label %b1
b1:
  %v1 = load volatile i1, ptr %a0, align 1
  br i1 %v1, label %b2, label %b3
b2:
  store float %v0, ptr %a0, align 4
  br label %b1
b3:
  ret void
}

