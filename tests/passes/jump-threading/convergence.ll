; Threads that meet in %join and leave it alike must come to a vote together.

define void @keep_two_cases_that_vote(i1 %c, i32 %k, ptr %p) {
entry:
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %case = phi i32 [1, %entry], [%k, %slow]
  switch i32 %case, label %done [i32 1, label %vote
                                 i32 7, label %vote]
vote:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br label %done
done:
  ret void
}

define void @keep_vote_with_a_second_way_in(i1 %c, i1 %d, i1 %e, ptr %p) {
entry:
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %entry], [%d, %slow]
  br i1 %go, label %vote, label %other
other:
  store volatile i32 2, ptr %p
  br i1 %e, label %vote, label %done
vote:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br label %done
done:
  ret void
}

define void @keep_vote_further_on(i1 %c, i1 %d, i1 %e, ptr %p) {
entry:
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %entry], [%d, %slow]
  br i1 %go, label %then, label %other
then:
  store volatile i32 3, ptr %p
  br label %vote
other:
  store volatile i32 2, ptr %p
  br i1 %e, label %vote, label %done
vote:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br label %done
done:
  ret void
}

define void @vote_where_all_meet_again(i1 %c, i1 %d, ptr %p) {
entry:
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %entry], [%d, %slow]
  br i1 %go, label %vote, label %other
other:
  store volatile i32 2, ptr %p
  br label %vote
vote:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  ret void
}

define void @vote_that_one_entry_reaches(i1 %c, i1 %d, i1 %e, ptr %p) {
entry:
  br i1 %c, label %slow, label %join
slow:
  store volatile i32 1, ptr %p
  br label %join
join:
  %go = phi i1 [true, %entry], [%d, %slow]
  br i1 %go, label %done, label %other
other:
  store volatile i32 2, ptr %p
  br i1 %e, label %vote, label %done
vote:
  %mask = call i32 @llvm.nvvm.activemask()
  store volatile i32 %mask, ptr %p
  br label %done
done:
  ret void
}
