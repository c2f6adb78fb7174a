; A call that writes no memory is not taken to be convergent.
declare i1 @once() noduplicate memory(read)
declare void @work()

define void @keep_call_that_may_stand_only_once() {
  br label %test
test:
  %c = call i1 @once()
  br i1 %c, label %body, label %end
body:
  call void @work()
  br label %test
end:
  ret void
}

; %v leaves the loop only as an edge's argument, and %w is not defined on the first way out.
define i32 @values_that_leave_by_two_exits(ptr %p, i1 %d) {
entry:
  br label %test
test:
  %v = load i32, ptr %p
  %c = icmp ne i32 %v, 0
  br i1 %c, label %body, label %first
body:
  %w = load volatile i32, ptr %p
  br i1 %d, label %second, label %latch
latch:
  call void @work()
  br label %test
first:
  call void @work()
  br label %end
second:
  store i32 %w, ptr %p
  br label %end
end:
  %r = phi i32 [%v, %first], [7, %second]
  ret i32 %r
}

; The inner loop's exit leaves both loops, and uses a value of the outer one.
define i32 @exit_from_two_loops(ptr %p, i1 %d) {
  br label %outer
outer:
  %v = load volatile i32, ptr %p
  %c = icmp ne i32 %v, 0
  br i1 %c, label %inner, label %end
inner:
  %more = load volatile i1, ptr %p
  br i1 %more, label %body, label %latch
body:
  br i1 %d, label %found, label %next
next:
  call void @work()
  br label %inner
latch:
  call void @work()
  br label %outer
found:
  ret i32 %v
end:
  ret i32 0
}

; The extension gets no phi of its own.
define void @extended_counter(ptr %p, i64 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %wide = sext i32 %i to i64
  %more = icmp ult i64 %wide, %n
  br i1 %more, label %body, label %done
body:
  store volatile i64 %wide, ptr %p
  %next = add nsw i32 %i, 1
  br label %test
done:
  store i64 %wide, ptr %p
  ret void
}
