; ptxc -O0 --arch sm_80
; Prototypes of device functions, and that of an indirect call.

declare i8 @narrow(i1, i16 signext, i24)
declare half @floats(float, double, fp128)
declare {i32, double} @aggregates(<2 x i16>, [3 x i8], ptr byval({i64, i8}) align 16)
declare void @result_in_memory(ptr sret([4 x i32]))
declare i32 @variadic(ptr, ...)
declare void @never_returns() noreturn

@table = addrspace(1) global [6 x ptr] [
  ptr @narrow, ptr @floats, ptr @aggregates, ptr @result_in_memory, ptr @variadic, ptr @never_returns]

define i64 @indirect(ptr %f, <2 x float> %v) {
  %r = call i64 %f(i8 zeroext 200, <2 x float> %v)
  ret i64 %r
}
