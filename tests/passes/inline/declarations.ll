; Inline assembly must not declare a name twice in one scope.

define i32 @declares(i32 %x) {
  %y = call i32 asm ".reg .b32 t; mov.b32 t, $1; mov.b32 $0, t;", "=r,r"(i32 %x)
  ret i32 %y
}

define i32 @only_the_first_call(i32 %x) {
  %y = call i32 @declares(i32 %x)
  %z = call i32 @declares(i32 %y)
  ret i32 %z
}

define i32 @keep_call_after_own_declaration(i32 %x) {
  call void asm sideeffect ".reg .b32 t;", ""()
  %y = call i32 @declares(i32 %x)
  ret i32 %y
}

define void @declares_for_its_caller() alwaysinline {
  call void asm sideeffect ".reg .b32 u;", ""()
  ret void
}

define void @forced_declaration() {
  call void asm sideeffect ".reg .b32 t;", ""()
  call void @declares_for_its_caller()
  call void asm sideeffect "mov.b32 u, t;", ""()
  ret void
}
