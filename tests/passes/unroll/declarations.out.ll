target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define void @keep_declaration() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void asm sideeffect ".reg .b32 t; mov.b32 t, $0;", "r,~{memory}"(i32 %v0) convergent
  %v1 = add i32 %v0, 1
  %v2 = icmp ult i32 %v1, 2
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @keep_later_declaration() {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v1, %b1 ]
  call void asm sideeffect "membar.cta;\0A\09.reg .b32 t; mov.b32 t, $0;", "r,~{memory}"(i32 %v0) convergent
  %v1 = add i32 %v0, 1
  %v2 = icmp ult i32 %v1, 2
  br i1 %v2, label %b1, label %b2
b2:
  ret void
}

define void @declaration_in_braces() {
b0:
  call void asm sideeffect "{ .reg .b32 t; mov.b32 t, $0; }", "r,~{memory}"(i32 0) convergent
  call void asm sideeffect "{ .reg .b32 t; mov.b32 t, $0; }", "r,~{memory}"(i32 1) convergent
  ret void
}

define void @unique_declaration() {
b0:
  call void asm sideeffect ".reg .b32 t${:uid}; mov.b32 t${:uid}, $0;", "r,~{memory}"(i32 0) convergent
  call void asm sideeffect ".reg .b32 t${:uid}; mov.b32 t${:uid}, $0;", "r,~{memory}"(i32 1) convergent
  ret void
}

