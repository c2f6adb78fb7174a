; Each case stores 1, writes somewhere else, and loads again. The result is 1 if the two are apart.

define i32 @int_and_float(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q, !tbaa !11
  %r = load i32, ptr %p, !tbaa !10
  ret i32 %r
}

define i32 @two_members(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !13
  store i32 2, ptr %q, !tbaa !14
  %r = load i32, ptr %p, !tbaa !13
  ret i32 %r
}

define i32 @two_structs(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !13
  store i32 2, ptr %q, !tbaa !15
  %r = load i32, ptr %p, !tbaa !13
  ret i32 %r
}

define i32 @nested_and_other_member(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !16
  store i32 2, ptr %q, !tbaa !13
  %r = load i32, ptr %p, !tbaa !16
  ret i32 %r
}

define i32 @scalar_tags(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !2
  store i32 2, ptr %q, !tbaa !3
  %r = load i32, ptr %p, !tbaa !2
  ret i32 %r
}

define i32 @keep_same_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q, !tbaa !10
  %r = load i32, ptr %p, !tbaa !10
  ret i32 %r
}

define i32 @keep_char(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q, !tbaa !12
  %r = load i32, ptr %p, !tbaa !10
  ret i32 %r
}

define i32 @keep_untagged(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q
  %r = load i32, ptr %p, !tbaa !10
  ret i32 %r
}

define i32 @keep_member_and_its_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !13
  store i32 2, ptr %q, !tbaa !10
  %r = load i32, ptr %p, !tbaa !13
  ret i32 %r
}

define i32 @keep_nested_member(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !16
  store i32 2, ptr %q, !tbaa !14
  %r = load i32, ptr %p, !tbaa !16
  ret i32 %r
}

define i32 @keep_other_root(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q, !tbaa !17
  %r = load i32, ptr %p, !tbaa !10
  ret i32 %r
}

; An array that is read as another type.
define i32 @keep_one_object(ptr %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q, !tbaa !11
  %r = load i32, ptr %p, !tbaa !10
  ret i32 %r
}

; The last store makes an int of the float, so a load of an int through %q may see it.
define i32 @keep_store_that_changes_the_type(ptr %p, ptr %q) {
  store i32 1, ptr %q, !tbaa !10
  store i32 2, ptr %p, !tbaa !11
  store i32 2, ptr %p, !tbaa !10
  %r = load i32, ptr %q, !tbaa !10
  ret i32 %r
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!5 = !{!"single", !2, i64 0}
!6 = !{!"outer", !3, i64 0, !4, i64 4}
!7 = !{!"other root"}
!8 = !{!"word", !7, i64 0}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!1, !1, i64 0}
!13 = !{!4, !2, i64 0}
!14 = !{!4, !2, i64 4}
!15 = !{!5, !2, i64 0}
!16 = !{!6, !2, i64 8}
!17 = !{!8, !8, i64 0}
