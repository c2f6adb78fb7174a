; It takes a branch, since the pointer that is not chosen may be invalid.
define i32 @alloca_or_argument(i1 %c, ptr %p) {
  %a = alloca i32
  store i32 1, ptr %a
  %q = select i1 %c, ptr %a, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @field_of_an_alloca(i1 %c, ptr %p) {
  %a = alloca [2 x i32]
  %field = getelementptr i8, ptr %a, i64 4
  store i32 1, ptr %field
  %q = select i1 %c, ptr %p, ptr %field
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_choice_without_an_alloca(i1 %c, ptr %p, ptr %o) {
  %a = alloca i32
  store volatile i32 1, ptr %a
  %q = select i1 %c, ptr %o, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_volatile(i1 %c, ptr %p) {
  %a = alloca i32
  %q = select i1 %c, ptr %a, ptr %p
  %r = load volatile i32, ptr %q
  ret i32 %r
}

; %late moves before the branch, which would make it dynamic.
define i32 @before_the_last_alloca(i1 %c, ptr %p) {
  %a = alloca i32
  %q = select i1 %c, ptr %a, ptr %p
  %r = load i32, ptr %q
  %late = alloca i32
  store volatile i32 %r, ptr %late
  ret i32 %r
}

define void @phi_of_two_arrays(i1 %c, ptr %out) {
entry:
  %a = alloca [2 x i32]
  %b = alloca [2 x i32]
  br i1 %c, label %then, label %join
then:
  store volatile i32 0, ptr %out
  br label %join
join:
  %p = phi ptr [ %a, %entry ], [ %b, %then ]
  %second = getelementptr i32, ptr %p, i64 1
  store i32 7, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %p, i64 8, i1 false)
  ret void
}

declare void @opaque(ptr)

define i32 @keep_alloca_that_escapes_anyway(i1 %c, ptr %p) {
  %a = alloca i32
  call void @opaque(ptr %a)
  %chosen = select i1 %c, ptr %a, ptr %p
  %x = load i32, ptr %chosen
  ret i32 %x
}

define i32 @keep_variable_index(i1 %c, ptr %p, i64 %i) {
  %a = alloca [4 x i32]
  %chosen = select i1 %c, ptr %a, ptr %p
  store i32 1, ptr %chosen
  %at = getelementptr i32, ptr %chosen, i64 %i
  %x = load i32, ptr %at
  ret i32 %x
}
