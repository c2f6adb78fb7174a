; Loops with a count in their hint, and a bound that is not known.

define i32 @with_a_remainder(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 2}}
done:
  ret i32 %i
}

define void @down_by_three(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, -3
  %more = icmp sgt i32 %i.next, 0
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 3}}
done:
  ret void
}

; Each copy keeps its test, here and in the next.
define void @around_a_barrier(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.nvvm.barrier0()
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 2}}
done:
  ret void
}

define void @that_may_wrap(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 3
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 2}}
done:
  ret void
}

define void @tiny_without_a_hint(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_with_a_count_of_one(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 1}}
done:
  ret void
}

define void @keep_that_would_be_huge(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  store volatile i32 %i, ptr %p
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.count", i32 60000}}
done:
  ret void
}

define i128 @power_of_ten(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = phi i128 [1, %entry], [%more, %loop]
  %more = mul i128 %x, 10
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i128 %more
}

; Its copies would not fold.
define i32 @powers_that_are_stored_get_four_copies(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = phi i32 [1, %entry], [%more, %loop]
  %more = mul i32 %x, 10
  store volatile i32 %more, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}
