target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @many_values(ptr %a0, i32 %a1) {
b0:
  %v0 = load i32, ptr %a0, align 4
  br label %b1
b1:
  %v1 = phi i32 [ 0, %b0 ], [ %v4, %b1 ]
  %v2 = phi <32 x i32> [ zeroinitializer, %b0 ], [ %v3, %b1 ]
  %v3 = insertelement <32 x i32> %v2, i32 %v1, i32 %v1
  store volatile <32 x i32> %v3, ptr %a0, align 128
  %v4 = add i32 %v1, 1
  %v5 = icmp eq i32 %v4, %a1
  br i1 %v5, label %b2, label %b1
b2:
  %v6 = add i32 %v0, 1
  %v7 = add i32 %v0, 2
  %v8 = add i32 %v0, 3
  %v9 = add i32 %v0, 4
  %v10 = add i32 %v0, 5
  %v11 = add i32 %v0, 6
  %v12 = add i32 %v0, 7
  %v13 = add i32 %v0, 8
  %v14 = add i32 %v0, 9
  %v15 = add i32 %v0, 10
  %v16 = add i32 %v0, 11
  %v17 = add i32 %v0, 12
  %v18 = add i32 %v0, 13
  %v19 = add i32 %v0, 14
  %v20 = add i32 %v0, 15
  %v21 = add i32 %v0, 16
  %v22 = add i32 %v0, 17
  %v23 = add i32 %v0, 18
  %v24 = add i32 %v0, 19
  %v25 = add i32 %v0, 20
  %v26 = add i32 %v0, 21
  %v27 = add i32 %v0, 22
  %v28 = add i32 %v0, 23
  %v29 = add i32 %v0, 24
  %v30 = add i32 %v0, 25
  %v31 = add i32 %v0, 26
  %v32 = add i32 %v0, 27
  %v33 = add i32 %v0, 28
  %v34 = add i32 %v0, 29
  %v35 = add i32 %v0, 30
  %v36 = add i32 %v0, 31
  %v37 = add i32 %v0, 32
  %v38 = add i32 %v0, 33
  call void (...) @use(i32 %v6, i32 %v7, i32 %v8, i32 %v9, i32 %v10, i32 %v11, i32 %v12, i32 %v13, i32 %v14, i32 %v15, i32 %v16, i32 %v17, i32 %v18, i32 %v19, i32 %v20, i32 %v21, i32 %v22, i32 %v23, i32 %v24, i32 %v25, i32 %v26, i32 %v27, i32 %v28, i32 %v29, i32 %v30, i32 %v31, i32 %v32, i32 %v33, i32 %v34, i32 %v35, i32 %v36, i32 %v37, i32 %v38)
  ret void
}

define void @keep_few_values(ptr %a0, i32 %a1) {
b0:
  %v0 = load i32, ptr %a0, align 4
  %v1 = add i32 %v0, 1
  %v2 = add i32 %v0, 2
  br label %b1
b1:
  %v3 = phi i32 [ 0, %b0 ], [ %v6, %b1 ]
  %v4 = phi <32 x i32> [ zeroinitializer, %b0 ], [ %v5, %b1 ]
  %v5 = insertelement <32 x i32> %v4, i32 %v3, i32 %v3
  store volatile <32 x i32> %v5, ptr %a0, align 128
  %v6 = add i32 %v3, 1
  %v7 = icmp eq i32 %v6, %a1
  br i1 %v7, label %b2, label %b1
b2:
  call void (...) @use(i32 %v1, i32 %v2)
  ret void
}

declare void @use(...)

