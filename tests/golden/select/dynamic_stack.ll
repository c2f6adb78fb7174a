declare void @fill(ptr)

define void @scratch(i64 %count) {
  %mark = call ptr @llvm.stacksave.p0()
  %buffer = alloca i32, i64 %count, align 16
  call void @fill(ptr %buffer)
  call void @llvm.stackrestore.p0(ptr %mark)
  ret void
}
