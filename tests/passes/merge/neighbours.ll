define float @four_loads(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 4
  %p2 = getelementptr i8, ptr %p, i64 8
  %p3 = getelementptr i8, ptr %p, i64 12
  %c = load float, ptr %p2
  %a = load float, ptr %p, align 16
  %d = load float, ptr %p3
  %b = load float, ptr %p1
  %ab = fsub float %a, %b
  %cd = fsub float %c, %d
  %r = fdiv float %ab, %cd
  ret float %r
}

define void @stores_in_falling_order(ptr %p, i16 %a, i16 %b) {
  %p1 = getelementptr i8, ptr %p, i64 2
  store i16 %b, ptr %p1
  store i16 %a, ptr %p, align 4
  ret void
}

define void @stores_in_rising_order(ptr %p, i32 %a, float %b) {
  %p1 = getelementptr i8, ptr %p, i64 4
  store i32 %a, ptr %p, align 8
  store float %b, ptr %p1
  ret void
}

define <2 x float> @short_vectors(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 8
  %a = load <2 x float>, ptr %p, align 16
  %b = load <2 x float>, ptr %p1
  %r = fsub <2 x float> %a, %b
  ret <2 x float> %r
}

; The argument's alignment, and the low bits of the index, show that the pair is aligned.
define void @alignment_is_derived(ptr align 16 %p, i64 %i) {
  %bytes = shl i64 %i, 3
  %p0 = getelementptr i8, ptr %p, i64 %bytes
  %p1 = getelementptr i8, ptr %p0, i64 4
  store i32 1, ptr %p0
  store i32 2, ptr %p1
  ret void
}

define void @keep_index_that_spoils_the_alignment(ptr align 16 %p, i64 %i) {
  %bytes = shl i64 %i, 2
  %p0 = getelementptr i8, ptr %p, i64 %bytes
  %p1 = getelementptr i8, ptr %p0, i64 4
  store i32 1, ptr %p0
  store i32 2, ptr %p1
  ret void
}

@array = global [4 x i32] zeroinitializer, align 16

define void @keep_pair_at_an_odd_index() {
  store i32 1, ptr getelementptr (i8, ptr @array, i64 4)
  store i32 2, ptr getelementptr (i8, ptr @array, i64 8)
  ret void
}

define void @keep_gap(ptr align 16 %p) {
  %p2 = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %p
  store i32 2, ptr %p2
  ret void
}

define void @keep_volatile(ptr align 8 %p) {
  %p1 = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  store volatile i32 2, ptr %p1
  ret void
}

; The machine reads a kernel's parameters as operands.
define ptx_kernel void @keep_kernel_parameters(ptr byval([2 x i32]) align 8 %a, ptr %out) {
  %p = addrspacecast ptr %a to ptr addrspace(101)
  %p1 = getelementptr i8, ptr addrspace(101) %p, i64 4
  %x = load i32, ptr addrspace(101) %p, align 8
  %y = load i32, ptr addrspace(101) %p1
  %r = sub i32 %x, %y
  store i32 %r, ptr %out
  ret void
}
