"""Printed IR is valid, and means what the input meant, before legalisation and after it."""

import pytest
from toolchain import ROOT, bitcode_of, llvm_tool, run

PROGRAM = r"""
@table = internal constant [4 x i16] [i16 3, i16 -5, i16 700, i16 11]
@"odd name" = global {i8, ptr} {i8 9, ptr getelementptr (i8, ptr @table, i64 4)}
@seed = global i64 81985529216486895
@format = private constant [9 x i8] c"%016llx\0A\00"
declare i32 @printf(ptr, ...)

define internal void @show(i64 %x) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

define i32 @main() {
entry:
  %x = load volatile i64, ptr @seed
  %wide = zext i64 %x to i128
  %square = mul i128 %wide, %wide
  %sum = sub i128 %square, 170141183460469231731687303715884105
  %high = lshr i128 %sum, 61
  %a = trunc i128 %high to i64
  call void @show(i64 %a)

  %v = bitcast i64 %x to <8 x i8>
  %mix = shufflevector <8 x i8> %v, <8 x i8> splat (i8 1), <4 x i32> <i32 6, i32 9, i32 0, i32 3>
  %lanes = sext <4 x i8> %mix to <4 x i16>
  %factors = load <4 x i16>, ptr @table, align 2
  %products = mul <4 x i16> %lanes, %factors
  %b = bitcast <4 x i16> %products to i64
  call void @show(i64 %b)

  %link = load ptr, ptr getelementptr (i8, ptr @"odd name", i64 8)
  %entry16 = load i16, ptr %link
  %real = sitofp i16 %entry16 to float
  %scaled = call float @llvm.fma.f32(float %real, float 1.5, float 0x3FB99999A0000000)
  %double = fpext float %scaled to double
  %c = bitcast double %double to i64
  call void @show(i64 %c)

  %checked = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %x, i64 %x)
  %overflows = extractvalue {i64, i1} %checked, 1
  %old = atomicrmw xor ptr @seed, i64 %a monotonic
  %quotient = sdiv i64 %old, 1000003
  %shifted = lshr i64 %x, 13
  %field = and i64 %shifted, 1023
  %swapped = call i64 @llvm.bswap.i64(i64 %quotient)
  switch i1 %overflows, label %end [i1 true, label %other]
other:
  br label %end
end:
  %d = phi i64 [%field, %entry], [%swapped, %other]
  %e = add i64 %d, %field
  call void @show(i64 %e)
  ret i32 0
}
"""


def output_of(text: str) -> str:
    """What the module prints when LLVM runs it on this machine."""
    lines = (line for line in text.splitlines() if not line.startswith("target "))
    return run(llvm_tool("lli"), "-", input="\n".join(lines))


@pytest.mark.parametrize("last_pass", ["read", "merge", "legalize"])
def test_same_output_on_the_host(ptxc, last_pass):
    expected = output_of(PROGRAM)
    assert len(expected.split()) == 4
    assert output_of(ptxc(PROGRAM, "--emit", "ir", "--stop-after", last_pass)) == expected


def test_two_edges_into_one_phi(ptxc):
    source = """define i32 @f(i32 %x) {
        entry:
          switch i32 %x, label %end [i32 1, label %end  i32 2, label %other]
        other:
          br label %end
        end:
          %r = phi i32 [1, %entry], [1, %entry], [2, %other]
          ret i32 %r
        }"""
    text = ptxc(source, "--emit", "ir", "--stop-after", "read")
    assert "phi i32 [ 1, %b0 ], [ 1, %e1 ], [ 2, %b1 ]" in text
    run(llvm_tool("opt"), "-passes=verify", "-disable-output", input=text)


def test_printed_module_compiles_to_the_same_ptx(ptxc):
    source = """@s = addrspace(3) global [4 x float] undef, align 4
        define ptx_kernel void @k(ptr noalias %p, i16 signext %n) "nvvm.maxntid"="64,2" {
          %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
          %q = getelementptr inbounds float, ptr addrspace(3) @s, i32 %t
          %v = load atomic float, ptr addrspace(3) %q syncscope("block") acquire, align 4
          %w = call float asm sideeffect "neg.f32 $0, $1;", "=f,0"(float %v)
          %x = fmul contract float %w, 0x7FF4000000000000
          store volatile float %x, ptr %p
          ret void
        }"""
    assert ptxc(ptxc(source, "--emit", "ir", "--stop-after", "read")) == ptxc(source)


