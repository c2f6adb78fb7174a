; ptxc --passes gvn,strength-reduce
; Each address keeps its own base, though that is a number.

define void @in_one_space(i64 %n, i64 %pitch) {
entry:
  %from = inttoptr i64 4096 to ptr addrspace(1)
  %to = inttoptr i64 65536 to ptr addrspace(1)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %row = mul i64 %i, %pitch
  %source = getelementptr float, ptr addrspace(1) %from, i64 %row
  %target = getelementptr float, ptr addrspace(1) %to, i64 %row
  %v = load float, ptr addrspace(1) %source
  store float %v, ptr addrspace(1) %target
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @in_two_spaces(i64 %n, i64 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %row = mul i64 %i, %pitch
  %source = getelementptr float, ptr addrspace(1) null, i64 %row
  %target = getelementptr float, ptr null, i64 %row
  %v = load float, ptr addrspace(1) %source
  store float %v, ptr %target
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
