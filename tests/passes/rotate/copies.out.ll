target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare i1 @once() noduplicate

declare void @work()

define void @keep_call_that_may_stand_only_once() {
b0:
  br label %b1
b1:
  %v0 = call i1 @once() noduplicate
  br i1 %v0, label %b2, label %b3
b2:
  call void @work()
  br label %b1
b3:
  ret void
}

define i32 @values_that_leave_by_two_exits(ptr %a0, i1 %a1) {
b0:
  %v0 = load i32, ptr %a0, align 4
  %v1 = icmp ne i32 %v0, 0
  br i1 %v1, label %b1, label %b4
b1:
  %v2 = load volatile i32, ptr %a0, align 4
  br i1 %a1, label %b3, label %b2
b2:
  call void @work()
  %v3 = load i32, ptr %a0, align 4
  %v4 = icmp ne i32 %v3, 0
  br i1 %v4, label %b1, label %b4
b3:
  store i32 %v2, ptr %a0, align 4
  br label %b5
b4:
  %v5 = phi i32 [ %v0, %b0 ], [ %v3, %b2 ]
  call void @work()
  br label %b5
b5:
  %v6 = phi i32 [ 7, %b3 ], [ %v5, %b4 ]
  ret i32 %v6
}

define i32 @exit_from_two_loops(ptr %a0, i1 %a1) {
b0:
  %v0 = load volatile i32, ptr %a0, align 4
  %v1 = icmp ne i32 %v0, 0
  br i1 %v1, label %b1, label %b6
b1:
  %v2 = phi i32 [ %v0, %b0 ], [ %v5, %b5 ]
  %v3 = load volatile i1, ptr %a0, align 1
  br i1 %v3, label %b2, label %b5
b2:
  br i1 %a1, label %b4, label %b3
b3:
  call void @work()
  %v4 = load volatile i1, ptr %a0, align 1
  br i1 %v4, label %b2, label %b5
b4:
  ret i32 %v2
b5:
  call void @work()
  %v5 = load volatile i32, ptr %a0, align 4
  %v6 = icmp ne i32 %v5, 0
  br i1 %v6, label %b1, label %b6
b6:
  ret i32 0
}

define void @extended_counter(ptr %a0, i64 %a1) {
b0:
  %v0 = icmp ugt i64 %a1, 0
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v3, %b1 ]
  %v2 = sext i32 %v1 to i64
  store volatile i64 %v2, ptr %a0, align 8
  %v3 = add nsw i32 %v1, 1
  %v4 = sext i32 %v3 to i64
  %v5 = icmp ult i64 %v4, %a1
  br i1 %v5, label %b1, label %b2
b2:
  %v6 = phi i64 [ 0, %b0 ], [ %v4, %b1 ]
  store i64 %v6, ptr %a0, align 8
  ret void
}

