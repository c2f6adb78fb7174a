@slot = global ptr null
@log = internal global i32 0
@seen = internal global i32 0
@exported = global i32 0
@held = internal global i32 0
@holder = global ptr @held

define i32 @reads(ptr %a) noinline {
  %v = load i32, ptr %a
  ret i32 %v
}

define void @never_read(i64 %i) {
  %a = alloca [16 x i8], align 4
  %w = getelementptr i8, ptr %a, i64 %i
  store i32 1, ptr %w
  ret void
}

define i32 @after_the_last_read(i64 %i, ptr %s) {
  %a = alloca [16 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %s, i64 16, i1 false)
  %r.at = getelementptr i8, ptr %a, i64 %i
  %r = load i32, ptr %r.at
  %w = getelementptr i8, ptr %a, i64 %i
  store i32 1, ptr %w
  ret i32 %r
}

define i32 @before_a_new_lifetime(i64 %i) {
  %a = alloca [16 x i8], align 4
  %w = getelementptr i8, ptr %a, i64 %i
  store i32 1, ptr %w
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 2, ptr %a
  %r.at = getelementptr i8, ptr %a, i64 %i
  %r = load i32, ptr %r.at
  ret i32 %r
}

define i32 @keep_read_in_next_turn(i64 %i, i1 %c) {
  %a = alloca [16 x i8], align 4
  br label %loop
loop:
  %r.at = getelementptr i8, ptr %a, i64 %i
  %r = load i32, ptr %r.at
  %w = getelementptr i8, ptr %a, i64 %i
  store i32 1, ptr %w
  br i1 %c, label %loop, label %end
end:
  ret i32 %r
}

define i32 @keep_read_by_callee(i64 %i) {
  %a = alloca [16 x i8], align 4
  %w = getelementptr i8, ptr %a, i64 %i
  store i32 1, ptr %w
  %r = call i32 @reads(ptr %a)
  ret i32 %r
}

define i32 @keep_captured(i64 %i, ptr %h) {
  %a = alloca [16 x i8], align 4
  store ptr %a, ptr @slot
  %w = getelementptr i8, ptr %a, i64 %i
  store i32 1, ptr %w
  %p = load ptr, ptr %h
  %r = load i32, ptr %p
  ret i32 %r
}

define void @variable_never_read() {
  store i32 1, ptr @log
  ret void
}

define void @keep_variable_read_elsewhere() {
  store i32 1, ptr @seen
  ret void
}

define i32 @keep_reader() {
  %r = load i32, ptr @seen
  ret i32 %r
}

define void @keep_exported_variable() {
  store i32 1, ptr @exported
  ret void
}

define void @keep_variable_that_data_names() {
  store i32 1, ptr @held
  ret void
}

; The next turn fills a new alloca, and reads this one.
define i32 @keep_alloca_of_the_last_turn(i32 %n) {
entry:
  br label %loop
loop:
  %last = phi ptr [ undef, %entry ], [ %a, %latch ]
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %a = alloca i32
  store i32 0, ptr %a
  %is_done = icmp eq i32 %i, %n
  br i1 %is_done, label %done, label %latch
latch:
  store i32 7, ptr %a
  %next = add i32 %i, 1
  br label %loop
done:
  %r = load i32, ptr %last
  ret i32 %r
}
