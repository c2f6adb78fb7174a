"""Conversions to and from the floats of 4, 6 and 8 bits, against a table of each one's values."""

import bisect
import functools
import math
import struct

import pytest
from kernels import mapped

# The widths of the whole and of the fraction, and the exponent's bias.
FORMATS = {
    "Float8E5M2": (8, 2, 15),
    "Float8E5M2FNUZ": (8, 2, 16),
    "Float8E4M3": (8, 3, 7),
    "Float8E4M3FN": (8, 3, 7),
    "Float8E4M3FNUZ": (8, 3, 8),
    "Float8E4M3B11FNUZ": (8, 3, 11),
    "Float8E3M4": (8, 4, 3),
    "Float6E3M2FN": (6, 2, 3),
    "Float6E2M3FN": (6, 3, 1),
    "Float4E2M1FN": (4, 1, 1),
}
EXPONENT_ONLY = "Float8E8M0FNU"
PACKING = {"half": "<e", "float": "<f", "double": "<d"}


def unbounded(name: str, magnitude: int) -> float:
    _, fraction_bits, bias = FORMATS[name]
    stored, fraction = divmod(magnitude, 1 << fraction_bits)
    return (fraction / (1 << fraction_bits) + (stored > 0)) * 2.0 ** (max(stored, 1) - bias)


def decoded(name: str, code: int) -> float:
    if name == EXPONENT_ONLY:
        return 2.0 ** (code - 127) if code < 255 else math.nan
    bits, fraction_bits, _ = FORMATS[name]
    is_negative, magnitude = divmod(code, 1 << bits - 1)
    number = unbounded(name, magnitude)
    if "FN" not in name and magnitude >= 128 - (1 << fraction_bits):
        number = math.nan if magnitude % (1 << fraction_bits) else math.inf
    elif (name, magnitude) == ("Float8E4M3FN", 127) or (name.endswith("UZ") and code == 128):
        number = math.nan
    return -number if is_negative else number


def bits_of(type_: str, number: float) -> int:
    if type_ == "half" and abs(number) >= 65520:
        number *= math.inf
    return int.from_bytes(struct.pack(PACKING[type_], number), "little")


def number_of(type_: str, bits: int) -> float:
    size = struct.calcsize(PACKING[type_])
    return struct.unpack(PACKING[type_], bits.to_bytes(size, "little"))[0]


@pytest.mark.parametrize(
    ("type_", "option"), [("half", "-O0"), ("float", "--ftz"), ("double", "--ftz")]
)
@pytest.mark.parametrize("name", [*FORMATS, EXPONENT_ONLY])
def test_every_encoding_is_widened(ptxc, name, type_, option):
    bits = int(name[len("Float")])
    call = f'%r = call {type_} @llvm.convert.from.arbitrary.fp(i{bits} %a, metadata !"{name}")'
    found = mapped(ptxc, [option], [f"i{bits}"], type_, call, [(n,) for n in range(1 << bits)])
    wanted = [bits_of(type_, decoded(name, code)) for code in range(1 << bits)]
    assert [repr(number_of(type_, n)) for n in found] == [repr(number_of(type_, n)) for n in wanted]


@functools.cache
def steps_of(name: str) -> list[float]:
    """Each finite magnitude, and the one that would follow them."""
    finite = sum(math.isfinite(decoded(name, code)) for code in range(1 << FORMATS[name][0] - 1))
    return [unbounded(name, code) for code in range(finite + 1)]


def narrowed(name: str, number: float, mode: str, saturates: bool) -> float | None:
    """None is poison."""
    bits = FORMATS[name][0]
    if math.isnan(number):
        return number if bits == 8 else None
    steps, size = steps_of(name), abs(number)
    finite = len(steps) - 1
    code = bisect.bisect_right(steps, size) - 1
    if code < finite and steps[code] != size:
        middle = (steps[code] + steps[code + 1]) / 2
        code += {
            "tonearest": size > middle or (size == middle and code % 2),
            "tonearestaway": size >= middle,
            "upward": number > 0,
            "downward": number < 0,
            "towardzero": False,
        }[mode]
    if code >= finite and not saturates:
        return None if "FN" in name else math.copysign(math.inf, number)
    rounded = steps[min(code, finite - 1)]
    return 0.0 if rounded == 0 and name.endswith("UZ") else math.copysign(rounded, number)


@pytest.mark.parametrize(
    ("type_", "mode", "saturates", "option"),
    [
        ("float", "tonearest", True, "-O2"),
        ("float", "upward", False, "--ftz"),
        ("double", "tonearest", False, "-O0"),
        ("double", "downward", True, "-O2"),
        ("half", "tonearestaway", True, "-O2"),
        ("half", "towardzero", False, "-O0"),
    ],
)
@pytest.mark.parametrize("name", FORMATS)
def test_numbers_around_every_step_and_tie(ptxc, name, type_, mode, saturates, option):
    bits = FORMATS[name][0]
    halves = [(unbounded(name, n // 2) + unbounded(name, -(-n // 2))) / 2 for n in range(1 << bits)]
    near = {max(bits_of(type_, half) + hair, 0) for half in halves for hair in (-1, 0, 1)}
    near |= {bits_of(type_, special) for special in (math.inf, math.nan, 60000.0)}
    rows = [(each | sign,) for each in sorted(near) for sign in (0, bits_of(type_, -0.0))]
    call = f"""%r = call i{bits} @llvm.convert.to.arbitrary.fp({type_} %a, metadata !"{name}",
        metadata !"round.{mode}", i1 {int(saturates)})"""
    for (given,), code in zip(
        rows, mapped(ptxc, [option], [type_], f"i{bits}", call, rows), strict=True
    ):
        wanted = narrowed(name, number_of(type_, given), mode, saturates)
        assert wanted is None or repr(decoded(name, code % (1 << bits))) == repr(wanted), hex(given)


@pytest.mark.parametrize("through", ["bfloat", "fp128"])
def test_vectors_come_back_unchanged(ptxc, through):
    wide, name = f"<4 x {through}>", 'metadata !"Float8E4M3FN"'
    body = f"""%wide = call {wide} @llvm.convert.from.arbitrary.fp(<4 x i8> %a, {name})
        %r = call <4 x i8> @llvm.convert.to.arbitrary.fp({wide} %wide, {name},
            metadata !"round.tonearest", i1 true)"""
    codes = [0x7E018000, 0xFE873A08]
    rows = [(each,) for each in codes]
    assert mapped(ptxc, [], ["<4 x i8>"], "<4 x i8>", body, rows, reprint=True) == codes


@pytest.mark.parametrize(
    ("name", "mode", "message"),
    [
        ("Float8E9M9", "tonearest", "has no format 'Float8E9M9'"),
        ("Float4E2M1FN", "tonearest", "cannot be called as i8"),
        ("Float8E5M2", "dynamic", "needs a fixed rounding mode"),
        ("Float8E5M2", "about", "has no rounding mode 'round.about'"),
        (EXPONENT_ONLY, "tonearest", "is not supported"),
    ],
)
def test_refusals(ptxc, name, mode, message):
    source = f"""define i8 @f(float %x) {{
        %r = call i8 @llvm.convert.to.arbitrary.fp(float %x, metadata !"{name}",
            metadata !"round.{mode}", i1 true)
        ret i8 %r
    }}"""
    ptxc.error(source, at="2", says=message)
