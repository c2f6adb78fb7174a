target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @keep_two_cases_that_vote(i1 %a0, i32 %a1, ptr %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  store volatile i32 1, ptr %a2, align 4
  br label %b2
b2:
  %v0 = phi i32 [ 1, %b0 ], [ %a1, %b1 ]
  switch i32 %v0, label %b4 [
    i32 1, label %b3
    i32 7, label %b3
  ]
b3:
  %v1 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v1, ptr %a2, align 4
  br label %b4
b4:
  ret void
}

define void @keep_vote_with_a_second_way_in(i1 %a0, i1 %a1, i1 %a2, ptr %a3) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  store volatile i32 1, ptr %a3, align 4
  br label %b2
b2:
  %v0 = phi i1 [ true, %b0 ], [ %a1, %b1 ]
  br i1 %v0, label %b4, label %b3
b3:
  store volatile i32 2, ptr %a3, align 4
  br i1 %a2, label %b4, label %b5
b4:
  %v1 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v1, ptr %a3, align 4
  br label %b5
b5:
  ret void
}

define void @keep_vote_further_on(i1 %a0, i1 %a1, i1 %a2, ptr %a3) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  store volatile i32 1, ptr %a3, align 4
  br label %b2
b2:
  %v0 = phi i1 [ true, %b0 ], [ %a1, %b1 ]
  br i1 %v0, label %b3, label %b4
b3:
  store volatile i32 3, ptr %a3, align 4
  br label %b5
b4:
  store volatile i32 2, ptr %a3, align 4
  br i1 %a2, label %b5, label %b6
b5:
  %v1 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v1, ptr %a3, align 4
  br label %b6
b6:
  ret void
}

define void @vote_where_all_meet_again(i1 %a0, i1 %a1, ptr %a2) {
b0:
  br i1 %a0, label %b1, label %b3
b1:
  store volatile i32 1, ptr %a2, align 4
  br i1 %a1, label %b3, label %b2
b2:
  store volatile i32 2, ptr %a2, align 4
  br label %b3
b3:
  %v0 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v0, ptr %a2, align 4
  ret void
}

define void @vote_that_one_entry_reaches(i1 %a0, i1 %a1, i1 %a2, ptr %a3) {
b0:
  br i1 %a0, label %b1, label %b4
b1:
  store volatile i32 1, ptr %a3, align 4
  br i1 %a1, label %b4, label %b2
b2:
  store volatile i32 2, ptr %a3, align 4
  br i1 %a2, label %b3, label %b4
b3:
  %v0 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v0, ptr %a3, align 4
  br label %b4
b4:
  ret void
}

declare i32 @llvm.nvvm.activemask()
