; A jump table, and a loop that must not be unrolled and whose phis change places.
define void @dispatch(i32 %which, ptr addrspace(1) %p) {
  switch i32 %which, label %done [i32 0, label %a  i32 1, label %b  i32 2, label %c
                                  i32 3, label %d  i32 4, label %e  i32 5, label %a
                                  i32 6, label %c  i32 7, label %b  i32 8, label %d]
a:
  store volatile i8 1, ptr addrspace(1) %p
  br label %done
b:
  store volatile i16 2, ptr addrspace(1) %p
  br label %done
c:
  store volatile i32 3, ptr addrspace(1) %p
  br label %done
d:
  store volatile i64 4, ptr addrspace(1) %p
  br label %done
e:
  store volatile float 5.0, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

define i32 @fibonacci(i32 %n) {
entry:
  br label %loop
loop:
  %left = phi i32 [%n, %entry], [%fewer, %loop]
  %a = phi i32 [0, %entry], [%b, %loop]
  %b = phi i32 [1, %entry], [%sum, %loop]
  %sum = add i32 %a, %b
  %fewer = add i32 %left, -1
  %again = icmp sgt i32 %fewer, 0
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret i32 %b
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
