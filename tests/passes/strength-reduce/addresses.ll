; Addresses that a loop steps, and those that it goes on computing.

define void @that_ptxas_will_unroll(ptr addrspace(1) %p, i32 %n, i32 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %wide = sext i32 %i to i64
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %wide
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @unsigned_and_tested_in_time(ptr addrspace(1) %p, i32 %n, i32 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %wide = zext i32 %i to i64
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %wide
  store float 0.0, ptr addrspace(1) %at
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @times_a_variable(ptr addrspace(1) %p, i32 %n, i32 %pitch, i64 %column) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %row = mul nsw i32 %i, %pitch
  %wide = sext i32 %row to i64
  %index = add i64 %wide, %column
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %index
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
done:
  ret void
}

; One instruction computes it, and two would step it.
define void @keep_that_stays_rolled(ptr addrspace(1) %p, i32 %n, i32 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %wide = sext i32 %i to i64
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %wide
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
done:
  ret void
}

define void @keep_with_a_variable_step(ptr addrspace(1) %p, i32 %n, i32 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %wide = sext i32 %i to i64
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %wide
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i32 %i, %pitch
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_with_a_wide_counter(ptr addrspace(1) %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %i
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i64 %i, 1
  %more = icmp slt i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @in_shared_memory(ptr addrspace(3) %p, i32 %n, i32 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %wide = sext i32 %i to i64
  %at = getelementptr inbounds float, ptr addrspace(3) %p, i64 %wide
  store float 0.0, ptr addrspace(3) %at
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_whose_counter_may_wrap(ptr addrspace(1) %p, i32 %n, i32 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %wide = sext i32 %i to i64
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %wide
  store float 0.0, ptr addrspace(1) %at
  %i.next = add i32 %i, 2
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_whose_product_may_wrap(ptr addrspace(1) %p, i32 %n, i32 %pitch, i64 %column) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %row = mul nuw i32 %i, %pitch
  %wide = sext i32 %row to i64
  %index = add i64 %wide, %column
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %index
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_squared(ptr addrspace(1) %p, i32 %n, i32 %pitch, i64 %column) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %row = mul nsw i32 %i, %i
  %wide = sext i32 %row to i64
  %index = add i64 %wide, %column
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %index
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @two_rows_of_one_array(ptr addrspace(1) %p, i64 %n, i64 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %row = mul i64 %i, %pitch
  %from = getelementptr float, ptr addrspace(1) %p, i64 %row
  %x = load float, ptr addrspace(1) %from
  %i.next = add i64 %i, 1
  %below = mul i64 %i.next, %pitch
  %to = getelementptr float, ptr addrspace(1) %p, i64 %below
  store float %x, ptr addrspace(1) %to
  %more = icmp slt i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The step is a product, which would need 64 bits in a pointer.
define void @index_of_a_plane(ptr addrspace(1) %p, i32 %n, i32 %width, i32 %height) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %rows = mul nsw i32 %i, %height
  %index = mul nsw i32 %rows, %width
  %at = getelementptr float, ptr addrspace(1) %p, i32 %index
  store float 0.0, ptr addrspace(1) %at
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; An index that is not scaled is added as cheaply as a pointer is stepped.
define void @keep_bytes_in_a_grid_stride(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %first, i32 %step, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %wide = sext i32 %i to i64
  %source = getelementptr inbounds i8, ptr addrspace(1) %from, i64 %wide
  %target = getelementptr inbounds i8, ptr addrspace(1) %to, i64 %wide
  %byte = load i8, ptr addrspace(1) %source
  store i8 %byte, ptr addrspace(1) %target
  %next = add nsw i32 %i, %step
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
