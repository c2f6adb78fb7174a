target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @power_of_two_and_next_index(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = or i32 %a2, 1
  %v1 = icmp ugt i32 %v0, 0
  br i1 %v1, label %b1, label %b2
b1:
  %v2 = phi i32 [ 0, %b0 ], [ %v10, %b1 ]
  %v3 = phi i32 [ 1, %b0 ], [ %v9, %b1 ]
  %v4 = add i32 %v3, -1
  %v5 = and i32 %a1, %v4
  store volatile i32 %v5, ptr %a0, align 4
  %v6 = add i32 %v2, 1
  %v7 = icmp eq i32 %v6, %v0
  %v8 = select i1 %v7, i32 0, i32 %v6
  store volatile i32 %v8, ptr %a0, align 4
  %v9 = shl i32 %v3, 1
  %v10 = add nuw i32 %v2, 1
  %v11 = icmp ult i32 %v10, %v0
  br i1 %v11, label %b1, label %b2
b2:
  ret void
}

define void @keep_odd_stride_and_farther_index(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = or i32 %a2, 1
  %v1 = icmp ult i32 0, %v0
  br i1 %v1, label %b1, label %b2
b1:
  %v2 = phi i32 [ 0, %b0 ], [ %v8, %b1 ]
  %v3 = phi i32 [ 3, %b0 ], [ %v7, %b1 ]
  %v4 = urem i32 %a1, %v3
  store volatile i32 %v4, ptr %a0, align 4
  %v5 = add i32 %v2, 2
  %v6 = urem i32 %v5, %v0
  store volatile i32 %v6, ptr %a0, align 4
  %v7 = shl i32 %v3, 1
  %v8 = add nuw i32 %v2, 1
  %v9 = icmp ult i32 %v8, %v0
  br i1 %v9, label %b1, label %b2
b2:
  ret void
}

