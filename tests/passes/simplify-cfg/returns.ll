define void @guards_with_their_own_returns(i1 %a, i1 %b, ptr %p) {
entry:
  br i1 %a, label %second, label %first_fails
second:
  br i1 %b, label %work, label %second_fails
work:
  store i32 1, ptr %p
  ret void
first_fails:
  ret void
second_fails:
  ret void
}

define i32 @keep_returns_of_different_values(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %first_fails
second:
  br i1 %b, label %work, label %second_fails
work:
  ret i32 0
first_fails:
  ret i32 1
second_fails:
  ret i32 2
}
