define void @three_turns_at_most(ptr addrspace(3) %tile, i32 %given) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ %thread, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr addrspace(3) %tile, i32 %i
  store float 0.0, ptr addrspace(3) %at
  %next = add nsw i32 %i, 128
  %again = icmp slt i32 %next, 384
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @keep_start_that_may_be_negative(ptr addrspace(3) %tile, i32 %given) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ %given, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr addrspace(3) %tile, i32 %i
  store float 0.0, ptr addrspace(3) %at
  %next = add nsw i32 %i, 128
  %again = icmp slt i32 %next, 384
  br i1 %again, label %loop, label %done
done:
  ret void
}
