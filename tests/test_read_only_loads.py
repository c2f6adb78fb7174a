"""Loads of memory that nothing writes: those that the IR asks for, and those that are inferred."""

import pytest
from kernels import LEVELS, accesses, define, outcome

SIZES = {"i16": 2, "i64": 8, "half": 2, "double": 8, "ptr": 8, "<4 x i8>": 4, "<2 x half>": 4}
SIZES |= {"<4 x float>": 16, "<2 x i64>": 16, "<8 x i32>": 32}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("type_", SIZES)
@pytest.mark.parametrize("load", ["ldg", "ldu"])
def test_an_address_aligned_no_more_than_is_said(ptxc, assemble, load, type_, level):
    kind = "p" if type_ == "ptr" else "i" if "i" in type_ else "f"
    aligns, body = [1, 2, 4, 8], ""
    for place, align in enumerate(aligns, 1):
        body += f"""%from{align} = getelementptr i8, ptr %p, i32 {align}
            %to{align} = getelementptr i8, ptr %p, i32 {64 * place}
            %v{align} = call {type_} @llvm.nvvm.{load}.global.{kind}(ptr %from{align}, i32 {align})
            store {type_} %v{align}, ptr %to{align}
        """
    ptx = ptxc(f"define ptx_kernel void @k(ptr %p) {{\n{body}ret void }}", level)
    data = bytes(range(64))
    loaded = b"".join(data[align:][: SIZES[type_]].ljust(64, b"\0") for align in aligns)
    assert outcome(ptx, data + bytes(len(loaded))) == data + loaded
    if level == "-O2":
        assemble(ptx)


WAITS = {
    "intrinsic": "call void @llvm.nvvm.griddepcontrol.wait()",
    "assembly": 'call void asm sideeffect "griddepcontrol.wait\\3B", "~{memory}"()',
    "with-result": '%no = call i32 asm sideeffect "griddepcontrol.wait\\3B // $0", "=r"()',
}
PATHS = {
    "itself": "WAIT",
    "inlined": "call void @outer(ptr @inlined)",
    "called": "call void @middle()",
}


def around(statement: str, wait: str) -> str:
    """A kernel that reads through a `noalias` pointer before the statement and after it."""
    body = f"""%a = load i32, ptr %in; {statement}; %b = load i32, ptr %in;
        %sum = add i32 %a, %b; store i32 %sum, ptr %out; ret void"""
    return (
        define("ptx_kernel void @k(ptr noalias readonly %in, ptr %out)", body)
        + define("internal void @outer(ptr %callee)", "call void %callee(); ret void")
        + define("internal void @inlined()", "WAIT; ret void")
        + define("internal void @middle() noinline", "call void @called(); ret void")
        + define("internal void @called() noinline", "WAIT; ret void")
    ).replace("WAIT", wait)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("wait", WAITS)
def test_a_kernel_that_awaits_a_grid_reads_what_that_wrote(ptxc, wait, path):
    """ptxas would move an ld.global.nc above the wait."""
    ptx = ptxc(around(PATHS[path], WAITS[wait]), "-mcpu=sm_90")
    assert accesses(ptx) == ["ld.global", "ld.global", "st.global"]


def test_a_callee_that_is_read_after_its_kernel_may_await_a_grid(ptxc):
    source = around("call void @late()", "call void @llvm.nvvm.griddepcontrol.wait()")
    source += define("weak void @late()", "call void @called(); ret void")
    assert accesses(ptxc(source, "-mcpu=sm_90")) == ["ld.global", "ld.global", "st.global"]


@pytest.mark.parametrize("path", PATHS)
def test_a_kernel_that_only_lets_the_next_start_keeps_its_read_only_loads(ptxc, path):
    signal = "call void @llvm.nvvm.griddepcontrol.launch.dependents()"
    ptx = ptxc(around(PATHS[path], signal), "-mcpu=sm_90")
    assert accesses(ptx) == ["ld.global.nc", "st.global"]
