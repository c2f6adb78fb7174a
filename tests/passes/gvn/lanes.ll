; The lanes of vectors.

define i32 @lane_of_a_shuffle(<2 x i32> %x, <2 x i32> %y) {
  %t = shufflevector <2 x i32> %x, <2 x i32> %y, <3 x i32> <i32 0, i32 3, i32 1>
  %r = extractelement <3 x i32> %t, i32 1
  ret i32 %r
}

define <2 x i32> @lanes_put_back(<2 x i32> %x) {
  %a = extractelement <2 x i32> %x, i32 0
  %b = extractelement <2 x i32> %x, i32 1
  %t = insertelement <2 x i32> poison, i32 %a, i32 0
  %r = insertelement <2 x i32> %t, i32 %b, i32 1
  ret <2 x i32> %r
}

define <2 x i32> @keep_lanes_exchanged(<2 x i32> %x) {
  %a = extractelement <2 x i32> %x, i32 1
  %b = extractelement <2 x i32> %x, i32 0
  %t = insertelement <2 x i32> poison, i32 %a, i32 0
  %r = insertelement <2 x i32> %t, i32 %b, i32 1
  ret <2 x i32> %r
}

define <3 x i32> @splat_of_a_constant() {
  %t = insertelement <2 x i32> poison, i32 7, i32 0
  %r = shufflevector <2 x i32> %t, <2 x i32> poison, <3 x i32> zeroinitializer
  ret <3 x i32> %r
}
