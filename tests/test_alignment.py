"""Accesses are as wide as their pointers are known or assumed to be aligned, and no wider.

The interpreter faults on a misaligned access. See also tests/passes/align.
"""

import random

import pytest
from execution import machine
from kernels import accesses, define, outcome, words
from toolchain import bitcode_of

DATA = bytes(index * 7 % 251 for index in range(1024))
SUM_OF_FOUR = """%q1 = getelementptr i32, ptr %q, i64 1; %q2 = getelementptr i32, ptr %q, i64 2;
    %q3 = getelementptr i32, ptr %q, i64 3;
    %a = load i32, ptr %q; %b = load i32, ptr %q1; %c = load i32, ptr %q2; %d = load i32, ptr %q3;
    %ab = add i32 %a, %b; %cd = add i32 %c, %d; %sum = add i32 %ab, %cd; store i32 %sum, ptr %p"""
EXIT_IF_ODD = "call void @leave(i32 %i)"
LEAVE = define(
    "void @leave(i32 %i) noinline",
    """%odd = trunc i32 %i to i1; br i1 %odd, label %stop, label %on;
    stop:; call void @llvm.nvvm.exit(); unreachable; on:; ret void""",
)


def bundle(operands: str) -> str:
    return f'call void @llvm.assume(i1 true) [ "nonnull"(ptr %p), "align"({operands}) ]'


def low_bits(test: str, rest: int) -> str:
    return f"""%n = ptrtoint ptr %at to i64; %low = {test}; %is = icmp eq i64 %low, {rest};
        call void @llvm.assume(i1 %is)"""


def loads(ptx: str) -> list[str]:
    return [access for access in accesses(ptx) if access.startswith("ld")]


@pytest.mark.parametrize("syntax", ["text", "bitcode"])
@pytest.mark.parametrize(
    ("assumption", "offset", "step", "count"),
    [
        (bundle("ptr %at, i64 16"), 16, 0, 1),
        (bundle("ptr %at, i32 8"), 8, 0, 2),
        ('call void @llvm.sideeffect() [ "align"(ptr %at, i64 16) ]', 4, 0, 4),
        (bundle("ptr %at, i64 16, i64 4"), 4, 12, 1),
        (bundle("ptr %at, i64 16, i64 4"), 4, 0, 3),
        (bundle("ptr %at, i64 16, i32 %i"), 4, 0, 4),
        (low_bits("and i64 %n, 15", 0), 32, 16, 1),
        (low_bits("and i64 %n, 15", 12), 12, 4, 1),
        (low_bits("and i64 %n, 11", 0), 4, 0, 4),
        (low_bits("urem i64 %n, 16", 0), 16, 0, 1),
        ("%m = and i32 %i, 15; %is = icmp eq i32 %m, 0; call void @llvm.assume(i1 %is)", 16, 0, 1),
        ("%is = icmp sgt i32 %i, 0; call void @llvm.assume(i1 %is)", 4, 0, 4),
    ],
)
def test_assumed_alignment(ptxc, syntax, assumption, offset, step, count):
    body = f"""%at = getelementptr i8, ptr %p, i32 %i; {assumption};
        %q = getelementptr i8, ptr %at, i64 {step}; {SUM_OF_FOUR}; ret void"""
    source = define("ptx_kernel void @k(ptr align 16 %p, i32 %i)", body)
    ptx = ptxc(bitcode_of(source) if syntax == "bitcode" else source)
    first = (offset + step) // 4
    assert len(loads(ptx)) == count
    assert outcome(ptx, words(*range(16)), words(offset))[:4] == words(4 * first + 6)
    assert outcome(ptxc(source, "-O0"), words(*range(16)), words(offset))[:4] == words(
        4 * first + 6
    )


def test_an_assumption_holds_only_where_it_has_run(ptxc):
    body = f"""entry:; %q = getelementptr i8, ptr %p, i32 %i; %is = icmp eq i32 %i, 16;
        br i1 %is, label %aligned, label %any; aligned:; {bundle("ptr %q, i64 16")};
        br label %any; any:; {SUM_OF_FOUR}; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p, i32 %i)", body))
    assert outcome(ptx, words(*range(8)), words(4))[:4] == words(10)


def test_an_assumption_outlasts_inlining_and_unrolling_and_captures_nothing(ptxc):
    hint = define(
        "internal ptr @hint(ptr %p)",
        f"""%slot = alloca ptr; store ptr %p, ptr %slot; %at = load ptr, ptr %slot;
        {low_bits("and i64 %n, 15", 0)}; ret ptr %p""",
    )
    body = """entry:; %q = call ptr @hint(ptr %in); br label %loop; loop:;
        %i = phi i32 [0, %entry], [%next, %loop]; %sum = phi i32 [0, %entry], [%more, %loop];
        %at = getelementptr i32, ptr %q, i32 %i; %x = load i32, ptr %at; %more = add i32 %sum, %x;
        %next = add i32 %i, 1; %is = icmp eq i32 %next, 4; br i1 %is, label %done, label %loop;
        done:; store i32 %more, ptr %out; ret void"""
    ptx = ptxc(hint + define("ptx_kernel void @k(ptr %out, ptr noalias %in)", body))
    assert loads(ptx) == ["ld.global.nc.v4"]
    assert outcome(ptx, words(0), machine.Buffer(words(1, 2, 3, 4))) == words(10)


@pytest.mark.parametrize(
    "fill",
    [
        "call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr align 16 %p, i64 48, i1 false)",
        "%all = load [48 x i8], ptr %p, align 16; store [48 x i8] %all, ptr %slot",
    ],
)
def test_a_stack_slot_is_aligned_for_its_widest_access(ptxc, fill):
    body = f"""%slot = alloca [48 x i8], align 1; {fill}; %at = getelementptr i8, ptr %slot, i32 %i;
        %byte = load i8, ptr %at; store i8 %byte, ptr %p; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p, i32 %i)", body))
    assert accesses(ptx).count("st.local.v4") == ptx.count("st.local") == 3
    assert outcome(ptx, DATA, words(37))[0] == DATA[37]


