declare void @work()

define void @and(i1 %a, i32 %x) {
  br i1 %a, label %inner, label %end
inner:
  %b = icmp slt i32 %x, 5
  br i1 %b, label %body, label %end
body:
  call void @work()
  br label %end
end:
  ret void
}

define void @or(i1 %a, i1 %b) {
  br i1 %a, label %body, label %inner
inner:
  br i1 %b, label %body, label %end
body:
  call void @work()
  br label %end
end:
  ret void
}

define void @and_not(i1 %a, i1 %b) {
  br i1 %a, label %inner, label %end
inner:
  br i1 %b, label %end, label %body
body:
  call void @work()
  br label %end
end:
  ret void
}

; The two ways out give different results.
define i32 @keep_exits_that_differ(i1 %a, i1 %b) {
entry:
  br i1 %a, label %inner, label %end
inner:
  br i1 %b, label %body, label %end
body:
  call void @work()
  br label %end
end:
  %r = phi i32 [1, %entry], [2, %inner], [3, %body]
  ret i32 %r
}

; The first test guards the load.
define void @keep_second_test_that_loads(ptr %p) {
  %a = icmp ne ptr %p, null
  br i1 %a, label %inner, label %end
inner:
  %b = load i1, ptr %p
  br i1 %b, label %body, label %end
body:
  call void @work()
  br label %end
end:
  ret void
}

; Skipping %latch would keep the threads of the two ways apart on every later turn. The jump out of
; the entry's successor gives the pass something to do.
define void @ways_still_meet_before_a_header(ptr %p) {
  br label %start
start:
  call void @work()
  br label %loop
loop:
  %c = load volatile i1, ptr %p
  br i1 %c, label %then, label %latch
then:
  call void @work()
  br label %latch
latch:
  br label %loop
}
