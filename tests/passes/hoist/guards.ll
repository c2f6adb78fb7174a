; The sum may wrap where the first guard fails, so it loses its flag.
define void @row_of_guards(ptr addrspace(1) %p, i64 %i, i64 %j, i1 %first, i1 %second) {
entry:
  br i1 %first, label %one, label %between
one:
  %a = add nsw i64 %i, %j
  store i64 %a, ptr addrspace(1) %p
  br label %between
between:
  br i1 %second, label %two, label %done
two:
  %b = add i64 %i, %j
  store volatile i64 %b, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

define i32 @keep_division(ptr %p, i32 %i, i32 %j, i1 %c) {
entry:
  br i1 %c, label %guarded, label %done
guarded:
  %a = udiv i32 %i, %j
  store i32 %a, ptr %p
  br label %done
done:
  %b = udiv i32 %i, %j
  ret i32 %b
}

define void @keep_what_is_not_repeated(ptr %p, i32 %i, i32 %j, i1 %c) {
entry:
  br i1 %c, label %guarded, label %done
guarded:
  %a = add i32 %i, %j
  store i32 %a, ptr %p
  br label %done
done:
  ret void
}

define void @address_of_a_lone_store(ptr addrspace(1) %p, i32 %i, i1 %c) {
entry:
  br i1 %c, label %guarded, label %done
guarded:
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 0, ptr addrspace(1) %at
  br label %done
done:
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}

; A branch skips a long block, so what it computes costs nothing where the guard fails.
define i32 @keep_in_a_long_block(ptr %p, i32 %i, i32 %j, i1 %c) {
entry:
  br i1 %c, label %guarded, label %done
guarded:
  %a = add i32 %i, %j
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  br label %done
done:
  %b = add i32 %i, %j
  ret i32 %b
}
