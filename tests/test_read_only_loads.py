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


def test_a_uniform_load_is_no_wider_than_ldu(ptxc, assemble):
    body = """%v = call <8 x i32> @llvm.nvvm.ldu.global.i(ptr %p, i32 32)
        %to = getelementptr i8, ptr %p, i32 32; store <8 x i32> %v, ptr %to; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p)", body), "--arch", "sm_100", "--ptx", "8.8")
    assert outcome(ptx, bytes(range(64))) == bytes(range(32)) * 2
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


UNSEEN = {
    "replaceable": define("weak void @callee()", "call void @called(); ret void"),
    "external": "declare void @callee()\n",
    "indirect": define(
        "void @callee()", "%to = call ptr @choose() readnone; call void %to(); ret void"
    )
    + "declare ptr @choose()\n",
    "recursive": define("void @callee() noinline", "call void @back(); ret void")
    + define("void @back() noinline", "call void @callee(); call void @called(); ret void"),
}


@pytest.mark.parametrize("callee", UNSEEN)
def test_code_that_is_not_seen_may_await_a_grid(ptxc, callee):
    source = around("call void @callee()", WAITS["intrinsic"]) + UNSEEN[callee]
    assert accesses(ptxc(source, "-mcpu=sm_90")) == ["ld.global", "ld.global", "st.global"]


HARMLESS = {
    "system": ("%n = call i32 @vprintf(ptr null, ptr null)", "declare i32 @vprintf(ptr, ptr)\n"),
    "failure": (
        "%c = icmp eq i32 %a, 0; br i1 %c, label %bad, label %good; "
        "bad:; call void @panic(); unreachable; good:",
        "declare void @panic()\n",
    ),
    "self-recursive": (
        "call void @again()",
        define("void @again() noinline", "fence seq_cst; call void @again(); ret void"),
    ),
}


@pytest.mark.parametrize("call", HARMLESS)
def test_a_call_that_cannot_wait_leaves_read_only_loads(ptxc, call):
    statement, callee = HARMLESS[call]
    source = around(statement, WAITS["intrinsic"]) + callee
    assert accesses(ptxc(source, "-mcpu=sm_90")) == ["ld.global.nc", "st.global"]


@pytest.mark.parametrize("path", PATHS)
def test_a_kernel_that_only_lets_the_next_start_keeps_its_read_only_loads(ptxc, path):
    signal = "call void @llvm.nvvm.griddepcontrol.launch.dependents()"
    ptx = ptxc(around(PATHS[path], signal), "-mcpu=sm_90")
    assert accesses(ptx) == ["ld.global.nc", "st.global"]
