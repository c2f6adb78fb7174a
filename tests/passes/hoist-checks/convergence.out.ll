target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @keep_vote_on_one_way_out(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v6, %b2 ]
  %v1 = add i64 %v0, %a1
  %v2 = icmp slt i64 %v1, 0
  %v3 = add i64 %v1, %a2
  %v4 = select i1 %v2, i64 %v3, i64 %v1
  store volatile i64 %v4, ptr %a0, align 8
  %v5 = icmp eq i64 %v0, %a3
  br i1 %v5, label %b3, label %b2
b2:
  %v6 = add i64 %v0, 1
  %v7 = icmp ne i64 %v6, %a2
  br i1 %v7, label %b1, label %b4
b3:
  %v8 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v8, ptr %a0, align 4
  br label %b4
b4:
  store volatile i32 0, ptr %a0, align 4
  ret void
}

define void @vote_for_all_that_go_on(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  %v0 = add i64 %a2, -1
  %v1 = icmp ult i64 %a1, -9223372036854775808
  %v2 = sub i64 -9223372036854775808, %a1
  %v3 = icmp ult i64 %v0, %v2
  %v4 = and i1 %v1, %v3
  %v5 = freeze i1 %v4
  br i1 %v5, label %b1, label %b4
b1:
  br label %b2
b2:
  %v6 = phi i64 [ 0, %b1 ], [ %v9, %b3 ]
  %v7 = add i64 %v6, %a1
  store volatile i64 %v7, ptr %a0, align 8
  %v8 = icmp eq i64 %v6, %a3
  br i1 %v8, label %b8, label %b3
b3:
  %v9 = add i64 %v6, 1
  %v10 = icmp ne i64 %v9, %a2
  br i1 %v10, label %b2, label %b7
b4:
  br label %b5
b5:
  %v11 = phi i64 [ 0, %b4 ], [ %v17, %b6 ]
  %v12 = add i64 %v11, %a1
  %v13 = icmp slt i64 %v12, 0
  %v14 = add i64 %v12, %a2
  %v15 = select i1 %v13, i64 %v14, i64 %v12
  store volatile i64 %v15, ptr %a0, align 8
  %v16 = icmp eq i64 %v11, %a3
  br i1 %v16, label %b8, label %b6
b6:
  %v17 = add i64 %v11, 1
  %v18 = icmp ne i64 %v17, %a2
  br i1 %v18, label %b5, label %b7, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b7:
  %v19 = call i32 @llvm.nvvm.activemask()
  store volatile i32 %v19, ptr %a0, align 4
  ret void
b8:
  ret void
}

declare i32 @llvm.nvvm.activemask()
