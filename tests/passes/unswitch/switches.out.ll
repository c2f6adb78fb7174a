target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define ptx_kernel void @two_cases(ptr %a0, i32 %a1, i32 %a2) {
b0:
  switch i32 %a1, label %b1 [
    i32 0, label %b3
    i32 1, label %b5
  ]
b1:
  br label %b2
b2:
  %v0 = phi i32 [ 0, %b1 ], [ %v1, %b2 ]
  %v1 = add nsw i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a2
  br i1 %v2, label %b2, label %b7
b3:
  br label %b4
b4:
  %v3 = phi i32 [ 0, %b3 ], [ %v4, %b4 ]
  store volatile i32 %v3, ptr %a0, align 4
  %v4 = add nsw i32 %v3, 1
  %v5 = icmp slt i32 %v4, %a2
  br i1 %v5, label %b4, label %b7
b5:
  br label %b6
b6:
  %v6 = phi i32 [ 0, %b5 ], [ %v7, %b6 ]
  store volatile i32 1, ptr %a0, align 4
  %v7 = add nsw i32 %v6, 1
  %v8 = icmp slt i32 %v7, %a2
  br i1 %v8, label %b6, label %b7
b7:
  ret void
}

define ptx_kernel void @keep_many_cases(ptr %a0, i32 %a1, i32 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b4 ]
  switch i32 %a1, label %b4 [
    i32 0, label %b3
    i32 1, label %b2
    i32 2, label %b3
    i32 3, label %b2
    i32 4, label %b3
  ]
b2:
  store volatile i32 %a1, ptr %a0, align 4
  br label %b4
b3:
  store volatile i32 %v0, ptr %a0, align 4
  br label %b4
b4:
  %v1 = add nsw i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a2
  br i1 %v2, label %b1, label %b5
b5:
  ret void
}

