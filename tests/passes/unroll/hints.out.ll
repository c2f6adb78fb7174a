target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @use(i32)

define void @keep_disabled() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, 2
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @keep_count_with_an_unknown_bound(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a0
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 2}}
b2:
  ret void
}

define void @count_with_a_known_bound() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b2 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, 101
  br i1 %v2, label %b2, label %b3
b2:
  call void @use(i32 %v1)
  %v3 = add i32 %v0, 2
  br label %b1, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b3:
  ret void
}

define void @keep_full_with_an_unknown_bound(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a0
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.full"}}
b2:
  ret void
}

define void @keep_full_with_a_billion_turns() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, 1000000000
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.full"}}
b2:
  ret void
}

define void @keep_unless_forced() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, 2
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
b2:
  ret void
}

define void @forced() {
b0:
  call void @use(i32 0)
  call void @use(i32 1)
  ret void
}

define void @keep_without_runtime_unrolling() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, 2
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.disable_nonforced"}}
b2:
  ret void
}

