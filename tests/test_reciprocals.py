"""Divisions by one variable share a reciprocal, and a remainder uses its quotient."""

import re
import struct
from random import Random

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from kernels import define, outcome

EDGES = [0, 1, 2, 3, 7, 255, 641, 2**16, 2**24 + 1, 2**31 - 1, 2**31, 2**31 + 1, 2**32 - 1]


def expected(operation: str, bits: int, a: int, b: int) -> int:
    a, b = a % 2**bits, b % 2**bits
    if operation[0] == "s":
        a, b = ((x + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1) for x in (a, b))
    quotient = abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)
    return (quotient if "div" in operation else a - quotient * b) % 2**bits


def loop(t: str, body: str, before: str = "") -> str:
    """Replaces each of %n numbers %x with %r. The divisor is %d."""
    return define(
        f"ptx_kernel void @k(ptr %p, i32 %n, {t} %given)",
        f"""entry:; {before or f"%d = freeze {t} %given"}; br label %loop
        loop:; %i = phi i32 [0, %entry], [%next, %loop]
        %at = getelementptr {t}, ptr %p, i32 %i; %x = load {t}, ptr %at; {body}
        store {t} %r, ptr %at; %next = add nuw nsw i32 %i, 1; %more = icmp ult i32 %next, %n
        br i1 %more, label %loop, label %done; done:; ret void""",
    )


def results(ptx: str, bits: int, cases: dict[int, list[int]]) -> list[tuple[int, ...]]:
    code = {32: "I", 64: "Q"}[bits]

    def pack(*numbers: int) -> bytes:
        return struct.pack(f"<{len(numbers)}{code}", *(number % 2**bits for number in numbers))

    launches = [
        Launch("k", [Buffer(pack(*xs)), struct.pack("<I", len(xs)), pack(d)])
        for d, xs in cases.items()
    ]
    found = [each.buffers[0] for each in machine.run(ptx, launches)]
    return [struct.unpack(f"<{len(data) * 8 // bits}{code}", data) for data in found]


def hard_cases(bits: int) -> dict[int, list[int]]:
    """Each divisor has the edges, and the neighbours of its greatest multiples."""
    random = Random(bits)
    divisors = EDGES[1:] + [random.getrandbits(width) | 2 for width in range(2, bits, 2)]
    cases = {}
    for d in divisors + [-each for each in divisors[1:12]]:
        near = [top // d * d + by for top in (2**31 - 1, 2**32 - 1) for by in (-1, 0, 1)]
        xs = [sign * x for x in EDGES + near + [random.getrandbits(bits)] for sign in (1, -1)]
        overflows = -(2 ** (bits - 1)) if (d + 1) % 2**bits == 0 else None
        cases[d] = [x for x in xs if overflows is None or (x - overflows) % 2**bits]
    return cases


@pytest.mark.parametrize("bits", [32, 64])
@pytest.mark.parametrize("operation", ["udiv", "urem", "sdiv", "srem"])
def test_a_loop_divides_by_multiplying(ptxc, also_as_machine_code, operation, bits):
    ptx = ptxc(loop(f"i{bits}", f"%r = {operation} i{bits} %x, %d"))
    assert ptx.count("rcp.approx") == 1 and ptx.index("rcp.approx") < ptx.index("$L")
    assert not re.search(r"(div|rem)\.[su]32", ptx)
    cases = hard_cases(bits)
    assert results(ptx, bits, cases) == [
        tuple(expected(operation, bits, x, d) for x in xs) for d, xs in cases.items()
    ]


@pytest.mark.parametrize("operation", ["sdiv", "srem"])
@pytest.mark.parametrize(("x_shift", "d_shift"), [(0, 1), (1, 0), (1, 1)])
def test_an_operand_that_is_never_negative(ptxc, operation, x_shift, d_shift):
    body = f"%y = lshr i32 %x, {x_shift}; %r = {operation} i32 %y, %d"
    ptx = ptxc(loop("i32", body, f"%d = lshr i32 %given, {d_shift}"))
    cases = {d: xs for d, xs in hard_cases(32).items() if d % 2**32 > 1}
    assert results(ptx, 32, cases) == [
        tuple(expected(operation, 32, x % 2**32 >> x_shift, d % 2**32 >> d_shift) for x in xs)
        for d, xs in cases.items()
    ]


def test_a_divisor_of_zero_that_nothing_is_divided_by(ptxc, also_as_machine_code):
    source = loop(
        "i32",
        """%is = icmp eq i32 %d, 0; br i1 %is, label %latch, label %divide
        divide:; %q = udiv i32 %x, %d; br label %latch
        latch:; %r = phi i32 [5, %loop], [%q, %divide]""",
        "%d = load volatile i32, ptr %p",
    ).replace("[%next, %loop]", "[%next, %latch]")
    assert results(ptxc(source), 32, {0: [0, 9], 1: [3, 9]}) == [(5, 5), (1, 3)]


@pytest.mark.parametrize(("operation", "count"), [("udiv", 2), ("sdiv", 3)])
def test_enough_divisions_share_a_reciprocal(ptxc, operation, count):
    def compiled(divisions: int) -> str:
        steps = "".join(
            f"%q{n + 1} = {operation} i32 %q{n}, %d; store volatile i32 %q{n + 1}, ptr %p;"
            for n in range(divisions)
        )
        body = f"%q0 = load i32, ptr %p; {steps} ret void"
        return ptxc(define("ptx_kernel void @k(ptr %p, i32 %d)", body))

    assert "rcp.approx" not in compiled(count - 1)
    ptx = compiled(count)
    assert ptx.count("rcp.approx") == 1 and "div." not in ptx
    assert outcome(ptx, struct.pack("<I", 10**6), b"\7\0\0\0") == struct.pack(
        "<I", 10**6 // 7**count
    )


@pytest.mark.parametrize("sign", "su")
@pytest.mark.parametrize("order", [("div", "rem"), ("rem", "div")])
def test_a_long_division_gives_both_results(ptxc, sign, order):
    body = "".join(f"%{each} = {sign}{each} i64 %x, %d;" for each in order)
    ptx = ptxc(loop("i64", body + "%r = xor i64 %div, %rem"))
    assert re.findall(r"\t(div|rem)\.", ptx) == ["div"]
    cases = hard_cases(64)
    assert results(ptx, 64, cases) == [
        tuple(expected(f"{sign}div", 64, x, d) ^ expected(f"{sign}rem", 64, x, d) for x in xs)
        for d, xs in cases.items()
    ]


def test_the_lanes_of_a_vector_are_narrowed_as_scalars_are(ptxc):
    body = """%x = load <2 x i32>, ptr %p; %w = zext <2 x i32> %x to <2 x i64>
        %m = mul <2 x i64> %w, splat (i64 3221225473); %h = lshr <2 x i64> %m, splat (i64 32)
        %q = udiv <2 x i64> %h, %w; %s = add <2 x i64> %h, %q
        %r = trunc <2 x i64> %s to <2 x i32>; store <2 x i32> %r, ptr %p; ret void"""
    ptx = ptxc(define("ptx_kernel void @k(ptr %p)", body))
    assert not re.search(r"(mul\.lo|div)\.[su]64", ptx)
    assert outcome(ptx, struct.pack("<2I", 2**31, 4)) == struct.pack("<2I", 0x60000000, 3)
