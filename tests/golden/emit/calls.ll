; ptxc --arch sm_80
; Direct, indirect and variadic calls, an alias, and a function that never returns.
@second_name = alias i32 (i8, {}), ptr @later

declare i32 @print(ptr, ...)
declare void @stop() noreturn

define <4 x float> @caller(ptr %callback, <4 x float> %v, ptr %format) {
  %n = call i32 @later(i8 signext -1, {} undef)
  %w = call <4 x float> %callback(<4 x float> %v, i32 %n)
  %status = call i32 (ptr, ...) @print(ptr %format, i32 %n, double 1.0)
  %failed = icmp slt i32 %status, 0
  br i1 %failed, label %fail, label %done
fail:
  call void @stop()
  unreachable
done:
  ret <4 x float> %w
}

define i32 @later(i8 signext %a, {} %nothing) noinline {
  %r = sext i8 %a to i32
  ret i32 %r
}
