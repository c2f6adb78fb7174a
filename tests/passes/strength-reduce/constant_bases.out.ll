target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @in_one_space(i64 %a0, i64 %a1) {
b0:
  %v0 = shl i64 %a1, 2
  br label %b1
b1:
  %v1 = phi i64 [ 0, %b0 ], [ %v5, %b1 ]
  %v2 = phi ptr addrspace(1) [ inttoptr (i64 4096 to ptr addrspace(1)), %b0 ], [ %v7, %b1 ]
  %v3 = phi ptr addrspace(1) [ inttoptr (i64 65536 to ptr addrspace(1)), %b0 ], [ %v8, %b1 ]
  %v4 = load float, ptr addrspace(1) %v2, align 4
  store float %v4, ptr addrspace(1) %v3, align 4
  %v5 = add i64 %v1, 1
  %v6 = icmp ult i64 %v5, %a0
  %v7 = getelementptr i8, ptr addrspace(1) %v2, i64 %v0
  %v8 = getelementptr i8, ptr addrspace(1) %v3, i64 %v0
  br i1 %v6, label %b1, label %b2
b2:
  ret void
}

define void @in_two_spaces(i64 %a0, i64 %a1) {
b0:
  %v0 = shl i64 %a1, 2
  br label %b1
b1:
  %v1 = phi i64 [ 0, %b0 ], [ %v5, %b1 ]
  %v2 = phi ptr addrspace(1) [ null, %b0 ], [ %v7, %b1 ]
  %v3 = phi ptr [ null, %b0 ], [ %v8, %b1 ]
  %v4 = load float, ptr addrspace(1) %v2, align 4
  store float %v4, ptr %v3, align 4
  %v5 = add i64 %v1, 1
  %v6 = icmp ult i64 %v5, %a0
  %v7 = getelementptr i8, ptr addrspace(1) %v2, i64 %v0
  %v8 = getelementptr i8, ptr %v3, i64 %v0
  br i1 %v6, label %b1, label %b2
b2:
  ret void
}

