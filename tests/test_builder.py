"""What the builder folds and reuses, and what the legaliser remembers, at the edges of each."""

import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from kernels import define


def function(body: str, head: str = "i64 @f(i64 %x, i64 %y, i1 %c)") -> str:
    return define(head, body)


def opcodes(ptxc, source: str) -> list[str]:
    """Of the instructions that have a result, once the legaliser has built them all anew."""
    return re.findall(r"^  %\S+ = (\w+)", ptxc(source, "-O0", "--emit", "ir"), re.MULTILINE)


def output_of(ptxc, source: str, words: int, number: int, *options) -> tuple[int, ...]:
    arguments = [Buffer(bytes(4 * words)), struct.pack("<i", number)]
    [result] = machine.run(ptxc(source, *options), [Launch("k", arguments)])
    return struct.unpack(f"<{words}i", result.buffers[0])


KERNEL = "ptx_kernel void @k(ptr %out, i32 %n)"

# Each clue that sends an instruction to the folder.
FOLDS = {
    "zero": ("%r = add i64 %x, 0", []),
    "constant first": ("%r = add i64 0, %x", []),
    "same operands": ("%r = xor i64 %x, %x", []),
    "any constant": ("%r = udiv i64 %x, 8", ["lshr"]),
    "repeated": ("%s = add i64 %x, 3; %r = add i64 %s, 4", ["add"]),
    "repeated on a variable": ("%s = add i64 %x, %y; %r = add i64 %s, 4", ["add", "add"]),
    "all ones": ("%r = or i64 %x, -1", []),
    "shift by the width": ("%r = shl i64 %x, 64", []),
    "shift by more in the high word": ("%r = shl i64 %x, 4294967297", []),
    "shift by less": ("%r = shl i64 %x, 63", ["shl"]),
    "third operand": ("%r = select i1 %c, i64 %x, i64 %x", []),
    "inverted comparison": (
        "%l = icmp ult i64 %x, %y; %n = xor i1 %l, true; %r = select i1 %n, i64 %x, i64 %y",
        ["icmp", "select"],
    ),
    "resized": ("%m = and i64 %x, 255; %t = trunc i64 %m to i32; %r = zext i32 %t to i64", ["and"]),
    "bits of a sum": (
        "%a = shl i64 %x, 4; %b = shl i64 %y, 4; %s = add i64 %a, %b; %r = and i64 %s, 15",
        [],
    ),
    "bits of only one term": (
        "%b = shl i64 %y, 4; %s = add i64 %x, %b; %r = and i64 %s, 15",
        ["shl", "add", "and"],
    ),
    "bits of only one factor": (
        "%b = shl i64 %y, 4; %s = mul i64 %x, %b; %r = and i64 %s, 15",
        [],
    ),
}


@pytest.mark.parametrize("name", FOLDS)
def test_folding(ptxc, name):
    body, left = FOLDS[name]
    assert opcodes(ptxc, function(f"{body}; ret i64 %r")) == left


def test_equal_values_are_found_after_the_body_has_outgrown_its_room(ptxc):
    """Each addition of vectors becomes 64, and then comes again."""
    steps = "".join(
        f"%s{turn}{step} = add <64 x i32> %v, splat (i32 {step + 1});"
        f"store volatile <64 x i32> %s{turn}{step}, ptr %p;"
        for turn in "ab"
        for step in range(20)
    )
    source = function(f"%v = load <64 x i32>, ptr %p; {steps} ret void", "void @f(ptr %p)")
    assert ptxc(source, "-O0").count("add.s32") == 64 * 20


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(("number", "expected"), [(0, (12, 5)), (3, (15, 15))])
def test_nothing_is_reused_from_a_block_that_does_not_dominate(ptxc, level, number, expected):
    """Both sides and the join have the same product, and the same constant address."""
    at = "getelementptr (i32, ptr addrspacecast (ptr addrspace(1) @g to ptr), i64 1)"
    body = f"""%c = icmp eq i32 %n, 0; br i1 %c, label %left, label %right;
        left:; %l = add i32 %n, 12; store volatile i32 5, ptr {at}; br label %join;
        right:; %r = add i32 %n, 12; store volatile i32 %r, ptr {at}; br label %join;
        join:; %j = add i32 %n, 12; store i32 %j, ptr %out; %v = load volatile i32, ptr {at};
        %second = getelementptr i32, ptr %out, i64 1; store i32 %v, ptr %second; ret void"""
    source = "@g = addrspace(1) global [2 x i32] zeroinitializer\n" + function(body, KERNEL)
    assert output_of(ptxc, source, 2, number, level) == expected


