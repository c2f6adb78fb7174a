; Each case stores 1, writes somewhere else, and loads again. The result is 1 if the two are apart.
@tile = internal addrspace(3) global [8 x i32] undef
@dynamic = external addrspace(3) global [0 x i32]
@slot = global ptr null

define i32 @noalias_and_loaded_pointer(ptr noalias %p, ptr %h) {
  %q = load ptr, ptr %h
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_captured_noalias(ptr noalias %p, ptr %h) {
  store ptr %p, ptr @slot
  %q = load ptr, ptr %h
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_noalias_through_integer(ptr noalias %p, i64 %n) {
  %i = ptrtoint ptr %p to i64
  %j = add i64 %i, %n
  %q = inttoptr i64 %j to ptr
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @select_of_others(ptr noalias %p, ptr %a, ptr %b, i1 %c) {
  %q = select i1 %c, ptr %a, ptr %b
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_select_of_itself(ptr noalias %p, ptr %b, i1 %c) {
  %q = select i1 %c, ptr %p, ptr %b
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @phi_that_steps(ptr noalias %p, ptr %b, i1 %c) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %q = phi ptr [ %b, %entry ], [ %next, %loop ]
  store i32 2, ptr %q
  %next = getelementptr i32, ptr %q, i64 -1
  br i1 %c, label %loop, label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_phi_that_turns_to_it(ptr noalias %p, ptr %b, i1 %c) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %q = phi ptr [ %b, %entry ], [ %next, %loop ]
  store i32 2, ptr %q
  %next = getelementptr i32, ptr %p, i64 -1
  br i1 %c, label %loop, label %end
end:
  %r = load i32, ptr %p
  ret i32 %r
}

; Other threads write through the same argument.
define i32 @keep_noalias_across_barrier(ptr noalias %p) {
  store i32 1, ptr %p
  call void @llvm.nvvm.barrier0()
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @by_value_across_barrier(ptr byval(i32) %p) {
  store i32 1, ptr %p
  call void @llvm.nvvm.barrier0()
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @static_and_dynamic_shared() {
  %p = addrspacecast ptr addrspace(3) @tile to ptr
  %q = addrspacecast ptr addrspace(3) @dynamic to ptr
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define ptx_kernel void @kernel_argument_and_shared(ptr %p, ptr %out) {
  store i32 1, ptr %p
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %r = load i32, ptr %p
  store i32 %r, ptr %out
  ret void
}

define ptx_kernel void @kernel_member_and_shared(ptr byval({ptr}) %s, ptr %out) {
  %p = load ptr, ptr %s
  store i32 1, ptr %p
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %r = load i32, ptr %p
  store i32 %r, ptr %out
  ret void
}

define ptx_kernel void @keep_kernel_member_that_is_written(ptr byval([2 x ptr]) %s, i64 %i, ptr %out) {
  %e.bytes = shl i64 %i, 3
  %e = getelementptr i8, ptr %s, i64 %e.bytes
  store ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %e
  %p = load ptr, ptr %s
  store i32 1, ptr %p
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %r = load i32, ptr %p
  store i32 %r, ptr %out
  ret void
}

define i32 @keep_device_argument_and_shared(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %r = load i32, ptr %p
  ret i32 %r
}

define ptx_kernel void @read_only_argument_across_barrier(ptr noalias %p, ptr %out) {
  %a = load i32, ptr %p
  call void @llvm.nvvm.barrier0()
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  store i32 %r, ptr %out
  ret void
}

define ptx_kernel void @keep_written_argument_across_barrier(ptr noalias %p, i64 %i, ptr %out) {
  %a = load i32, ptr %p
  call void @llvm.nvvm.barrier0()
  %b = load i32, ptr %p
  %r = add i32 %a, %b
  %q.bytes = shl i64 %i, 2
  %q = getelementptr i8, ptr %p, i64 %q.bytes
  store i32 %r, ptr %q
  store i32 %r, ptr %out
  ret void
}

define i32 @next_element(ptr %a, i32 %i) {
  %j = add nsw i32 %i, 1
  %x = sext i32 %i to i64
  %y = sext i32 %j to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %q.bytes = shl i64 %y, 2
  %q = getelementptr i8, ptr %a, i64 %q.bytes
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @next_unsigned_element(ptr %a, i32 %i) {
  %j = add nuw i32 %i, 1
  %x = zext i32 %i to i64
  %y = zext i32 %j to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %q.bytes = shl i64 %y, 2
  %q = getelementptr i8, ptr %a, i64 %q.bytes
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_overlapping_element(ptr %a, i32 %i) {
  %j = add nsw i32 %i, 1
  %x = sext i32 %i to i64
  %y = sext i32 %j to i64
  %p.bytes = shl i64 %x, 1
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %q.bytes = shl i64 %y, 1
  %q = getelementptr i8, ptr %a, i64 %q.bytes
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_index_that_wraps(ptr %a, i8 %i) {
  %j = add i8 %i, 127
  %x = sext i8 %i to i64
  %y = sext i8 %j to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %e.bytes = shl i64 %y, 2
  %e = getelementptr i8, ptr %a, i64 %e.bytes
  %q = getelementptr i32, ptr %e, i64 129
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_two_extensions(ptr %a, i8 %i) {
  %x = zext i8 %i to i64
  %y = sext i8 %i to i64
  %p.bytes = shl i64 %x, 2
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %e.bytes = shl i64 %y, 2
  %e = getelementptr i8, ptr %a, i64 %e.bytes
  %q = getelementptr i32, ptr %e, i64 256
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @other_member(ptr %a, i64 %i, i64 %j) {
  %p.bytes = shl i64 %i, 3
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %e.bytes = shl i64 %j, 3
  %e = getelementptr i8, ptr %a, i64 %e.bytes
  %q = getelementptr i8, ptr %e, i64 4
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_same_member(ptr %a, i64 %i, i64 %j) {
  %p.bytes = shl i64 %i, 3
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %e.bytes = shl i64 %j, 3
  %e = getelementptr i8, ptr %a, i64 %e.bytes
  %q = getelementptr i8, ptr %e, i64 8
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @keep_member_that_straddles(ptr %a, i64 %i, i64 %j) {
  %p.bytes = shl i64 %i, 3
  %p = getelementptr i8, ptr %a, i64 %p.bytes
  %e.bytes = shl i64 %j, 3
  %e = getelementptr i8, ptr %a, i64 %e.bytes
  %q = getelementptr i8, ptr %e, i64 5
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}
