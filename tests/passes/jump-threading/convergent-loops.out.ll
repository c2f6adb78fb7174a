target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @keep_back_edge_of_a_loop_with_two_entries(i1 %a0, i1 %a1, i1 %a2, ptr %a3) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  store volatile i32 0, ptr %a3, align 4
  br label %b2
b2:
  %v0 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v0, ptr %a3, align 4
  br i1 %a1, label %b3, label %b4
b3:
  store volatile i32 1, ptr %a3, align 4
  br label %b4
b4:
  %v1 = phi i1 [ true, %b2 ], [ %a2, %b3 ]
  br i1 %v1, label %b2, label %b5
b5:
  ret void
}

define void @keep_way_to_a_latch(i1 %a0, i1 %a1, i1 %a2, ptr %a3) {
b0:
  br label %b1
b1:
  %v0 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v0, ptr %a3, align 4
  br i1 %a0, label %b2, label %b7
b2:
  br i1 %a1, label %b3, label %b4
b3:
  store volatile i32 1, ptr %a3, align 4
  br label %b4
b4:
  %v1 = phi i1 [ true, %b2 ], [ %a2, %b3 ]
  br i1 %v1, label %b5, label %b6
b5:
  br label %b1
b6:
  store volatile i32 2, ptr %a3, align 4
  br label %b7
b7:
  ret void
}

define void @keep_latch_behind_the_only_exit(i1 %a0, i1 %a1, ptr %a2) {
b0:
  br label %b1
b1:
  %v0 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v0, ptr %a2, align 4
  br i1 %a0, label %b2, label %b3
b2:
  store volatile i32 1, ptr %a2, align 4
  br label %b3
b3:
  %v1 = phi i1 [ true, %b1 ], [ %a1, %b2 ]
  br i1 %v1, label %b5, label %b4
b4:
  ret void
b5:
  br label %b1
}

define void @vote_after_the_loop(i1 %a0, i1 %a1, ptr %a2) {
b0:
  br label %b1
b1:
  store volatile i32 0, ptr %a2, align 4
  br i1 %a0, label %b2, label %b4
b2:
  store volatile i32 1, ptr %a2, align 4
  br i1 %a1, label %b4, label %b3
b3:
  %v0 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v0, ptr %a2, align 4
  ret void
b4:
  store volatile i32 2, ptr %a2, align 4
  br label %b1
}

declare i32 @llvm.nvvm.activemask()
