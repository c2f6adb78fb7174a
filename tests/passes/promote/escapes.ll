declare void @opaque(ptr)

; The first run frees %holder, and the next one %a.
define i32 @address_in_another_alloca(i32 %x) {
  %a = alloca i32
  %holder = alloca ptr
  store i32 %x, ptr %a
  store ptr %a, ptr %holder
  %p = load ptr, ptr %holder
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @through_a_cast(i32 %x) {
  %a = alloca i32
  %local = addrspacecast ptr %a to ptr addrspace(5)
  store i32 %x, ptr addrspace(5) %local
  %r = load i32, ptr %a
  ret i32 %r
}

define i32 @keep_passed_to_a_call() {
  %a = alloca i32
  call void @opaque(ptr %a)
  %r = load i32, ptr %a
  ret i32 %r
}

define i32 @keep_address_stored(ptr %p) {
  %a = alloca i32
  store ptr %a, ptr %p
  %r = load i32, ptr %a
  ret i32 %r
}

define i64 @keep_address_as_integer() {
  %a = alloca i32
  %r = ptrtoint ptr %a to i64
  ret i64 %r
}

define i1 @keep_address_compared(ptr %p) {
  %a = alloca i32
  %r = icmp eq ptr %a, %p
  ret i1 %r
}

define void @keep_address_in_a_phi(i1 %c, ptr %p) {
entry:
  %a = alloca i32
  br i1 %c, label %other, label %end
other:
  br label %end
end:
  %q = phi ptr [%a, %entry], [%p, %other]
  store i32 1, ptr %q
  ret void
}

define i32 @keep_volatile() {
  %a = alloca i32
  %r = load volatile i32, ptr %a
  ret i32 %r
}

define i32 @keep_indexed(i64 %i) {
  %a = alloca [16 x i8]
  %q = getelementptr i8, ptr %a, i64 %i
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_access_past_the_end() {
  %a = alloca [16 x i8]
  %q = getelementptr i8, ptr %a, i64 13
  %r = load i32, ptr %q
  ret i32 %r
}

define i32 @keep_access_before_the_start() {
  %a = alloca [16 x i8]
  %q = getelementptr i8, ptr %a, i64 -1
  %r = load i32, ptr %q
  ret i32 %r
}

define i8 @keep_unknown_size(i64 %n) {
  %a = alloca i8, i64 %n
  %r = load i8, ptr %a
  ret i8 %r
}
