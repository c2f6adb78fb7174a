"""Chains that only move a float or change its sign, and so must keep every bit of a NaN.

The other families take any NaN for any other. Here arithmetic reads the same values too, which
tempts a compiler to use the arithmetic form of a negation for all readers.
"""

from collections.abc import Iterator
from functools import partial

from execution import sampling, tracking
from execution.builder import Builder, Value, kind_of
from execution.families import vectors
from execution.ir_types import FLOAT, FLOATS, I1, I32, Integer, Type, Vector, shaped_like
from execution.semantics import operations_on

TYPES = (*FLOATS, *sampling.PACKED_TYPES[2:], Vector(2, FLOAT))
READERS = ("fadd", "fsub", "fmul", "fcmp olt", "fcmp uno", "floor")


def generate(builder: Builder) -> None:
    chain(builder.random.choice(TYPES), builder)


def fixed() -> Iterator:
    yield from (partial(chain, type) for type in TYPES * 8)


def _operand(builder: Builder, type: Type) -> Value:
    random, element = builder.random, type.element

    def lane() -> int:
        payload = random.choice((1, element.quiet_bit, random.getrandbits(element.fraction_bits)))
        nan = random.choice((0, element.sign)) | element.infinity | payload
        return nan if builder.chance(0.5) else sampling.pattern(random, element)

    rows = [tuple(lane() for _ in range(type.lanes)) for _ in range(builder.row_count)]
    return builder.constant(type, rows[0]) if builder.chance(0.2) else builder.input(type, rows)


def _apply(builder: Builder, name: str, first: Value, *rest: Value) -> Value:
    operation = operations_on((rest or [first])[-1].type.element)[name]
    return builder.apply(operation, [first, *rest][: len(operation.operands)])[0]


def _bitcast(builder: Builder, value: Value, type: Type) -> Value:
    return builder.emit(type, f"bitcast {value} to {type}", value.rows)


def _step(builder: Builder, value: Value, other: Value, slot: Value) -> Value:
    random, type = builder.random, value.type
    match random.randrange(9):
        case 0:
            return _apply(builder, "copysign", *random.sample((value, other), 2))
        case 1:
            return _apply(builder, "select", builder.input(shaped_like(type, I1)), value, other)
        case 2:
            return Value(type, tracking.handed_on(builder, value, slot).name, value.rows)
        case 3:
            bits = _bitcast(builder, value, shaped_like(type, Integer(type.element.bits)))
            sign = type.element.sign
            name, mask = random.choice((("xor", sign), ("or", sign), ("and", sign - 1)))
            changed = _apply(builder, name, bits, builder.constant(bits.type, mask))
            return _bitcast(builder, changed, type)
        case 4 if isinstance(type, Vector):
            source, target = (builder.constant(I32, random.randrange(2)) for _ in range(2))
            lane = _apply(builder, "fneg", vectors.extracted(builder, value, source))
            return vectors.inserted(builder, other, lane, target)
    return _apply(builder, random.choice(("fneg", "fabs")), value)


def chain(type: Type, builder: Builder) -> None:
    builder.subject = f"sign chain {kind_of(type)}"
    # The host keeps a 16-bit float in an f32, which quietens it.
    builder.host_is_exact = type.element.bits > 16
    random, slot = builder.random, tracking.new_slot(builder)
    values = [_operand(builder, type), _operand(builder, type)]
    for left in reversed(range(random.randint(2, 6))):
        value = _step(builder, values[-1], random.choice(values), slot)
        if builder.chance(0.5):
            builder.output(_apply(builder, random.choice(READERS), value, random.choice(values)))
        if not left or builder.chance(0.3):
            builder.output(_bitcast(builder, value, shaped_like(type, Integer(type.element.bits))))
        values.append(value)
