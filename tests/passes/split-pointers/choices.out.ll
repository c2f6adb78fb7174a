target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @alloca_or_argument(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store i32 1, ptr %v0, align 4
  %v1 = select i1 %a0, i32 3, i32 0
  %v2 = icmp eq i32 %v1, 3
  br i1 %v2, label %b1, label %b2
b1:
  %v3 = load i32, ptr %v0, align 4
  br label %b3
b2:
  %v4 = load i32, ptr %a1, align 4
  br label %b3
b3:
  %v5 = phi i32 [ %v3, %b1 ], [ %v4, %b2 ]
  ret i32 %v5
}

define i32 @field_of_an_alloca(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 8, align 4
  %v1 = getelementptr i8, ptr %v0, i64 4
  store i32 1, ptr %v1, align 4
  %v2 = select i1 %a0, i32 0, i32 4
  %v3 = icmp eq i32 %v2, 4
  br i1 %v3, label %b1, label %b2
b1:
  %v4 = load i32, ptr %v1, align 4
  br label %b3
b2:
  %v5 = load i32, ptr %a1, align 4
  br label %b3
b3:
  %v6 = phi i32 [ %v4, %b1 ], [ %v5, %b2 ]
  ret i32 %v6
}

define i32 @keep_choice_without_an_alloca(i1 %a0, ptr %a1, ptr %a2) {
b0:
  %v0 = alloca i8, i64 4, align 4
  store volatile i32 1, ptr %v0, align 4
  %v1 = select i1 %a0, ptr %a2, ptr %a1
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_volatile(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = select i1 %a0, ptr %v0, ptr %a1
  %v2 = load volatile i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @before_the_last_alloca(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = alloca i8, i64 4, align 4
  br label %b1
b1:
  %v2 = select i1 %a0, i32 3, i32 0
  %v3 = icmp eq i32 %v2, 3
  br i1 %v3, label %b2, label %b3
b2:
  %v4 = load i32, ptr %v0, align 4
  br label %b4
b3:
  %v5 = load i32, ptr %a1, align 4
  br label %b4
b4:
  %v6 = phi i32 [ %v4, %b2 ], [ %v5, %b3 ]
  store volatile i32 %v6, ptr %v1, align 4
  ret i32 %v6
}

define void @phi_of_two_arrays(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 8, align 4
  %v1 = alloca i8, i64 8, align 4
  br i1 %a0, label %b1, label %b2
b1:
  store volatile i32 0, ptr %a1, align 4
  br label %b2
b2:
  %v2 = phi i32 [ 3, %b0 ], [ 4, %b1 ]
  %v3 = icmp eq i32 %v2, 3
  br i1 %v3, label %b3, label %b4
b3:
  %v4 = getelementptr i8, ptr %v0, i64 4
  store i32 7, ptr %v4, align 4
  br label %b5
b4:
  %v5 = getelementptr i8, ptr %v1, i64 4
  store i32 7, ptr %v5, align 4
  br label %b5
b5:
  br i1 %v3, label %b6, label %b7
b6:
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %a1, ptr align 1 %v0, i64 8, i1 false)
  br label %b8
b7:
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %a1, ptr align 1 %v1, i64 8, i1 false)
  br label %b8
b8:
  ret void
}

declare void @opaque(ptr)

define i32 @keep_alloca_that_escapes_anyway(i1 %a0, ptr %a1) {
b0:
  %v0 = alloca i8, i64 4, align 4
  call void @opaque(ptr %v0)
  %v1 = select i1 %a0, ptr %v0, ptr %a1
  %v2 = load i32, ptr %v1, align 4
  ret i32 %v2
}

define i32 @keep_variable_index(i1 %a0, ptr %a1, i64 %a2) {
b0:
  %v0 = alloca i8, i64 16, align 4
  %v1 = select i1 %a0, ptr %v0, ptr %a1
  store i32 1, ptr %v1, align 4
  %v2 = mul i64 %a2, 4
  %v3 = getelementptr i8, ptr %v1, i64 %v2
  %v4 = load i32, ptr %v3, align 4
  ret i32 %v4
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