def test_the_legality_cache_tells_conversions_apart_by_source_type(ptxc):
    body = """%h = trunc i32 %n to i16; %b = trunc i32 %n to i8; %x = sext i16 %h to i32;
        %y = sext i8 %b to i32; %v0 = insertelement <2 x i32> poison, i32 %x, i32 0;
        %v = insertelement <2 x i32> %v0, i32 %y, i32 1; store <2 x i32> %v, ptr %out; ret void"""
    assert output_of(ptxc, function(body, KERNEL), 2, 0x1280, "-O0") == (0x1280, -128)


def test_phis_of_one_register_and_of_several_share_a_block(ptxc):
    body = """entry: br label %loop; loop:; %i = phi i32 [0, %entry], [%next, %loop];
        %v = phi <3 x i32> [<i32 1, i32 2, i32 3>, %entry], [%w, %loop];
        %nothing = phi {} [zeroinitializer, %entry], [%nothing, %loop];
        %s = phi i32 [10, %entry], [%t, %loop];
        %w = add <3 x i32> %v, %v; %t = add i32 %s, %i; %next = add i32 %i, 1;
        %c = icmp ult i32 %next, %n; br i1 %c, label %loop, label %end;
        end:; store {} %nothing, ptr %out; store <3 x i32> %w, ptr %out, align 4;
        %last = getelementptr i32, ptr %out, i64 3; store i32 %t, ptr %last; ret void"""
    assert output_of(ptxc, function(body, KERNEL), 4, 3, "-O0") == (8, 16, 24, 13)


@pytest.mark.parametrize("type_", ["<2 x half>", "<4 x i8>", "<4 x float>"])
def test_a_lane_past_the_end_is_not_read(ptxc, assemble, type_):
    element = type_[5:-1]
    body = f"%r = extractelement {type_} %v, i32 4; ret {element} %r"
    ptx = ptxc(function(body, f"{element} @f({type_} %v)"), "-O0")
    assert "ld.param" not in ptx
    assemble(ptx)


@pytest.mark.parametrize(
    ("type_", "align", "expected"),
    [
        ("<4 x float>", 16, ["v4"]),
        ("<4 x float>", 8, ["v2", "v2"]),
        ("<3 x float>", 16, ["v2", ""]),
        ("<8 x half>", 16, ["v4"]),
        ("<3 x half>", 8, ["", ""]),
        ("<8 x float>", 32, ["v4", "v4"]),
        ("i128", 16, ["v2"]),
        ("i8", 1, [""]),
        ("i24", 4, ["", ""]),
    ],
)
def test_an_access_is_whole_only_where_its_size_and_alignment_allow(ptxc, type_, align, expected):
    body = f"%v = load {type_}, ptr %p, align {align}; store {type_} %v, ptr %q, align {align}"
    ptx = ptxc(function(f"{body}; ret void", "void @f(ptr %p, ptr %q)"), "-O0", "--arch", "sm_80")
    for access in ("ld", "st"):
        assert re.findall(rf"^\t{access}\.(?!param)(v\d)?", ptx, re.MULTILINE) == expected


def test_equal_values_are_reused_all_along_a_very_long_body(ptxc):
    """The builder forgets its values now and then, which may cost one repetition each time."""
    count, steps, expected = 40_000, ["%v0 = add i32 %n, 0"], 7
    for step in range(count):
        steps.append(
            f"%a{step} = mul i32 %v{step}, {2 * step + 3}; %b{step} = mul i32 %v{step}, "
            f"{2 * step + 3}; %c{step} = lshr i32 %a{step}, 31; "
            f"%v{step + 1} = add i32 %b{step}, %c{step}"
        )
        product = expected * (2 * step + 3) % 2**32
        expected = (product + (product >> 31)) % 2**32
    source = function("; ".join([*steps, f"store i32 %v{count}, ptr %out; ret void"]), KERNEL)
    assert count <= opcodes(ptxc, source).count("mul") <= count + 3
    assert output_of(ptxc, source, 1, 7)[0] % 2**32 == expected
