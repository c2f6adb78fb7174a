; Threads that take different copies of a loop must meet again before a vote.

define void @keep_vote_on_one_way_out(ptr %p, i64 %first, i64 %n, i64 %k) {
entry:
  br label %head
head:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = add i64 %i, %first
  %negative = icmp slt i64 %index, 0
  %from_end = add i64 %index, %n
  %wrapped = select i1 %negative, i64 %from_end, i64 %index
  store volatile i64 %wrapped, ptr %p
  %stop = icmp eq i64 %i, %k
  br i1 %stop, label %early, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %head, label %done
early:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br label %done
done:
  store volatile i32 0, ptr %p
  ret void
}

define void @vote_for_all_that_go_on(ptr %p, i64 %first, i64 %n, i64 %k) {
entry:
  br label %head
head:
  %i = phi i64 [0, %entry], [%next, %latch]
  %index = add i64 %i, %first
  %negative = icmp slt i64 %index, 0
  %from_end = add i64 %index, %n
  %wrapped = select i1 %negative, i64 %from_end, i64 %index
  store volatile i64 %wrapped, ptr %p
  %stop = icmp eq i64 %i, %k
  br i1 %stop, label %early, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %head, label %done
early:
  ret void
done:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  ret void
}
