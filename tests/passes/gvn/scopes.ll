; Each case stores 1, writes somewhere else, and loads again. The result is 1 if the two are apart.

define i32 @apart(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !10
  store i32 2, ptr %q, !noalias !10
  %r = load i32, ptr %p, !alias.scope !10
  ret i32 %r
}

define i32 @other_way_round(ptr %p, ptr %q) {
  store i32 1, ptr %p, !noalias !12
  store i32 2, ptr %q, !alias.scope !11
  %r = load i32, ptr %p, !noalias !12
  ret i32 %r
}

define i32 @one_domain_is_enough(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !13
  store i32 2, ptr %q, !noalias !10
  %r = load i32, ptr %p, !alias.scope !13
  ret i32 %r
}

define i32 @declared_before_loop(ptr %p, ptr %q, i1 %c) {
  call void @llvm.experimental.noalias.scope.decl(metadata !10)
  br label %loop
loop:
  store i32 1, ptr %p, !alias.scope !10
  store i32 2, ptr %q, !noalias !10
  %r = load i32, ptr %p, !alias.scope !10
  br i1 %c, label %loop, label %end
end:
  ret i32 %r
}

; The scope holds for one turn only.
define i32 @keep_declared_in_loop(ptr %p, ptr %q, i1 %c) {
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !10)
  store i32 1, ptr %p, !alias.scope !10
  store i32 2, ptr %q, !noalias !10
  %r = load i32, ptr %p, !alias.scope !10
  br i1 %c, label %loop, label %end
end:
  ret i32 %r
}

define i32 @keep_other_scope(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !10
  store i32 2, ptr %q, !noalias !11
  %r = load i32, ptr %p, !alias.scope !10
  ret i32 %r
}

define i32 @keep_only_one_of_a_domain(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !12
  store i32 2, ptr %q, !noalias !10
  %r = load i32, ptr %p, !alias.scope !12
  ret i32 %r
}

define i32 @keep_both_within(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !10
  store i32 2, ptr %q, !alias.scope !11
  %r = load i32, ptr %p, !alias.scope !10
  ret i32 %r
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = distinct !{!3, !"another domain"}
!4 = distinct !{!4, !3, !"named"}
!10 = !{!1}
!11 = !{!2}
!12 = !{!1, !2}
!13 = !{!1, !4}
