; Each kind of record that changes the output.
target triple = "nvptx64-nvidia-cuda"
module asm "// first"
module asm "// second"

%pair = type { i8, <{ i16, double }> }
%hidden = type opaque

@0 = internal addrspace(1) global i32 7
@text = addrspace(4) constant [4 x i8] c"abc\00", align 16
@bytes = weak addrspace(1) global [2 x i8] c"\FF\01"
@table = addrspace(1) global [3 x i16] [i16 1, i16 -2, i16 3]
@mixed = addrspace(1) global %pair { i8 -1, <{ i16, double }> <{ i16 undef, double 1.5 }> }
@wide = addrspace(1) global { i128, fp128, half, bfloat } { i128 -18446744073709551617, fp128 0xL00000000000000013FFF000000000000, half 1.0, bfloat 2.0 }
@lanes = addrspace(1) global <4 x i1> <i1 1, i1 0, i1 1, i1 1>
@least = addrspace(1) global i64 -9223372036854775808
@inner = addrspace(1) global ptr addrspacecast (ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @table, i64 2) to ptr)
@number = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) @0 to i64), i64 4)
@zeros = common addrspace(1) global [1000000 x i64] zeroinitializer
@set_outside = internal addrspace(1) externally_initialized constant i32 0
@managed = addrspace(1) global i32 0
@kept = internal addrspace(1) global i32 1
@unknown = external addrspace(1) global %hidden
@tile = internal addrspace(3) global [64 x float] undef
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @kept to ptr)], section "llvm.metadata"
@other_name = alias i32 (i32), ptr @plain

declare signext i8 @narrow(i8 zeroext, ptr byval(%pair) align 8)
declare i32 @list(i32, ...)
declare void @stop() noreturn
declare i32 @pure(i32) memory(none)
declare extern_weak i32 @personality(...)

define i32 @plain(i32 %a) noinline {
  ret i32 %a
}

define internal i32 @1(i32 %a) noinline {
  %b = load i32, ptr addrspace(1) @set_outside
  %c = add i32 %a, %b
  ret i32 %c
}

define linkonce_odr i32 @unused() {
  ret i32 0
}

define i64 @integers(i32 %a, i32 %b, i64 %w) {
  %1 = add nsw i32 %a, 3
  %2 = sub nuw i32 %1, %b
  %3 = mul i32 %2, %a
  %4 = udiv exact i32 %3, 12
  %5 = sdiv i32 %4, %b
  %6 = urem i32 %5, %a
  %7 = srem i32 %6, %b
  %8 = shl i32 %7, %a
  %9 = lshr i32 %8, %b
  %10 = ashr i32 %9, %a
  %11 = and i32 %10, %b
  %12 = or disjoint i32 %11, 64
  %13 = xor i32 %12, -1
  %14 = freeze i32 %13
  %15 = trunc nuw i32 %14 to i16
  %16 = sext i16 %15 to i64
  %17 = zext nneg i32 %14 to i64
  %18 = icmp sle i64 %16, %w
  %19 = icmp ugt i64 %17, %w
  %20 = select i1 %18, i64 %16, i64 %17
  %21 = select i1 %19, i64 %20, i64 %w
  ret i64 %21
}

define double @floats(float %a, float %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %1 = fmul contract float %a, %b
  %2 = fadd contract float %1, 0.5
  %3 = fsub float %2, %a
  %4 = fdiv afn arcp float %3, %b
  %5 = fneg float %4
  %6 = call afn float @llvm.sin.f32(float %5)
  %7 = fcmp ule float %6, %a
  %8 = fptoui float %6 to i32
  %9 = sitofp i32 %8 to float
  %10 = select nnan i1 %7, float %9, float %b
  %11 = fpext float %10 to double
  ret double %11
}

define i1 @strict(float %a, float %b) strictfp {
  %c = call i1 @llvm.experimental.constrained.fcmp.f32(float %a, float %b, metadata !"olt", metadata !"fpexcept.ignore") strictfp
  ret i1 %c
}

