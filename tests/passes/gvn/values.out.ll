target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @equal_values(i32 %a0, i32 %a1) {
b0:
  %v0 = add i32 %a0, %a1
  %v1 = mul i32 %v0, %v0
  ret i32 %v1
}

define void @keep_value_that_only_a_later_turn_uses(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  %v1 = phi i32 [ 1, %b0 ], [ %v2, %b1 ]
  %v2 = add i32 %v1, %a1
  store volatile i32 %v0, ptr %a0, align 4
  br label %b1
}

define i32 @constant_switch() {
b0:
  ret i32 20
}

define i32 @keep_different_flags(i32 %a0, i32 %a1) {
b0:
  %v0 = add nsw i32 %a0, %a1
  %v1 = add i32 %a0, %a1
  %v2 = mul i32 %v0, %v1
  ret i32 %v2
}

define i32 @keep_value_that_does_not_dominate(i1 %a0, i32 %a1, ptr %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  %v0 = add i32 %a1, 1
  store i32 %v0, ptr %a2, align 4
  br label %b2
b2:
  %v1 = add i32 %a1, 1
  ret i32 %v1
}

define i32 @keep_clocks() {
b0:
  %v0 = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  %v1 = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  %v2 = sub i32 %v1, %v0
  ret i32 %v2
}

define void @only_the_first_entry_is_left(ptr %a0) {
b0:
  br label %b1
b1:
  store volatile i32 1, ptr %a0, align 4
  br label %b2
b2:
  store volatile i32 2, ptr %a0, align 4
  br label %b1
}

define void @only_the_second_entry_is_left(ptr %a0) {
b0:
  br label %b1
b1:
  store volatile i32 2, ptr %a0, align 4
  store volatile i32 1, ptr %a0, align 4
  br label %b1
}

declare i32 @llvm.nvvm.read.ptx.sreg.clock()
