"""Every operation that works lane by lane: how IR spells it, and what it computes.

The generators need these results to stay clear of poison and undefined behaviour. They also stand
in for the host's results where those are inexact.
"""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from execution import exact
from execution.ir_types import BFLOAT, FLOAT, FP128, HALF, I1, I32, I64, Float, Integer, Scalar

ORDERINGS = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}


@dataclass(frozen=True)
class Operation:
    """`compute` maps bit patterns to a result, or to None where the language promises none."""

    name: str
    operands: tuple[Scalar, ...]
    results: tuple[Scalar, ...]
    compute: Callable
    # An instruction's text. An intrinsic has none.
    template: str = ""
    # The intrinsic's name, with the places of its overloaded types.
    intrinsic: str = ""
    immediate: str = ""
    host_is_exact: bool = True


def _binary(name: str, type: Scalar, compute: Callable, result: Scalar | None = None) -> Operation:
    return Operation(name, (type, type), (result or type,), compute, name + " {0}, {1.name}")


def _intrinsic(name: str, type: Scalar, arity: int, compute: Callable, **rest) -> Operation:
    rest.setdefault("intrinsic", name.split()[0] + ".{0}")
    return Operation(name, (type,) * arity, rest.pop("results", (type,)), compute, **rest)


def _by_name(operations: Iterator[Operation]) -> dict[str, Operation]:
    return {operation.name: operation for operation in operations}


def _bounds(type: Integer, sign: str) -> tuple[int, int]:
    return (-type.sign, type.sign - 1) if sign == "s" else (0, type.mask)


def _reading(type: Integer, sign: str) -> Callable[[int], int]:
    return type.signed if sign == "s" else int


def _fitting(type: Integer, sign: str, number: int) -> int | None:
    lowest, highest = _bounds(type, sign)
    return number if lowest <= number <= highest else None


def _clamped(type: Integer, sign: str, number: int) -> int:
    lowest, highest = _bounds(type, sign)
    return max(lowest, min(number, highest))


@cache
def operations_on(type: Scalar) -> dict[str, Operation]:
    """Everything but the casts."""
    operations = [
        Operation(
            "select",
            (I1, type, type),
            (type,),
            lambda c, a, b: a if c else b,
            "select {0}, {1}, {2}",
        ),
        Operation("freeze", (type,), (type,), lambda a: a, "freeze {0}"),
    ]
    if isinstance(type, Integer):
        operations += _bit_operations(type)
        for sign in "su":
            operations += _arithmetic(type, sign)
            operations += _comparisons(type, sign)
    elif isinstance(type, Float):
        operations += _float_arithmetic(type)
        operations += _float_comparisons(type)
    else:
        operations += (each for each in _comparisons(type, "u") if each.template)
    return _by_name(operations)


