; ptxc -O0 --arch sm_80
; Arguments and results: vector accesses of parameters, and narrow integers.

declare <4 x float> @vectors(<2 x double>, <3 x i32>)
declare signext i8 @narrow(i8 signext, i8 zeroext, i1 zeroext)

define <4 x float> @passes_vectors(<2 x double> %a, <3 x i32> %b) {
  %r = call <4 x float> @vectors(<2 x double> %a, <3 x i32> %b)
  ret <4 x float> %r
}

define zeroext i8 @extends(i8 %a, i1 %b) {
  %r = call signext i8 @narrow(i8 signext %a, i8 zeroext %a, i1 zeroext %b)
  ret i8 %r
}
