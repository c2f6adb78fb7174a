"""IEEE 754 arithmetic without rounding error, for any format.

A number is a Fraction, except for zeros, infinities and NaN, which are Python floats.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from execution.ir_types import Float

Number = Fraction | float


def power_of_two(exponent: int) -> Fraction:
    return Fraction(1 << exponent) if exponent >= 0 else Fraction(1, 1 << -exponent)


@lru_cache(maxsize=4096)
def decode(type: Float, pattern: int) -> Number:
    sign = -1 if pattern & type.sign else 1
    magnitude = pattern & ~type.sign
    if magnitude >= type.infinity:
        return sign * math.inf if magnitude == type.infinity else math.nan
    if magnitude == 0:
        return sign * 0.0
    exponent = max(magnitude >> type.fraction_bits, 1)
    significand = magnitude - (exponent - 1 << type.fraction_bits)
    return sign * significand * power_of_two(exponent - type.bias - type.fraction_bits)


def encode(type: Float, number: Number | int) -> int:
    """Rounds once, to nearest with ties to even."""
    if is_nan(number):
        return type.infinity | type.quiet_bit
    sign = type.sign if stand_in_sign(number) < 0 else 0
    if isinstance(number, float) or number == 0:
        return sign | (type.infinity if number else 0)
    magnitude = abs(Fraction(number))
    exponent = max(floor_log2(magnitude), 1 - type.bias)
    significand = round(magnitude * power_of_two(type.fraction_bits - exponent))
    # The significand's leading bit, and any carry out of it, add to the exponent.
    return sign | min((exponent + type.bias - 1 << type.fraction_bits) + significand, type.infinity)


def floor_log2(magnitude: Fraction) -> int:
    estimate = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    return estimate - (magnitude < power_of_two(estimate))


def is_nan(number: Number) -> bool:
    return isinstance(number, float) and math.isnan(number)


def is_finite(number: Number) -> bool:
    return not isinstance(number, float) or number == 0


def stand_in(number: Number) -> float:
    """A float that behaves as the number does beside a zero, an infinity or a NaN."""
    if isinstance(number, float):
        return number
    return -1.0 if number < 0 else 1.0


def stand_in_sign(number: Number) -> float:
    return math.copysign(1.0, stand_in(number))


def add(left: Number, right: Number) -> Number:
    if is_finite(left) and is_finite(right) and (left or right):
        return Fraction(left) + Fraction(right) or 0.0
    return stand_in(left) + stand_in(right)


def multiply(left: Number, right: Number) -> Number:
    if isinstance(left, float) or isinstance(right, float):
        return stand_in(left) * stand_in(right)
    return left * right


def divide(left: Number, right: Number) -> Number:
    return multiply(left, 1 / right if right else math.copysign(math.inf, right))


def remainder(left: Number, right: Number) -> Number:
    if not is_finite(left) or is_nan(right) or right == 0:
        return math.nan
    if left == 0 or not is_finite(right):
        return left
    return left - math.trunc(left / right) * right or stand_in(left) * 0.0


def square_root(number: Number) -> Number:
    """Near enough to round as the true root does, in every format up to fp128."""
    if number < 0:
        return math.nan
    if isinstance(number, float):
        return number
    scale = 128 - floor_log2(number) // 2
    scaled = number * power_of_two(2 * scale)
    root = math.isqrt(math.floor(scaled))
    return (2 * root + (root * root != scaled)) * power_of_two(-scale - 1)


def round_half_away(number: Fraction) -> int:
    return math.trunc(number + Fraction(-1 if number < 0 else 1, 2))


def to_integral(rounding: Callable[[Fraction], int], number: Number) -> Number:
    if isinstance(number, float):
        return number
    return Fraction(rounding(number)) or stand_in(number) * 0.0
