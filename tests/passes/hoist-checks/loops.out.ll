target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @panic() noreturn

define void @row(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  %v0 = add i64 %a1, -1
  %v1 = icmp ugt i64 %a1, 1
  %v2 = select i1 %v1, i64 %v0, i64 0
  %v3 = icmp ult i64 %a2, %a3
  %v4 = sub i64 %a3, %a2
  %v5 = icmp ult i64 %v2, %v4
  %v6 = and i1 %v3, %v5
  %v7 = freeze i1 %v6
  br i1 %v7, label %b1, label %b3
b1:
  br label %b2
b2:
  %v8 = phi i64 [ 0, %b1 ], [ %v10, %b2 ]
  %v9 = add i64 %a2, %v8
  store volatile i64 %v9, ptr %a0, align 8
  %v10 = add nuw i64 %v8, 1
  %v11 = icmp ult i64 %v10, %a1
  br i1 %v11, label %b2, label %b7
b3:
  br label %b4
b4:
  %v12 = phi i64 [ 0, %b3 ], [ %v15, %b5 ]
  %v13 = add i64 %a2, %v12
  %v14 = icmp ult i64 %v13, %a3
  br i1 %v14, label %b5, label %b6
b5:
  store volatile i64 %v13, ptr %a0, align 8
  %v15 = add nuw i64 %v12, 1
  %v16 = icmp ult i64 %v15, %a1
  br i1 %v16, label %b4, label %b7, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b6:
  call void @panic()
  unreachable
b7:
  ret void
}

define void @column(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  %v0 = add i64 %a1, -1
  %v1 = icmp ugt i64 %a1, 1
  %v2 = select i1 %v1, i64 %v0, i64 0
  %v3 = icmp ugt i64 %a3, 0
  %v4 = mul i64 %v2, %a2
  %v5 = icmp ult i64 %v4, %a3
  %v6 = and i1 %v3, %v5
  %v7 = or i64 %v2, %a2
  %v8 = icmp ule i64 %v7, 4294967295
  %v9 = and i1 %v6, %v8
  %v10 = freeze i1 %v9
  br i1 %v10, label %b1, label %b3
b1:
  br label %b2
b2:
  %v11 = phi i64 [ 0, %b1 ], [ %v13, %b2 ]
  %v12 = mul i64 %a2, %v11
  store volatile i64 %v12, ptr %a0, align 8
  %v13 = add nuw i64 %v11, 1
  %v14 = icmp ult i64 %v13, %a1
  br i1 %v14, label %b2, label %b7
b3:
  br label %b4
b4:
  %v15 = phi i64 [ 0, %b3 ], [ %v18, %b5 ]
  %v16 = mul i64 %a2, %v15
  %v17 = icmp ult i64 %v16, %a3
  br i1 %v17, label %b5, label %b6
b5:
  store volatile i64 %v16, ptr %a0, align 8
  %v18 = add nuw i64 %v15, 1
  %v19 = icmp ult i64 %v18, %a1
  br i1 %v19, label %b4, label %b7, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b6:
  call void @panic()
  unreachable
b7:
  ret void
}

define void @backwards(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  %v0 = add i64 %a1, -1
  %v1 = icmp ugt i64 %a1, 1
  %v2 = select i1 %v1, i64 %v0, i64 0
  %v3 = icmp ult i64 %a2, %a3
  %v4 = icmp ule i64 %v2, %a2
  %v5 = and i1 %v3, %v4
  %v6 = freeze i1 %v5
  br i1 %v6, label %b1, label %b3
b1:
  br label %b2
b2:
  %v7 = phi i64 [ 0, %b1 ], [ %v9, %b2 ]
  %v8 = sub i64 %a2, %v7
  store volatile i64 %v8, ptr %a0, align 8
  %v9 = add nuw i64 %v7, 1
  %v10 = icmp ult i64 %v9, %a1
  br i1 %v10, label %b2, label %b7
b3:
  br label %b4
b4:
  %v11 = phi i64 [ 0, %b3 ], [ %v14, %b5 ]
  %v12 = sub i64 %a2, %v11
  %v13 = icmp ult i64 %v12, %a3
  br i1 %v13, label %b5, label %b6
b5:
  store volatile i64 %v12, ptr %a0, align 8
  %v14 = add nuw i64 %v11, 1
  %v15 = icmp ult i64 %v14, %a1
  br i1 %v15, label %b4, label %b7, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b6:
  call void @panic()
  unreachable
b7:
  ret void
}

