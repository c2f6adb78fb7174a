define void @two_pointers(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr addrspace(1) [ %from, %entry ], [ %p.next, %loop ]
  %q = phi ptr addrspace(1) [ %to, %entry ], [ %q.next, %loop ]
  %x = load float, ptr addrspace(1) %p
  store float %x, ptr addrspace(1) %q
  %p.next = getelementptr float, ptr addrspace(1) %p, i64 32
  %q.next = getelementptr float, ptr addrspace(1) %q, i64 3
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_loop_that_ptxas_unrolls(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr addrspace(1) [ %from, %entry ], [ %p.next, %loop ]
  %q = phi ptr addrspace(1) [ %to, %entry ], [ %q.next, %loop ]
  %x = load float, ptr addrspace(1) %p
  store float %x, ptr addrspace(1) %q
  %p.next = getelementptr float, ptr addrspace(1) %p, i64 32
  %q.next = getelementptr float, ptr addrspace(1) %q, i64 3
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @keep_loop_of_too_many_turns(ptr addrspace(1) %from, ptr addrspace(1) %to, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr addrspace(1) [ %from, %entry ], [ %p.next, %loop ]
  %q = phi ptr addrspace(1) [ %to, %entry ], [ %q.next, %loop ]
  %x = load float, ptr addrspace(1) %p
  store float %x, ptr addrspace(1) %q
  %p.next = getelementptr float, ptr addrspace(1) %p, i64 32
  %q.next = getelementptr float, ptr addrspace(1) %q, i64 3
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
