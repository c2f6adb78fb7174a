declare void @opaque(ptr)

define i32 @repeated_load(ptr %p) {
  %a = load i32, ptr %p
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  ret i32 %r
}

define float @stored_value_of_another_type(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %r = load float, ptr %p
  ret float %r
}

define i32 @later_of_two_stores(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  %r = load i32, ptr %p
  ret i32 %r
}

define i64 @keep_wider_load(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %r = load i64, ptr %p
  ret i64 %r
}

define i32 @keep_other_offset(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_volatile(ptr %p) {
  store i32 1, ptr %p
  %r = load volatile i32, ptr %p
  ret i32 %r
}

define i32 @keep_across_a_call(ptr %p) {
  store i32 1, ptr %p
  call void @opaque(ptr null)
  %r = load i32, ptr %p
  ret i32 %r
}

; Other threads write while this one waits.
define i32 @keep_across_a_barrier(ptr addrspace(3) noalias %p) {
  store i32 1, ptr addrspace(3) %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}

; So they may once this thread has set a flag, even in another space.
define i32 @keep_across_an_atomic_store(ptr addrspace(1) %p, ptr addrspace(3) %flag) {
  store i32 1, ptr addrspace(1) %p
  store atomic i32 1, ptr addrspace(3) %flag monotonic, align 4
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

define i32 @constant_space_across_a_call(ptr addrspace(4) %p) {
  %a = load i32, ptr addrspace(4) %p
  call void @opaque(ptr null)
  %b = load i32, ptr addrspace(4) %p
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @invariant_load_across_a_call(ptr addrspace(1) %p) {
  %a = load i32, ptr addrspace(1) %p, !invariant.load !{}
  call void @opaque(ptr null)
  %b = load i32, ptr addrspace(1) %p, !invariant.load !{}
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @past_a_branch_that_writes_elsewhere(ptr %p, i1 %c) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %q
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_past_a_branch_that_may_write(ptr %p, ptr %q, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %q
  br label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_load_that_does_not_dominate(ptr %p, i1 %c) {
  br i1 %c, label %then, label %else
then:
  %a = load i32, ptr %p
  ret i32 %a
else:
  %b = load i32, ptr %p
  ret i32 %b
}

define void @into_a_loop_that_writes_elsewhere(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  store i32 %v, ptr %q
  br label %loop
}

; The write follows the load, and so comes before that of the next turn.
define void @keep_in_a_loop_that_writes_later(ptr %p) {
  store i32 1, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  br label %loop
}

; Both blocks of this loop are entries, and each follows the write in the other.
define void @keep_in_a_loop_with_two_entries(ptr %p, i1 %c) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  store i32 1, ptr %q
  br i1 %c, label %one, label %two
one:
  %a = load i32, ptr %p
  %b = add i32 %a, 1
  store i32 %b, ptr %q
  br label %two
two:
  %x = load i32, ptr %q
  store i32 %x, ptr %p
  br label %one
}

; Another alloca may have had the slot in between.
define i32 @keep_store_of_the_same_value_in_a_new_life(i64 %n) {
  %a = alloca [2 x i32]
  %at = getelementptr i8, ptr %a, i64 %n
  call void @llvm.lifetime.start.p0(i64 8, ptr %a)
  store i32 1, ptr %a
  %x = load i32, ptr %at
  call void @llvm.lifetime.end.p0(i64 8, ptr %a)
  call void @llvm.lifetime.start.p0(i64 8, ptr %a)
  store i32 1, ptr %a
  %y = load i32, ptr %at
  %sum = add i32 %x, %y
  ret i32 %sum
}

; Nothing is written before the loop, so only its later edges tell the loads apart.
define void @keep_load_before_a_loop_with_two_entries(ptr %p, i1 %c) {
  %first = load i32, ptr %p
  br i1 %c, label %one, label %two
one:
  %a = load i32, ptr %p
  %b = add i32 %a, %first
  store i32 %b, ptr %p
  br label %two
two:
  %x = load i32, ptr %p
  %y = xor i32 %x, %first
  store i32 %y, ptr %p
  br label %one
}

; The second byte starts with lane 8.
define i1 @keep_bit_of_a_packed_vector(ptr %p, <16 x i1> %v) {
  %second = getelementptr i8, ptr %p, i64 1
  store <16 x i1> %v, ptr %p
  %r = load i1, ptr %second
  ret i1 %r
}
