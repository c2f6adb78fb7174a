target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @every_turn(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = add i32 %v0, 1
  %v2 = icmp eq i32 %v1, %a2
  br i1 %v2, label %b2, label %b1
b2:
  store i32 %v0, ptr %a0, align 4
  store i32 %a2, ptr %a1, align 4
  ret void
}

define void @keep_read_in_the_loop(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v5, %b2 ]
  store i32 %v0, ptr %a0, align 4
  br label %b2
b2:
  %v1 = load i32, ptr %a0, align 4
  %v2 = sext i32 %v0 to i64
  %v3 = mul i64 %v2, 4
  %v4 = getelementptr i8, ptr %a1, i64 %v3
  store i32 %v1, ptr %v4, align 4
  %v5 = add i32 %v0, 1
  %v6 = icmp eq i32 %v5, %a2
  br i1 %v6, label %b3, label %b1
b3:
  ret void
}

define void @keep_before_a_barrier(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b2 ]
  store i32 %v0, ptr %a0, align 4
  br label %b2
b2:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v1 = add i32 %v0, 1
  %v2 = icmp eq i32 %v1, %a2
  br i1 %v2, label %b3, label %b1
b3:
  ret void
}

define void @keep_on_some_turns(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b3 ]
  %v1 = trunc i32 %v0 to i1
  br i1 %v1, label %b2, label %b3
b2:
  store i32 %v0, ptr %a0, align 4
  br label %b3
b3:
  %v2 = add i32 %v0, 1
  %v3 = icmp eq i32 %v2, %a2
  br i1 %v3, label %b4, label %b1
b4:
  ret void
}

define void @keep_with_two_exits(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b2 ]
  store i32 %v0, ptr %a0, align 4
  %v1 = icmp eq i32 %v0, 100
  br i1 %v1, label %b3, label %b2
b2:
  %v2 = add i32 %v0, 1
  %v3 = icmp eq i32 %v2, %a2
  br i1 %v3, label %b3, label %b1
b3:
  ret void
}

define void @keep_volatile(ptr noalias %a0, ptr %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b2 ]
  store volatile i32 %v0, ptr %a0, align 4
  br label %b2
b2:
  %v1 = add i32 %v0, 1
  %v2 = icmp eq i32 %v1, %a2
  br i1 %v2, label %b3, label %b1
b3:
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
