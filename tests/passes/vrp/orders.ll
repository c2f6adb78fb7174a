; What follows from the order of two variables, and from the size of operands.

define i1 @below_a_minimum(i64 %i, i64 %a, i64 %b) {
  %shorter = call i64 @llvm.umin.i64(i64 %a, i64 %b)
  %more = icmp ult i64 %i, %shorter
  br i1 %more, label %body, label %exit
body:
  %inside = icmp ult i64 %i, %b
  ret i1 %inside
exit:
  ret i1 false
}

define i1 @keep_below_a_signed_minimum(i64 %i, i64 %a, i64 %b) {
  %shorter = call i64 @llvm.smin.i64(i64 %a, i64 %b)
  %more = icmp ult i64 %i, %shorter
  br i1 %more, label %body, label %exit
body:
  %inside = icmp ult i64 %i, %b
  ret i1 %inside
exit:
  ret i1 false
}

define i1 @successor_is_at_most(i64 %i, i64 %n) {
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %next = add i64 %i, 1
  %beyond = icmp ugt i64 %next, %n
  ret i1 %beyond
exit:
  ret i1 false
}

define i1 @remainder_is_below_its_divisor(i64 %x, i64 %n) {
  %slot = urem i64 %x, %n
  %inside = icmp ult i64 %slot, %n
  ret i1 %inside
}

define i32 @needless_clamp(i8 %byte) {
  %x = zext i8 %byte to i32
  %negative = icmp slt i32 %x, 0
  %wrapped = select i1 %negative, i32 7, i32 %x
  %clamped = call i32 @llvm.smin.i32(i32 %wrapped, i32 255)
  ret i32 %clamped
}

define i1 @keep_clamp(i8 %byte) {
  %x = zext i8 %byte to i32
  %clamped = call i32 @llvm.smin.i32(i32 %x, i32 254)
  %low = icmp ult i32 %clamped, 254
  ret i1 %low
}

define i64 @division_of_words(i32 %a, i16 %b) {
  %x = zext i32 %a to i64
  %y = zext i16 %b to i64
  %quotient = sdiv i64 %x, %y
  %zero = icmp eq i64 %quotient, 0
  %result = select i1 %zero, i64 %x, i64 %quotient
  ret i64 %result
}

; The lowest word divided by -1 needs 33 bits.
define i1 @keep_division_of_signed_words(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %quotient = sdiv i64 %x, %y
  %positive = icmp sgt i64 %quotient, 0
  ret i1 %positive
}
