; A load that a turn may not reach moves only if it cannot fault.
declare void @may_exit()

define void @keep_load_after_a_call_that_may_not_return(ptr addrspace(4) %p, ptr addrspace(1) %out, i1 %c) {
  br label %loop
loop:
  call void @may_exit()
  %v = load i32, ptr addrspace(4) %p
  store i32 %v, ptr addrspace(1) %out
  br i1 %c, label %loop, label %end
end:
  ret void
}

define void @keep_guarded_load_before_its_object(ptr byval([4 x i32]) align 4 %a, ptr %out, i1 %c) {
  %p = getelementptr i8, ptr %a, i64 -4
  br label %loop
loop:
  br i1 %c, label %read, label %latch
read:
  %v = load i32, ptr %p
  store i32 %v, ptr %out
  br label %latch
latch:
  br label %loop
}

; The guard may be a test of the alignment.
define void @keep_guarded_load_that_may_be_misaligned(ptr byval([16 x i8]) align 1 %a, ptr %out, i1 %c) {
  br label %loop
loop:
  br i1 %c, label %read, label %latch
read:
  %v = load i32, ptr %a, align 4
  store i32 %v, ptr %out
  br label %latch
latch:
  br label %loop
}

define void @guarded_load_that_is_aligned(ptr byval([16 x i8]) align 4 %a, ptr %out, i1 %c) {
  br label %loop
loop:
  br i1 %c, label %read, label %latch
read:
  %v = load i32, ptr %a, align 4
  store i32 %v, ptr %out
  br label %latch
latch:
  br label %loop
}

@shared = internal addrspace(3) global i32 undef

; The guard may be a test of the space.
define void @keep_guarded_load_in_the_wrong_space(ptr addrspace(5) %out, i1 %c) {
  %p = addrspacecast ptr addrspacecast (ptr addrspace(3) @shared to ptr) to ptr addrspace(1)
  br label %loop
loop:
  br i1 %c, label %read, label %latch
read:
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(5) %out
  br label %latch
latch:
  br label %loop
}

; The guard may be a test of the handle.
define void @keep_guarded_texture_query(i64 %texture, ptr %out, i1 %c) {
  br label %loop
loop:
  br i1 %c, label %read, label %latch
read:
  %v = call i32 @llvm.nvvm.txq.width(i64 %texture)
  store i32 %v, ptr %out
  br label %latch
latch:
  br label %loop
}

declare i32 @llvm.nvvm.txq.width(i64)
