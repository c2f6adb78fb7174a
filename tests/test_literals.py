"""Constants in text, and the rounding of decimal ones."""

import random
import re
import struct
from decimal import Decimal
from fractions import Fraction

import pytest
from kernels import after


def initial_bytes(ptxc, constants: list[str]) -> list[bytes]:
    """Each is followed by a one, so that no variable is all zeros."""
    source = "".join(
        f"@g{index} = global <{{ {constant.split('|')[0]}, i8 }}> "
        f"<{{ {constant.replace('|', ' ')}, i8 1 }}>\n"
        for index, constant in enumerate(constants)
    )
    strings = re.findall(r'(?m)^@g\d+ = .*? c"(.*)"', after(ptxc, "read", source))
    return [
        re.sub(rb"\\(..)", lambda code: bytes.fromhex(code[1].decode()), text.encode())[:-1]
        for text in strings
    ]


CONSTANTS = {
    "i1|true": "01",
    "i16|-2": "feff",
    "i64|18446744073709551615": "ff" * 8,
    "i64|-9223372036854775808": "00" * 7 + "80",
    "i128|-1": "ff" * 16,
    "i128|18446744073709551617": ("01" + "00" * 7) * 2,
    "i32|u0xBEEF": "efbe0000",
    "i32|s0xFF": "ffffffff",
    "half|0xH3C01": "013c",
    "half|0x3E70000000000000": "0100",
    "bfloat|0xR3F81": "813f",
    "bfloat|-2.0": "00c0",
    "float|0x7FF4000000000000": "0000a07f",
    "float|0x36A0000000000000": "01000000",
    "float|f0x3F800001": "0100803f",
    "float|-inf": "000080ff",
    "float|0.1": "cdcccc3d",
    "float|1.000000059604644775390625000001": "0100803f",
    "float|-0x1.8p-140": "00030080",
    "float|+nan(0x3FFFFF)": "ffffff7f",
    "float|-snan(0x5)": "050080ff",
    "half|+0x1.FFCp+15": "ff7b",
    "half|+snan(0x21)": "217c",
    "bfloat|-nan( 0x3 )": "c3ff",
    "double|-nan(0x123456789)": "896745230100f8ff",
    "<2 x half>|<half +nan(0x1), half -qnan>": "017e00fe",
    "<2 x ptr>|splat (ptr null)": "00" * 16,
    "fp128|f0x3FFF0000000000000000000000000001": "01" + "00" * 13 + "ff3f",
    "fp128|-snan(0x10000000000000002)": "02" + "00" * 7 + "01" + "00" * 5 + "ffff",
    "double|-0.0": "00" * 7 + "80",
    "fp128|0xL00000000000000013FFF000000000000": "01" + "00" * 13 + "ff3f",
    "fp128|-2.500000e-01": "00" * 14 + "fdbf",
    "fp128|+qnan": "00" * 13 + "80ff7f",
    '[3 x i8]|c"\\\\\\22a"': "5c2261",
    "<4 x i4>|<i4 1, i4 2, i4 undef, i4 -1>": "21f0",
    "<2 x i16>|splat (i16 7)": "07000700",
    "{i8, i32}|{i8 1, i32 2}": "0100000002000000",
    "[2 x <3 x i8>]|[<3 x i8> zeroinitializer, <3 x i8> <i8 1, i8 2, i8 3>]": "0000000001020300",
    "i64|ptrtoint (ptr getelementptr (i32, ptr null, i32 3) to i64)": "0c" + "00" * 7,
    "i64|sub (i64 ptrtoint (ptr getelementptr (i8, ptr @g0, i8 5) to i64), "
    "i64 ptrtoint (ptr @g0 to i64))": "05" + "00" * 7,
    "float|bitcast (i32 1 to float)": "01000000",
}


def test_constants(ptxc):
    found = [data.hex() for data in initial_bytes(ptxc, list(CONSTANTS))]
    assert dict(zip(CONSTANTS, found, strict=True)) == CONSTANTS


