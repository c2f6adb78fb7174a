"""The routines in src/legalize/runtime: exact on this machine, and linked in on demand."""

import platform
import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch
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


# The routine is linked after @outer and @inner are simplified, and before they are compiled.
CALLEES_AFTER_A_ROUTINE = """
@cell = internal addrspace(3) global float undef

define internal void @inner(ptr %p, float %x) noinline {
  store volatile float %x, ptr %p
  ret void
}
define internal float @outer(float %x) noinline {
  call void @inner(ptr addrspacecast (ptr addrspace(3) @cell to ptr), float %x)
  %y = load volatile float, ptr addrspace(3) @cell
  ret float %y
}
define ptx_kernel void @k(ptr %p, float %a, float %b) {
  %x = frem float %a, %b
  %y = call float @outer(float %x)
  call void @inner(ptr %p, float %y)
  ret void
}
"""


def test_callees_are_right_though_a_routine_was_linked_meanwhile(ptxc):
    launch = Launch("k", [Buffer(bytes(4)), struct.pack("<f", 7.5), struct.pack("<f", 2)])
    [result] = machine.run(ptxc(CALLEES_AFTER_A_ROUTINE), [launch])
    assert result.buffers == [struct.pack("<f", 1.5)]
    assert re.search(r"^define .* @outer\(", ptxc(CALLEES_AFTER_A_ROUTINE, "--emit", "ir"), re.M)
