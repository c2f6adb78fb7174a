; ptxc --passes inline,merge
; What `noalias` says of a callee's parameters holds within one call.

define internal void @move(ptr noalias %to, ptr noalias %from) {
  %x = load i32, ptr %from, align 8
  store i32 %x, ptr %to, align 8
  %to.4 = getelementptr i8, ptr %to, i64 4
  %from.4 = getelementptr i8, ptr %from, i64 4
  %y = load i32, ptr %from.4
  store i32 %y, ptr %to.4
  ret void
}

define internal void @half(ptr noalias %to, ptr noalias %from) {
  %x = load i32, ptr %from, align 4
  store i32 %x, ptr %to, align 8
  %to.4 = getelementptr i8, ptr %to, i64 64
  %from.4 = getelementptr i8, ptr %from, i64 64
  %y = load i32, ptr %from.4
  store i32 %y, ptr %to.4
  ret void
}

define void @one_call(ptr %p, ptr %q) {
  call void @move(ptr %p, ptr %q)
  ret void
}

define void @keep_call_in_loop(ptr %p, ptr %q, i1 %c) {
  br label %loop
loop:
  call void @move(ptr %p, ptr %q)
  br i1 %c, label %loop, label %end
end:
  ret void
}

; The first call may write what the second reads.
define void @keep_two_calls(ptr %p, ptr align 8 %q, ptr %r) {
  %q.4 = getelementptr i8, ptr %q, i64 4
  call void @half(ptr %p, ptr %q)
  call void @half(ptr %r, ptr %q.4)
  ret void
}
