target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @use(i32)

declare void @barrier() convergent

define i32 @while_loop(ptr %a0, i32 %a1) {
b0:
  %v0 = icmp sgt i32 %a1, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  call void @use(i32 %v1)
  %v2 = add i32 %v1, 1
  %v3 = icmp slt i32 %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  %v4 = phi i32 [ 0, %b0 ], [ %v2, %b1 ]
  ret i32 %v4
}

define i32 @value_of_the_header(ptr %a0, i32 %a1) {
b0:
  %v0 = load volatile i32, ptr %a0, align 4
  %v1 = icmp sgt i32 %a1, 0
  br i1 %v1, label %b1, label %b2
b1:
  %v2 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  %v3 = phi i32 [ %v0, %b0 ], [ %v5, %b1 ]
  call void @use(i32 %v3)
  %v4 = add i32 %v2, 1
  %v5 = load volatile i32, ptr %a0, align 4
  %v6 = icmp slt i32 %v4, %a1
  br i1 %v6, label %b1, label %b2
b2:
  %v7 = phi i32 [ %v0, %b0 ], [ %v5, %b1 ]
  ret i32 %v7
}

define i32 @keep_barrier_in_the_header(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v2, %b2 ]
  call void @barrier()
  %v1 = icmp slt i32 %v0, %a1
  br i1 %v1, label %b2, label %b3
b2:
  %v2 = add i32 %v0, 1
  br label %b1
b3:
  ret i32 %v0
}

define void @keep_test_at_the_bottom(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void @use(i32 %v0)
  %v1 = add i32 %v0, 1
  %v2 = icmp slt i32 %v1, %a0
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @step_that_only_the_body_needs(ptr %a0, ptr %a1) {
b0:
  %v0 = icmp ne ptr %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi ptr [ %a0, %b0 ], [ %v2, %b1 ]
  %v2 = getelementptr inbounds i8, ptr %v1, i64 4
  store i32 0, ptr %v1, align 4
  %v3 = icmp ne ptr %v2, %a1
  br i1 %v3, label %b1, label %b2
b2:
  ret void
}

