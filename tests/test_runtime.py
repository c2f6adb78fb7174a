"""The routines in src/legalize/runtime: exact on this machine, and linked in on demand."""

import platform

import pytest
from toolchain import ROOT, llvm_tool, run


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the reference is __float128")
def test_routines_agree_with_the_c_library(tmp_path):
    routines = sorted((ROOT / "src/legalize/runtime").glob("*.ll"))
    options = ["-O1", "-ffp-contract=off", "-Wno-override-module", "-o", tmp_path / "check"]
    run(llvm_tool("clang"), *options, ROOT / "tests/runtime/check.c", *routines, "-lm")
    assert run(tmp_path / "check") == ""


@pytest.mark.parametrize(
    ("type_", "operation"),
    [
        ("float", "frem float %a, %b"),
        ("double", "frem double %a, %b"),
        *[("fp128", f"{name} fp128 %a, %b") for name in ("fadd", "fsub", "fmul", "fdiv", "frem")],
        ("fp128", "call fp128 @llvm.sqrt.f128(fp128 %a)"),
        ("fp128", "call fp128 @llvm.fma.f128(fp128 %a, fp128 %b, fp128 %a)"),
    ],
)
def test_output_stands_alone(ptxc, assemble, type_, operation):
    ptx = ptxc(f"""
        define ptx_kernel void @k(ptr %p, ptr %q) {{
          %a = load {type_}, ptr %p
          %b = load {type_}, ptr %q
          %r = {operation}
          store {type_} %r, ptr %p
          ret void
        }}
        declare fp128 @llvm.sqrt.f128(fp128)
        declare fp128 @llvm.fma.f128(fp128, fp128, fp128)""")
    assert ".extern" not in ptx
    assert ".visible .func" not in ptx
    assemble(ptx)
