target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define ptr @within_its_object(ptr addrspace(3) %a0, i64 %a1) {
b0:
  %v0 = getelementptr inbounds i8, ptr addrspace(3) %a0, i64 %a1
  store i8 0, ptr addrspace(3) %v0, align 1
  %v1 = addrspacecast ptr addrspace(3) %v0 to ptr
  ret ptr %v1
}

define ptr @perhaps_outside(ptr addrspace(3) %a0, i64 %a1) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  %v2 = getelementptr i8, ptr addrspace(3) %a0, i64 %a1
  store i8 0, ptr addrspace(3) %v2, align 1
  ret ptr %v1
}

define i1 @compared_within(ptr addrspace(3) %a0, i64 %a1) {
b0:
  %v0 = getelementptr inbounds i8, ptr addrspace(3) %a0, i64 %a1
  %v1 = icmp ult ptr addrspace(3) %a0, %v0
  ret i1 %v1
}

define i1 @keep_compared_outside(ptr addrspace(3) %a0, i64 %a1) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  %v2 = icmp ult ptr %v0, %v1
  ret i1 %v2
}

define i1 @keep_test_of_a_stray(ptr addrspace(3) %a0, i64 %a1) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  %v1 = getelementptr i8, ptr %v0, i64 %a1
  %v2 = call i1 @llvm.nvvm.isspacep.shared(ptr %v1)
  ret i1 %v2
}

define ptr @strays_in_a_loop(ptr addrspace(3) %a0) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  br label %b1
b1:
  %v1 = phi ptr addrspace(3) [ %a0, %b0 ], [ %v5, %b1 ]
  %v2 = phi ptr [ %v0, %b0 ], [ %v4, %b1 ]
  %v3 = load i1, ptr addrspace(3) %v1, align 1
  %v4 = getelementptr i8, ptr %v2, i64 4096
  %v5 = getelementptr i8, ptr addrspace(3) %v1, i64 4096
  br i1 %v3, label %b1, label %b2
b2:
  ret ptr %v2
}

define void @unchanged_integer(ptr addrspace(3) %a0) {
b0:
  store i8 0, ptr addrspace(3) %a0, align 1
  ret void
}

define void @keep_changed_integer(ptr addrspace(3) %a0, i64 %a1) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  %v1 = ptrtoint ptr %v0 to i64
  %v2 = add i64 %v1, %a1
  %v3 = inttoptr i64 %v2 to ptr
  store i8 0, ptr %v3, align 1
  ret void
}

define ptr @derived_from_a_stray_in_a_loop(ptr addrspace(3) %a0) {
b0:
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  br label %b1
b1:
  %v1 = phi ptr addrspace(3) [ %a0, %b0 ], [ %v7, %b1 ]
  %v2 = phi ptr [ %v0, %b0 ], [ %v6, %b1 ]
  %v3 = getelementptr inbounds i8, ptr %v2, i64 4
  %v4 = getelementptr inbounds i8, ptr addrspace(3) %v1, i64 4
  %v5 = load i1, ptr addrspace(3) %v4, align 1
  %v6 = getelementptr i8, ptr %v2, i64 4096
  %v7 = getelementptr i8, ptr addrspace(3) %v1, i64 4096
  br i1 %v5, label %b1, label %b2
b2:
  ret ptr %v3
}

declare i1 @llvm.nvvm.isspacep.shared(ptr)
