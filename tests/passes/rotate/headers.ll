declare void @use(i32)
declare void @barrier() convergent

define i32 @while_loop(ptr %p, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  call void @use(i32 %i)
  %next = add i32 %i, 1
  br label %head
done:
  ret i32 %i
}

; The loaded value is used in the body and after the loop.
define i32 @value_of_the_header(ptr %p, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %x = load volatile i32, ptr %p
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  call void @use(i32 %x)
  %next = add i32 %i, 1
  br label %head
done:
  ret i32 %x
}

define i32 @keep_barrier_in_the_header(ptr %p, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void @barrier()
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %next = add i32 %i, 1
  br label %head
done:
  ret i32 %i
}

define void @keep_test_at_the_bottom(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The body needs both %p and %next, and one phi serves for the two.
define void @step_that_only_the_body_needs(ptr %first, ptr %end) {
entry:
  br label %test
test:
  %p = phi ptr [%first, %entry], [%next, %body]
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %c = icmp ne ptr %p, %end
  br i1 %c, label %body, label %done
body:
  store i32 0, ptr %p
  br label %test
done:
  ret void
}
