target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @work()

define void @and(i1 %a0, i32 %a1) {
b0:
  %v0 = icmp slt i32 %a1, 5
  %v1 = and i1 %a0, %v0
  br i1 %v1, label %b1, label %b2
b1:
  call void @work()
  br label %b2
b2:
  ret void
}

define void @or(i1 %a0, i1 %a1) {
b0:
  %v0 = or i1 %a0, %a1
  br i1 %v0, label %b1, label %b2
b1:
  call void @work()
  br label %b2
b2:
  ret void
}

define void @and_not(i1 %a0, i1 %a1) {
b0:
  %v0 = xor i1 %a1, true
  %v1 = and i1 %a0, %v0
  br i1 %v1, label %b1, label %b2
b1:
  call void @work()
  br label %b2
b2:
  ret void
}

define i32 @keep_exits_that_differ(i1 %a0, i1 %a1) {
b0:
  br i1 %a0, label %b1, label %b3
b1:
  br i1 %a1, label %b2, label %b3
b2:
  call void @work()
  br label %b3
b3:
  %v0 = phi i32 [ 1, %b0 ], [ 2, %b1 ], [ 3, %b2 ]
  ret i32 %v0
}

define void @keep_second_test_that_loads(ptr %a0) {
b0:
  %v0 = icmp ne ptr %a0, null
  br i1 %v0, label %b1, label %b3
b1:
  %v1 = load i1, ptr %a0, align 1
  br i1 %v1, label %b2, label %b3
b2:
  call void @work()
  br label %b3
b3:
  ret void
}

define void @ways_still_meet_before_a_header(ptr %a0) {
b0:
  call void @work()
  br label %b1
b1:
  %v0 = load volatile i1, ptr %a0, align 1
  br i1 %v0, label %b2, label %b3
b2:
  call void @work()
  br label %b3
b3:
  br label %b1
}

