"""Draws types, and values that lean towards the edges where compilers go wrong."""

from fractions import Fraction
from functools import cache
from random import Random

from execution import exact
from execution.ir_types import (
    BFLOAT,
    FLOATS,
    HALF,
    I8,
    I16,
    Array,
    Float,
    Integer,
    Lanes,
    Scalar,
    Struct,
    Type,
    Vector,
)

COMMON_WIDTHS = (1, 8, 8, 16, 16, 32, 32, 32, 64, 64, 128)
ODD_WIDTHS = (2, 3, 4, 7, 9, 12, 15, 17, 24, 31, 33, 40, 48, 63, 65, 96, 127, 129, 192, 255, 256)
LANE_COUNTS = (1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 7, 8, 8, 12, 16)
PACKED_TYPES = (Vector(2, I16), Vector(4, I8), Vector(2, HALF), Vector(2, BFLOAT))
WIDEST_VECTOR = 1024


def integer_type(random: Random, widest: int = 256) -> Integer:
    choices = random.choices((COMMON_WIDTHS, ODD_WIDTHS, range(1, 257)), (12, 7, 1))[0]
    return Integer(random.choice([bits for bits in choices if bits <= widest] or [1]))


def scalar_type(random: Random, widest: int = 256) -> Scalar:
    return random.choice(FLOATS) if random.random() < 0.35 else integer_type(random, widest)


def vector_of(random: Random, element: Scalar) -> Vector:
    return Vector(min(random.choice(LANE_COUNTS), WIDEST_VECTOR // element.bits), element)


def maybe_vector_of(random: Random, element: Scalar) -> Type:
    return vector_of(random, element) if random.random() < 0.4 else element


def value_type(random: Random, widest: int = 256) -> Type:
    """A scalar or a vector."""
    return maybe_vector_of(random, scalar_type(random, widest))


def aggregate_type(random: Random, depth: int = 2) -> Type:
    """Members stop at 128 bits, since the host aligns wider integers in its own way."""

    def member():
        if depth > 1 and random.random() < 0.3:
            return aggregate_type(random, depth - 1)
        element = scalar_type(random, 128)
        narrow = element.bits <= 64 and random.random() < 0.25
        return Vector(random.randint(1, 4), element) if narrow else element

    count = random.choice((0, 1, 2, 2, 2, 3, 3, 3, 4, 5))
    if random.random() < 0.3:
        return Array(count, member())
    return Struct(tuple(member() for _ in range(count)), packed=random.random() < 0.2)


def any_type(random: Random) -> Type:
    return aggregate_type(random) if random.random() < 0.3 else value_type(random)


@cache
def extremes(type: Scalar) -> list[int]:
    """The few values whose every pairing is worth a try."""
    if isinstance(type, Float):
        one = exact.encode(type, 1)
        magnitudes = (0, one, type.infinity)
        return [*magnitudes, *(type.sign | each for each in magnitudes), type.mask >> 1]
    return list(dict.fromkeys((0, 1, type.mask, type.sign, type.sign - 1)))


def pattern(random: Random, type: Scalar) -> int:
    """The bits of one lane."""
    if random.random() < 0.15:
        return random.choice(extremes(type))
    if isinstance(type, Float):
        return _float_magnitude(random, type) & type.sign - 1 | random.choice((0, 0, type.sign))
    return _integer(random, type.bits) & type.mask


def lanes(random: Random, type: Type) -> Lanes:
    return tuple(pattern(random, type.element) for _ in range(type.lanes))


def _integer(random: Random, bits: int) -> int:
    sign = random.choice((1, 1, -1))
    match random.randrange(8):
        case 0:
            return random.randrange(bits)
        case 1:
            return sign * random.randrange(12)
        case 2:
            return sign * (1 << random.randrange(bits)) + random.randint(-1, 1)
        case 3:
            return sign * random.getrandbits(random.randint(1, bits))
        case 4:
            return sign * _near_tie(random, bits)
        case 5 if bits > 32:
            # Words of all zeros and all ones make carries travel.
            words = (random.choice((0, 2**32 - 1, random.getrandbits(32))) for _ in range(8))
            return sum(word << 32 * index for index, word in enumerate(words))
    return random.getrandbits(bits)


def _near_tie(random: Random, bits: int) -> int:
    """At or beside the midpoint of two floats of some format, where rounding twice shows."""
    precision = random.choice([each for each in (8, 11, 24, 53, 113) if each < bits] or [1])
    midpoint = 1 << precision | random.getrandbits(precision) | 1
    spare = max(bits - precision - 1, 0)
    return (midpoint << random.choice((spare, random.randint(0, spare)))) + random.randint(-1, 1)


def _float_magnitude(random: Random, type: Float) -> int:
    fraction_bits = type.fraction_bits

    def scaled(exponent, fraction):
        biased = max(0, min(exponent + type.bias, 2 * type.bias))
        return biased << fraction_bits | fraction & (1 << fraction_bits) - 1

    match random.randrange(10):
        case 0:
            limit = random.choice((2, 1 << fraction_bits, type.infinity))
            return limit + random.choice((-1, -1, 0, 1))
        case 1:
            return random.getrandbits(random.randint(1, fraction_bits + 2))
        case 2 | 3:
            halves = Fraction(random.randrange(1, random.choice((4, 16, 600))), 2)
            return exact.encode(type, halves) + random.choice((-1, 0, 0, 0, 1))
        case 4:
            exponent = random.choice((7, 8, 15, 16, 31, 32, 63, 64, 127, 128, fraction_bits))
            return scaled(exponent, 0) + random.randint(-1, 1)
        case 5:
            exponent = random.choice((0, 3, 15, -15, -24, 127, -127, -133, -149))
            return scaled(exponent, _near_tie(random, fraction_bits + 1))
        case 6:
            return random.getrandbits(type.bits)
        case 7:
            return scaled(random.randint(0, 70), random.getrandbits(fraction_bits))
    return scaled(random.randint(-3, 7), random.getrandbits(fraction_bits))


def _hard_to_fuse(random: Random, type: Float) -> list[int]:
    """A product that often lies on a tie, and an addend that just breaks the tie or cancels."""
    significand = 1 << type.fraction_bits | random.getrandbits(type.fraction_bits) | 1
    left, right = Fraction(significand), Fraction(random.choice((3, -3, 5)))
    tiny = random.randint(1, 3) | random.choice((0, type.sign))
    addend = random.choice((tiny, tiny, exact.encode(type, -left * right)))
    return [exact.encode(type, left), exact.encode(type, right), addend]


def operands(random: Random, types: tuple[Scalar, ...]) -> list[int]:
    """One lane of each operand. Now and then the last two are related, as chance would not be."""
    patterns = [pattern(random, type) for type in types]
    if len(types) == 3 and isinstance(types[0], Float) and random.random() < 0.3:
        return _hard_to_fuse(random, types[0])
    if len(types) > 1 and types[-1] == types[-2] and random.random() < 0.25:
        type, last = types[-1], patterns[-1]
        one_bit_apart = last ^ 1 << random.randrange(type.bits)
        related = (last, last + 1, one_bit_apart, last ^ type.sign, last * random.randint(-9, 9))
        patterns[-2] = random.choice(related) & type.mask
    return patterns
