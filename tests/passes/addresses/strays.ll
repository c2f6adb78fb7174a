; A space is narrower than a generic pointer. So a pointer that may be outside its object is accessed
; in its space, but for every other use it is computed as a generic one.

define ptr @within_its_object(ptr addrspace(3) %a, i64 %i) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 0, ptr %q
  ret ptr %q
}

define ptr @perhaps_outside(ptr addrspace(3) %a, i64 %i) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %q = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %q
  ret ptr %q
}

define i1 @compared_within(ptr addrspace(3) %a, i64 %i) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %r = icmp ult ptr %p, %q
  ret i1 %r
}

define i1 @keep_compared_outside(ptr addrspace(3) %a, i64 %i) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %q = getelementptr i8, ptr %p, i64 %i
  %r = icmp ult ptr %p, %q
  ret i1 %r
}

define i1 @keep_test_of_a_stray(ptr addrspace(3) %a, i64 %i) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %q = getelementptr i8, ptr %p, i64 %i
  %r = call i1 @llvm.nvvm.isspacep.shared(ptr %q)
  ret i1 %r
}

; Each form has a phi of its own.
define ptr @strays_in_a_loop(ptr addrspace(3) %a) {
entry:
  %first = addrspacecast ptr addrspace(3) %a to ptr
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%next, %loop]
  %again = load i1, ptr %p
  %next = getelementptr i8, ptr %p, i64 4096
  br i1 %again, label %loop, label %end
end:
  ret ptr %p
}

define void @unchanged_integer(ptr addrspace(3) %a) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %n = ptrtoint ptr %p to i64
  %q = inttoptr i64 %n to ptr
  store i8 0, ptr %q
  ret void
}

define void @keep_changed_integer(ptr addrspace(3) %a, i64 %i) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %n = ptrtoint ptr %p to i64
  %m = add i64 %n, %i
  %q = inttoptr i64 %m to ptr
  store i8 0, ptr %q
  ret void
}

; Only the back edge shows that %p may stray, and so %field too.
define ptr @derived_from_a_stray_in_a_loop(ptr addrspace(3) %a) {
entry:
  %first = addrspacecast ptr addrspace(3) %a to ptr
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%next, %loop]
  %field = getelementptr inbounds i8, ptr %p, i64 4
  %again = load i1, ptr %field
  %next = getelementptr i8, ptr %p, i64 4096
  br i1 %again, label %loop, label %end
end:
  ret ptr %field
}
