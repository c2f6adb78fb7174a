define void @invariants_of_a_sum(ptr %p, i32 %a, i32 %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %part = add i32 %i, %a
  %sum = add i32 %part, %b
  store i32 %sum, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @keep_part_with_another_use(ptr %p, i32 %a, i32 %b, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %part = add i32 %i, %a
  %sum = add i32 %part, %b
  store volatile i32 %part, ptr %p
  store i32 %sum, ptr %p
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @row_of_an_address(ptr addrspace(1) %p, i32 %row, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %column = load volatile i32, ptr addrspace(1) %p
  %index = add nsw i32 %row, %column
  %at = getelementptr float, ptr addrspace(1) %p, i32 %index
  store float 0.0, ptr addrspace(1) %at
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @keep_index_that_may_wrap(ptr addrspace(1) %p, i32 %row, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %column = load volatile i32, ptr addrspace(1) %p
  %index = add i32 %row, %column
  %at = getelementptr float, ptr addrspace(1) %p, i32 %index
  store float 0.0, ptr addrspace(1) %at
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define <4 x i32> @splats(<4 x i32> %v, <4 x i32> %w) {
  %splat = shufflevector <4 x i32> %w, <4 x i32> poison, <4 x i32> zeroinitializer
  %part = add <4 x i32> %v, %splat
  %sum = add <4 x i32> %part, splat (i32 7)
  ret <4 x i32> %sum
}
