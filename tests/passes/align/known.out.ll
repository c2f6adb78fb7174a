target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@tile = addrspace(3) global [64 x i32] undef, align 16

define <4 x float> @parameter(ptr align 16 %a0, i64 %a1) {
b0:
  %v0 = mul i64 %a1, 16
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  %v2 = load <4 x float>, ptr %v1, align 16
  ret <4 x float> %v2
}

define i64 @offsets_that_add_up(i32 %a0) {
b0:
  %v0 = or i32 %a0, 1
  %v1 = sext i32 %v0 to i64
  %v2 = mul i64 %v1, 4
  %v3 = getelementptr i8, ptr addrspace(3) @tile, i64 %v2
  %v4 = getelementptr i8, ptr addrspace(3) %v3, i64 12
  %v5 = load i64, ptr addrspace(3) %v4, align 8
  ret i64 %v5
}

define void @copy_to_the_stack(ptr align 8 %a0) {
b0:
  %v0 = alloca i8, i64 48, align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %v0, ptr align 8 %a0, i64 48, i1 false)
  call void @opaque(ptr %v0)
  ret void
}

define void @pointer_that_steps(ptr align 16 %a0, ptr %a1) {
b0:
  br label %b1
b1:
  %v0 = phi ptr [ %a0, %b0 ], [ %v1, %b1 ]
  store <4 x i32> zeroinitializer, ptr %v0, align 8
  %v1 = getelementptr i8, ptr %v0, i64 24
  %v2 = icmp eq ptr %v1, %a1
  br i1 %v2, label %b2, label %b1
b2:
  ret void
}

define i64 @keep_any_index(ptr align 16 %a0, i64 %a1) {
b0:
  %v0 = mul i64 %a1, 4
  %v1 = getelementptr i8, ptr %a0, i64 %v0
  %v2 = load i64, ptr %v1, align 4
  ret i64 %v2
}

define i64 @keep_one_of_two(ptr align 16 %a0, ptr align 4 %a1, i1 %a2) {
b0:
  %v0 = select i1 %a2, ptr %a0, ptr %a1
  %v1 = load i64, ptr %v0, align 4
  ret i64 %v1
}

declare void @opaque(ptr)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
