define void @power_of_two_and_next_index(ptr %p, i32 %x, i32 %bound) {
entry:
  %n = or i32 %bound, 1
  %any = icmp ult i32 0, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %stride = phi i32 [ 1, %entry ], [ %twice, %loop ]
  %within = urem i32 %x, %stride
  store volatile i32 %within, ptr %p
  %ahead = add i32 %i, 1
  %wrapped = urem i32 %ahead, %n
  store volatile i32 %wrapped, ptr %p
  %twice = shl i32 %stride, 1
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @keep_odd_stride_and_farther_index(ptr %p, i32 %x, i32 %bound) {
entry:
  %n = or i32 %bound, 1
  %any = icmp ult i32 0, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %stride = phi i32 [ 3, %entry ], [ %twice, %loop ]
  %within = urem i32 %x, %stride
  store volatile i32 %within, ptr %p
  %ahead = add i32 %i, 2
  %wrapped = urem i32 %ahead, %n
  store volatile i32 %wrapped, ptr %p
  %twice = shl i32 %stride, 1
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
