; Counters that become one, and tests that move or change their form.

define void @equal_counters(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  store volatile i32 %i, ptr %p
  store volatile i32 %j, ptr %p
  %i.next = add nsw i32 %i, 1
  %j.next = add nuw i32 %j, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @pointers_a_constant_apart(ptr %base, ptr %end) {
entry:
  %second = getelementptr i8, ptr %base, i64 4
  br label %loop
loop:
  %p = phi ptr [ %base, %entry ], [ %p.next, %loop ]
  %q = phi ptr [ %second, %entry ], [ %q.next, %loop ]
  %x = load i32, ptr %p
  store i32 %x, ptr %q
  %p.next = getelementptr inbounds i8, ptr %p, i64 8
  %q.next = getelementptr inbounds i8, ptr %q, i64 8
  %more = icmp ne ptr %p.next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @countdown_beside_an_index(ptr %p, i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %n, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 2, %entry ], [ %j.next, %loop ]
  store volatile i32 %j, ptr %p
  %i.next = add nsw i32 %i, -1
  %j.next = add nsw i32 %j, 1
  %more = icmp sgt i32 %i.next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tested_before_its_step(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @extended_for_its_test(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %wide = sext i32 %i.next to i64
  %more = icmp slt i64 %wide, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @narrow(ptr %p, i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i8 %i, ptr %p
  %i.next = add i8 %i, 1
  %more = icmp ne i8 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_in_form(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_counters_that_are_both_used(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 1, %entry ], [ %j.next, %loop ]
  store volatile i32 %i, ptr %p
  store volatile i32 %j, ptr %p
  %i.next = add i32 %i, 1
  %j.next = add i32 %j, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_beside_a_counter_that_comes_round_sooner(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  store volatile i32 %j, ptr %p
  %i.next = add i32 %i, 1
  %j.next = add i32 %j, 65536
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_extended_that_may_wrap(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %wide = zext i32 %i.next to i64
  %more = icmp ult i64 %wide, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_without_a_trip_count(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 3
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @tested_before_its_step_far_from_overflow(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 128
  %more = icmp slt i32 %i, 9000
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The phi and the bound must see the same start.
define void @undefined_start_is_frozen(ptr %p, i32 %n, i1 %is_set) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ undef, %entry ], [ %j.next, %loop ]
  %x = select i1 %is_set, i32 %j, i32 7
  store volatile i32 %x, ptr %p
  %j.next = add i32 %j, 1
  %i.next = add i32 %i, 1
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; With the highest %n only the other exit ends the loop, and 32 bits cannot hold the trip count.
define i32 @keep_test_that_may_never_fail(ptr %p, i32 %n, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %j = phi i32 [ %start, %entry ], [ %j.next, %latch ]
  %x = load volatile i32, ptr %p
  %is_found = icmp eq i32 %x, %j
  br i1 %is_found, label %found, label %latch
latch:
  %j.next = add i32 %j, 1
  %i.next = add nuw i32 %i, 1
  %more = icmp ule i32 %i, %n
  br i1 %more, label %loop, label %done
found:
  ret i32 1
done:
  ret i32 0
}
