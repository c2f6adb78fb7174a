target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i1 @select_that_hides_a_disjoint_or(i1 %a0, i1 %a1) {
b0:
  %v0 = or disjoint i1 %a0, %a1
  %v1 = or i1 %a0, %v0
  ret i1 %v1
}

define <2 x i1> @lanes_that_hide_a_disjoint_or(<2 x i1> %a0, <2 x i1> %a1) {
b0:
  %v0 = or disjoint <2 x i1> %a1, %a0
  %v1 = or <2 x i1> %a0, %v0
  ret <2 x i1> %v1
}

define i1 @select_of_a_plain_or(i1 %a0, i1 %a1) {
b0:
  %v0 = or i1 %a0, %a1
  ret i1 %v0
}

