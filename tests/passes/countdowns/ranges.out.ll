target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @range_with_a_count_beside_it(ptr %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = icmp sgt i64 %a2, 0
  br i1 %v0, label %b1, label %b3
b1:
  %v1 = freeze i64 %a1
  %v2 = add i64 %v1, %a2
  br label %b2
b2:
  %v3 = phi i64 [ %v1, %b1 ], [ %v4, %b2 ]
  store volatile i64 %v3, ptr %a0, align 8
  %v4 = add i64 %v3, 1
  %v5 = icmp ne i64 %v4, %v2
  br i1 %v5, label %b2, label %b3
b3:
  ret void
}

define void @keep_count_that_is_used(ptr %a0, i64 %a1, i64 %a2) {
b0:
  br label %b1
b1:
  %v0 = phi i64 [ %a1, %b0 ], [ %v2, %b1 ]
  %v1 = phi i64 [ %a2, %b0 ], [ %v3, %b1 ]
  store volatile i64 %v0, ptr %a0, align 8
  store volatile i64 %v1, ptr %a0, align 8
  %v2 = add i64 %v0, 1
  %v3 = add nsw i64 %v1, -1
  %v4 = icmp sgt i64 %v3, 0
  br i1 %v4, label %b1, label %b2
b2:
  ret void
}

