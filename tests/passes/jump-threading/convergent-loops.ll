; Threads that meet in %join must also come to the next turn's vote together.

define void @keep_back_edge_of_a_loop_with_two_entries(i1 %b, i1 %c, i1 %d, ptr %p) {
entry:
  br i1 %b, label %first, label %head
first:
  store volatile i32 0, ptr %p
  br label %head
head:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %head], [%d, %slow]
  br i1 %go, label %head, label %done
done:
  ret void
}

define void @keep_way_to_a_latch(i1 %b, i1 %c, i1 %d, ptr %p) {
entry:
  br label %head
head:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br i1 %b, label %body, label %done
body:
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %body], [%d, %slow]
  br i1 %go, label %latch, label %fail
latch:
  br label %head
fail:
  store volatile i32 2, ptr %p
  br label %done
done:
  ret void
}

define void @keep_latch_behind_the_only_exit(i1 %c, i1 %d, ptr %p) {
entry:
  br label %head
head:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %head], [%d, %slow]
  br i1 %go, label %latch, label %done
done:
  ret void
latch:
  br label %head
}

define void @vote_after_the_loop(i1 %c, i1 %d, ptr %p) {
entry:
  br label %head
head:
  store volatile i32 0, ptr %p
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %head], [%d, %slow]
  br i1 %go, label %latch, label %done
latch:
  store volatile i32 2, ptr %p
  br label %head
done:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  ret void
}
