target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare i1 @choose()

define i32 @cycle_of_one_value(i32 %a0) {
b0:
  br label %b1
b1:
  %v0 = call i1 @choose()
  br i1 %v0, label %b2, label %b3
b2:
  br label %b3
b3:
  %v1 = call i1 @choose()
  br i1 %v1, label %b1, label %b4
b4:
  ret i32 %a0
}

define i32 @keep_cycle_that_another_value_enters(i32 %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ %a0, %b0 ], [ %v1, %b1 ]
  %v1 = phi i32 [ %a0, %b0 ], [ %v2, %b1 ]
  %v2 = phi i32 [ %a0, %b0 ], [ %a1, %b1 ]
  %v3 = call i1 @choose()
  br i1 %v3, label %b1, label %b2
b2:
  ret i32 %v0
}

define ptr @pointer_or_undef(i1 %a0, ptr %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  br label %b2
b2:
  ret ptr %a1
}

define ptr @keep_undef_or_pointer_that_does_not_dominate(i1 %a0, ptr %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  %v0 = load ptr, ptr %a1, align 8
  br label %b2
b2:
  %v1 = phi ptr [ undef, %b0 ], [ %v0, %b1 ]
  ret ptr %v1
}

define void @keep_undef_or_value_of_the_same_block(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi ptr [ undef, %b0 ], [ %v1, %b1 ]
  %v1 = phi ptr [ %a0, %b0 ], [ %v2, %b1 ]
  store volatile ptr %v0, ptr %a0, align 8
  %v2 = getelementptr i8, ptr %v1, i64 1
  br label %b1
}

define void @keep_phi_of_a_loop_with_two_entries(i1 %a0, ptr %a1) {
b0:
  br i1 %a0, label %b2, label %b1
b1:
  %v0 = phi i32 [ 2, %b0 ], [ 3, %b2 ]
  br label %b2
b2:
  %v1 = phi i32 [ 1, %b0 ], [ %v0, %b1 ]
  store volatile i32 %v1, ptr %a1, align 4
  br label %b1
}

