"""Accesses that earlier passes make neighbours are merged. See also tests/passes/merge."""

import pytest
from execution import machine
from kernels import accesses, define, outcome, words


@pytest.mark.parametrize(
    "branch", ["br label %on", "br i1 true, label %on, label %off; off:; ret void"]
)
def test_neighbours_across_a_needless_branch(ptxc, branch):
    body = f"""%in1 = getelementptr i32, ptr %in, i32 1; %out1 = getelementptr i32, ptr %out, i32 1;
        %a = load i32, ptr %in, align 8; store i32 %a, ptr %out, align 8; {branch};
        on:; %b = load float, ptr %in1; store float %b, ptr %out1; ret void"""
    assert accesses(ptxc(define("void @f(ptr noalias %in, ptr %out)", body))) == ["ld.v2", "st.v2"]


def test_index_that_is_computed_twice(ptxc):
    body = """%i = and i64 %x, 62; %j = and i64 %x, 62; %k = add i64 %j, 1;
        %a = getelementptr i32, ptr %p, i64 %i; %b = getelementptr i32, ptr %p, i64 %k;
        store i32 1, ptr %a; store i32 2, ptr %b; ret void"""
    assert accesses(ptxc(define("void @f(ptr align 8 %p, i64 %x)", body))) == ["st.v2"]


def test_dead_load_of_a_promoted_copy_is_left_out(ptxc):
    body = """%a = alloca [2 x i32]; %b = getelementptr i32, ptr %a, i32 1;
        store i32 0, ptr %b;
        call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %p, i64 8, i1 0);
        %r = load i32, ptr %a; ret i32 %r"""
    assert accesses(ptxc(define("i32 @f(ptr %p)", body))) == ["ld"]


def test_body_that_merging_makes_longer(ptxc):
    """Members of different types need casts, so the body runs out of room in what follows."""
    steps = "; ".join(
        f"""%q{k} = getelementptr <2 x i32>, ptr %p, i32 {k};
        %v{k} = load {kind}, ptr %q{k}, align {8 if k % 2 else 16};
        %r{k} = getelementptr <2 x i32>, ptr %out, i32 {k};
        store {kind} %v{k}, ptr %r{k}, align {8 if k % 2 else 16}"""
        for k, kind in enumerate(["double", "<2 x i32>", "ptr", "<4 x i16>"] * 50)
    )
    steps += "; call void @llvm.nvvm.membar.cta()" * 600
    ptx = ptxc(define("ptx_kernel void @k(ptr noalias %p, ptr %out)", f"{steps}; ret void"))
    assert len(accesses(ptx)) == 200
    data = bytes(k * 7 % 251 for k in range(1600))
    launch = machine.Launch("k", [machine.Buffer(data), machine.Buffer(bytes(1600))])
    assert machine.run(ptx, [launch])[0].buffers == [data, data]


@pytest.mark.parametrize("count", [2, 4])
@pytest.mark.parametrize(
    ("vector", "size"), [("<1 x i8>", 1), ("<2 x i8>", 2), ("<1 x half>", 2), ("<1 x i32>", 4)]
)
def test_neighbouring_short_vectors_are_merged(ptxc, vector, size, count):
    lines = [f"%at{index} = getelementptr {vector}, ptr %p, i32 {index}" for index in range(count)]
    aligns = [size * count] + [size] * (count - 1)
    for index, align in enumerate(aligns):
        lines.append(f"%v{index} = load {vector}, ptr %at{index}, align {align}")
    for index, align in enumerate(aligns):
        lines.append(f"store {vector} %v{count - 1 - index}, ptr %at{index}, align {align}")
    ptx = ptxc("\n".join(["define ptx_kernel void @k(ptr %p) {", *lines, "ret void }"]))
    members = [bytes(range(size * index, size * index + size)) for index in range(count)]
    assert ptx.count("ld.global") == ptx.count("st.global") == 1
    assert outcome(ptx, b"".join(members)) == b"".join(reversed(members))


def copying(members: list[tuple[str, int]]) -> str:
    """Loads members from the first 16 bytes, and stores each at its offset in the next 16."""
    lines = []
    for kind, offset in members:
        lines.append(f"%from{offset} = getelementptr i8, ptr %p, i32 {offset}")
        lines.append(f"%v{offset} = load {kind}, ptr %from{offset}")
    for kind, offset in reversed(members):
        lines.append(f"%to{offset} = getelementptr i8, ptr %p, i32 {16 + offset}")
        lines.append(f"store {kind} %v{offset}, ptr %to{offset}")
    return define("ptx_kernel void @k(ptr align 16 %p)", ";".join([*lines, "ret void"]))


SIZES = {"i8": 1, "half": 2, "i16": 2, "<2 x i8>": 2, "i32": 4, "float": 4, "ptr": 8, "double": 8}


