target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @three_turns_at_most(ptr addrspace(3) %a0, i32 %a1) {
b0:
  %v0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %v1 = sext i32 %v0 to i64
  %v2 = shl i64 %v1, 2
  %v3 = getelementptr i8, ptr addrspace(3) %a0, i64 %v2
  store float 0x0000000000000000, ptr addrspace(3) %v3, align 4
  %v4 = add nsw i32 %v0, 128
  %v5 = icmp slt i32 %v4, 384
  br i1 %v5, label %b1, label %b3
b1:
  %v6 = sext i32 %v4 to i64
  %v7 = shl i64 %v6, 2
  %v8 = getelementptr i8, ptr addrspace(3) %a0, i64 %v7
  store float 0x0000000000000000, ptr addrspace(3) %v8, align 4
  %v9 = add nsw i32 %v0, 256
  %v10 = icmp slt i32 %v9, 384
  br i1 %v10, label %b2, label %b3
b2:
  %v11 = sext i32 %v9 to i64
  %v12 = shl i64 %v11, 2
  %v13 = getelementptr i8, ptr addrspace(3) %a0, i64 %v12
  store float 0x0000000000000000, ptr addrspace(3) %v13, align 4
  br label %b3
b3:
  ret void
}

define void @keep_start_that_may_be_negative(ptr addrspace(3) %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ %a1, %b0 ], [ %v4, %b1 ]
  %v1 = sext i32 %v0 to i64
  %v2 = mul i64 %v1, 4
  %v3 = getelementptr i8, ptr addrspace(3) %a0, i64 %v2
  store float 0x0000000000000000, ptr addrspace(3) %v3, align 4
  %v4 = add nsw i32 %v0, 128
  %v5 = icmp slt i32 %v4, 384
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
