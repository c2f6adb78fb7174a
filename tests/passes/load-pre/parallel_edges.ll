; ptxc --passes simplify-cfg,load-pre

; Both cases go straight to the loop, and only the first has the value at hand.
define void @keep_two_starts_from_one_switch(ptr %p, i32 %k, i64 %a, i64 %b, i1 %c) {
entry:
  br i1 %c, label %side, label %choose
side:
  br label %choose
choose:
  %x = phi i32 [ 1, %side ], [ 2, %entry ]
  %first = getelementptr i32, ptr %p, i64 %a
  store i32 %x, ptr %first
  switch i32 %k, label %end [ i32 1, label %one  i32 2, label %two ]
one:
  br label %loop
two:
  br label %loop
loop:
  %i = phi i64 [ %a, %one ], [ %b, %two ], [ %next, %loop ]
  %from = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %from
  %next = add i64 %i, 1
  %w = mul i32 %v, 3
  %to = getelementptr i32, ptr %p, i64 %next
  store i32 %w, ptr %to
  %more = icmp ult i32 %w, 1000
  br i1 %more, label %loop, label %end
end:
  ret void
}
