define void @quotient_used_behind_a_guard(ptr %p, float %x, float %y, i1 %c) {
entry:
  %square = fmul float %x, %x
  %quotient = fdiv float %square, %y
  br i1 %c, label %guarded, label %done
guarded:
  store float %quotient, ptr %p
  br label %done
done:
  ret void
}

define float @keep_quotient_used_after_the_guard_too(ptr %p, float %x, float %y, i1 %c) {
entry:
  %quotient = fdiv float %x, %y
  br i1 %c, label %guarded, label %done
guarded:
  store float %quotient, ptr %p
  br label %done
done:
  ret float %quotient
}

define void @keep_quotient_out_of_a_loop(ptr %p, float %x, float %y, i1 %c) {
entry:
  %quotient = fdiv float %x, %y
  br label %loop
loop:
  %again = load volatile i1, ptr %p
  br i1 %again, label %guarded, label %done
guarded:
  store float %quotient, ptr %p
  br label %loop
done:
  ret void
}
