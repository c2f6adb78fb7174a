target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @work(i32)

declare void @once() noduplicate

define void @keep_two_ways_in(i1 %a0) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  br label %b2
b2:
  %v0 = phi i32 [ 0, %b0 ], [ 2, %b1 ], [ %v1, %b2 ]
  call void @work(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp ult i32 %v1, 3
  br i1 %v2, label %b2, label %b3
b3:
  ret void
}

define void @keep_two_back_edges(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v0, %b1 ], [ %v2, %b2 ]
  %v1 = load volatile i1, ptr %a0, align 1
  br i1 %v1, label %b1, label %b2
b2:
  %v2 = add i32 %v0, 1
  %v3 = icmp ult i32 %v2, 3
  br i1 %v3, label %b1, label %b3
b3:
  ret void
}

define void @keep_unique_call_in_an_inner_loop(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b3 ]
  br label %b2
b2:
  call void @once() noduplicate
  %v1 = load volatile i1, ptr %a0, align 1
  br i1 %v1, label %b2, label %b3
b3:
  %v2 = add i32 %v0, 1
  %v3 = icmp ult i32 %v2, 2
  br i1 %v3, label %b1, label %b4
b4:
  ret void
}

define void @keep_flag_of_the_other_signedness(i32 %a0) {
b0:
  %v0 = add nuw i32 %a0, 2
  br label %b1
b1:
  %v1 = phi i32 [ %a0, %b0 ], [ %v2, %b1 ]
  call void @work(i32 %v1)
  %v2 = add nuw i32 %v1, 1
  %v3 = icmp slt i32 %v2, %v0
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_bound_from_another_start(i32 %a0, i32 %a1) {
b0:
  %v0 = add i32 %a1, 2
  br label %b1
b1:
  %v1 = phi i32 [ %a0, %b0 ], [ %v2, %b1 ]
  call void @work(i32 %v1)
  %v2 = add i32 %v1, 1
  %v3 = icmp ne i32 %v2, %v0
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @phis_take_their_values_at_once() {
b0:
  call void @work(i32 2)
  call void @work(i32 3)
  call void @work(i32 5)
  call void @work(i32 8)
  ret void
}

define void @count_that_does_not_divide_the_turns() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b2 ]
  call void @work(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp ult i32 %v1, 7
  br i1 %v2, label %b2, label %b3
b2:
  call void @work(i32 %v1)
  %v3 = add i32 %v0, 2
  br label %b1, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  ret void
}

