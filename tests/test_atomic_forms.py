"""Atomics and fences take no more than they need: no loop, test or wait that can be left out."""

import re
import struct

import pytest
from kernels import OPAQUE, define, outcome, words

UPDATES = {
    "and": lambda old, x: old & x,
    "or": lambda old, x: old | x,
    "xor": lambda old, x: old ^ x,
    "add": lambda old, x: old + x,
    "sub": lambda old, x: old - x,
    "nand": lambda old, x: ~(old & x),
    "xchg": lambda _, x: x,
    "umax": max,
}


def kernel(body: str) -> str:
    return define("ptx_kernel void @k(ptr %p, i32 %n)", f"{body}; ret void")


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("update", UPDATES)
def test_a_narrow_update_works_on_its_word(ptxc, update, size):
    t, operand = f"i{size * 8}", 0xD3C7 % 256**size
    body = f"""%at = getelementptr i8, ptr %p, i32 %n; %out = getelementptr i8, ptr %p, i32 4
        %old = atomicrmw {update} ptr %at, {t} {operand} monotonic; store {t} %old, ptr %out"""
    ptx = ptxc(kernel(body), "--arch", "sm_80")
    is_logic = update in ("and", "or", "xor")
    assert re.findall(r"atom\S*?(\w+\.b\d+)", ptx) == [f"{update if is_logic else 'cas'}.b32"]
    assert ptx.count("bra") == (not is_logic)
    word = bytes([0x5A, 0xF0, 0x99, 0xE1])
    for at in range(0, 4, size):
        old = word[at : at + size]
        new = UPDATES[update](int.from_bytes(old, "little"), operand) % 256**size
        expected = word[:at] + new.to_bytes(size, "little") + word[at + size :] + old
        assert outcome(ptx, word + bytes(size), words(at)) == expected


@pytest.mark.parametrize(("type_", "code"), [("half", "e"), ("float", "f"), ("double", "d")])
def test_a_float_subtraction_is_an_addition(ptxc, type_, code):
    body = f"""%q = getelementptr {type_}, ptr %p, i32 1; %x = load {type_}, ptr %q
        %old = atomicrmw fsub ptr %p, {type_} %x monotonic; store {type_} %old, ptr %q"""
    ptx = ptxc(kernel(body), "--arch", "sm_80")
    assert re.search(r"atom\S*\.add", ptx) and (".cas" in ptx) == (type_ == "float")
    pair = struct.Struct(f"<2{code}")
    least = {"half": 2**-24, "float": 2**-149, "double": 2**-1074}[type_]
    cases = [(10, 4), (-0.0, 0.0), (-0.0, -0.0), (1.5, -2), (5 * least, 2 * least), (least, 0)]
    if type_ == "float":
        cases += [
            (old, 2.0**exponent)
            for exponent in range(-104, -97)
            for old in (2**-126 - least, least - 2**-126, 2.0**exponent * (1 - 2**-24))
        ]
    for old, x in cases:
        assert outcome(ptx, pair.pack(old, x), words(0)) == pair.pack(old - x, old)


@pytest.mark.parametrize(("x", "has_loop"), [(1.0, False), (2.0**-140, True), (0.0, True)])
def test_only_a_tiny_float_is_subtracted_in_a_loop(ptxc, x, has_loop):
    ptx = ptxc(kernel(f"atomicrmw fsub ptr %p, float 0x{struct.pack('>d', x).hex()} monotonic"))
    assert (".cas" in ptx) == has_loop
    assert outcome(ptx, struct.pack("<f", 2**-138), words(0)) == struct.pack("<f", 2**-138 - x)


UNKNOWN = "%q = load volatile ptr, ptr %p; %old = atomicrmw add ptr %q, i32 1 monotonic"
INDEXED = "%a = alloca [9 x i32]; %at = getelementptr i32, ptr %a, i32 %n"


@pytest.mark.parametrize(
    ("source", "is_tested"),
    [
        (kernel(UNKNOWN), False),
        (kernel(f"call void @opaque(ptr %p); {UNKNOWN}"), False),
        (kernel(f"{INDEXED}; store volatile i32 0, ptr %at; {UNKNOWN}"), False),
        (kernel(f"{INDEXED}; store ptr %at, ptr %p; {UNKNOWN}"), True),
        (kernel(f"{INDEXED}; call void @opaque(ptr %at); {UNKNOWN}"), True),
        (kernel(f'call void asm sideeffect ".local .b32 mine", ""(); {UNKNOWN}'), True),
        (define("void @f(ptr %p)", f"{UNKNOWN}; ret void"), True),
    ],
)
def test_only_a_stack_that_pointers_reach_is_tested_for(ptxc, source, is_tested):
    assert ("isspacep.local" in ptxc(OPAQUE + source)) == is_tested


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("is_argument", [False, True])
def test_a_loaded_pointer_into_the_stack_is_updated(ptxc, level, is_argument):
    body = f"""{"" if is_argument else "%a = alloca i32"}; store i32 7, ptr %a
        store volatile ptr %a, ptr %p; {UNKNOWN}
        %v = load i32, ptr %a; %wide = zext i32 %v to i64; store i64 %wide, ptr %p; ret void"""
    argument = "ptr byval(i32) %a" if is_argument else "i32 %n"
    ptx = ptxc(define(f"ptx_kernel void @k(ptr %p, {argument})", body), level)
    assert outcome(ptx, bytes(8), words(0)) == words(8, 0)


@pytest.mark.parametrize(
    ("arch", "version", "expected"),
    [
        ("sm_90", 86, ["acquire", "release", "acq_rel", "sc"]),
        ("sm_90", 85, ["acq_rel", "acq_rel", "acq_rel", "sc"]),
        ("sm_89", 86, ["acq_rel", "acq_rel", "acq_rel", "sc"]),
    ],
)
def test_a_fence_orders_one_way_where_ptx_can(ptxc, assemble, arch, version, expected):
    body = "; ".join(f"fence {order}" for order in ["acquire", "release", "acq_rel", "seq_cst"])
    ptx = ptxc(kernel(body), "--arch", arch, f"-mattr=+ptx{version}")
    assert re.findall(r"fence\.(\w+)\.sys", ptx) == expected
    assemble(ptx)
