target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @marked_argument(ptr byval([2 x i32]) %a0, i64 %a1) {
b0:
  %v0 = addrspacecast ptr %a0 to ptr addrspace(101)
  %v1 = getelementptr i8, ptr addrspace(101) %v0, i64 4
  %v2 = load i32, ptr addrspace(101) %v1, align 4
  %v3 = trunc i64 %a1 to i32
  %v4 = and i32 %v3, 1
  %v5 = icmp eq i32 %v4, 0
  %v6 = select i1 %v5, i32 7, i32 %v2
  ret i32 %v6
}

