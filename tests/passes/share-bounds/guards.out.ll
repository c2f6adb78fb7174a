target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @each_ordering(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = call i32 @llvm.smax.i32(i32 %a2, i32 %a1)
  %v1 = sub i32 %v0, %a1
  %v2 = icmp ugt i32 %v1, 32
  store volatile i1 %v2, ptr %a0, align 1
  %v3 = icmp ugt i32 %v1, 63
  store volatile i1 %v3, ptr %a0, align 1
  %v4 = icmp ule i32 %v1, 95
  store volatile i1 %v4, ptr %a0, align 1
  %v5 = icmp ule i32 %v1, 128
  store volatile i1 %v5, ptr %a0, align 1
  %v6 = icmp ugt i32 %v1, 160
  store volatile i1 %v6, ptr %a0, align 1
  %v7 = icmp ugt i32 %v1, 192
  store volatile i1 %v7, ptr %a0, align 1
  ret void
}

define void @without_signs(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = call i32 @llvm.umax.i32(i32 %a2, i32 %a1)
  %v1 = sub i32 %v0, %a1
  %v2 = icmp ugt i32 %v1, 32
  store volatile i1 %v2, ptr %a0, align 1
  %v3 = icmp ugt i32 %v1, 64
  store volatile i1 %v3, ptr %a0, align 1
  %v4 = icmp ugt i32 %v1, 96
  store volatile i1 %v4, ptr %a0, align 1
  %v5 = icmp ugt i32 %v1, 128
  store volatile i1 %v5, ptr %a0, align 1
  %v6 = icmp ugt i32 %v1, 160
  store volatile i1 %v6, ptr %a0, align 1
  %v7 = icmp ugt i32 %v1, 192
  store volatile i1 %v7, ptr %a0, align 1
  ret void
}

define void @keep_sums_that_may_wrap(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = add nuw i32 %a1, 32
  %v1 = icmp slt i32 %v0, %a2
  store volatile i1 %v1, ptr %a0, align 1
  %v2 = add nuw i32 %a1, 64
  %v3 = icmp slt i32 %v2, %a2
  store volatile i1 %v3, ptr %a0, align 1
  %v4 = add nuw i32 %a1, 96
  %v5 = icmp slt i32 %v4, %a2
  store volatile i1 %v5, ptr %a0, align 1
  %v6 = add nuw i32 %a1, 128
  %v7 = icmp slt i32 %v6, %a2
  store volatile i1 %v7, ptr %a0, align 1
  %v8 = add nuw i32 %a1, 160
  %v9 = icmp slt i32 %v8, %a2
  store volatile i1 %v9, ptr %a0, align 1
  %v10 = add nuw i32 %a1, 192
  %v11 = icmp slt i32 %v10, %a2
  store volatile i1 %v11, ptr %a0, align 1
  ret void
}

define void @keep_short_row(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = add nsw i32 %a1, 32
  %v1 = icmp slt i32 %v0, %a2
  store volatile i1 %v1, ptr %a0, align 1
  %v2 = add nsw i32 %a1, 64
  %v3 = icmp slt i32 %v2, %a2
  store volatile i1 %v3, ptr %a0, align 1
  ret void
}

declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.umax.i32(i32, i32)
