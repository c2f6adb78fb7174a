target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@one = global i32 zeroinitializer, align 4
@two = global i32 zeroinitializer, align 4
@dynamic = external addrspace(3) global [0 x i32], align 4
@also_dynamic = external addrspace(3) global [0 x i32], align 4

declare void @opaque(ptr)

define i32 @bytes_just_before_and_after(ptr %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 -1
  %v1 = getelementptr i8, ptr %a0, i64 4
  store i32 1, ptr %a0, align 4
  store i8 2, ptr %v0, align 1
  store i8 2, ptr %v1, align 1
  ret i32 1
}

define i32 @keep_last_byte(ptr %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 3
  store i32 1, ptr %a0, align 4
  store i8 2, ptr %v0, align 1
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @keep_wide_store_from_below(ptr %a0) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 -6
  store i32 1, ptr %a0, align 4
  store i64 2, ptr %v0, align 8
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @keep_fill_of_unknown_length(ptr %a0, i64 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 100
  store i32 1, ptr %v0, align 4
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 0, i64 %a1, i1 false)
  %v1 = load i32, ptr %v0, align 4
  ret i32 %v1
}

define i32 @two_spaces(ptr addrspace(1) %a0, ptr addrspace(3) %a1) {
b0:
  store i32 1, ptr addrspace(1) %a0, align 4
  store i32 2, ptr addrspace(3) %a1, align 4
  ret i32 1
}

define i32 @keep_generic_pointer(ptr addrspace(3) %a0, ptr %a1) {
b0:
  store i32 1, ptr addrspace(3) %a0, align 4
  store i32 2, ptr %a1, align 4
  %v0 = load i32, ptr addrspace(3) %a0, align 4
  ret i32 %v0
}

define i32 @keep_cluster_pointer(ptr addrspace(3) %a0, ptr addrspace(7) %a1) {
b0:
  store i32 1, ptr addrspace(3) %a0, align 4
  store i32 2, ptr addrspace(7) %a1, align 4
  %v0 = load i32, ptr addrspace(3) %a0, align 4
  ret i32 %v0
}

define i32 @two_variables() {
b0:
  store i32 1, ptr @one, align 4
  store i32 2, ptr @two, align 4
  ret i32 1
}

define i32 @keep_two_declarations() {
b0:
  store i32 1, ptr addrspace(3) @dynamic, align 4
  store i32 2, ptr addrspace(3) @also_dynamic, align 4
  %v0 = load i32, ptr addrspace(3) @dynamic, align 4
  ret i32 %v0
}

define i32 @keep_variable_and_argument(ptr %a0) {
b0:
  store i32 1, ptr @one, align 4
  store i32 2, ptr %a0, align 4
  %v0 = load i32, ptr @one, align 4
  ret i32 %v0
}

define i32 @noalias_argument(ptr noalias %a0, ptr %a1) {
b0:
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %a1, align 4
  ret i32 1
}

define i32 @keep_index_into_the_same_argument(ptr noalias %a0, i64 %a1) {
b0:
  %v0 = getelementptr i8, ptr %a0, i64 %a1
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @keep_choice_that_may_be_the_argument(ptr noalias %a0, ptr %a1, i1 %a2) {
b0:
  %v0 = select i1 %a2, ptr %a0, ptr %a1
  store i32 1, ptr %a0, align 4
  store i32 2, ptr %v0, align 4
  %v1 = load i32, ptr %a0, align 4
  ret i32 %v1
}

define i32 @alloca_that_does_not_escape(ptr %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  %v1 = load ptr, ptr %a0, align 8
  store i32 1, ptr %v0, align 4
  store i32 2, ptr %v1, align 4
  call void @opaque(ptr %v1)
  ret i32 1
}

define i32 @keep_alloca_that_escapes(ptr %a0) {
b0:
  %v0 = alloca i8, i64 4, align 4
  call void @opaque(ptr %v0)
  %v1 = load ptr, ptr %a0, align 8
  store i32 1, ptr %v0, align 4
  store i32 2, ptr %v1, align 4
  %v2 = load i32, ptr %v0, align 4
  ret i32 %v2
}

define i32 @keep_index_with_the_other_flag(ptr %a0, i8 %a1) {
b0:
  %v0 = add nuw i8 %a1, 1
  %v1 = sext i8 %a1 to i64
  %v2 = sext i8 %v0 to i64
  %v3 = getelementptr i8, ptr %a0, i64 %v1
  %v4 = getelementptr i8, ptr %v3, i64 -255
  %v5 = getelementptr i8, ptr %a0, i64 %v2
  store i32 1, ptr %v4, align 1
  store i32 2, ptr %v5, align 1
  %v6 = load i32, ptr %v4, align 1
  ret i32 %v6
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