def _bit_operations(type: Integer) -> Iterator[Operation]:
    bits, signed = type.bits, type.signed

    def shift(compute, exactly=False):
        return lambda a, b: None if b >= bits or exactly and a % (1 << b) else compute(a, b)

    def trailing_zeros(a):
        return (a & -a).bit_length() - 1 if a else bits

    def leading_zeros(a):
        return bits - a.bit_length()

    def unless(poisonous, compute):
        return lambda a: None if a == poisonous else compute(a)

    for name in ("add", "sub", "mul", "and", "or", "xor"):
        yield _binary(name, type, getattr(operator, f"__{name}__"))
    yield _binary("or disjoint", type, lambda a, b: None if a & b else a | b)
    yield _binary("shl", type, shift(operator.lshift))
    for flag, exactly in (("", False), (" exact", True)):
        yield _binary("lshr" + flag, type, shift(operator.rshift, exactly))
        yield _binary("ashr" + flag, type, shift(lambda a, b: signed(a) >> b, exactly))
    for name, compute, poisonous in (
        ("abs", lambda a: abs(signed(a)), type.sign),
        ("ctlz", leading_zeros, 0),
        ("cttz", trailing_zeros, 0),
    ):
        yield _intrinsic(name, type, 1, compute, immediate="i1 false")
        yield _intrinsic(name + " poison", type, 1, unless(poisonous, compute), immediate="i1 true")
    yield _intrinsic("ctpop", type, 1, int.bit_count)
    yield _intrinsic("bitreverse", type, 1, lambda a: int(f"{a:0{bits}b}"[::-1], 2))
    if bits % 16 == 0:
        yield _intrinsic(
            "bswap", type, 1, lambda a: int.from_bytes(a.to_bytes(bits // 8, "big"), "little")
        )
    for name, compute in (
        ("fshl", lambda a, b, c: (a << bits | b) << c % bits >> bits),
        ("fshr", lambda a, b, c: (a << bits | b) >> c % bits),
    ):
        # The host has no remainder for the amount at the widest odd widths.
        yield _intrinsic(name, type, 3, compute, host_is_exact=bits <= 128 or bits == 256)


def _arithmetic(type: Integer, sign: str) -> Iterator[Operation]:
    """The operations that come in a signed and an unsigned form."""
    read = _reading(type, sign)
    fitting, clamped = partial(_fitting, type, sign), partial(_clamped, type, sign)

    def on_numbers(compute, finish=int):
        return lambda a, b: finish(compute(read(a), read(b)))

    def shifting(finish):
        return lambda a, b: finish(read(a) << b) if b < type.bits else None

    def dividing(finish):
        def compute(a, b):
            a, b = read(a), read(b)
            quotient = fitting(abs(a) // abs(b) * (-1 if a * b < 0 else 1)) if b else None
            return None if quotient is None else finish(quotient, a - quotient * b)

        return compute

    for name in ("add", "sub", "mul"):
        compute = getattr(operator, name)
        yield _binary(f"{name} n{sign}w", type, on_numbers(compute, fitting))
        with_flag = on_numbers(compute, lambda number: (number, fitting(number) is None))
        yield _intrinsic(f"{sign}{name}.with.overflow", type, 2, with_flag, results=(type, I1))
        if name != "mul":
            yield _intrinsic(f"{sign}{name}.sat", type, 2, on_numbers(compute, clamped))
    yield _binary(f"shl n{sign}w", type, shifting(fitting))
    yield _intrinsic(f"{sign}shl.sat", type, 2, shifting(clamped))
    yield _binary(f"{sign}div", type, dividing(lambda quotient, rest: quotient))
    yield _binary(f"{sign}rem", type, dividing(lambda quotient, rest: rest))
    yield _binary(f"{sign}div exact", type, dividing(lambda whole, rest: None if rest else whole))
    yield _intrinsic(f"{sign}min", type, 2, on_numbers(min))
    yield _intrinsic(f"{sign}max", type, 2, on_numbers(max))


def _comparisons(type: Scalar, sign: str) -> Iterator[Operation]:
    read = _reading(type, sign)

    def comparing(holds):
        return lambda a, b: holds(read(a), read(b))

    for name, holds in ORDERINGS.items():
        predicate = name if name in ("eq", "ne") else sign + name
        yield _binary(f"icmp {predicate}", type, comparing(holds), I1)
    yield _binary(
        "icmp samesign ult", type, lambda a, b: None if (a ^ b) & type.sign else a < b, I1
    )
    for result in (Integer(2), I32):
        yield _intrinsic(
            f"{sign}cmp {result}",
            type,
            2,
            comparing(lambda a, b: (a > b) - (a < b)),
            results=(result,),
            intrinsic=sign + "cmp.{result}.{0}",
        )


def _float_arithmetic(type: Float) -> Iterator[Operation]:
    decode, encode = partial(exact.decode, type), partial(exact.encode, type)
    # The host works on 16-bit floats in f32, and so rounds twice.
    rounds_once = type.bits > 16

    def rounded(compute):
        return lambda *patterns: encode(compute(*map(decode, patterns)))

    def fused_or_not(a, b, c):
        fused = fma(a, b, c)
        return fused if fused == add(multiply(a, b), c) else None

    def ldexp(a, exponent):
        reach = 4 * type.bias
        scale = exact.power_of_two(max(-reach, min(I32.signed(exponent), reach)))
        return encode(exact.multiply(decode(a), scale))

    def frexp(a):
        number = decode(a)
        if isinstance(number, float):
            return (a, 0) if number == 0 else None
        exponent = exact.floor_log2(abs(number)) + 1
        return encode(number * exact.power_of_two(-exponent)), exponent

    add, multiply = rounded(exact.add), rounded(exact.multiply)
    fma = rounded(lambda a, b, c: exact.add(exact.multiply(a, b), c))
    yield _binary("fadd", type, add)
    yield _binary("fsub", type, rounded(lambda a, b: exact.add(a, -b)))
    yield _binary("fmul", type, multiply)
    yield _binary("fdiv", type, rounded(exact.divide))
    yield _binary("frem", type, rounded(exact.remainder))
    yield Operation("fneg", (type,), (type,), lambda a: a ^ type.sign, "fneg {0}")
    yield _intrinsic("fabs", type, 1, lambda a: a & ~type.sign)
    yield _intrinsic("copysign", type, 2, lambda a, b: a & ~type.sign | b & type.sign)
    yield _intrinsic("canonicalize", type, 1, rounded(lambda a: a), host_is_exact=False)
    yield _intrinsic("sqrt", type, 1, rounded(exact.square_root))
    yield _intrinsic("fma", type, 3, fma, host_is_exact=rounds_once)
    yield _intrinsic("fmuladd", type, 3, fused_or_not, host_is_exact=rounds_once)
    yield _intrinsic(
        "frexp",
        type,
        1,
        frexp,
        results=(type, I32),
        intrinsic="frexp.{0}.{second}",
        host_is_exact=rounds_once,
    )
    yield Operation(
        "ldexp", (type, I32), (type,), ldexp, intrinsic="ldexp.{0}.{1}", host_is_exact=rounds_once
    )
    for name, rounding in (
        ("floor", math.floor),
        ("ceil", math.ceil),
        ("trunc", math.trunc),
        ("round", exact.round_half_away),
        ("rint", round),
        ("nearbyint", round),
        ("roundeven", round),
    ):
        yield _intrinsic(name, type, 1, rounded(partial(exact.to_integral, rounding)))
    for name, rounding, result in (
        ("lround", exact.round_half_away, I32),
        ("llround", exact.round_half_away, I64),
        ("lrint", round, I32),
        ("llrint", round, I64),
    ):
        yield _intrinsic(
            name,
            type,
            1,
            partial(_float_to_integer, type, result, "s", rounding),
            results=(result,),
            intrinsic=name + ".{result}.{0}",
            host_is_exact=rounds_once,
        )


def _float_comparisons(type: Float) -> Iterator[Operation]:
    decode = partial(exact.decode, type)

    def comparing(holds, if_unordered):
        return lambda a, b: (
            if_unordered if type.is_nan(a) or type.is_nan(b) else holds(decode(a), decode(b))
        )

    def extreme(choose, kind, a, b):
        if kind == "num" and (type.is_signaling(a) or type.is_signaling(b) or {a, b} == zeros):
            return None
        numbers = [each for each in (a, b) if not type.is_nan(each)]
        if len(numbers) < (2 if kind == "imum" else 1):
            return type.infinity | type.quiet_bit
        return choose(numbers, key=lambda each: ~(each ^ type.sign) if each & type.sign else each)

    zeros = {0, type.sign}
    for name, holds in ORDERINGS.items():
        yield _binary(f"fcmp o{name}", type, comparing(holds, False), I1)
        yield _binary(f"fcmp u{name}", type, comparing(holds, True), I1)
    for name, holds, if_unordered in (
        ("ord", lambda a, b: True, False),
        ("uno", lambda a, b: False, True),
        ("true", lambda a, b: True, True),
        ("false", lambda a, b: False, False),
    ):
        yield _binary(f"fcmp {name}", type, comparing(holds, if_unordered), I1)
    for choose in (min, max):
        for kind in ("num", "imum", "imumnum"):
            compute = partial(extreme, choose, kind)
            on_host = type != FP128 or kind != "imum"
            yield _intrinsic(choose.__name__ + kind, type, 2, compute, host_is_exact=on_host)
    for classes in (0x003, 0x204, 0x1F8, 0x060, 0x090, 0x108, 0x155, 0x2AA, 0x3C1, 0x03E):
        yield _intrinsic(
            f"is.fpclass {classes}",
            type,
            1,
            partial(lambda classes, a: classes >> _class_of(type, a) & 1, classes),
            results=(I1,),
            immediate=f"i32 {classes}",
            host_is_exact=type != BFLOAT,
        )


def _class_of(type: Float, pattern: int) -> int:
    """The bit of llvm.is.fpclass's mask that stands for this value."""
    if type.is_nan(pattern):
        return 0 if type.is_signaling(pattern) else 1
    magnitude = pattern & ~type.sign
    rank = sum(magnitude >= least for least in (1, 1 << type.fraction_bits, type.infinity))
    return 5 - rank if pattern & type.sign else 6 + rank


def _float_to_integer(
    source: Float, result: Integer, sign: str, rounding: Callable, pattern: int
) -> int | None:
    number = exact.decode(source, pattern)
    if not exact.is_finite(number):
        return None
    return _fitting(result, sign, rounding(number) if number else 0)


def _saturated(source: Float, result: Integer, sign: str, pattern: int) -> int:
    number = exact.decode(source, pattern)
    return 0 if exact.is_nan(number) else math.trunc(_clamped(result, sign, number))


@cache
def casts_between(source: Scalar, result: Scalar) -> dict[str, Operation]:
    """The conversions by value from one integer or float type to another."""
    return _by_name(_casts(source, result))


def _casts(source: Scalar, result: Scalar) -> Iterator[Operation]:
    floats = {each for each in (source, result) if isinstance(each, Float)}
    widest_integer = max((each.bits for each in {source, result} - floats), default=0)
    # The host's library lacks these, or reaches them through another float type.
    host_is_exact = not floats or not (
        widest_integer > 128
        or (result == BFLOAT and source != FLOAT)
        or (source == BFLOAT and result == FP128)
        or (widest_integer > 64 and floats & {HALF, BFLOAT})
    )

    def cast(name, compute):
        template = name + " {0} to {result}"
        return Operation(name, (source,), (result,), compute, template, host_is_exact=host_is_exact)

    def from_integer(read):
        return lambda a: exact.encode(result, read(a))

    def unless_negative(compute):
        return lambda a: None if a & source.sign else compute(a)

    if isinstance(source, Float) and isinstance(result, Float):
        if source.bits != result.bits:
            name = "fpext" if source.bits < result.bits else "fptrunc"
            yield cast(name, lambda a: exact.encode(result, exact.decode(source, a)))
    elif isinstance(source, Float):
        for sign in "su":
            yield cast(f"fpto{sign}i", partial(_float_to_integer, source, result, sign, math.trunc))
            yield _intrinsic(
                f"fpto{sign}i.sat",
                source,
                1,
                partial(_saturated, source, result, sign),
                results=(result,),
                intrinsic=f"fpto{sign}i.sat.{{result}}.{{0}}",
                host_is_exact=host_is_exact,
            )
    elif isinstance(result, Float):
        yield cast("sitofp", from_integer(source.signed))
        yield cast("uitofp", from_integer(int))
        yield cast("uitofp nneg", unless_negative(from_integer(int)))
    elif source.bits < result.bits:
        yield cast("sext", source.signed)
        yield cast("zext", int)
        yield cast("zext nneg", unless_negative(int))
    elif source.bits > result.bits:
        yield cast("trunc", int)
        yield cast("trunc nsw", lambda a: _fitting(result, "s", source.signed(a)))
        yield cast("trunc nuw", partial(_fitting, result, "u"))
