target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i1 @sum_and_comparison(i16 %a0, i32 %a1) {
b0:
  %v0 = zext i16 %a0 to i32
  %v1 = add nuw nsw i32 %v0, 7
  %v2 = icmp slt i32 %v1, %a1
  ret i1 %v2
}

define i1 @unsigned_words(i32 %a0, i32 %a1) {
b0:
  %v0 = lshr i32 %a0, 1
  %v1 = icmp ult i32 %v0, %a1
  ret i1 %v1
}

define void @counter(ptr addrspace(1) %a0, i32 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  %v1 = zext nneg i32 %v0 to i64
  %v2 = shl i64 %v1, 2
  %v3 = getelementptr i8, ptr addrspace(1) %a0, i64 %v2
  store float 0x0000000000000000, ptr addrspace(1) %v3, align 4
  %v4 = add nuw nsw i32 %v0, 1
  %v5 = icmp slt i32 %v4, %a1
  br i1 %v5, label %b1, label %b2
b2:
  ret void
}

define void @index_behind_a_guard(ptr addrspace(1) %a0, i64 %a1) {
b0:
  %v0 = icmp ult i64 %a1, 1000000
  br i1 %v0, label %b1, label %b2
b1:
  %v1 = trunc i64 %a1 to i32
  %v2 = zext nneg i32 %v1 to i64
  %v3 = shl i64 %v2, 2
  %v4 = getelementptr i8, ptr addrspace(1) %a0, i64 %v3
  store float 0x0000000000000000, ptr addrspace(1) %v4, align 4
  br label %b2
b2:
  ret void
}

define i64 @keep_sum_with_a_carry(i32 %a0, i32 %a1) {
b0:
  %v0 = zext i32 %a0 to i64
  %v1 = zext i32 %a1 to i64
  %v2 = add i64 %v0, %v1
  ret i64 %v2
}

define i1 @keep_comparison_of_mixed_extensions(i32 %a0, i32 %a1) {
b0:
  %v0 = zext i32 %a0 to i64
  %v1 = sext i32 %a1 to i64
  %v2 = icmp slt i64 %v0, %v1
  ret i1 %v2
}

define i64 @keep_long_shift(i32 %a0, i64 %a1) {
b0:
  %v0 = zext i32 %a0 to i64
  %v1 = lshr i64 %v0, %a1
  ret i64 %v1
}

define i64 @keep_shift_by_a_whole_word(i32 %a0, i32 %a1) {
b0:
  %v0 = zext i32 %a0 to i64
  %v1 = and i32 %a1, 32
  %v2 = zext i32 %v1 to i64
  %v3 = lshr i64 %v0, %v2
  ret i64 %v3
}

define i64 @keep_negligible(ptr %a0, i16 %a1) {
b0:
  %v0 = zext i16 %a1 to i64
  %v1 = add i64 %v0, 7
  br label %b1
b1:
  store volatile i8 0, ptr %a0, align 1
  br label %b2
b2:
  store volatile i8 1, ptr %a0, align 1
  br label %b3
b3:
  store volatile i8 2, ptr %a0, align 1
  br label %b4
b4:
  %v2 = load volatile i1, ptr %a0, align 1
  br i1 %v2, label %b3, label %b5
b5:
  %v3 = load volatile i1, ptr %a0, align 1
  br i1 %v3, label %b2, label %b6
b6:
  %v4 = load volatile i1, ptr %a0, align 1
  br i1 %v4, label %b1, label %b7
b7:
  ret i64 %v1
}

