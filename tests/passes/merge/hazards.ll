; A merged load stands where its first member stood, and a merged store where its last did.

define void @interleaved_copy(ptr noalias align 8 %in, ptr align 8 %out) {
  %in1 = getelementptr i8, ptr %in, i64 4
  %out1 = getelementptr i8, ptr %out, i64 4
  %a = load i32, ptr %in
  store i32 %a, ptr %out
  %b = load i32, ptr %in1
  store i32 %b, ptr %out1
  ret void
}

; The first store may change what the second load finds.
define void @keep_copy_that_may_overlap(ptr align 8 %in, ptr align 8 %out) {
  %in1 = getelementptr i8, ptr %in, i64 4
  %out1 = getelementptr i8, ptr %out, i64 4
  %a = load i32, ptr %in
  store i32 %a, ptr %out
  %b = load i32, ptr %in1
  store i32 %b, ptr %out1
  ret void
}

define i32 @loads_pass_a_load(ptr align 8 %p, ptr %other) {
  %p1 = getelementptr i8, ptr %p, i64 4
  %a = load i32, ptr %p
  %x = load i32, ptr %other
  %b = load i32, ptr %p1
  %s = sub i32 %a, %b
  %r = mul i32 %s, %x
  ret i32 %r
}

define i32 @keep_stores_around_a_load_of_the_first(ptr align 8 %p) {
  %p1 = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  %r = load i32, ptr %p
  store i32 2, ptr %p1
  ret i32 %r
}

define void @keep_across_a_barrier(ptr addrspace(3) noalias align 8 %p) {
  %p1 = getelementptr i8, ptr addrspace(3) %p, i64 4
  store i32 1, ptr addrspace(3) %p
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  store i32 2, ptr addrspace(3) %p1
  ret void
}

; The stores merge, where the one to %p stood. That store now also writes what the second load
; reads, so the loads stay apart.
define i64 @merged_store_covers_both_members(ptr align 8 %p) {
  %p1 = getelementptr i8, ptr %p, i64 4
  %p3 = getelementptr i8, ptr %p, i64 6
  %a = load i16, ptr %p1
  store i32 1, ptr %p1
  store i32 2, ptr %p
  %b = load i16, ptr %p3
  %x = zext i16 %a to i64
  %y = zext i16 %b to i64
  %r = sub i64 %x, %y
  ret i64 %r
}

; Only one of them may go through the read-only cache.
define i32 @keep_invariant_and_plain(ptr addrspace(1) align 8 %p) {
  %p1 = getelementptr i8, ptr addrspace(1) %p, i64 4
  %a = load i32, ptr addrspace(1) %p, !invariant.load !{}
  %b = load i32, ptr addrspace(1) %p1
  %r = sub i32 %a, %b
  ret i32 %r
}

define void @keep_in_two_blocks(ptr align 8 %p, i1 %c) {
  %p1 = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %p1
  br label %end
end:
  ret void
}
