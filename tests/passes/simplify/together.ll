; What takes more than one pass of the group.

define i32 @short_branch_becomes_a_minimum(i32 %x, i32 %y) {
  %c = icmp slt i32 %x, %y
  br i1 %c, label %then, label %else
then:
  br label %end
else:
  br label %end
end:
  %r = phi i32 [%x, %then], [%y, %else]
  ret i32 %r
}

; The address of %n escapes only into a phi that turns out to be redundant.
define i32 @pointer_that_a_loop_only_passes_around(i32 %x) {
  %n = alloca i32
  %holder = alloca ptr
  store i32 0, ptr %n
  store ptr %n, ptr %holder
  br label %loop
loop:
  %p = load ptr, ptr %holder
  %i = load i32, ptr %p
  %j = add i32 %i, %x
  store i32 %j, ptr %p
  store ptr %p, ptr %holder
  %again = icmp ult i32 %j, 99
  br i1 %again, label %loop, label %end
end:
  ret i32 %j
}

@table = internal constant [1 x ptr] [ptr @twice]

define internal i32 @twice(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

define i32 @call_through_a_constant_table(i32 %x) {
  %function = load ptr, ptr @table
  %r = call i32 %function(i32 %x)
  ret i32 %r
}
