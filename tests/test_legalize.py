"""The legaliser's refusals, and the shapes that it gives to what execution cannot tell apart."""

import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from kernels import mnemonics


def kernel(body: str, parameters: str = "ptr addrspace(1) %p") -> str:
    """A module whose body starts on line 2."""
    return f"define ptx_kernel void @k({parameters}) {{\n{body}\nret void\n}}\n"


def computing(type_: str, expression: str) -> str:
    return kernel(
        f"%x = load {type_}, ptr addrspace(1) %p\n%y = {expression}\n"
        f"store {type_} %y, ptr addrspace(1) %p"
    )


REFUSALS = {
    "unknown space": (
        kernel("store i32 1, ptr addrspace(42) %p", "ptr addrspace(42) %p"),
        "no address space 42",
    ),
    "cast with no window": (
        kernel(
            "%q = addrspacecast ptr addrspace(42) %p to ptr\nstore volatile ptr %q, ptr null",
            "ptr addrspace(42) %p",
        ),
        "space 42 cannot be converted",
    ),
    "store to constant memory": (
        kernel("store i32 1, ptr addrspace(4) %p", "ptr addrspace(4) %p"),
        "constant memory cannot be written",
    ),
    "misaligned atomic": (
        kernel("%x = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic, align 2"),
        "aligned to that size",
    ),
    "wide atomic on an old GPU": (
        kernel("%x = atomicrmw xchg ptr addrspace(1) %p, i128 1 monotonic, align 16"),
        "needs sm_90",
    ),
    "sine of fp128": (
        kernel(
            "%y = call fp128 @llvm.sin.f128(fp128 %x)\nstore volatile fp128 %y, ptr null",
            "fp128 %x",
        ),
        "no instruction, expansion or routine for sin on fp128",
    ),
    "masked bits": (
        kernel(
            "call void @llvm.masked.store.v8i1.p1(<8 x i1> %m, ptr addrspace(1) %p, <8 x i1> %m)",
            "ptr addrspace(1) %p, <8 x i1> %m",
        ),
        "whole number of bytes",
    ),
    "huge frame": (
        kernel("%a = alloca [900000000 x i8] %b = alloca [900000000 x i8]\nstore ptr %a, ptr %b"),
        "stack past the limit",
    ),
    "product wider than any integer": (
        kernel(
            "%y = call {i8192, i1} @llvm.umul.with.overflow.i8192(i8192 %x, i8192 %x)\n"
            "store volatile {i8192, i1} %y, ptr null",
            "i8192 %x",
        ),
        "wider than the limit",
    ),
    "variable under an immediate constraint": (
        kernel('call void asm sideeffect "bar.sync $0;", "n"(i32 %x)', "i32 %x"),
        "constant",
    ),
    "va_start with no variable arguments": (
        kernel("call void @llvm.va_start.p0(ptr %p)", "ptr %p"),
        "variable arguments",
    ),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_refusal(ptxc, name):
    source, message = REFUSALS[name]
    ptxc.error(source, "-O0", "--arch", "sm_80", at="2", says=message)


@pytest.mark.parametrize("type_", ["i16", "i32", "i64"])
@pytest.mark.parametrize("operation", ["udiv", "sdiv", "urem", "srem"])
def test_division_by_a_constant_multiplies(ptxc, operation, type_):
    found = mnemonics(ptxc(computing(type_, f"{operation} {type_} %x, 7")))
    assert any(re.match(r"(mul|mad)\.hi", each) for each in found)
    assert not any(re.match("div|rem", each) for each in found)


def test_wide_addition_is_one_carry_chain(ptxc):
    found = mnemonics(ptxc(computing("i256", "add i256 %x, %x")))
    chain = [each for each in found if each.startswith("add")]
    assert chain == ["add.cc.s64", "addc.cc.s64", "addc.cc.s64", "addc.s64"]


def test_a_shuffle_of_bytes_is_one_permutation(ptxc):
    shuffle = "shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>"
    found = mnemonics(ptxc(computing("<4 x i8>", shuffle)))
    assert [each for each in found if not re.match("ld|st|mov|ret", each)] == ["prmt.b32"]


def switch(cases: range) -> str:
    labels = " ".join(f"i32 {case}, label %c{case}" for case in cases)
    blocks = "".join(
        f"c{case}:\nstore volatile i32 {case}, ptr addrspace(1) %p\nbr label %end\n"
        for case in cases
    )
    return kernel(
        f"switch i32 %x, label %end [{labels}]\n{blocks}end:", "ptr addrspace(1) %p, i32 %x"
    )


def test_only_a_dense_switch_is_a_table(ptxc, assemble):
    dense, sparse = ptxc(switch(range(20))), ptxc(switch(range(0, 2000, 100)))
    assert "brx.idx" in mnemonics(dense) and "brx.idx" not in mnemonics(sparse)
    assemble(dense)


@pytest.mark.parametrize(
    ("gpu", "expected"),
    [
        ("sm_52", ["membar.sys", "atom.global.add.u32", "membar.sys"]),
        ("sm_60", ["membar.sys", "atom.sys.global.add.u32", "membar.sys"]),
        ("sm_70", ["fence.sc.sys", "atom.acquire.sys.global.add.u32"]),
    ],
)
def test_a_sequential_update_keeps_its_order(ptxc, gpu, expected):
    ptx = ptxc(kernel("%x = atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst"), "--arch", gpu)
    assert mnemonics(ptx)[1:-1] == expected


def test_relaxed_atomics_need_no_fence(ptxc):
    module = kernel("%x = atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst")
    assert mnemonics(ptxc(module, "--relaxed-atomics"))[1:-1] == ["atom.relaxed.gpu.global.add.u32"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("gpu", ["sm_52", "sm_80"])
def test_a_cast_to_the_parameter_space_reads_the_argument(ptxc, level, gpu):
    module = kernel(
        "%at = getelementptr i32, ptr %table, i32 %index\n"
        "%cast = addrspacecast ptr %at to ptr addrspace(101)\n"
        "%x = load i32, ptr addrspace(101) %cast\nstore i32 %x, ptr %out",
        "ptr %out, ptr byval([4 x i32]) %table, i32 %index",
    )
    arguments = [Buffer(bytes(4)), struct.pack("<4i", 10, 20, 30, 40), struct.pack("<i", 2)]
    [result] = machine.run(ptxc(module, level, "--arch", gpu), [Launch("k", arguments)])
    assert result.buffers == [struct.pack("<i", 30)]


WAYS_TO_AN_ALLOCA = {
    "jump": ("br label %here", True),
    "settled branch": ("br i1 true, label %here, label %end", True),
    "jump after an expansion with a loop": (
        "call void @llvm.memset.p1.i32(ptr addrspace(1) %p, i8 0, i32 %n, i1 false)\n"
        "br label %here",
        True,
    ),
    "jump within a loop": ("br label %head\nhead:\nbr label %here", False),
}


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("way", WAYS_TO_AN_ALLOCA)
def test_alloca_that_follows_the_entry_is_in_the_frame(ptxc, way, level):
    start, is_fixed = WAYS_TO_AN_ALLOCA[way]
    again = "end" if is_fixed else "head"
    body = f"""{start}
        here:
        %a = alloca [4 x i32]
        store volatile ptr %a, ptr addrspace(1) %p
        %done = load volatile i1, ptr addrspace(1) %p
        br i1 %done, label %end, label %{again}
        end:"""
    ptx = ptxc(kernel(body, "ptr addrspace(1) %p, i32 %n"), level)
    assert ("alloca.u64" not in mnemonics(ptx)) == is_fixed
