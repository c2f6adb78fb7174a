target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @sum_that_does_not_wrap(ptr addrspace(1) %a0, i32 %a1) {
b0:
  %v0 = sext i32 %a1 to i64
  %v1 = shl i64 %v0, 2
  %v2 = getelementptr i8, ptr addrspace(1) %a0, i64 %v1
  %v3 = getelementptr i8, ptr addrspace(1) %v2, i64 -12
  store i32 0, ptr addrspace(1) %v3, align 4
  ret void
}

define void @keep_sum_that_may_wrap(ptr addrspace(1) %a0, i32 %a1) {
b0:
  %v0 = add nuw i32 %a1, 3
  %v1 = sext i32 %v0 to i64
  %v2 = getelementptr inbounds i8, ptr addrspace(1) %a0, i64 %v1
  store i32 0, ptr addrspace(1) %v2, align 4
  ret void
}

define void @unsigned_sum(ptr addrspace(1) %a0, i32 %a1) {
b0:
  %v0 = zext i32 %a1 to i64
  %v1 = getelementptr i8, ptr addrspace(1) %a0, i64 %v0
  %v2 = getelementptr i8, ptr addrspace(1) %v1, i64 2147483648
  store i32 0, ptr addrspace(1) %v2, align 4
  ret void
}

define void @keep_unsigned_sum_that_may_wrap(ptr addrspace(1) %a0, i32 %a1) {
b0:
  %v0 = add nsw i32 %a1, 3
  %v1 = zext i32 %v0 to i64
  %v2 = getelementptr i8, ptr addrspace(1) %a0, i64 %v1
  store i32 0, ptr addrspace(1) %v2, align 4
  ret void
}

define void @any_sum_in_a_small_space(ptr addrspace(3) %a0, i32 %a1) {
b0:
  %v0 = sext i32 %a1 to i64
  %v1 = shl i64 %v0, 2
  %v2 = getelementptr i8, ptr addrspace(3) %a0, i64 %v1
  %v3 = getelementptr i8, ptr addrspace(3) %v2, i64 12
  store i32 0, ptr addrspace(3) %v3, align 4
  ret void
}

define void @keep_small_space_without_inbounds(ptr addrspace(3) %a0, i32 %a1) {
b0:
  %v0 = add i32 %a1, 3
  %v1 = sext i32 %v0 to i64
  %v2 = getelementptr i8, ptr addrspace(3) %a0, i64 %v1
  store i32 0, ptr addrspace(3) %v2, align 4
  ret void
}

define void @disjoint_or_under_a_product(ptr addrspace(1) %a0, i64 %a1) {
b0:
  %v0 = mul i64 %a1, 12
  %v1 = getelementptr i8, ptr addrspace(1) %a0, i64 %v0
  %v2 = getelementptr i8, ptr addrspace(1) %v1, i64 24
  store i32 0, ptr addrspace(1) %v2, align 4
  ret void
}

define void @keep_plain_or(ptr addrspace(1) %a0, i64 %a1) {
b0:
  %v0 = or i64 %a1, 2
  %v1 = getelementptr i8, ptr addrspace(1) %a0, i64 %v0
  store i32 0, ptr addrspace(1) %v1, align 4
  ret void
}

define void @constants_in_base_and_both_terms(ptr addrspace(1) %a0, i64 %a1, i64 %a2) {
b0:
  %v0 = add i64 %a1, %a2
  %v1 = getelementptr i8, ptr addrspace(1) %a0, i64 %v0
  %v2 = getelementptr i8, ptr addrspace(1) %v1, i64 123
  store i32 0, ptr addrspace(1) %v2, align 4
  ret void
}

define void @guarded_accesses_have_one_base(ptr addrspace(1) %a0, i64 %a1, i1 %a2, i1 %a3) {
b0:
  br i1 %a2, label %b1, label %b2
b1:
  %v0 = getelementptr i8, ptr addrspace(1) %a0, i64 %a1
  %v1 = getelementptr i8, ptr addrspace(1) %v0, i64 1
  store i8 1, ptr addrspace(1) %v1, align 1
  br label %b2
b2:
  br i1 %a3, label %b3, label %b4
b3:
  %v2 = getelementptr i8, ptr addrspace(1) %a0, i64 %a1
  %v3 = getelementptr i8, ptr addrspace(1) %v2, i64 2
  store i8 2, ptr addrspace(1) %v3, align 1
  br label %b4
b4:
  ret void
}

define i8 @constant_within_a_sum(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = sext i32 %a1 to i64
  %v1 = sext i32 %a2 to i64
  %v2 = getelementptr i8, ptr %a0, i64 %v0
  %v3 = getelementptr i8, ptr %v2, i64 %v1
  %v4 = getelementptr i8, ptr %v3, i64 3
  %v5 = load i8, ptr %v4, align 1
  ret i8 %v5
}

define i8 @keep_constant_within_a_sum_that_may_wrap(ptr %a0, i32 %a1, i32 %a2) {
b0:
  %v0 = or disjoint i32 %a1, 3
  %v1 = add i32 %v0, %a2
  %v2 = sext i32 %v1 to i64
  %v3 = getelementptr i8, ptr %a0, i64 %v2
  %v4 = load i8, ptr %v3, align 1
  ret i8 %v4
}

define i8 @sum_too_small_to_wrap(ptr %a0, i32 %a1) {
b0:
  %v0 = lshr i32 %a1, 2
  %v1 = zext i32 %v0 to i64
  %v2 = getelementptr i8, ptr %a0, i64 %v1
  %v3 = getelementptr i8, ptr %v2, i64 1073741824
  %v4 = load i8, ptr %v3, align 1
  ret i8 %v4
}

define i8 @keep_sum_that_may_reach_the_sign(ptr %a0, i32 %a1) {
b0:
  %v0 = lshr i32 %a1, 2
  %v1 = add i32 %v0, 1073741825
  %v2 = sext i32 %v1 to i64
  %v3 = getelementptr i8, ptr %a0, i64 %v2
  %v4 = load i8, ptr %v3, align 1
  ret i8 %v4
}

