target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define i32 @one_way_assigns(i1 %a0, i32 %a1, i32 %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  br label %b2
b2:
  %v0 = phi i32 [ %a1, %b0 ], [ %a2, %b1 ]
  ret i32 %v0
}

define i32 @branches_are_apart(i1 %a0, i32 %a1, i32 %a2) {
b0:
  br i1 %a0, label %b1, label %b2
b1:
  ret i32 %a1
b2:
  ret i32 %a1
}

define i32 @assigned_in_a_branch_of_a_loop(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ 0, %b0 ], [ %v3, %b3 ]
  %v1 = load volatile i1, ptr %a0, align 1
  br i1 %v1, label %b2, label %b3
b2:
  %v2 = add i32 %v0, 1
  br label %b3
b3:
  %v3 = phi i32 [ %v0, %b1 ], [ %v2, %b2 ]
  %v4 = load volatile i1, ptr %a0, align 1
  br i1 %v4, label %b1, label %b4
b4:
  ret i32 %v3
}

define void @read_before_it_is_assigned(ptr %a0) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ undef, %b0 ], [ %v1, %b1 ]
  %v1 = atomicrmw xchg ptr %a0, i32 %v0 monotonic, align 4
  br label %b1
}

define void @partly_assigned_in_a_loop(ptr %a0, i8 %a1) {
b0:
  br label %b1
b1:
  %v0 = phi i32 [ undef, %b0 ], [ %v4, %b1 ]
  %v1 = zext i8 %a1 to i32
  %v2 = and i32 %v0, -256
  %v3 = or i32 %v2, %v1
  %v4 = atomicrmw xchg ptr %a0, i32 %v3 monotonic, align 4
  br label %b1
}

define void @lifetime_within_a_loop(ptr %a0, i32 %a1) {
b0:
  br label %b1
b1:
  store volatile i32 undef, ptr %a0, align 4
  br label %b1
}