@pytest.mark.parametrize(
    ("members", "loads", "stores"),
    [
        ([("i32", 0), ("i32", 4), ("i32", 12)], 1, 2),
        ([("float", 0), ("float", 8), ("float", 12)], 1, 2),
        ([("half", 0), ("half", 2), ("half", 6)], 1, 2),
        ([("i8", 0), ("i8", 2), ("i8", 3)], 1, 2),
        ([("i32", 0), ("ptr", 8)], 1, 2),
        ([("i32", 0), ("i32", 12)], 2, 2),
        ([("ptr", 0), ("float", 8), ("i32", 12)], 1, 1),
        ([("i8", 0), ("i8", 1), ("half", 2), ("i16", 4), ("<2 x i8>", 6), ("double", 8)], 1, 1),
    ],
)
def test_members_with_gaps_and_of_several_sizes(ptxc, members, loads, stores):
    ptx = ptxc(copying(members))
    data = bytes(range(1, 33))
    expected = bytearray(data)
    for kind, offset in members:
        expected[16 + offset : 16 + offset + SIZES[kind]] = data[offset : offset + SIZES[kind]]
    assert (ptx.count("ld.global"), ptx.count("st.global")) == (loads, stores)
    assert outcome(ptx, data) == expected


@pytest.mark.parametrize(
    ("members", "size"),
    [
        ([("float", 0), ("float", 4), ("float", 8)], 12),
        ([("i8", 0), ("i8", 1), ("i8", 2)], 3),
        ([("i32", 0), ("i16", 4)], 6),
        ([("ptr", 0), ("i8", 8)], 9),
    ],
)
@pytest.mark.parametrize(("version", "is_merged"), [("82", False), ("83", True)])
def test_a_load_that_ends_in_a_gap_says_so(ptxc, assemble, members, size, version, is_merged):
    """The source ends with its last member."""
    lines = [
        f"""%from{at} = getelementptr i8, ptr %in, i32 {at}; %v{at} = load {kind}, ptr %from{at};
        %to{at} = getelementptr i8, ptr %p, i32 {at}; store {kind} %v{at}, ptr %to{at}"""
        for kind, at in members
    ]
    head = "ptx_kernel void @k(ptr %p, ptr noalias align 16 %in)"
    ptx = ptxc(define(head, ";".join([*lines, "ret void"])), f"-mattr=+ptx{version}")
    assert ptx.count("ld.global.nc") == (1 if is_merged else 2)
    assert (f'"used_bytes_mask {2**size - 1}";\n\tld.' in ptx) == is_merged
    data = bytes(range(1, size + 1))
    assert outcome(ptx, bytes(size), machine.Buffer(data)) == data
    assemble(ptx)


def test_a_masked_load_with_a_constant_mask_stays_whole(ptxc):
    body = """%v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 16 %in,
        <4 x i1> <i1 0, i1 1, i1 1, i1 0>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>);
        store <4 x i32> %v, ptr %p; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p, ptr %in)", body), "-mattr=+ptx83")
    assert ptx.count("ld.global") == 1
    assert outcome(ptx, bytes(16), machine.Buffer(words(1, 2, 3))) == words(5, 2, 3, 8)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_mask_of_an_unused_load_does_not_pass_to_the_next(ptxc, level):
    body = """%other = insertelement <4 x i32> poison, i32 %x, i32 3;
        %v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 16 %p,
        <4 x i1> <i1 1, i1 0, i1 0, i1 0>, <4 x i32> %other);
        %y = extractelement <4 x i32> %v, i32 3; %whole = load <4 x i32>, ptr %in;
        %r = insertelement <4 x i32> %whole, i32 %y, i32 0; store <4 x i32> %r, ptr %p; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p, ptr %in, i32 %x)", body), level, "-mattr=+ptx83")
    assert outcome(ptx, bytes(16), machine.Buffer(words(1, 2, 3, 4)), words(9)) == words(9, 2, 3, 4)


@pytest.mark.parametrize("size", [2, 4, 8, 24])
def test_neighbouring_copies_are_merged_and_read_only(ptxc, size):
    copy = "call void @llvm.memcpy.p0.p0.i64(ptr {}, ptr {}, i64 {}, i1 false)"
    body = f"""%p1 = getelementptr i8, ptr %p, i32 {size};
        %in1 = getelementptr i8, ptr %in, i32 {size};
        {copy.format("%p1", "%in", size)}; {copy.format("%p", "%in1", size)}; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr align 16 %p, ptr noalias align 16 %in)", body))
    data = bytes(range(1, 2 * size + 1))
    assert ptx.count("ld.global") == ptx.count("ld.global.nc")
    assert size > 8 or ptx.count("ld.global") == ptx.count("st.global") == 1
    assert outcome(ptx, bytes(2 * size), machine.Buffer(data)) == data[size:] + data[:size]


@pytest.mark.parametrize(
    ("branch", "offset", "loads"),
    [("br label %word", 4, 2), ("br i1 %is, label %word, label %on", 1, 5)],
)
def test_an_earlier_access_tells_the_alignment_if_it_dominates(ptxc, branch, offset, loads):
    members = "; ".join(
        f"""%q{k} = getelementptr i8, ptr %q, i32 {4 + k}; %v{k} = load i8, ptr %q{k};
        %w{k} = zext i8 %v{k} to i32; %s{k + 1} = add i32 %s{k}, %w{k}"""
        for k in range(4)
    )
    body = f"""entry:; %q = getelementptr i8, ptr %p, i32 %i; %is = icmp eq i32 %i, 4; {branch};
        word:; %x = load i32, ptr %q; store i32 %x, ptr %out; br label %on;
        on:; %s0 = add i32 0, 0; {members}; store i32 %s4, ptr %p; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p, ptr noalias %out, i32 %i)", body))
    assert ptx.count("ld.global") == loads
    found = outcome(ptx, bytes(range(16)), machine.Buffer(bytes(4)), words(offset))
    assert found[:4] == words(4 * offset + 22)
