target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @one_call(ptr %a0, ptr %a1) {
b0:
  %v0 = load <2 x i32>, ptr %a1, align 8
  %v1 = extractelement <2 x i32> %v0, i32 0
  %v2 = extractelement <2 x i32> %v0, i32 1
  %v3 = insertelement <2 x i32> undef, i32 %v1, i32 0
  %v4 = insertelement <2 x i32> %v3, i32 %v2, i32 1
  store <2 x i32> %v4, ptr %a0, align 8
  ret void
}

define void @keep_call_in_loop(ptr %a0, ptr %a1, i1 %a2) {
b0:
  br label %b1
b1:
  %v0 = load i32, ptr %a1, align 8
  store i32 %v0, ptr %a0, align 8
  %v1 = getelementptr i8, ptr %a0, i64 4
  %v2 = getelementptr i8, ptr %a1, i64 4
  %v3 = load i32, ptr %v2, align 4
  store i32 %v3, ptr %v1, align 4
  br i1 %a2, label %b1, label %b2
b2:
  ret void
}

define void @keep_two_calls(ptr %a0, ptr align 8 %a1, ptr %a2) {
b0:
  %v0 = getelementptr i8, ptr %a1, i64 4
  %v1 = load i32, ptr %a1, align 4
  store i32 %v1, ptr %a0, align 8
  %v2 = getelementptr i8, ptr %a0, i64 64
  %v3 = getelementptr i8, ptr %a1, i64 64
  %v4 = load i32, ptr %v3, align 4
  store i32 %v4, ptr %v2, align 4
  %v5 = load i32, ptr %v0, align 4
  store i32 %v5, ptr %a2, align 8
  %v6 = getelementptr i8, ptr %a2, i64 64
  %v7 = getelementptr i8, ptr %a1, i64 68
  %v8 = load i32, ptr %v7, align 4
  store i32 %v8, ptr %v6, align 4
  ret void
}

