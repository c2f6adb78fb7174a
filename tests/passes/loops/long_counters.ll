; ptxc --passes vrp,loops
; The outer loop is idle only once the inner one has gone. By then the division has been made
; unsigned, since %i has no time to wrap; so the outer loop must stay.
define i64 @inner_loop_of_an_idle_nest(i64 %n, i32 %m) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %j.next = add nsw i32 %j, 1
  %again = icmp slt i32 %j.next, %m
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i, %n
  br i1 %more, label %outer, label %done
done:
  %third = sdiv i64 %i, 3
  ret i64 %third
}
