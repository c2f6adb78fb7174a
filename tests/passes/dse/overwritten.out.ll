target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque()

define i32 @stored_twice(ptr %a0, ptr %a1) {
b0:
  store i32 2, ptr %a0, align 4
  ret i32 0
}

define i32 @other_store_between(ptr %a0, ptr %a1) {
b0:
  store i32 3, ptr %a1, align 4
  store i32 2, ptr %a0, align 4
  ret i32 0
}

define i32 @other_load_between(ptr noalias %a0, ptr %a1) {
b0:
  %v0 = load i32, ptr %a1, align 4
  store i32 2, ptr %a0, align 4
  ret i32 %v0
}

define i32 @filled_later(ptr %a0, ptr %a1) {
b0:
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 0, i64 8, i1 false)
  ret i32 0
}

define i32 @vector_later(ptr %a0, ptr %a1) {
b0:
  store <4 x i32> zeroinitializer, ptr %a0, align 16
  ret i32 0
}

define i32 @keep_load_between(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  %v0 = load i32, ptr %a1, align 4
  store i32 2, ptr %a0, align 4
  ret i32 %v0
}

define i32 @keep_call_between(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  call void @opaque()
  store i32 2, ptr %a0, align 4
  ret i32 0
}

define i32 @keep_barrier_between(ptr noalias %a0) {
b0:
  store i32 1, ptr %a0, align 4
  call void @llvm.nvvm.barrier0()
  store i32 2, ptr %a0, align 4
  ret i32 0
}

define i32 @keep_partly_overwritten(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i16 2, ptr %a0, align 2
  ret i32 0
}

define i32 @keep_volatile(ptr %a0, ptr %a1) {
b0:
  store volatile i32 1, ptr %a0, align 4
  store i32 2, ptr %a0, align 4
  ret i32 0
}

define i32 @keep_fill_of_unknown_length(ptr %a0, i64 %a1) {
b0:
  store i32 1, ptr %a0, align 4
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 0, i64 %a1, i1 false)
  ret i32 0
}

define i32 @keep_source_of_the_move(ptr %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %a0, ptr align 4 %a1, i64 8, i1 false)
  ret i32 0
}

define void @on_both_paths(ptr %a0, i1 %a1) {
b0:
  br i1 %a1, label %b1, label %b2
b1:
  store i32 2, ptr %a0, align 4
  br label %b3
b2:
  store i32 3, ptr %a0, align 4
  br label %b3
b3:
  ret void
}

define void @keep_on_one_path(ptr %a0, i1 %a1) {
b0:
  store i32 1, ptr %a0, align 4
  br i1 %a1, label %b1, label %b2
b1:
  store i32 2, ptr %a0, align 4
  br label %b2
b2:
  ret void
}

define void @keep_next_turn(ptr %a0, i1 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi ptr [ %a0, %b0 ], [ %v1, %b2 ]
  br i1 %a1, label %b2, label %b3
b2:
  store i32 1, ptr %v0, align 4
  %v1 = getelementptr i8, ptr %v0, i64 4
  br label %b1
b3:
  store i32 2, ptr %v0, align 4
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.nvvm.barrier0()
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
