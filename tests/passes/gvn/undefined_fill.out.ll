target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @store_after_a_load(ptr %a0) {
b0:
  call void @llvm.memset.p0.i64(ptr align 1 %a0, i8 undef, i64 4, i1 false)
  store i32 0, ptr %a0, align 4
  ret i32 undef
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
