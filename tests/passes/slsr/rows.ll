define float @next_row(ptr addrspace(1) %p, i32 %row, i32 %width) {
  %i = mul nsw i32 %row, %width
  %first = getelementptr float, ptr addrspace(1) %p, i32 %i
  %a = load float, ptr addrspace(1) %first
  %below = add nsw i32 %row, 1
  %j = mul nsw i32 %below, %width
  %second = getelementptr float, ptr addrspace(1) %p, i32 %j
  %b = load float, ptr addrspace(1) %second
  %sum = fadd float %a, %b
  ret float %sum
}

define float @keep_row_that_may_wrap(ptr addrspace(1) %p, i32 %row, i32 %width) {
  %i = mul nsw i32 %row, %width
  %first = getelementptr float, ptr addrspace(1) %p, i32 %i
  %a = load float, ptr addrspace(1) %first
  %below = add i32 %row, 1
  %j = mul nsw i32 %below, %width
  %second = getelementptr float, ptr addrspace(1) %p, i32 %j
  %b = load float, ptr addrspace(1) %second
  %sum = fadd float %a, %b
  ret float %sum
}

; The first address may be poison where it is not accessed.
define float @keep_basis_behind_a_guard(ptr addrspace(1) %p, i32 %row, i32 %width, i1 %c) {
entry:
  %i = mul nsw i32 %row, %width
  %first = getelementptr float, ptr addrspace(1) %p, i32 %i
  br i1 %c, label %guarded, label %done
guarded:
  store float 0.0, ptr addrspace(1) %first
  br label %done
done:
  %below = add nsw i32 %row, 1
  %j = mul nsw i32 %below, %width
  %second = getelementptr float, ptr addrspace(1) %p, i32 %j
  %b = load float, ptr addrspace(1) %second
  ret float %b
}
