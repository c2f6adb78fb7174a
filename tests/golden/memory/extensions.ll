; ptxc --arch sm_80
; An extension folds into its load, the read-only ones too.

define i64 @signed(ptr addrspace(1) %p) {
  %v = load i8, ptr addrspace(1) %p
  %r = sext i8 %v to i64
  ret i64 %r
}

define i32 @needless_mask(ptr addrspace(1) %p) {
  %v = load i8, ptr addrspace(1) %p
  %w = zext i8 %v to i32
  %r = and i32 %w, 255
  ret i32 %r
}

define i32 @invariant(ptr addrspace(1) %p) {
  %v = load i16, ptr addrspace(1) %p, !invariant.load !{}
  %r = sext i16 %v to i32
  ret i32 %r
}

define i32 @uniform(ptr addrspace(1) %p) {
  %v = call i8 @llvm.nvvm.ldu.global.i.i8.p1(ptr addrspace(1) %p, i32 1)
  %r = zext i8 %v to i32
  ret i32 %r
}

define ptx_kernel void @read_only_argument(ptr noalias readonly %from, ptr %to) {
  %v = load <2 x float>, ptr %from
  store <2 x float> %v, ptr %to
  ret void
}
