; Python's `x // 8` and `x % 8`, as Numba spells them.
define void @floor_by_power_of_two(i64 %x, ptr %out) {
  %q = sdiv i64 %x, 8
  %r = srem i64 %x, 8
  %signs = xor i64 %r, 8
  %differ = icmp slt i64 %signs, 0
  %inexact = icmp ne i64 %r, 0
  %corrects = and i1 %inexact, %differ
  %lower = add i64 %q, -1
  %raised = add i64 %r, 8
  %floor = select i1 %corrects, i64 %lower, i64 %q
  %modulo = select i1 %corrects, i64 %raised, i64 %r
  store volatile i64 %floor, ptr %out
  store volatile i64 %modulo, ptr %out
  ret void
}

define i32 @keep_correction_by_another_remainder(i32 %x) {
  %q = sdiv i32 %x, 8
  %r = srem i32 %x, 4
  %corrects = icmp slt i32 %r, 0
  %lower = add i32 %q, -1
  %floor = select i1 %corrects, i32 %lower, i32 %q
  ret i32 %floor
}

define i1 @keep_sign_that_is_flipped(i32 %x) {
  %flipped = xor i32 %x, -8
  %c = icmp slt i32 %flipped, 0
  ret i1 %c
}

define i1 @clamped_count_is_positive(i64 %n) {
  %count = call i64 @llvm.smax.i64(i64 %n, i64 0)
  %c = icmp sgt i64 %count, 0
  ret i1 %c
}

define i1 @keep_unsigned_test_of_signed_maximum(i64 %n) {
  %count = call i64 @llvm.smax.i64(i64 %n, i64 0)
  %c = icmp ugt i64 %count, 5
  ret i1 %c
}

define i32 @lane_and_warp(i32 %x) {
  %lane = and i32 %x, 31
  %warp = lshr i32 %x, 5
  %first = shl i32 %warp, 5
  %thread = or i32 %lane, %first
  ret i32 %thread
}

define i32 @keep_field_that_moves(i32 %x) {
  %lane = and i32 %x, 31
  %warp = lshr i32 %x, 5
  %first = shl i32 %warp, 6
  %thread = or i32 %lane, %first
  ret i32 %thread
}

define i32 @offset_in_clear_bits(i32 %x) {
  %base = shl i32 %x, 3
  %index = xor i32 %base, 5
  ret i32 %index
}

define i32 @keep_swizzle(i32 %x) {
  %base = shl i32 %x, 3
  %index = xor i32 %base, 9
  ret i32 %index
}

; Rust's `Option<&T>` is told from `None` by its address.
define i1 @next_element_is_not_null(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %address = ptrtoint ptr %next to i64
  %c = icmp eq i64 %address, 0
  ret i1 %c
}

define i1 @keep_null_test_of_step_that_may_wrap(ptr %p) {
  %next = getelementptr i8, ptr %p, i64 4
  %address = ptrtoint ptr %next to i64
  %c = icmp eq i64 %address, 0
  ret i1 %c
}

define i1 @keep_test_of_low_half_of_address(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %address = ptrtoint ptr %next to i32
  %c = icmp eq i32 %address, 0
  ret i1 %c
}