@pytest.mark.parametrize("name", ["textures", "samplers"])
def test_handles_keep_their_kinds(ptxc, name):
    source = (ROOT / f"tests/golden/emit/{name}.ll").read_text()
    text = ptxc(source, "--emit", "ir", "--stop-after", "read")
    assert ptxc(text) == ptxc(source)
    run(llvm_tool("opt"), "-passes=verify", "-disable-output", input=text)


def test_the_gpu_and_a_managed_variable_are_kept(ptxc):
    source = """@m = addrspace(1) global i32 0
        define void @f() "target-cpu"="sm_90" "target-features"="+ptx84" { ret void }
        !nvvm.annotations = !{!0}
        !0 = !{ptr addrspace(1) @m, !"managed", i32 1}"""
    ptx = ptxc(ptxc(source, "--emit", "ir"))
    assert ".version 8.4" in ptx and ".target sm_90" in ptx and ".attribute(.managed)" in ptx


def test_a_long_name_of_an_intrinsic_is_whole(ptxc):
    name = "llvm." + "x" * 200
    spec = f"format: 1\nintrinsics: [{{name: {name}, type: void (), emit: trap}}]"
    source = f"define void @f() {{ call void @{name}() ret void }}"
    assert f"@{name}(" in ptxc(source, "--spec", ptxc.write("long.yaml", spec), "--emit", "ir")


@pytest.mark.parametrize("flags", ["", "inbounds ", "nusw "])
def test_an_address_promises_no_more_than_it_did(ptxc, flags):
    source = f"""define ptr @f(ptr %p, i64 %n) {{
          %q = getelementptr {flags}i8, ptr %p, i64 %n
          ret ptr %q
        }}"""
    assert f"= getelementptr {flags}i8, " in ptxc(source, "--emit", "ir", "--stop-after", "read")


KEPT = {
    "the alignment of a result": """
        declare alignstack(16) {i32, i32} @g()
        define alignstack(16) {i32, i32} @f(ptr %h) {
          call alignstack(8) {i32, i32} %h()
          %r = call {i32, i32} @g()
          ret {i32, i32} %r
        }""",
    "exact arithmetic in an unsafe function": """
        define internal float @g(float %a, float %b) { %q = fdiv float %a, %b ret float %q }
        define float @f(float %a, float %b) "unsafe-fp-math"="true" {
          %q = call float @g(float %a, float %b)
          %r = fdiv float %q, %b
          ret float %r
        }""",
    "subnormals in a function that flushes others": """
        define internal float @g(float %a, float %b) alwaysinline {
          %sum = fadd float %a, %b
          %root = call float @llvm.sqrt.f32(float %sum)
          ret float %root
        }
        define float @f(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
          %r = call float @g(float %a, float %b)
          %s = fmul float %r, %b
          ret float %s
        }
        define bfloat @h(bfloat %a, bfloat %b) "denormal-fp-math-f32"="preserve-sign" {
          %q = fdiv bfloat %a, %b
          ret bfloat %q
        }""",
    "llvm.used": """
        @x = internal addrspace(1) global i32 0
        define internal void @f() { ret void }
        @llvm.used = appending global [2 x ptr]
          [ptr addrspacecast (ptr addrspace(1) @x to ptr), ptr @f]""",
    "a cluster of any size": 'define ptx_kernel void @k() "nvvm.cluster_dim"="0,0,0" { ret void }',
    "the answers to reflection": """
        @m = addrspace(1) global i32 0
        @question = private constant [11 x i8] c"__CUDA_FTZ\\00"
        declare i32 @__nvvm_reflect(ptr)
        define i32 @f() { %r = call i32 @__nvvm_reflect(ptr @question) ret i32 %r }
        !nvvm.annotations = !{!0}
        !0 = !{ptr addrspace(1) @m, !"managed", i32 1}
        !llvm.module.flags = !{!1}
        !1 = !{i32 4, !"nvvm-reflect-ftz", i32 1}""",
    "noduplicate on a call": """
        declare void @g()
        define internal void @h() { call void @g() noduplicate ret void }
        define void @f() { call void @h() call void @h() ret void }""",
}


@pytest.mark.parametrize("last_pass", ["read", "merge", "legalize"])
@pytest.mark.parametrize("case", KEPT)
def test_what_bears_on_the_ptx_is_kept(ptxc, case, last_pass):
    text = ptxc(KEPT[case], "--arch", "sm_90", "--stop-after", last_pass)
    ptx = ptxc(KEPT[case], "--arch", "sm_90")
    assert ptxc(text, "--arch", "sm_90") == ptxc(bitcode_of(text), "--arch", "sm_90") == ptx
