target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@table = addrspace(1) global [4 x i32] zeroinitializer, align 4

declare void @barrier() convergent

define void @product(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = mul i32 %a1, %a1
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  store volatile i32 %v0, ptr %a0, align 4
  %v2 = add i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a2
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @load_beside_another_object(ptr noalias %a0, ptr noalias %a1, i32 %a2) {
b0:
  %v0 = load i32, ptr %a1, align 4
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v5, %b1 ]
  %v2 = sext i32 %v1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  store i32 %v0, ptr %v4, align 4
  %v5 = add i32 %v1, 1
  %v6 = icmp slt i32 %v5, %a2
  br i1 %v6, label %b1, label %b2
b2:
  ret void
}

define void @keep_load_that_a_store_may_change(ptr %a0, ptr %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v5, %b1 ]
  %v1 = load i32, ptr %a1, align 4
  %v2 = sext i32 %v0 to i64
  %v3 = mul i64 %v2, 4
  %v4 = getelementptr i8, ptr %a0, i64 %v3
  store i32 %v1, ptr %v4, align 4
  %v5 = add i32 %v0, 1
  %v6 = icmp slt i32 %v5, %a2
  br i1 %v6, label %b1, label %b2
b2:
  ret void
}

define void @keep_load_across_a_barrier(ptr noalias %a0, ptr noalias %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = load i32, ptr %a1, align 4
  store i32 %v1, ptr %a0, align 4
  call void @barrier()
  %v2 = add i32 %v0, 1
  %v3 = icmp slt i32 %v2, %a2
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_volatile_load(ptr noalias %a0, ptr noalias %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  %v1 = load volatile i32, ptr %a1, align 4
  store i32 %v1, ptr %a0, align 4
  %v2 = add i32 %v0, 1
  %v3 = icmp slt i32 %v2, %a2
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

define void @keep_guarded_load(ptr noalias %a0, ptr noalias %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b3 ]
  %v1 = trunc i32 %v0 to i1
  br i1 %v1, label %b2, label %b3
b2:
  %v2 = load i32, ptr %a1, align 4
  store i32 %v2, ptr %a0, align 4
  br label %b3
b3:
  %v3 = add i32 %v0, 1
  %v4 = icmp slt i32 %v3, %a2
  br i1 %v4, label %b1, label %b4
b4:
  ret void
}

define void @guarded_load_that_cannot_fault(ptr noalias %a0, ptr noalias %a1, i32 %a2) {
b0:
  %v0 = load i32, ptr addrspace(1) @table, align 4
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v3, %b3 ]
  %v2 = trunc i32 %v1 to i1
  br i1 %v2, label %b2, label %b3
b2:
  store i32 %v0, ptr %a0, align 4
  br label %b3
b3:
  %v3 = add i32 %v1, 1
  %v4 = icmp slt i32 %v3, %a2
  br i1 %v4, label %b1, label %b4
b4:
  ret void
}

define void @keep_guarded_load_past_the_end(ptr noalias %a0, ptr noalias %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b3 ]
  %v1 = trunc i32 %v0 to i1
  br i1 %v1, label %b2, label %b3
b2:
  %v2 = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 16), align 4
  store i32 %v2, ptr %a0, align 4
  br label %b3
b3:
  %v3 = add i32 %v0, 1
  %v4 = icmp slt i32 %v3, %a2
  br i1 %v4, label %b1, label %b4
b4:
  ret void
}

