; The range of a result follows from those of its operands. A byte is from 0 to 255.

define i1 @sum_is_at_most_510(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %s = add i32 %x, %y
  %r = icmp sle i32 %s, 510
  ret i1 %r
}

define i1 @keep_sum_that_reaches_510(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %s = add i32 %x, %y
  %r = icmp slt i32 %s, 510
  ret i1 %r
}

define i1 @keep_difference_that_may_be_negative(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %s = sub i32 %x, %y
  %r = icmp slt i32 %s, 0
  ret i1 %r
}

define i1 @sum_that_does_not_wrap(i32 %a) {
  %x = lshr i32 %a, 1
  %s = add nsw i32 %x, 1
  %r = icmp sgt i32 %s, 0
  ret i1 %r
}

define i1 @keep_sum_that_may_wrap(i32 %a) {
  %x = lshr i32 %a, 1
  %s = add i32 %x, 1
  %r = icmp sgt i32 %s, 0
  ret i1 %r
}

define i1 @remainder_is_below_the_divisor(i32 %x) {
  %m = urem i32 %x, 10
  %r = icmp ult i32 %m, 10
  ret i1 %r
}

define i1 @keep_signed_remainder(i32 %x) {
  %m = srem i32 %x, 10
  %r = icmp slt i32 %m, 0
  ret i1 %r
}

define i1 @keep_truncation_that_changes_the_sign(i8 %a) {
  %x = zext i8 %a to i32
  %y = mul i32 %x, 255
  %t = trunc i32 %y to i16
  %r = icmp slt i16 %t, 0
  ret i1 %r
}

define i1 @clamped(i32 %x) {
  %low = call i32 @llvm.smax.i32(i32 %x, i32 -3)
  %both = call i32 @llvm.smin.i32(i32 %low, i32 3)
  %r = icmp slt i32 %both, -3
  ret i1 %r
}

define i1 @keep_choice_of_either_sign(i1 %c, i8 %a) {
  %x = zext i8 %a to i32
  %s = select i1 %c, i32 %x, i32 -1
  %r = icmp slt i32 %s, 0
  ret i1 %r
}

define i1 @thread_index_is_below_1024() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %r = icmp ult i32 %t, 1024
  ret i1 %r
}

define i32 @division_of_natural_numbers(i32 %x, i16 %b) {
  %y = zext i16 %b to i32
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %then, label %else
then:
  %stays = sdiv i32 %x, %y
  ret i32 %stays
else:
  %q = sdiv i32 %x, %y
  %r = srem i32 %q, 7
  ret i32 %r
}

define i1 @keep_divisor_that_may_be_negative(i16 %a, i32 %y) {
  %x = zext i16 %a to i32
  %q = sdiv i32 %x, %y
  %r = icmp slt i32 %q, 0
  ret i1 %r
}

define void @unsigned_product_fits(i16 %a, i16 %b) {
  %x = zext i16 %a to i32
  %y = zext i16 %b to i32
  %p = call {i32, i1} @llvm.umul.with.overflow.i32(i32 %x, i32 %y)
  %overflows = extractvalue {i32, i1} %p, 1
  br i1 %overflows, label %fail, label %end
fail:
  call void @llvm.trap()
  unreachable
end:
  ret void
}

; 65535 squared is too large for a signed i32.
define void @keep_signed_product(i16 %a, i16 %b) {
  %x = zext i16 %a to i32
  %y = zext i16 %b to i32
  %p = call {i32, i1} @llvm.smul.with.overflow.i32(i32 %x, i32 %y)
  %overflows = extractvalue {i32, i1} %p, 1
  br i1 %overflows, label %fail, label %end
fail:
  call void @llvm.trap()
  unreachable
end:
  ret void
}

define void @keep_unsigned_difference(i16 %a, i16 %b) {
  %x = zext i16 %a to i32
  %y = zext i16 %b to i32
  %p = call {i32, i1} @llvm.usub.with.overflow.i32(i32 %x, i32 %y)
  %overflows = extractvalue {i32, i1} %p, 1
  br i1 %overflows, label %fail, label %end
fail:
  call void @llvm.trap()
  unreachable
end:
  ret void
}