define void @keep_square(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v3, %b2 ]
  %v1 = mul i64 %v0, %v0
  %v2 = icmp ult i64 %v1, %a3
  br i1 %v2, label %b2, label %b4
b2:
  store volatile i64 %v1, ptr %a0, align 8
  %v3 = add nuw i64 %v0, 1
  %v4 = icmp ult i64 %v3, %a1
  br i1 %v4, label %b1, label %b3
b3:
  ret void
b4:
  call void @panic()
  unreachable
}

define void @keep_ordinary_exit(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v3, %b2 ]
  %v1 = add i64 %a2, %v0
  %v2 = icmp ult i64 %v1, %a3
  br i1 %v2, label %b2, label %b4
b2:
  store volatile i64 %v1, ptr %a0, align 8
  %v3 = add nuw i64 %v0, 1
  %v4 = icmp ult i64 %v3, %a1
  br i1 %v4, label %b1, label %b3
b3:
  ret void
b4:
  ret void
}

define void @keep_barrier(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v3, %b2 ]
  %v1 = add i64 %a2, %v0
  %v2 = icmp ult i64 %v1, %a3
  br i1 %v2, label %b2, label %b4
b2:
  store volatile i64 %v1, ptr %a0, align 8
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %v3 = add nuw i64 %v0, 1
  %v4 = icmp ult i64 %v3, %a1
  br i1 %v4, label %b1, label %b3
b3:
  ret void
b4:
  call void @panic()
  unreachable
}

define void @keep_counter_that_may_miss_its_end(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ 0, %b0 ], [ %v3, %b2 ]
  %v1 = add i64 %a2, %v0
  %v2 = icmp ult i64 %v1, %a3
  br i1 %v2, label %b2, label %b4
b2:
  store volatile i64 %v1, ptr %a0, align 8
  %v3 = add nuw i64 %v0, 2
  %v4 = icmp ne i64 %v3, %a1
  br i1 %v4, label %b1, label %b3
b3:
  ret void
b4:
  call void @panic()
  unreachable
}

define void @wrapped_index(ptr %a0, i64 %a1, i64 %a2, i64 %a3) {
b0:
  %v0 = add i64 %a2, -1
  %v1 = icmp sgt i64 %v0, 0
  %v2 = select i1 %v1, i64 %v0, i64 0
  %v3 = icmp ult i64 %a1, -9223372036854775808
  %v4 = sub i64 -9223372036854775808, %a1
  %v5 = icmp ult i64 %v2, %v4
  %v6 = and i1 %v3, %v5
  %v7 = freeze i1 %v6
  br i1 %v7, label %b1, label %b3
b1:
  br label %b2
b2:
  %v8 = phi i64 [ %a1, %b1 ], [ %v10, %b2 ]
  %v9 = phi i64 [ %a2, %b1 ], [ %v11, %b2 ]
  store volatile i64 %v8, ptr %a0, align 8
  %v10 = add i64 %v8, 1
  %v11 = add nsw i64 %v9, -1
  %v12 = icmp sgt i64 %v11, 0
  br i1 %v12, label %b2, label %b5
b3:
  br label %b4
b4:
  %v13 = phi i64 [ %a1, %b3 ], [ %v18, %b4 ]
  %v14 = phi i64 [ %a2, %b3 ], [ %v19, %b4 ]
  %v15 = icmp slt i64 %v13, 0
  %v16 = add i64 %v13, %a3
  %v17 = select i1 %v15, i64 %v16, i64 %v13
  store volatile i64 %v17, ptr %a0, align 8
  %v18 = add i64 %v13, 1
  %v19 = add nsw i64 %v14, -1
  %v20 = icmp sgt i64 %v19, 0
  br i1 %v20, label %b4, label %b5, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
b5:
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
