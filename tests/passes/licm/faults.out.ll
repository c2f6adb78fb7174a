target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@shared = internal addrspace(3) global i32 undef, align 4

declare void @may_exit()

define void @keep_load_after_a_call_that_may_not_return(ptr addrspace(4) %a0, ptr addrspace(1) %a1, i1 %a2) {
b0:
  br label %b1
b1:
  call void @may_exit()
  %v0 = load i32, ptr addrspace(4) %a0, align 4
  store i32 %v0, ptr addrspace(1) %a1, align 4
  br i1 %a2, label %b1, label %b2
b2:
  ret void
}

define void @keep_guarded_load_before_its_object(ptr byval([4 x i32]) align 4 %a0, ptr %a1, i1 %a2) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 -4
  br label %b1
b1:
  br i1 %a2, label %b2, label %b3
b2:
  %v1 = load i32, ptr %v0, align 4
  store i32 %v1, ptr %a1, align 4
  br label %b3
b3:
  br label %b1
}

define void @keep_guarded_load_that_may_be_misaligned(ptr byval([16 x i8]) align 1 %a0, ptr %a1, i1 %a2) {
b0:
  br label %b1
b1:
  br i1 %a2, label %b2, label %b3
b2:
  %v0 = load i32, ptr %a0, align 4
  store i32 %v0, ptr %a1, align 4
  br label %b3
b3:
  br label %b1
}

define void @guarded_load_that_is_aligned(ptr byval([16 x i8]) align 4 %a0, ptr %a1, i1 %a2) {
b0:
  %v0 = load i32, ptr %a0, align 4
  br label %b1
b1:
  br i1 %a2, label %b2, label %b3
b2:
  store i32 %v0, ptr %a1, align 4
  br label %b3
b3:
  br label %b1
}

define void @keep_guarded_load_in_the_wrong_space(ptr addrspace(5) %a0, i1 %a1) {
b0:
  %v0 = addrspacecast ptr addrspacecast (ptr addrspace(3) @shared to ptr) to ptr addrspace(1)
  br label %b1
b1:
  br i1 %a1, label %b2, label %b3
b2:
  %v1 = load i32, ptr addrspace(1) %v0, align 4
  store i32 %v1, ptr addrspace(5) %a0, align 4
  br label %b3
b3:
  br label %b1
}

define void @keep_guarded_texture_query(i64 %a0, ptr %a1, i1 %a2) {
b0:
  br label %b1
b1:
  br i1 %a2, label %b2, label %b3
b2:
  %v0 = call i32 @llvm.nvvm.txq.width(i64 %a0)
  store i32 %v0, ptr %a1, align 4
  br label %b3
b3:
  br label %b1
}

declare i32 @llvm.nvvm.txq.width(i64)
