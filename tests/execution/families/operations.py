"""One operation on one type, with variable operands, a constant one, and all of them constant."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from execution import sampling
from execution.builder import Builder, Undefined, kind_of
from execution.ir_types import (
    FLOAT,
    FLOATS,
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    Integer,
    Pointer,
    Type,
    Vector,
    shaped_like,
)
from execution.semantics import Operation, casts_between, operations_on

REGISTER_TYPES = (I1, I8, I16, I32, I64, *FLOATS, *sampling.PACKED_TYPES, Vector(2, FLOAT))
# One for each way in which a type without a register class is legalised.
OTHER_TYPES = (Integer(5), Integer(24), Integer(48), I128, Integer(161), Vector(3, I32))
# Room for every pairing of the extremes, and some more.
LANES_TRIED = 68


def generate(builder: Builder) -> None:
    random = builder.random
    element = Pointer(random.choice((0, 1, 3))) if builder.chance(0.02) else None
    element = element or sampling.scalar_type(random)
    operation = random.choice(list(operations_on(element).values()))
    exercise(operation, sampling.maybe_vector_of(random, element), builder)


def fixed() -> Iterator:
    for type in (*REGISTER_TYPES, *OTHER_TYPES, Pointer(), Vector(2, Pointer(3))):
        for operation in operations_on(type.element).values():
            yield partial(exercise, operation, type)


def cast_recipes(sources, results, shape: Type = I1) -> Iterator:
    for source, result in product(sources, results):
        for operation in casts_between(source, result).values():
            yield partial(exercise, operation, shape)


def exercise(operation: Operation, shape: Type, builder: Builder) -> None:
    if operation.name in ("lround", "llround"):
        shape = shape.element
    types = [shaped_like(shape, operand) for operand in operation.operands]
    main_type = types[-1] if operation.name == "select" else types[0]
    builder.subject = f"{operation.name} {kind_of(main_type)}"
    if operation.results[0] not in (*operation.operands, I1):
        builder.subject += f" to {kind_of(operation.results[0])}"
    builder.set_row_count(max(8, LANES_TRIED // shape.lanes))
    positions = range(len(types))
    forms = [set(), set(positions)]
    if len(types) > 1:
        forms += [{positions[-1]}, {builder.random.choice(positions[:-1])}]
    # Most special cases look at a constant on the right, so it gets a second try.
    if len(types) > 1 and shape.bits <= 64:
        forms.append({positions[-1]})
    for constants in forms:
        columns = _defined_operands(builder, operation, shape.lanes, constants)
        operands = [
            builder.constant(type, rows[0]) if index in constants else builder.input(type, rows)
            for index, (type, rows) in enumerate(zip(types, columns, strict=True))
        ]
        for result in builder.apply(operation, operands):
            builder.output(result)


def _defined_operands(builder: Builder, operation: Operation, lanes: int, constants: set) -> list:
    """For each operand, its lanes in each row. Those at the constant positions never change."""
    random, count = builder.random, builder.row_count
    corners = [] if constants else list(product(*map(sampling.extremes, operation.operands)))
    corners = [each for each in corners if operation.compute(*each) is not None]
    corners = random.sample(corners, min(len(corners), count * lanes * 3 // 4))

    def draw(pinned: dict, fallback=None):
        for _ in range(20 if fallback else 300):
            patterns = sampling.operands(random, operation.operands)
            patterns = [pinned.get(index, each) for index, each in enumerate(patterns)]
            if operation.compute(*patterns) is not None:
                return patterns
        if fallback is None:
            raise Undefined(operation.name)
        return fallback

    first = [draw({}) for _ in range(lanes)]
    if constants and builder.chance(0.5):
        first = first[:1] * lanes
    if len(constants) == len(operation.operands):
        rows = [first] * count
    else:
        pins = [{index: lane[index] for index in constants} for lane in first]
        rows = [
            [corners.pop() if corners else draw(*lane) for lane in zip(pins, first, strict=True)]
            for _ in range(count)
        ]
    return [
        [tuple(lane[index] for lane in row) for row in rows]
        for index in range(len(operation.operands))
    ]
