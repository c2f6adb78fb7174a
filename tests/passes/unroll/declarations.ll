; Inline assembly must not declare a name twice in one scope.

define void @keep_declaration() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void asm sideeffect ".reg .b32 t; mov.b32 t, $0;", "r"(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_later_declaration() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void asm sideeffect "membar.cta;\0A\09.reg .b32 t; mov.b32 t, $0;", "r"(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @declaration_in_braces() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void asm sideeffect "{ .reg .b32 t; mov.b32 t, $0; }", "r"(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @unique_declaration() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void asm sideeffect ".reg .b32 t${:uid}; mov.b32 t${:uid}, $0;", "r"(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}
