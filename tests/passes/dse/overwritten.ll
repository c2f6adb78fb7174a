declare void @opaque()

define i32 @stored_twice(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  ret i32 0
}

define i32 @other_store_between(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 3, ptr %q
  store i32 2, ptr %p
  ret i32 0
}

define i32 @other_load_between(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  %r = load i32, ptr %q
  store i32 2, ptr %p
  ret i32 %r
}

define i32 @filled_later(ptr %p, ptr %q) {
  store i32 1, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  ret i32 0
}

define i32 @vector_later(ptr %p, ptr %q) {
  %e = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %e
  store <4 x i32> zeroinitializer, ptr %p
  ret i32 0
}

define i32 @keep_load_between(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %r = load i32, ptr %q
  store i32 2, ptr %p
  ret i32 %r
}

define i32 @keep_call_between(ptr %p, ptr %q) {
  store i32 1, ptr %p
  call void @opaque()
  store i32 2, ptr %p
  ret i32 0
}

; Other threads may read it after the barrier.
define i32 @keep_barrier_between(ptr noalias %p) {
  store i32 1, ptr %p
  call void @llvm.nvvm.barrier0()
  store i32 2, ptr %p
  ret i32 0
}

define i32 @keep_partly_overwritten(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i16 2, ptr %p
  ret i32 0
}

define i32 @keep_volatile(ptr %p, ptr %q) {
  store volatile i32 1, ptr %p
  store i32 2, ptr %p
  ret i32 0
}

define i32 @keep_fill_of_unknown_length(ptr %p, i64 %n) {
  store i32 1, ptr %p
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  ret i32 0
}

define i32 @keep_source_of_the_move(ptr %p, ptr %q) {
  store i32 1, ptr %p
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 4 %q, i64 8, i1 false)
  ret i32 0
}

define void @on_both_paths(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %a, label %b
a:
  store i32 2, ptr %p
  br label %end
b:
  store i32 3, ptr %p
  br label %end
end:
  ret void
}

define void @keep_on_one_path(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %a, label %end
a:
  store i32 2, ptr %p
  br label %end
end:
  ret void
}

; The pointer has moved on by then.
define void @keep_next_turn(ptr %a, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %again ]
  br i1 %c, label %again, label %end
again:
  store i32 1, ptr %p
  %next = getelementptr i8, ptr %p, i64 4
  br label %loop
end:
  store i32 2, ptr %p
  ret void
}
