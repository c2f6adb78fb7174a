; A constant moves to the outside of an address, where an access takes it for nothing.

define void @sum_that_does_not_wrap(ptr addrspace(1) %p, i32 %i) {
  %j = add nsw i32 %i, -3
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 0, ptr addrspace(1) %q
  ret void
}

define void @keep_sum_that_may_wrap(ptr addrspace(1) %p, i32 %i) {
  %j = add nuw i32 %i, 3
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i32 %j
  store i32 0, ptr addrspace(1) %q
  ret void
}

; The constant is 2^31, not its negative.
define void @unsigned_sum(ptr addrspace(1) %p, i32 %i) {
  %j = add nuw i32 %i, 2147483648
  %k = zext i32 %j to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %k
  store i32 0, ptr addrspace(1) %q
  ret void
}

define void @keep_unsigned_sum_that_may_wrap(ptr addrspace(1) %p, i32 %i) {
  %j = add nsw i32 %i, 3
  %k = zext i32 %j to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %k
  store i32 0, ptr addrspace(1) %q
  ret void
}

; Shared memory is small, so an index that stays in bounds has not wrapped.
define void @any_sum_in_a_small_space(ptr addrspace(3) %p, i32 %i) {
  %j = add i32 %i, 3
  %q = getelementptr inbounds i32, ptr addrspace(3) %p, i32 %j
  store i32 0, ptr addrspace(3) %q
  ret void
}

define void @keep_small_space_without_inbounds(ptr addrspace(3) %p, i32 %i) {
  %j = add i32 %i, 3
  %q = getelementptr i8, ptr addrspace(3) %p, i32 %j
  store i32 0, ptr addrspace(3) %q
  ret void
}

define void @disjoint_or_under_a_product(ptr addrspace(1) %p, i64 %i) {
  %j = or disjoint i64 %i, 2
  %q = getelementptr [3 x i32], ptr addrspace(1) %p, i64 %j
  store i32 0, ptr addrspace(1) %q
  ret void
}

define void @keep_plain_or(ptr addrspace(1) %p, i64 %i) {
  %j = or i64 %i, 2
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %j
  store i32 0, ptr addrspace(1) %q
  ret void
}

define void @constants_in_base_and_both_terms(ptr addrspace(1) %p, i64 %i, i64 %j) {
  %base = getelementptr i8, ptr addrspace(1) %p, i64 100
  %a = add i64 %i, 20
  %b = add i64 %j, 3
  %sum = add i64 %a, %b
  %q = getelementptr i8, ptr addrspace(1) %base, i64 %sum
  store i32 0, ptr addrspace(1) %q
  ret void
}

; Neither guarded block dominates the other, so p + i is built before the first branch.
define void @guarded_accesses_have_one_base(ptr addrspace(1) %p, i64 %i, i1 %c, i1 %d) {
  br i1 %c, label %first, label %next
first:
  %j = add i64 %i, 1
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %j
  store i8 1, ptr addrspace(1) %q
  br label %next
next:
  br i1 %d, label %second, label %end
second:
  %k = add i64 %i, 2
  %r = getelementptr i8, ptr addrspace(1) %p, i64 %k
  store i8 2, ptr addrspace(1) %r
  br label %end
end:
  ret void
}

; Without the 3, the sum might wrap, so its operands are extended one by one.
define i8 @constant_within_a_sum(ptr %p, i32 %i, i32 %row) {
  %column = or disjoint i32 %i, 3
  %sum = add nsw i32 %column, %row
  %q = getelementptr i8, ptr %p, i32 %sum
  %r = load i8, ptr %q
  ret i8 %r
}

define i8 @keep_constant_within_a_sum_that_may_wrap(ptr %p, i32 %i, i32 %row) {
  %column = or disjoint i32 %i, 3
  %sum = add i32 %column, %row
  %q = getelementptr i8, ptr %p, i32 %sum
  %r = load i8, ptr %q
  ret i8 %r
}

define i8 @sum_too_small_to_wrap(ptr %p, i32 %x) {
  %i = lshr i32 %x, 2
  %sum = add i32 %i, 1073741824
  %q = getelementptr i8, ptr %p, i32 %sum
  %r = load i8, ptr %q
  ret i8 %r
}

define i8 @keep_sum_that_may_reach_the_sign(ptr %p, i32 %x) {
  %i = lshr i32 %x, 2
  %sum = add i32 %i, 1073741825
  %q = getelementptr i8, ptr %p, i32 %sum
  %r = load i8, ptr %q
  ret i8 %r
}
