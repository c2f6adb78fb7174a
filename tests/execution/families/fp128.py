"""Quadruple precision, which PTX has to do in software."""

from collections.abc import Iterator
from functools import partial

from execution import sampling
from execution.builder import Builder
from execution.families.operations import cast_recipes, exercise
from execution.ir_types import FLOATS, FP128, I1, I32, I64, I128, Vector
from execution.semantics import casts_between, operations_on


def generate(builder: Builder) -> None:
    random = builder.random
    other = sampling.scalar_type(random)
    choices = (operations_on(FP128), casts_between(FP128, other), casts_between(other, FP128))
    operations = random.choices(choices, (4, 1, 1))[0]
    shape = Vector(2, FP128) if builder.chance(0.1) else FP128
    exercise(random.choice(list(operations.values())), shape, builder)


def fixed() -> Iterator:
    for operation in operations_on(FP128).values():
        yield partial(exercise, operation, FP128)
    others = (I1, I32, I64, I128, *FLOATS)
    yield from cast_recipes([FP128], others)
    yield from cast_recipes(others, [FP128])
