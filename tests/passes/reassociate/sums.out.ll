target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @invariants_of_a_sum(ptr %a0, i32 %a1, i32 %a2, i32 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b1 ]
  %v1 = add i32 %a1, %a2
  %v2 = add i32 %v1, %v0
  store i32 %v2, ptr %a0, align 4
  %v3 = add nsw i32 %v0, 1
  %v4 = icmp slt i32 %v3, %a3
  br i1 %v4, label %b1, label %b2
b2:
  ret void
}

define void @keep_part_with_another_use(ptr %a0, i32 %a1, i32 %a2, i32 %a3) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b1 ]
  %v1 = add i32 %v0, %a1
  %v2 = add i32 %v1, %a2
  store volatile i32 %v1, ptr %a0, align 4
  store i32 %v2, ptr %a0, align 4
  %v3 = add nsw i32 %v0, 1
  %v4 = icmp slt i32 %v3, %a3
  br i1 %v4, label %b1, label %b2
b2:
  ret void
}

define void @row_of_an_address(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v8, %b1 ]
  %v1 = load volatile i32, ptr addrspace(1) %a0, align 4
  %v2 = sext i32 %a1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr addrspace(1) %a0, i64 %v3
  %v5 = sext i32 %v1 to i64
  %v6 = shl i64 %v5, 2
  %v7 = getelementptr i8, ptr addrspace(1) %v4, i64 %v6
  store float 0x0000000000000000, ptr addrspace(1) %v7, align 4
  %v8 = add nsw i32 %v0, 1
  %v9 = icmp slt i32 %v8, %a2
  br i1 %v9, label %b1, label %b2
b2:
  ret void
}

define void @keep_index_that_may_wrap(ptr addrspace(1) %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  %v1 = load volatile i32, ptr addrspace(1) %a0, align 4
  %v2 = add i32 %a1, %v1
  %v3 = sext i32 %v2 to i64
  %v4 = mul i64 %v3, 4
  %v5 = getelementptr i8, ptr addrspace(1) %a0, i64 %v4
  store float 0x0000000000000000, ptr addrspace(1) %v5, align 4
  %v6 = add nsw i32 %v0, 1
  %v7 = icmp slt i32 %v6, %a2
  br i1 %v7, label %b1, label %b2
b2:
  ret void
}

define <4 x i32> @splats(<4 x i32> %a0, <4 x i32> %a1) {
b0:
  %v0 = shufflevector <4 x i32> %a1, <4 x i32> undef, <4 x i32> zeroinitializer
  %v1 = add <4 x i32> %v0, <i32 7, i32 7, i32 7, i32 7>
  %v2 = add <4 x i32> %v1, %a0
  ret <4 x i32> %v2
}