@pytest.mark.parametrize(("size", "align"), [(12, 4), (40, 8), (48, 16), (132, 16)])
def test_a_small_stack_slot_is_not_padded(ptxc, size, align):
    body = f"%slot = alloca [{size} x i8], align 1; call void @opaque(ptr %slot); ret void"
    ptx = ptxc("declare void @opaque(ptr)\n" + define("void @f()", body))
    assert f".local .align {align} " in ptx


def random_index(rng: random.Random, lines: list[str], leaves: list[str], depth: int) -> str:
    if depth == 0:
        return rng.choice([*leaves, str(rng.choice([1, 2, 3, 4, 8, 12, 15, 16, 24, -4, -16]))])
    a, b = (random_index(rng, lines, leaves, rng.randrange(depth)) for _ in range(2))
    name = f"%v{len(lines)}"
    narrow = f"{name}.n = trunc i32 {a} to i{(bits := rng.choice([1, 2, 3, 8]))}"
    lines.append(
        rng.choice(
            [
                *(
                    f"{name} = {op} i32 {a}, {b}"
                    for op in ["add", "sub", "mul", "and", "or", "xor"]
                ),
                f"{name} = mul i32 {a}, {rng.choice([4, 12, 16])}",
                f"{name} = shl i32 {a}, {rng.randrange(5)}",
                f"{name} = call i32 @llvm.umin.i32(i32 {a}, i32 {b})",
                f"{name} = select i1 %flag, i32 {a}, i32 {b}",
                f"{narrow}; {name} = {rng.choice('sz')}ext i{bits} {name}.n to i32",
            ]
        )
    )
    return name


def random_walk(rng: random.Random, name: str) -> str:
    """Copies 16 bytes on each turn, from an offset that is computed from the last one."""
    before, within = [], ["%turn = phi i32 [0, %entry], [%next, %loop]"]
    first = random_index(rng, before, ["%x"], 2)
    within += ["" for _ in before]
    later = random_index(rng, within, ["%x", "%offset", "%offset"], 2)
    body = f"""entry:; %flag = icmp ult i32 %x, 3; {";".join(before)}; br label %loop; loop:;
        %offset = phi i32 [{first}, %entry], [{later}, %loop]; {";".join(within)};
        %near = and i32 %offset, 255; %from = getelementptr i8, ptr %p, i32 %near;
        %row = add i32 %turn, 32; %to = getelementptr i128, ptr %p, i32 %row;
        %value = load <4 x i32>, ptr %from, align 1; store <4 x i32> %value, ptr %to, align 16;
        %next = add i32 %turn, 1; %is = icmp eq i32 %next, %turns;
        br i1 %is, label %done, label %loop; done:; ret void"""
    return define(f"ptx_kernel void @{name}(ptr align 16 %p, i32 %x, i32 %turns)", body)


def test_computed_offsets_are_never_taken_for_more_aligned_than_they_are(ptxc):
    rng = random.Random(1)
    names = [f"k{index}" for index in range(500)]
    source = "".join(random_walk(rng, name) for name in names)
    launches = [
        machine.Launch(name, [machine.Buffer(DATA), words(x), words(4)])
        for name in names
        for x in (1, 2, 7)
    ]
    optimised = ptxc(source)
    assert loads(optimised).count("ld.global.v4") > 20
    found, expected = (machine.run(ptx, launches) for ptx in (optimised, ptxc(source, "-O0")))
    assert [result.buffers for result in found] == [result.buffers for result in expected]


@pytest.mark.parametrize(("guard", "offset", "stores"), [("", 8, 3), (EXIT_IF_ODD, 3, 17)])
def test_an_access_that_is_sure_to_run_tells_the_alignment(ptxc, guard, offset, stores):
    body = f"""%q = getelementptr i8, ptr %p, i32 %i; %last = getelementptr i8, ptr %q, i32 16;
        call void @llvm.memset.p0.i64(ptr %q, i8 0, i64 16, i1 false); {guard};
        store i64 0, ptr %last, align 8; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p, i32 %i)", body) + LEAVE)
    assert len(accesses(ptx)) == stores
    assert outcome(ptx, DATA, words(offset))[: offset + 16] == DATA[:offset] + bytes(16)
