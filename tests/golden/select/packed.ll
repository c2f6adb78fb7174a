; ptxc --arch sm_90
; Pairs of 16 bits, and four bytes.

define <2 x half> @two_predicates_f16(<2 x half> %a, <2 x half> %b) {
  %c = fcmp olt <2 x half> %a, %b
  %r = select <2 x i1> %c, <2 x half> %a, <2 x half> %b
  ret <2 x half> %r
}

define <2 x bfloat> @two_predicates_bf16(<2 x bfloat> %a, <2 x bfloat> %b) {
  %c = fcmp une <2 x bfloat> %a, %b
  %r = select <2 x i1> %c, <2 x bfloat> %a, <2 x bfloat> %b
  ret <2 x bfloat> %r
}

define half @both_halves(<2 x half> %v) {
  %low = extractelement <2 x half> %v, i32 0
  %high = extractelement <2 x half> %v, i32 1
  %r = fsub half %low, %high
  ret half %r
}

define <4 x i8> @shuffle(<4 x i8> %a, <4 x i8> %b) {
  %r = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 7, i32 0, i32 5, i32 2>
  ret <4 x i8> %r
}

define <4 x i8> @insert(<4 x i8> %a, i8 %b) {
  %r = insertelement <4 x i8> %a, i8 %b, i32 2
  ret <4 x i8> %r
}

define i32 @extract(<4 x i8> %a) {
  %b = extractelement <4 x i8> %a, i32 1
  %r = sext i8 %b to i32
  ret i32 %r
}

define <4 x i8> @build(i8 %a, i8 %b, i8 %c, i8 %d) {
  %v0 = insertelement <4 x i8> poison, i8 %a, i32 0
  %v1 = insertelement <4 x i8> %v0, i8 %b, i32 1
  %v2 = insertelement <4 x i8> %v1, i8 %c, i32 2
  %v3 = insertelement <4 x i8> %v2, i8 %d, i32 3
  ret <4 x i8> %v3
}
