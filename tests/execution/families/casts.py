"""Conversions by value between integer and float types."""

from collections.abc import Iterator

from execution import sampling
from execution.builder import Builder, Undefined
from execution.families.operations import cast_recipes, exercise
from execution.ir_types import FLOATS, I1, I8, I16, I32, I64, I128, Integer, Vector
from execution.semantics import casts_between


def generate(builder: Builder) -> None:
    random = builder.random
    source, result = sampling.scalar_type(random), sampling.scalar_type(random)
    casts = list(casts_between(source, result).values())
    if not casts:
        raise Undefined("no such cast")
    wider = max(source, result, key=lambda type: type.bits)
    exercise(random.choice(casts), sampling.maybe_vector_of(random, wider), builder)


def fixed() -> Iterator:
    scalars = (I1, I8, I16, I32, I64, Integer(24), Integer(41), I128, Integer(200), *FLOATS)
    yield from cast_recipes(scalars, scalars)
    halves = (I16, I32, *FLOATS[:3])
    yield from cast_recipes(halves, halves, Vector(2, I1))
    yield from cast_recipes((I1, I8, I16, I32), (I1, I8, I16, I32), Vector(4, I1))
