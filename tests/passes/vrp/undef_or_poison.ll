; ptxc --passes gvn,vrp
; Where undef is chosen, the sum may have overflowed. The result is not negative even then.

define i32 @keep_maximum_of_a_select(i1 %c, i32 %a, ptr %p) {
entry:
  %low = and i32 %a, 2147483647
  %sum = add nsw i32 %low, 1
  %chosen = select i1 %c, i32 %sum, i32 undef
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %p
  br label %join
join:
  %r = call i32 @llvm.smax.i32(i32 %chosen, i32 0)
  ret i32 %r
}

define i32 @keep_maximum_of_a_phi(i1 %c, i32 %a, ptr %p) {
entry:
  %low = and i32 %a, 2147483647
  %sum = add nsw i32 %low, 1
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %p
  br label %join
join:
  %chosen = phi i32 [ %sum, %then ], [ undef, %entry ]
  %r = call i32 @llvm.smax.i32(i32 %chosen, i32 0)
  ret i32 %r
}
