; What a generated module needs beside it to run on the host.

@host_current_row = global i32 0
@host.branches_left = internal global i32 50000

; Stands in for the index of the block or thread.
define internal i32 @host.row() {
  %row = load i32, ptr @host_current_row
  ret i32 %row
}

; A budget in branches, unlike one in seconds, skips the same programs on every machine.
define internal void @host.count_branch() {
  %before = atomicrmw sub ptr @host.branches_left, i32 1 monotonic
  %spent = icmp eq i32 %before, 0
  br i1 %spent, label %stop, label %go_on

stop:
  call void @_exit(i32 77)
  unreachable

go_on:
  ret void
}

declare void @_exit(i32)

; libgcc has this only from version 13.
define hidden bfloat @__truncsfbf2(float %number) {
  %bits = bitcast float %number to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %nearly_half = add i32 %bits, 32767
  %carried = add i32 %nearly_half, %odd
  %rounded = lshr i32 %carried, 16
  %quiet = or i32 %high, 64
  %is_nan = fcmp uno float %number, 0.0
  %chosen = select i1 %is_nan, i32 %quiet, i32 %rounded
  %narrow = trunc i32 %chosen to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}
