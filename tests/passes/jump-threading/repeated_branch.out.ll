target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @iterator(ptr %a0, i64 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v2, %b2 ]
  %v1 = icmp slt i64 %v0, %a1
  br i1 %v1, label %b2, label %b3
b2:
  %v2 = add i64 %v0, 1
  store volatile i64 %v2, ptr %a0, align 8
  br label %b1
b3:
  ret void
}

define void @keep_ways_that_have_met(ptr %a0, i1 %a1, i1 %a2) {
b0:
  br i1 %a1, label %b1, label %b2
b1:
  br i1 %a2, label %b2, label %b3
b2:
  store volatile i32 1, ptr %a0, align 4
  br label %b3
b3:
  br i1 %a1, label %b4, label %b5
b4:
  store volatile i32 2, ptr %a0, align 4
  br label %b5
b5:
  ret void
}

define void @keep_work_between(ptr %a0, i1 %a1) {
b0:
  br i1 %a1, label %b1, label %b2
b1:
  store volatile i32 1, ptr %a0, align 4
  br label %b2
b2:
  call void @llvm.nvvm.barrier0()
  br i1 %a1, label %b3, label %b4
b3:
  store volatile i32 2, ptr %a0, align 4
  br label %b4
b4:
  ret void
}

define i32 @opposite_condition(i32 %a0, ptr %a1) {
b0:
  %v0 = icmp slt i32 %a0, 5
  br i1 %v0, label %b1, label %b2
b1:
  store volatile i32 1, ptr %a1, align 4
  ret i32 3
b2:
  ret i32 2
}

define void @keep_single_latch(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = load volatile i1, ptr %a0, align 1
  br i1 %v0, label %b2, label %b4
b2:
  %v1 = load volatile i1, ptr %a0, align 1
  br i1 %v1, label %b3, label %b4
b3:
  store volatile i32 1, ptr %a0, align 4
  br label %b4
b4:
  br i1 %v0, label %b1, label %b5
b5:
  ret void
}

declare void @llvm.nvvm.barrier0()
