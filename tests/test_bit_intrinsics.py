"""Operations on bits and high products, against their definitions bit by bit and lane by lane."""

import random
from functools import reduce
from operator import xor

import pytest
from kernels import LEVELS, mapped, signed


def places(mask: int) -> list[int]:
    return [place for place in range(mask.bit_length()) if mask >> place & 1]


DEFINITIONS = {
    "umulh": lambda a, b, bits: a * b >> bits,
    "smulh": lambda a, b, bits: signed(a, bits) * signed(b, bits) >> bits,
    "clmul": lambda a, b, _: reduce(xor, (a << place for place in places(b)), 0),
    "pext": lambda a, b, _: sum((a >> place & 1) << n for n, place in enumerate(places(b))),
    "pdep": lambda a, b, _: sum((a >> n & 1) << place for n, place in enumerate(places(b))),
}
SHAPES = [(1, bits) for bits in (1, 3, 8, 16, 25, 32, 64, 65, 128)]
SHAPES += [(4, 8), (2, 16), (3, 32)]


def samples(bits: int) -> list[int]:
    chance, ones = random.Random(bits), (1 << bits) - 1
    return [0, 1, ones, 1 << bits - 1, ones >> 1, *(chance.getrandbits(bits) for _ in range(4))]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("lanes", "bits"), SHAPES)
@pytest.mark.parametrize("name", DEFINITIONS)
def test_variables(ptxc, name, lanes, bits, level):
    type_, ones = f"<{lanes} x i{bits}>" if lanes > 1 else f"i{bits}", (1 << bits) - 1
    rows = [(a, b) for a in samples(lanes * bits) for b in samples(lanes * bits)]
    call = f"%r = call {type_} @llvm.{name}({type_} %a, {type_} %b)"
    found = mapped(ptxc, [level], [type_] * 2, type_, call, rows, reprint=level == "-O0")
    assert [each % (1 << lanes * bits) for each in found] == [
        sum(
            (DEFINITIONS[name](a >> at & ones, b >> at & ones, bits) & ones) << at
            for at in range(0, lanes * bits, bits)
        )
        for a, b in rows
    ]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", DEFINITIONS)
@pytest.mark.parametrize("first", ["%a", str(0x0123456789ABCDEF)])
def test_constants(ptxc, name, level, first):
    a, b = 0x0123456789ABCDEF, 0x70F0A5A58001FF3C
    call = f"%r = call i64 @llvm.{name}.i64(i64 {first}, i64 {b})"
    wanted = DEFINITIONS[name](a, b, 64) % (1 << 64)
    assert mapped(ptxc, [level], ["i64"], "i64", call, [(a,)]) == [wanted]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("bits", [8, 16, 32, 64, 128])
@pytest.mark.parametrize("name", ["sdiv", "srem", "udiv", "urem"])
def test_a_lane_that_is_masked_off_may_divide_by_zero(ptxc, name, bits, level):
    type_, modulus = f"<2 x i{bits}>", 1 << bits
    body = f"""%mask = icmp ne {type_} %b, zeroinitializer
        %all = call {type_} @llvm.masked.{name}.v2i{bits}({type_} %a, {type_} %b, <2 x i1> %mask)
        %r = select <2 x i1> %mask, {type_} %all, {type_} zeroinitializer"""
    wanted = {"sdiv": -3 % modulus, "srem": modulus - 1, "udiv": (modulus - 7) // 2, "urem": 1}
    rows = [(9 << bits | modulus - 7, 2)]
    assert mapped(ptxc, [level], [type_] * 2, type_, body, rows) == [wanted[name]]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("field", "bits"), [("i1", 1), ("b8", 8), ("float", 32), ("ptr", 64)])
def test_a_field_is_moved(ptxc, field, bits, level):
    whole, ones = 0x0123456789ABCDEF_F0E1D2C3B4A59687, (1 << bits) - 1
    body = f"""%field = bitextract {field}, b128 %a, i32 %b
        %alone = bitinsert b128 poison, {field} %field, i32 3
        %again = bitextract {field}, b128 %alone, i32 3
        %r = bitinsert b128 %a, {field} %again, i32 %c"""
    places = [(0, 128 - bits), (60, 7), (128 - bits, 0)]
    rows = [(whole, *pair) for pair in places]
    assert mapped(ptxc, [level], ["b128", "i32", "i32"], "b128", body, rows) == [
        whole & ~(ones << to) | (whole >> start & ones) << to for start, to in places
    ]


def test_a_byte_type_may_be_a_suffix(ptxc):
    call = "%r = call b32 @llvm.ssa.copy.b32(b32 %a)"
    assert mapped(ptxc, [], ["b32"], "b32", call, [(7,)]) == [7]
