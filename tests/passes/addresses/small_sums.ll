; An index in bounds of shared memory is small, so its sums may wrap on the way.
define float @constant_within_a_sum(ptr addrspace(3) %p, i32 %a, i32 %b) {
  %part = add i32 %a, 32
  %index = add i32 %part, %b
  %at = getelementptr inbounds float, ptr addrspace(3) %p, i32 %index
  %x = load float, ptr addrspace(3) %at
  ret float %x
}

define float @keep_sum_that_may_wrap_in_global_memory(ptr addrspace(1) %p, i32 %a, i32 %b) {
  %part = add i32 %a, 32
  %index = add i32 %part, %b
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i32 %index
  %x = load float, ptr addrspace(1) %at
  ret float %x
}
