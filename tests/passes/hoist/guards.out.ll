target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @row_of_guards(ptr addrspace(1) %a0, i64 %a1, i64 %a2, i1 %a3, i1 %a4) {
b0:
  %v0 = add i64 %a1, %a2
  br i1 %a3, label %b1, label %b2
b1:
  store i64 %v0, ptr addrspace(1) %a0, align 8
  br label %b2
b2:
  br i1 %a4, label %b3, label %b4
b3:
  store volatile i64 %v0, ptr addrspace(1) %a0, align 8
  br label %b4
b4:
  ret void
}

define i32 @keep_division(ptr %a0, i32 %a1, i32 %a2, i1 %a3) {
b0:
  br i1 %a3, label %b1, label %b2
b1:
  %v0 = udiv i32 %a1, %a2
  store i32 %v0, ptr %a0, align 4
  br label %b2
b2:
  %v1 = udiv i32 %a1, %a2
  ret i32 %v1
}

define void @keep_what_is_not_repeated(ptr %a0, i32 %a1, i32 %a2, i1 %a3) {
b0:
  br i1 %a3, label %b1, label %b2
b1:
  %v0 = add i32 %a1, %a2
  store i32 %v0, ptr %a0, align 4
  br label %b2
b2:
  ret void
}

define void @address_of_a_lone_store(ptr addrspace(1) %a0, i32 %a1, i1 %a2) {
b0:
  %v0 = sext i32 %a1 to i64
  %v1 = shl i64 %v0, 2
  %v2 = getelementptr i8, ptr addrspace(1) %a0, i64 %v1
  br i1 %a2, label %b1, label %b2
b1:
  store i32 0, ptr addrspace(1) %v2, align 4
  br label %b2
b2:
  store volatile i32 1, ptr addrspace(1) %a0, align 4
  ret void
}

define i32 @keep_in_a_long_block(ptr %a0, i32 %a1, i32 %a2, i1 %a3) {
b0:
  br i1 %a3, label %b1, label %b2
b1:
  %v0 = add i32 %a1, %a2
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  store volatile i32 %v0, ptr %a0, align 4
  br label %b2
b2:
  %v1 = add i32 %a1, %a2
  ret i32 %v1
}