define { i32, [2 x <4 x i16>] } @members(<4 x i16> %v, i32 %i, { i32, [2 x <4 x i16>] } %s) {
  %1 = extractelement <4 x i16> %v, i32 %i
  %2 = insertelement <4 x i16> <i16 1, i16 poison, i16 3, i16 4>, i16 %1, i32 1
  %3 = extractvalue { i32, [2 x <4 x i16>] } %s, 1, 0
  %4 = shufflevector <4 x i16> %2, <4 x i16> %3, <4 x i32> <i32 7, i32 1, i32 poison, i32 4>
  %5 = add <4 x i16> %4, splat (i16 9)
  %6 = insertvalue { i32, [2 x <4 x i16>] } %s, <4 x i16> %5, 1, 1
  ret { i32, [2 x <4 x i16>] } %6
}

define i32 @memory(ptr %p, ptr addrspace(1) %g, i32 %n) {
  %fixed = alloca %pair, align 64
  %varying = alloca i32, i32 %n
  %byte = call signext i8 @narrow(i8 zeroext 200, ptr byval(%pair) align 8 %fixed)
  store volatile i8 %byte, ptr %varying
  %q = getelementptr inbounds nuw %pair, ptr %p, i32 %n, i32 1, i32 0
  %a = load i32, ptr addrspace(1) %g, !invariant.load !{}
  %b = load atomic i32, ptr %q syncscope("block") acquire, align 4
  store atomic i32 %a, ptr %p syncscope("device") release, align 4
  %c = atomicrmw umax ptr %p, i32 %b monotonic
  %d = atomicrmw volatile uinc_wrap ptr %p, i32 %c syncscope("singlethread") acq_rel
  %e = atomicrmw fadd ptr addrspace(3) getelementptr (float, ptr addrspace(3) @tile, i32 5), float 1.0 seq_cst
  %f = cmpxchg weak ptr %p, i32 %c, i32 %d release acquire
  fence syncscope("cluster") seq_cst
  store ptr addrspace(1) @unknown, ptr %p
  %old = extractvalue { i32, i1 } %f, 0
  ret i32 %old
}

define i32 @calls(ptr %f, ptr %list) personality ptr @personality {
  %1 = call i32 (i32, ...) @list(i32 1, double 2.0, i64 3)
  %2 = call i32 @pure(i32 %1) [ "tag"(i32 %1) ]
  %3 = call i32 %f(i32 %1, { i8, i8 } zeroinitializer), !callalign !{i32 131088}
  %4 = call i32 asm "mov.b32 $0, $1;", "=r,r"(i32 %3)
  call void asm sideeffect "membar.gl;", "~{memory}"()
  %5 = va_arg ptr %list, i32
  %6 = call i32 @1(i32 %5)
  %7 = invoke i32 @other_name(i32 %6) to label %returned unwind label %threw
returned:
  %8 = add i32 %4, %7
  ret i32 %8
threw:
  %9 = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %9
}

define i32 @control(i32 %n, ptr %p) {
entry:
  br label %defines
uses:
  %sum = add i32 %later, %later
  store i32 %later, ptr %p
  br label %loop
defines:
  %later = mul i32 %n, %n
  switch i32 %n, label %uses [ i32 -1, label %stops
                               i32 5, label %done ]
loop:
  %i = phi i32 [ %sum, %uses ], [ %next, %loop ]
  %next = call i32 @plain(i32 %i)
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done, !llvm.loop !0
stops:
  call void @stop()
  unreachable
done:
  %result = phi i32 [ 0, %defines ], [ %i, %loop ]
  ret i32 %result
}

define ptx_kernel void @kernel(ptr noalias readonly align 16 %in, ptr noalias %out, ptr byval(%pair) "nvvm.grid_constant" %constant) "nvvm.maxntid"="32,2" "target-cpu"="sm_90" {
  %x = call range(i32 0, 32) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y(), !range !{i32 0, i32 2}
  %low_x = and i32 %x, 31
  %low_y = and i32 %y, 1
  %index = add i32 %low_x, %low_y
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %result = call i32 (i32, ...) @list(i32 %value, ptr %constant)
  store i32 %result, ptr %out
  ret void
}

!nvvm.annotations = !{!2}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = !{ptr addrspace(1) @managed, !"managed", i32 1}
