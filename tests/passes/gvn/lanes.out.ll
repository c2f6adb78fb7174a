target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @lane_of_a_shuffle(<2 x i32> %a0, <2 x i32> %a1) {
b0:
  %v0 = extractelement <2 x i32> %a1, i32 1
  ret i32 %v0
}

define <2 x i32> @lanes_put_back(<2 x i32> %a0) {
b0:
  ret <2 x i32> %a0
}

define <2 x i32> @keep_lanes_exchanged(<2 x i32> %a0) {
b0:
  %v0 = extractelement <2 x i32> %a0, i32 1
  %v1 = extractelement <2 x i32> %a0, i32 0
  %v2 = insertelement <2 x i32> undef, i32 %v0, i32 0
  %v3 = insertelement <2 x i32> %v2, i32 %v1, i32 1
  ret <2 x i32> %v3
}

define <3 x i32> @splat_of_a_constant() {
b0:
  ret <3 x i32> <i32 7, i32 7, i32 7>
}

