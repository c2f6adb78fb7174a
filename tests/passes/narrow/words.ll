define i1 @sum_and_comparison(i16 %a, i32 %b) {
  %x = zext i16 %a to i64
  %y = sext i32 %b to i64
  %sum = add i64 %x, 7
  %less = icmp slt i64 %sum, %y
  ret i1 %less
}

; A number above 2^31 would be negative as a word, so the comparison loses its sign.
define i1 @unsigned_words(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %half = lshr i64 %x, 1
  %less = icmp slt i64 %half, %y
  ret i1 %less
}

define void @counter(ptr addrspace(1) %p, i32 %n) {
entry:
  %bound = sext i32 %n to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr addrspace(1) %p, i64 %i
  store float 0.0, ptr addrspace(1) %at
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, %bound
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @index_behind_a_guard(ptr addrspace(1) %p, i64 %i) {
entry:
  %fits = icmp ult i64 %i, 1000000
  br i1 %fits, label %guarded, label %done
guarded:
  %at = getelementptr float, ptr addrspace(1) %p, i64 %i
  store float 0.0, ptr addrspace(1) %at
  br label %done
done:
  ret void
}

define i64 @keep_sum_with_a_carry(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %sum = add i64 %x, %y
  ret i64 %sum
}

define i1 @keep_comparison_of_mixed_extensions(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = sext i32 %b to i64
  %less = icmp slt i64 %x, %y
  ret i1 %less
}

define i64 @keep_long_shift(i32 %a, i64 %n) {
  %x = zext i32 %a to i64
  %shifted = lshr i64 %x, %n
  ret i64 %shifted
}

define i64 @keep_shift_by_a_whole_word(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %far = and i32 %b, 32
  %n = zext i32 %far to i64
  %shifted = lshr i64 %x, %n
  ret i64 %shifted
}

; Beside a nest of loops, one addition is not worth a rewrite.
define i64 @keep_negligible(ptr %p, i16 %a) {
entry:
  %x = zext i16 %a to i64
  %sum = add i64 %x, 7
  br label %loop0
loop0:
  store volatile i8 0, ptr %p
  br label %loop1
loop1:
  store volatile i8 1, ptr %p
  br label %loop2
loop2:
  store volatile i8 2, ptr %p
  br label %latch2
latch2:
  %again2 = load volatile i1, ptr %p
  br i1 %again2, label %loop2, label %latch1
latch1:
  %again1 = load volatile i1, ptr %p
  br i1 %again1, label %loop1, label %latch0
latch0:
  %again0 = load volatile i1, ptr %p
  br i1 %again0, label %loop0, label %done
done:
  ret i64 %sum
}
