target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@variable = addrspace(1) global i32 zeroinitializer, align 4

define void @speculated(ptr %a0, i1 %a1, i32 %a2) {
b0:
  %v0 = load i32, ptr addrspace(1) @variable, align 4
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v2, %b3 ]
  br i1 %a1, label %b2, label %b3
b2:
  store i32 %v0, ptr %a0, align 4
  br label %b3
b3:
  %v2 = add i32 %v1, 1
  %v3 = icmp eq i32 %v2, %a2
  br i1 %v3, label %b4, label %b1
b4:
  ret void
}

