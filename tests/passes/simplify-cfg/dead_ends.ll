; A branch that no run can take.

define i32 @branch_to_unreachable(i1 %c, i32 %x) {
  br i1 %c, label %never, label %end
never:
  unreachable
end:
  ret i32 %x
}

define i32 @keep_call_that_may_not_return(i1 %c, i32 %x) {
  br i1 %c, label %fail, label %end
fail:
  call void @panic()
  unreachable
end:
  ret i32 %x
}

declare void @panic()
