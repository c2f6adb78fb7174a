; With both operands true, the `or` is poison and the select is true.
define i1 @select_that_hides_a_disjoint_or(i1 %x, i1 %y) {
  %either = or disjoint i1 %x, %y
  %r = select i1 %x, i1 true, i1 %either
  ret i1 %r
}

define <2 x i1> @lanes_that_hide_a_disjoint_or(<2 x i1> %x, <2 x i1> %y) {
  %either = or disjoint <2 x i1> %y, %x
  %r = select <2 x i1> %x, <2 x i1> splat (i1 true), <2 x i1> %either
  ret <2 x i1> %r
}

define i1 @select_of_a_plain_or(i1 %x, i1 %y) {
  %either = or i1 %x, %y
  %r = select i1 %x, i1 true, i1 %either
  ret i1 %r
}
