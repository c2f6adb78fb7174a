; What is known of a pointer from how it is computed.

@tile = addrspace(3) global [64 x i32] undef, align 16

define <4 x float> @parameter(ptr align 16 %p, i64 %i) {
  %q = getelementptr <4 x float>, ptr %p, i64 %i
  %r = load <4 x float>, ptr %q, align 4
  ret <4 x float> %r
}

define i64 @offsets_that_add_up(i32 %i) {
  %odd = or i32 %i, 1
  %p = getelementptr i32, ptr addrspace(3) @tile, i32 %odd
  %q = getelementptr i32, ptr addrspace(3) %p, i32 3
  %r = load i64, ptr addrspace(3) %q, align 4
  ret i64 %r
}

define void @copy_to_the_stack(ptr align 8 %p) {
  %slot = alloca [48 x i8], align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %p, i64 48, i1 false)
  call void @opaque(ptr %slot)
  ret void
}

define void @pointer_that_steps(ptr align 16 %p, ptr %end) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %next, %loop ]
  store <4 x i32> zeroinitializer, ptr %at, align 1
  %next = getelementptr i8, ptr %at, i64 24
  %is.done = icmp eq ptr %next, %end
  br i1 %is.done, label %done, label %loop
done:
  ret void
}

define i64 @keep_any_index(ptr align 16 %p, i64 %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  %r = load i64, ptr %q, align 4
  ret i64 %r
}

define i64 @keep_one_of_two(ptr align 16 %p, ptr align 4 %q, i1 %c) {
  %either = select i1 %c, ptr %p, ptr %q
  %r = load i64, ptr %either, align 4
  ret i64 %r
}

declare void @opaque(ptr)
