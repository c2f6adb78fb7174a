define i8 @minimum_of_promoted_bytes(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %less = icmp slt i32 %x, %y
  %least = select i1 %less, i8 %a, i8 %b
  ret i8 %least
}

define i8 @keep_bytes_promoted_differently(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = sext i8 %b to i32
  %less = icmp slt i32 %x, %y
  %least = select i1 %less, i8 %a, i8 %b
  ret i8 %least
}

define i1 @bit_tested_in_place(i32 %x) {
  %shifted = ashr i32 %x, 5
  %bit = and i32 %shifted, 1
  %is_set = icmp ne i32 %bit, 0
  ret i1 %is_set
}

define i1 @keep_test_of_copies_of_the_sign(i32 %x) {
  %shifted = ashr i32 %x, 30
  %bit = and i32 %shifted, 4
  %is_set = icmp ne i32 %bit, 0
  ret i1 %is_set
}
