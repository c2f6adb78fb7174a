target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @work(i32)

define void @keep_rotated_loop_that_is_disabled() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @work(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp ult i32 %v1, 3
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

