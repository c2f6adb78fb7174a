declare void @may_exit() memory(none)

define i32 @stored_on_both_paths(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %end
b:
  store i32 2, ptr %p
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @stored_or_loaded(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %end
b:
  %v = load i32, ptr %p
  %w = getelementptr i8, ptr %p, i64 4
  store i32 %v, ptr %w
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_stored_on_one_path(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %end
b:
  store i32 2, ptr %q
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_changed_on_one_path(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %end
b:
  store i32 2, ptr %p
  store i32 3, ptr %q
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_changed_after_join(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %end
b:
  store i32 2, ptr %p
  br label %end
end:
  store i32 3, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_other_type(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %end
b:
  store i16 2, ptr %p
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define void @recurrence(ptr %a, ptr %q, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  %v = load i32, ptr %before
  %w = mul i32 %v, 3
  store i32 %w, ptr %p
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @sliding_window(ptr noalias %a, ptr %q, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  %v = load i32, ptr %before
  %w = load i32, ptr %p
  %s = add i32 %v, %w
  store i32 %s, ptr %q
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @sum_in_memory(ptr %a, ptr %q, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  %v = load i32, ptr %q
  %w = add i32 %v, %i
  store i32 %w, ptr %q
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @keep_changed_before_next_turn(ptr %a, ptr %q, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  %v = load i32, ptr %before
  %w = mul i32 %v, 3
  store i32 %w, ptr %p
  store i32 0, ptr %q
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @keep_barrier(ptr noalias %a, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  %v = load i32, ptr %before
  %w = mul i32 %v, 3
  store i32 %w, ptr %p
  call void @llvm.nvvm.barrier0()
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A load before the loop might fault.
define void @keep_load_that_may_not_run(ptr %a, i32 %n, i1 %c) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %latch ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  br i1 %c, label %then, label %latch
then:
  %v = load i32, ptr %before
  br label %latch
latch:
  %w = phi i32 [ %v, %then ], [ 0, %loop ]
  store i32 %w, ptr %p
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @keep_load_after_call(ptr %a, ptr %q, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  call void @may_exit()
  %v = load i32, ptr %before
  %w = mul i32 %v, 3
  store i32 %w, ptr %p
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @keep_index_that_wraps(ptr %a, ptr %q, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 1
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %x = sext i32 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %before = getelementptr i8, ptr %p, i64 -4
  %v = load i32, ptr %before
  %w = mul i32 %v, 3
  store i32 %w, ptr %p
  %j = add i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
