declare void @opaque(ptr)

; The one slot has the size of the larger, and the alignment of the stricter.
define void @one_after_the_other() {
  %a = alloca [60 x i8], align 16
  %b = alloca [100 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @opaque(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @opaque(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

; %b and %c may each share with %a, but not with one another.
define void @two_of_three() {
  %a = alloca [30 x i8]
  %b = alloca [20 x i8]
  %c = alloca [10 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @opaque(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %c)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @opaque(ptr %b)
  call void @opaque(ptr %c)
  call void @llvm.lifetime.end.p0(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %c)
  ret void
}

define void @keep_overlapping() {
  %a = alloca [100 x i8]
  %b = alloca [60 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @opaque(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @opaque(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

; With no marker, %b lives throughout.
define void @keep_unmarked() {
  %a = alloca [60 x i8]
  %b = alloca [100 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @opaque(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @opaque(ptr %b)
  ret void
}

; %b is still alive when the next turn starts %a.
define void @keep_alive_around_a_loop() {
entry:
  %a = alloca [60 x i8]
  %b = alloca [100 x i8]
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @opaque(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @opaque(ptr %b)
  br label %loop
}

define void @keep_ended_on_one_way_only(i1 %c) {
  %a = alloca [60 x i8]
  %b = alloca [100 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @opaque(ptr %a)
  br i1 %c, label %then, label %end
then:
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %end
end:
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @opaque(ptr %b)
  ret void
}
