@shared = addrspace(3) global [64 x i32] undef, align 16

declare void @opaque(ptr)

define i32 @shared_variable(i64 %i) {
  %q = getelementptr inbounds i8, ptr addrspacecast (ptr addrspace(3) @shared to ptr), i64 %i
  %r = load i32, ptr %q
  ret i32 %r
}

; The call still gets a generic pointer.
define void @alloca_is_local() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @opaque(ptr %a)
  ret void
}

define ptx_kernel void @kernel_argument_is_global(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; The pointer that is stored stays generic, and the one that is loaded may point anywhere.
define ptx_kernel void @pointers_in_memory(ptr %p) {
  %q = load ptr, ptr %p
  store ptr %p, ptr %q
  ret void
}

define ptx_kernel void @pointer_in_a_by_value_argument(ptr byval(ptr) %a) {
  %p = load ptr, ptr %a
  store i32 1, ptr %p
  ret void
}

define ptx_kernel void @integer_from_the_host({i32, i64} %s) {
  %n = extractvalue {i32, i64} %s, 1
  %p = inttoptr i64 %n to ptr
  store i32 1, ptr %p
  ret void
}

define void @through_a_loop(ptr addrspace(3) %start) {
entry:
  %first = addrspacecast ptr addrspace(3) %start to ptr
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%next, %loop]
  store i32 0, ptr %p
  %next = getelementptr inbounds i8, ptr %p, i64 4
  br label %loop
}

; From the second turn on, the pointer may be anywhere.
define void @keep_loop_that_leaves_the_space(ptr addrspace(3) %start) {
entry:
  %first = addrspacecast ptr addrspace(3) %start to ptr
  br label %loop
loop:
  %p = phi ptr [%first, %entry], [%next, %loop]
  %next = load ptr, ptr %p
  store i32 0, ptr %p
  br label %loop
}

define void @choice_within_a_space(i1 %c, ptr addrspace(3) %a, ptr addrspace(3) %b) {
  %x = addrspacecast ptr addrspace(3) %a to ptr
  %y = addrspacecast ptr addrspace(3) %b to ptr
  %p = select i1 %c, ptr %x, ptr %y
  store i32 0, ptr %p
  ret void
}

define void @keep_choice_of_two_spaces(i1 %c, ptr addrspace(3) %a, ptr addrspace(1) %b) {
  %x = addrspacecast ptr addrspace(3) %a to ptr
  %y = addrspacecast ptr addrspace(1) %b to ptr
  %p = select i1 %c, ptr %x, ptr %y
  store i32 0, ptr %p
  ret void
}

define void @keep_argument_of_a_device_function(ptr %p) {
  store i32 1, ptr %p
  ret void
}

; PTX has no st.const.
define void @keep_store_to_constant_space(ptr addrspace(4) %a) {
  %p = addrspacecast ptr addrspace(4) %a to ptr
  store i32 1, ptr %p
  ret void
}

define {i1, i1} @tests_of_the_space_are_answered(ptr addrspace(3) %a) {
  %p = addrspacecast ptr addrspace(3) %a to ptr
  %yes = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  %no = call i1 @llvm.nvvm.isspacep.global(ptr %p)
  %s = insertvalue {i1, i1} undef, i1 %yes, 0
  %r = insertvalue {i1, i1} %s, i1 %no, 1
  ret {i1, i1} %r
}

; Only the source moves to its space.
define void @copy_within_constant_space(ptr addrspace(4) %a, ptr addrspace(4) %b) {
  %to = addrspacecast ptr addrspace(4) %a to ptr
  %from = addrspacecast ptr addrspace(4) %b to ptr
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 64, i1 false)
  ret void
}
