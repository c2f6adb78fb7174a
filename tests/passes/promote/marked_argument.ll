; ptxc --passes gvn,by-value,select-elements,promote
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; gvn drops the second store, so no marker may make the first one's bytes undefined.
define i32 @marked_argument(ptr byval([2 x i32]) %a, i64 %i) {
  store i32 7, ptr %a
  call void @llvm.lifetime.end.p0(i64 8, ptr %a)
  call void @llvm.lifetime.start.p0(i64 8, ptr %a)
  store i32 7, ptr %a
  %at = getelementptr i32, ptr %a, i64 %i
  %v = load i32, ptr %at
  ret i32 %v
}
