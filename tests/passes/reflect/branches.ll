; ptxc --arch sm_80
@arch = private constant [12 x i8] c"__CUDA_ARCH\00"

declare i32 @__nvvm_reflect(ptr)
declare void @hopper_only()
declare void @opaque(ptr)

define void @branch_goes() {
  %r = call i32 @__nvvm_reflect(ptr @arch)
  %c = icmp uge i32 %r, 900
  br i1 %c, label %new, label %end
new:
  call void @hopper_only()
  br label %end
end:
  ret void
}

define i32 @switch_goes() {
  %r = call i32 @__nvvm_reflect(ptr @arch)
  switch i32 %r, label %other [i32 750, label %turing
                               i32 800, label %ampere]
turing:
  ret i32 1
ampere:
  ret i32 2
other:
  ret i32 3
}

; Unoptimised code passes both question and answer through allocas. Those stay, and so does the load
; of %n, which is no answer.
define i32 @allocas_stay() noinline optnone {
  %name = alloca ptr
  %answer = alloca i32
  %n = alloca i32
  store i32 7, ptr %n
  store ptr @arch, ptr %name
  %s = load ptr, ptr %name
  %r = call i32 @__nvvm_reflect(ptr %s)
  store i32 %r, ptr %answer
  %a = load i32, ptr %answer
  %c = icmp uge i32 %a, 900
  br i1 %c, label %new, label %end
new:
  call void @hopper_only()
  br label %end
end:
  %v = load i32, ptr %n
  ret i32 %v
}

; The load stays: the call may have changed the answer.
define i32 @answer_that_escapes() {
  %answer = alloca i32
  %r = call i32 @__nvvm_reflect(ptr @arch)
  store i32 %r, ptr %answer
  call void @opaque(ptr %answer)
  %a = load i32, ptr %answer
  ret i32 %a
}

; The load stays: it reads the field beside the answer.
define i32 @answer_in_another_field() {
  %pair = alloca [2 x i32]
  %second = getelementptr i8, ptr %pair, i64 4
  store i32 7, ptr %second
  %r = call i32 @__nvvm_reflect(ptr @arch)
  store i32 %r, ptr %pair
  %a = load i32, ptr %second
  ret i32 %a
}

; The load stays: one way to it stores something else.
define i32 @answer_on_one_way(i1 %c) {
  %answer = alloca i32
  store i32 7, ptr %answer
  br i1 %c, label %ask, label %end
ask:
  %r = call i32 @__nvvm_reflect(ptr @arch)
  store i32 %r, ptr %answer
  br label %end
end:
  %a = load i32, ptr %answer
  ret i32 %a
}
