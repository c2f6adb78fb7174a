; A small loop is unrolled if evaluating its exit test gives the number of turns.

declare void @use(i32)
@text = private constant [3 x i8] c"ab\00"

define void @three_turns() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @halving() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 8, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = lshr i32 %i, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @wrapping_counter() {
entry:
  br label %loop
loop:
  %i = phi i32 [ -2, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @two_past_an_unknown_start(i32 %x) {
entry:
  %end = add nsw i32 %x, 2
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; With %x at the largest number, the loop makes one turn.
define void @keep_bound_that_may_wrap(i32 %x) {
entry:
  %end = add i32 %x, 2
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @pointer_range(ptr %p) {
entry:
  %end = getelementptr i32, ptr %p, i64 2
  br label %loop
loop:
  %i = phi ptr [ %p, %entry ], [ %next, %loop ]
  store i32 0, ptr %i
  %next = getelementptr i32, ptr %i, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @walk_over_a_constant() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr @text, i32 %i
  %c = load i8, ptr %at
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ne i8 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_walk_over_memory(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i32 %i
  %c = load i8, ptr %at
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ne i8 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_unknown_bound(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_many_turns() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 1000
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_call_that_may_stand_only_once() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i) noduplicate
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The value that is used after the loop comes from whichever turn left it.
define i32 @early_exit(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %at
  %found = icmp eq i32 %x, 0
  br i1 %found, label %hit, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %done
hit:
  call void @use(i32 %i)
  br label %done
done:
  ret i32 %x
}

; A turn that skips the test does not count it.
define void @keep_test_that_may_be_skipped(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  call void @use(i32 %i)
  br i1 %c, label %test, label %latch
test:
  %last = icmp eq i32 %i, 1
  br i1 %last, label %done, label %latch
latch:
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

@words = global [8 x i32] zeroinitializer

define void @three_words_from_the_second_of_a_variable() {
entry:
  %start = getelementptr inbounds i8, ptr @words, i64 4
  %end = getelementptr inbounds i8, ptr @words, i64 16
  br label %loop
loop:
  %p = phi ptr [%start, %entry], [%next, %loop]
  store volatile i32 1, ptr %p
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
