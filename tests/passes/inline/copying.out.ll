target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


declare void @opaque(ptr)

define i32 @returns_meet_in_a_phi(i32 %a0) {
b0:
  %v0 = icmp slt i32 %a0, 0
  br i1 %v0, label %b1, label %b2
b1:
  br label %b3
b2:
  br label %b3
b3:
  %v1 = phi i32 [ 0, %b1 ], [ %a0, %b2 ]
  ret i32 %v1
}

define i32 @constant_argument_picks_a_branch() {
b0:
  ret i32 0
}

define i32 @call_that_becomes_direct(i32 %a0) {
b0:
  %v0 = icmp slt i32 %a0, 0
  br i1 %v0, label %b1, label %b2
b1:
  br label %b3
b2:
  br label %b3
b3:
  %v1 = phi i32 [ 0, %b1 ], [ %a0, %b2 ]
  ret i32 %v1
}

define i32 @constants_are_imported(i32 %a0) {
b0:
  %v0 = add i32 %a0, 100
  switch i32 %v0, label %b3 [
    i32 11, label %b1
    i32 22, label %b2
  ]
b1:
  br label %b4
b2:
  br label %b4
b3:
  br label %b4
b4:
  %v1 = phi i32 [ 1, %b1 ], [ 2, %b2 ], [ 3, %b3 ]
  ret i32 %v1
}

define void @nothing_follows_a_callee_that_never_returns(ptr %a0) {
b0:
  call void @llvm.trap()
  unreachable
}

define void @by_value_argument(ptr %a0) {
b0:
  %v0 = alloca i8, i64 8, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %v0, ptr align 4 %a0, i64 8, i1 false)
  store i32 1, ptr %v0, align 4
  call void @opaque(ptr %v0)
  ret void
}

define void @alloca_in_a_loop(ptr %a0) {
b0:
  %v0 = alloca i8, i64 16, align 8
  br label %b1
b1:
  br label %b2
b2:
  call void @opaque(ptr %v0)
  %v1 = load volatile i1, ptr %a0, align 1
  br i1 %v1, label %b2, label %b3
b3:
  ret void
}

define void @underaligned_by_value_argument(ptr %a0) {
b0:
  %v0 = alloca i8, i64 8, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %v0, ptr align 2 %a0, i64 8, i1 false)
  call void @opaque(ptr %v0)
  ret void
}

declare void @llvm.trap()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