def test_decimals_round_as_python_does(ptxc):
    chance = random.Random(1)
    texts = [
        f"{chance.uniform(1, 10):.{chance.randrange(1, 25)}f}e{chance.randint(-reach, reach):+}"
        for reach in (3, 25, 320)
        for _ in range(100)
    ]
    texts += ["0.0e999", "1.0e99999999999", "1.0e-99999999999", "0." + "0" * 2000 + "1e2000"]
    texts += ["9" * 2000 + ".0e-2320", "9" * 2000 + ".0", "1.0e308", "1.0e309", "2.0e-324"]

    # Halfway between neighbours and a hair to either side, where only the last digit decides.
    edges = [0, 1, 2, 2**52 - 1, 2**52, 2**53 - 1, (0x7FF << 52) - 1]
    for bits in edges + [chance.randrange(0x7FF << 52) for _ in range(100)]:
        power, fraction = divmod(bits, 2**52)
        halfway = (2 * (fraction + 2**52 * (power > 0)) + 1) * 2 ** max(power, 1) * 5**1076
        texts += [f"{halfway}.0e-1076", f"{halfway}.{'0' * 900}1e-1076", f"{halfway - 1}.9e-1076"]
    found = initial_bytes(ptxc, [f"double|{text}" for text in texts])
    assert found == [struct.pack("<d", float(text)) for text in texts]


# The widths of the exponent and the fraction.
FORMATS = {"half": (5, 10), "bfloat": (8, 7), "float": (8, 23), "double": (11, 52)}
FORMATS |= {"fp128": (15, 112)}


def value_of(type_: str, bits: int) -> Fraction:
    exponent_bits, fraction_bits = FORMATS[type_]
    stored, fraction = divmod(bits, 1 << fraction_bits)
    power = max(stored, 1) - (1 << exponent_bits - 1) + 1 - fraction_bits
    return (fraction + ((stored > 0) << fraction_bits)) * Fraction(2) ** power


def literal_bits(ptxc, type_: str, texts) -> list[int]:
    found = initial_bytes(ptxc, [f"{type_}|{text}" for text in texts])
    return [int.from_bytes(data, "little") for data in found]


@pytest.mark.parametrize("type_", FORMATS)
def test_a_literal_near_a_tie_is_rounded_once(ptxc, type_):
    exponent_bits, fraction_bits = FORMATS[type_]
    normal, infinity = 1 << fraction_bits, (1 << exponent_bits) - 1 << fraction_bits
    chance, wanted = random.Random(2), {}
    edges = [0, 1, normal - 1, normal, infinity // 2, infinity - 1]
    for bits in edges + [chance.randrange(infinity) for _ in range(10)]:
        tie = (value_of(type_, bits) + value_of(type_, bits + 1)) / 2
        places, even = tie.denominator.bit_length() - 1, bits + bits % 2
        for number, spell, nine, end in (
            (tie.numerator * 5**places, Decimal, "9", f"e-{places}"),
            (tie.numerator, hex, "f", f"p-{places}"),
        ):
            wanted[f"{spell(number)}.{end}"] = even
            wanted[f"{spell(number)}.{'0' * 40}1{end}"] = bits + 1
            wanted[f"{spell(number - 1)}.{nine * 40}{end}"] = bits
    assert literal_bits(ptxc, type_, wanted) == list(wanted.values())


@pytest.mark.parametrize("type_", FORMATS)
def test_a_short_decimal_gives_the_nearest_float(ptxc, type_):
    chance = random.Random(3)
    texts = [f"{chance.uniform(1, 6):.6f}e{chance.randint(-7, 4):+03}" for _ in range(200)]
    if type_ == "float":
        texts.append("7.038531e-26")  # its nearest double is a tie
    for text, bits in zip(texts, literal_bits(ptxc, type_, texts), strict=True):
        below, own, above = (abs(value_of(type_, bits + n) - Fraction(text)) for n in (-1, 0, 1))
        assert own <= min(below, above), text
