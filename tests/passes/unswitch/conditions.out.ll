target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @use(i32)

define ptx_kernel void @on_an_argument(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp eq i32 %a2, 0
  br i1 %v0, label %b1, label %b3
b1:
  br label %b2
b2:
  %v1 = phi i32 [ 0, %b1 ], [ %v2, %b2 ]
  call void @use(i32 %v1)
  %v2 = add i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b2, label %b5
b3:
  br label %b4
b4:
  %v4 = phi i32 [ 0, %b3 ], [ %v5, %b4 ]
  %v5 = add i32 %v4, 1
  %v6 = icmp slt i32 %v5, %a1
  br i1 %v6, label %b4, label %b5
b5:
  %v7 = phi i32 [ %v2, %b2 ], [ %v5, %b4 ]
  store i32 %v7, ptr %a0, align 4
  ret void
}

define ptx_kernel void @keep_on_the_thread(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %v1 = icmp eq i32 %v0, 0
  br label %b1
b1:
  %v2 = phi i32 [ 0, %b0 ], [ %v3, %b3 ]
  br i1 %v1, label %b2, label %b3
b2:
  call void @use(i32 %v2)
  br label %b3
b3:
  %v3 = add i32 %v2, 1
  %v4 = icmp slt i32 %v3, %a1
  br i1 %v4, label %b1, label %b4
b4:
  store i32 %v3, ptr %a0, align 4
  ret void
}

define void @keep_in_a_device_function(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp eq i32 %a2, 0
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b3 ]
  br i1 %v0, label %b2, label %b3
b2:
  call void @use(i32 %v1)
  br label %b3
b3:
  %v2 = add i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b4
b4:
  store i32 %v2, ptr %a0, align 4
  ret void
}

define ptx_kernel void @keep_call_that_may_stand_only_once(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = icmp eq i32 %a2, 0
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b3 ]
  br i1 %v0, label %b2, label %b3
b2:
  call void @use(i32 %v1) noduplicate
  br label %b3
b3:
  %v2 = add i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b4
b4:
  store i32 %v2, ptr %a0, align 4
  ret void
}

define ptx_kernel void @condition_that_may_be_poison(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = lshr i32 %a1, 1
  %v1 = mul nsw i32 %v0, 12
  %v2 = icmp slt i32 %v1, %a2
  %v3 = freeze i1 %v2
  br i1 %v3, label %b1, label %b5
b1:
  br label %b2
b2:
  %v4 = load volatile i1, ptr %a0, align 1
  br i1 %v4, label %b3, label %b4
b3:
  store volatile i32 0, ptr %a0, align 4
  br label %b4
b4:
  %v5 = call i32 @llvm.smax.i32(i32 %a2, i32 0)
  store volatile i32 %v5, ptr %a0, align 4
  %v6 = load volatile i1, ptr %a0, align 1
  br i1 %v6, label %b2, label %b9
b5:
  br label %b6
b6:
  %v7 = load volatile i1, ptr %a0, align 1
  br i1 %v7, label %b7, label %b8
b7:
  br label %b8
b8:
  %v8 = call i32 @llvm.smax.i32(i32 %a2, i32 0)
  store volatile i32 %v8, ptr %a0, align 4
  %v9 = load volatile i1, ptr %a0, align 1
  br i1 %v9, label %b6, label %b9
b9:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.smax.i32(i32, i32)
