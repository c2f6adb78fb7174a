target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @declares(i32 %a0) {
b0:
  %v0 = call i32 asm sideeffect ".reg .b32 t; mov.b32 t, $1; mov.b32 $0, t;", "=r,r,~{memory}"(i32 %a0)
  ret i32 %v0
}

define i32 @only_the_first_call(i32 %a0) {
b0:
  %v0 = call i32 asm sideeffect ".reg .b32 t; mov.b32 t, $1; mov.b32 $0, t;", "=r,r,~{memory}"(i32 %a0)
  %v1 = call i32 @declares(i32 %v0)
  ret i32 %v1
}

define i32 @keep_call_after_own_declaration(i32 %a0) {
b0:
  call void asm sideeffect ".reg .b32 t;", "~{memory}"() convergent
  %v0 = call i32 @declares(i32 %a0)
  ret i32 %v0
}

define void @declares_for_its_caller() alwaysinline {
b0:
  call void asm sideeffect ".reg .b32 u;", "~{memory}"() convergent
  ret void
}

define void @forced_declaration() {
b0:
  call void asm sideeffect ".reg .b32 t;", "~{memory}"() convergent
  call void asm sideeffect ".reg .b32 u;", "~{memory}"() convergent
  call void asm sideeffect "mov.b32 u, t;", "~{memory}"() convergent
  ret void
}

