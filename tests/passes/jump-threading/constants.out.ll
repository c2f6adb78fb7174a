target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @first()

declare void @second()

declare void @third()

define i32 @status_code(i1 %a0, ptr %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @first()
  ret i32 -1
b2:
  %v0 = load i32, ptr %a1, align 4
  ret i32 %v0
}

define i32 @one_edge_is_settled(i1 %a0, i1 %a1, i32 %a2, i32 %a3) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @first()
  br label %b4
b2:
  br i1 %a1, label %b4, label %b3
b3:
  store volatile i32 3, ptr null, align 4
  ret i32 %a3
b4:
  %v0 = phi i32 [ %a2, %b1 ], [ %a3, %b2 ]
  store volatile i32 2, ptr null, align 4
  ret i32 %v0
}

define i32 @case_and_default(i1 %a0) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @first()
  ret i32 20
b2:
  ret i32 30
}

define i32 @keep_join_with_an_effect(i1 %a0) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @first()
  br label %b2
b2:
  %v0 = phi i1 [ false, %b0 ], [ true, %b1 ]
  call void @second()
  br i1 %v0, label %b3, label %b4
b3:
  ret i32 1
b4:
  ret i32 2
}

define i32 @keep_join_whose_result_is_used_later(i1 %a0, i32 %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @first()
  br label %b2
b2:
  %v0 = phi i1 [ false, %b0 ], [ true, %b1 ]
  %v1 = udiv i32 1000, %a1
  br i1 %v0, label %b3, label %b4
b3:
  ret i32 %v1
b4:
  ret i32 2
}

define void @keep_loop_header(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i1 [ true, %b0 ], [ %v1, %b2 ]
  br i1 %v0, label %b2, label %b3
b2:
  %v1 = load volatile i1, ptr %a0, align 1
  br label %b1
b3:
  ret void
}

define i32 @two_choices_in_a_row(i1 %a0, i1 %a1, i1 %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @first()
  br label %b4
b2:
  br i1 %a1, label %b4, label %b3
b3:
  call void @second()
  br label %b4
b4:
  %v0 = phi i1 [ false, %b1 ], [ false, %b2 ], [ %a2, %b3 ]
  %v1 = phi i32 [ 1, %b1 ], [ 1, %b2 ], [ 2, %b3 ]
  br i1 %v0, label %b5, label %b6
b5:
  call void @third()
  ret i32 0
b6:
  ret i32 %v1
}

define i32 @keep_the_join_before_a_convergent_operation(i1 %a0, i1 %a1) {
b0:
  br i1 %a0, label %b2, label %b1
b1:
  call void @first()
  br label %b2
b2:
  %v0 = phi i1 [ true, %b0 ], [ %a1, %b1 ]
  br i1 %v0, label %b3, label %b4
b3:
  %v1 = call i32 @llvm.nvvm.activemask()
  ret i32 %v1
b4:
  ret i32 0
}

define i32 @constants_behind_a_phi(i1 %a0, i1 %a1, i1 %a2) {
b0:
  br i1 %a0, label %b1, label %b3
b1:
  br i1 %a1, label %b2, label %b3
b2:
  call void @first()
  br label %b3
b3:
  %v0 = phi i1 [ %a2, %b0 ], [ false, %b1 ], [ true, %b2 ]
  br i1 %v0, label %b4, label %b5
b4:
  ret i32 1
b5:
  ret i32 2
}

define i32 @join_with_a_sum_for_later(i1 %a0, i32 %a1) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  call void @first()
  %v0 = add i32 %a1, 1
  ret i32 %v0
b2:
  call void @second()
  ret i32 8
}

define i32 @keep_the_join_before_assembly_with_side_effects(i1 %a0, i1 %a1) {
b0:
  br i1 %a0, label %b2, label %b1
b1:
  call void @first()
  br label %b2
b2:
  %v0 = phi i1 [ true, %b0 ], [ %a1, %b1 ]
  br i1 %v0, label %b3, label %b4
b3:
  %v1 = call i32 asm sideeffect "activemask.b32 $0;", "=r,~{memory}"() convergent
  ret i32 %v1
b4:
  ret i32 0
}

declare i32 @llvm.nvvm.activemask()
