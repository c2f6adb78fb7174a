@g = addrspace(1) global i32 0

; Nothing is known of the address's low word, so the second sum may wrap.
define i8 @keep_sum_with_an_address(ptr %p, i16 %i) {
  %wide = zext i16 %i to i32
  %next = add nsw i32 %wide, 4
  %sum = add i32 %next, ptrtoint (ptr addrspace(1) @g to i32)
  %index = sext i32 %sum to i64
  %at = getelementptr i8, ptr %p, i64 %index
  %v = load i8, ptr %at
  ret i8 %v
}
