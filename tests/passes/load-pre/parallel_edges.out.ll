target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @keep_two_starts_from_one_switch(ptr %a0, i32 %a1, i64 %a2, i64 %a3, i1 %a4) {
b0:
  %v0 = select i1 %a4, i32 1, i32 2
  %v1 = shl i64 %a2, 2
  %v2 = getelementptr i8, ptr %a0, i64 %v1
  store i32 %v0, ptr %v2, align 4
  switch i32 %a1, label %b2 [
    i32 1, label %b1
    i32 2, label %e2
  ]
e2:
  br label %b1
b1:
  %v3 = phi i64 [ %a2, %b0 ], [ %a3, %e2 ], [ %v7, %b1 ]
  %v4 = shl i64 %v3, 2
  %v5 = getelementptr i8, ptr %a0, i64 %v4
  %v6 = load i32, ptr %v5, align 4
  %v7 = add i64 %v3, 1
  %v8 = mul i32 %v6, 3
  %v9 = shl i64 %v7, 2
  %v10 = getelementptr i8, ptr %a0, i64 %v9
  store i32 %v8, ptr %v10, align 4
  %v11 = icmp ult i32 %v8, 1000
  br i1 %v11, label %b1, label %b2
b2:
  ret void
}

