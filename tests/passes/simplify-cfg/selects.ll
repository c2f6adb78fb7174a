define i32 @diamond(i1 %c, i32 %x) {
  br i1 %c, label %then, label %else
then:
  %a = add i32 %x, 1
  br label %end
else:
  %b = xor i32 %x, 5
  br label %end
end:
  %r = phi i32 [%a, %then], [%b, %else]
  ret i32 %r
}

define float @triangle(i1 %c, float %x) {
entry:
  br i1 %c, label %end, label %else
else:
  %a = fmul float %x, %x
  br label %end
end:
  %r = phi float [%x, %entry], [%a, %else]
  ret float %r
}

define void @straight_run(ptr %p) {
  store volatile i32 1, ptr %p
  br label %next
next:
  store volatile i32 2, ptr %p
  ret void
}

; The pointer may be invalid.
define i32 @keep_load(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %end
then:
  %a = load i32, ptr %p
  br label %end
end:
  %r = phi i32 [0, %entry], [%a, %then]
  ret i32 %r
}

define void @keep_store(i1 %c, ptr %p) {
  br i1 %c, label %then, label %end
then:
  store i32 0, ptr %p
  br label %end
end:
  ret void
}

; The divisor may be zero.
define i32 @keep_division(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %then, label %end
then:
  %a = udiv i32 %x, %y
  br label %end
end:
  %r = phi i32 [0, %entry], [%a, %then]
  ret i32 %r
}

; Its result depends on which threads run it.
define i32 @keep_convergent_operation(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  %a = call i32 @llvm.nvvm.activemask()
  br label %end
end:
  %r = phi i32 [0, %entry], [%a, %then]
  ret i32 %r
}

define i32 @keep_long_side(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %a = mul i32 %x, %x
  %b = mul i32 %a, %a
  %d = mul i32 %b, %b
  %e = mul i32 %d, %d
  %f = mul i32 %e, %e
  %g = mul i32 %f, %f
  %h = mul i32 %g, %g
  br label %end
end:
  %r = phi i32 [0, %entry], [%h, %then]
  ret i32 %r
}

define <8 x i32> @keep_choice_of_many_lanes(i1 %c, <8 x i32> %x, <8 x i32> %y) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %r = phi <8 x i32> [%x, %entry], [%y, %then]
  ret <8 x i32> %r
}
