target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @span_that_may_not_fit(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp slt i32 %a1, %a2
  br i1 %v0, label %b1, label %b6
b1:
  %v1 = sub i32 %a2, %a1
  %v2 = icmp sge i32 %v1, 0
  br i1 %v2, label %b2, label %b4
b2:
  br label %b3
b3:
  %v3 = phi i32 [ %a1, %b2 ], [ %v4, %b3 ]
  store volatile i32 %v3, ptr %a0, align 4
  %v4 = add nsw i32 %v3, 1
  %v5 = icmp slt i32 %v4, %a2
  br i1 %v5, label %b3, label %b6
b4:
  br label %b5
b5:
  %v6 = phi i32 [ %a1, %b4 ], [ %v7, %b5 ]
  store volatile i32 %v6, ptr %a0, align 4
  %v7 = add nsw i32 %v6, 1
  %v8 = icmp slt i32 %v7, %a2
  br i1 %v8, label %b5, label %b6, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b6:
  ret void
}

define void @without_a_guard(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp ult i32 %a1, %a2
  br i1 %v0, label %b1, label %b3
b1:
  br label %b2
b2:
  %v1 = phi i32 [ %a1, %b1 ], [ %v2, %b2 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v1, 1
  %v3 = icmp ult i32 %v2, %a2
  br i1 %v3, label %b2, label %b5
b3:
  br label %b4
b4:
  %v4 = phi i32 [ %a1, %b3 ], [ %v5, %b4 ]
  store volatile i32 %v4, ptr %a0, align 4
  %v5 = add i32 %v4, 1
  %v6 = icmp ult i32 %v5, %a2
  br i1 %v6, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  ret void
}

define void @that_may_wrap(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp ule i32 %a1, -3
  br i1 %v0, label %b1, label %b3
b1:
  br label %b2
b2:
  %v1 = phi i32 [ 0, %b1 ], [ %v2, %b2 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v1, 3
  %v3 = icmp ult i32 %v2, %a1
  br i1 %v3, label %b2, label %b5
b3:
  br label %b4
b4:
  %v4 = phi i32 [ 0, %b3 ], [ %v5, %b4 ]
  store volatile i32 %v4, ptr %a0, align 4
  %v5 = add i32 %v4, 3
  %v6 = icmp ult i32 %v5, %a1
  br i1 %v6, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  ret void
}

define void @down_that_may_wrap(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp uge i32 %a1, %a2
  br i1 %v0, label %b1, label %b6
b1:
  %v1 = icmp uge i32 %a2, 4
  br i1 %v1, label %b2, label %b4
b2:
  br label %b3
b3:
  %v2 = phi i32 [ %a1, %b2 ], [ %v3, %b3 ]
  store volatile i32 %v2, ptr %a0, align 4
  %v3 = add i32 %v2, -4
  %v4 = icmp uge i32 %v3, %a2
  br i1 %v4, label %b3, label %b6
b4:
  br label %b5
b5:
  %v5 = phi i32 [ %a1, %b4 ], [ %v6, %b5 ]
  store volatile i32 %v5, ptr %a0, align 4
  %v6 = add i32 %v5, -4
  %v7 = icmp uge i32 %v6, %a2
  br i1 %v7, label %b5, label %b6, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b6:
  ret void
}

define void @span_with_a_barrier(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp slt i32 %a1, %a2
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ %a1, %b0 ], [ %v2, %b1 ]
  call void @llvm.nvvm.barrier0()
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add nsw i32 %v1, 1
  %v3 = icmp ne i32 %v2, %a2
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @wrap_with_a_barrier(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @llvm.nvvm.barrier0()
  %v1 = add i32 %v0, 3
  %v2 = icmp ult i32 %v1, %a1
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @away_from_its_bound(ptr %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ %a1, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, -1
  %v2 = icmp ult i32 %v1, %a2
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @huge_stride(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 1073741829
  %v2 = icmp ne i32 %v1, %a1
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @step_that_a_caller_may_fix(ptr %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, %a1
  %v2 = icmp slt i32 %v1, %a2
  br i1 %v2, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @counter_in_a_lane(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi <2 x i32> [ zeroinitializer, %b0 ], [ %v1, %b1 ]
  %v1 = add <2 x i32> %v0, <i32 3, i32 1>
  store volatile <2 x i32> %v0, ptr %a0, align 8
  %v2 = extractelement <2 x i32> %v1, i32 0
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b2, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b2:
  ret void
}

define void @left_on_equality(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add nsw i32 %v0, 1
  %v2 = icmp ne i32 %v1, %a1
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @equality_behind_a_guard(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add nsw i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @unsigned_among_natural_numbers(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add nsw i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_from_zero(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add nsw i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_down_to_zero(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ %a1, %b0 ], [ %v2, %b1 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v1, -1
  %v3 = icmp sgt i32 %v2, 0
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_unsigned_behind_a_guard(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp ult i32 %a1, %a2
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ %a1, %b0 ], [ %v2, %b1 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v1, 1
  %v3 = icmp ult i32 %v2, %a2
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_unequal(ptr %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ %a1, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = add i32 %v0, 3
  %v2 = icmp ne i32 %v1, %a2
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_wide_from_zero(ptr %a0, i64 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v1, %b1 ]
  store volatile i64 %v0, ptr %a0, align 8
  %v1 = add i64 %v0, 4
  %v2 = icmp ult i64 %v1, %a1
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_with_the_block_as_its_step(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  br label %b1
b1:
  %v1 = phi i32 [ %a1, %b0 ], [ %v2, %b1 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v1, %v0
  %v3 = icmp slt i32 %v2, %a2
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_halving(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ %a1, %b0 ], [ %v1, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v1 = lshr i32 %v0, 1
  %v2 = icmp sgt i32 %v1, 0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @in_an_irreducible_function(ptr %a0, i32 %a1, i32 %a2, i1 %a3) {
b0:
  br i1 %a3, label %b2, label %b1
b1:
  store volatile i32 0, ptr %a0, align 4
  br label %b2
b2:
  %v0 = load volatile i1, ptr %a0, align 1
  br i1 %v0, label %b1, label %b3
b3:
  %v1 = phi i32 [ %a1, %b2 ], [ %v2, %b3 ]
  store volatile i32 %v1, ptr %a0, align 4
  %v2 = add nsw i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a2
  br i1 %v3, label %b3, label %b4, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b4:
  ret void
}

declare void @llvm.nvvm.barrier0()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
