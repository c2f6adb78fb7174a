"""Atomic operations of every kind and width, as one thread sees them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from execution import exact, regions, sampling
from execution.builder import Builder, kind_of
from execution.case import Field
from execution.ir_types import (
    BFLOAT,
    FLOATS,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    Float,
    Pointer,
    Struct,
    Type,
    Vector,
    store_size,
)
from execution.regions import SPACE_NAMES, WRITABLE_SPACES

INTEGER_UPDATES = ("xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin")
INTEGER_UPDATES += ("uinc_wrap", "udec_wrap", "usub_cond", "usub_sat")
FLOAT_UPDATES = ("fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum")
PAIRS = (
    *product((*INTEGER_UPDATES, "cmpxchg", "load", "store"), (I8, I16, I32, I64)),
    *product((*FLOAT_UPDATES, "xchg", "load", "store"), FLOATS),
    *product(FLOAT_UPDATES, (Vector(2, HALF), Vector(2, BFLOAT))),
)
ORDERINGS = {
    "load": ("unordered", "monotonic", "acquire", "seq_cst"),
    "store": ("unordered", "monotonic", "release", "seq_cst"),
}
UPDATE_ORDERINGS = ("monotonic", "monotonic", "acquire", "release", "acq_rel", "seq_cst")
SCOPES = ("", "", 'syncscope("block") ', 'syncscope("device") ')


def generate(builder: Builder) -> None:
    atomic(*builder.random.choice(PAIRS), builder.random.choice(WRITABLE_SPACES), builder)


def fixed() -> Iterator:
    for pair, space in product(PAIRS, WRITABLE_SPACES):
        yield partial(atomic, *pair, space)


def _old_and_operand(builder: Builder, type: Type) -> list[tuple]:
    random, element = builder.random, type.element
    if not isinstance(element, Float):
        old, operand = sampling.operands(random, (type, type))
        return [(old,), (old if builder.chance(0.3) else operand,)]

    # No zeros or denormals: the language lets an atomic operation flush them.
    def lane():
        if builder.chance(0.1):
            return element.infinity | random.choice((0, element.quiet_bit))
        return exact.encode(element, Fraction(random.choice((1, -1)) * random.randint(1, 999), 7))

    return [tuple(lane() for _ in range(type.lanes)) for _ in range(2)]


def atomic(name: str, type: Type, space: Pointer, builder: Builder) -> None:
    builder.subject = f"atomic {name} {kind_of(type)} in {SPACE_NAMES[space]}"
    random, size = builder.random, store_size(type)
    offset = 8 + random.randrange(0, 8, size)
    contents, operands = regions.noise(builder, 24), []
    for row in contents:
        old, operand = _old_and_operand(builder, type)
        Field(offset, type, "").write(row, old)
        operands.append(operand)
    region = regions.writable(builder, space, contents)
    pointer = regions.address(builder, regions.disguised(builder, region.start, space), offset)
    ordering = random.choice(SCOPES) + random.choice(ORDERINGS.get(name, UPDATE_ORDERINGS))
    for operand in (builder.input(type, operands), builder.constant(type, operands[0])):
        if name == "store":
            builder.do(f"store atomic {operand}, {pointer} {ordering}, align {size}")
            builder.output(builder.load(type, pointer, size))
        elif name == "load":
            builder.output(
                builder.emit(type, f"load atomic {type}, {pointer} {ordering}, align {size}")
            )
        elif name == "cmpxchg":
            arguments = f"{pointer}, {operand}, {builder.operand(type)} {ordering} monotonic"
            builder.output(builder.emit(Struct((type, I1)), f"cmpxchg {arguments}, align {size}"))
        else:
            old = builder.emit(
                type, f"atomicrmw {name} {pointer}, {operand} {ordering}, align {size}"
            )
            # With its result unused, the operation may become a reduction.
            if builder.chance(0.75):
                builder.output(old)
    builder.describe_output(region.output_offset + offset, type, f"memory after {name}")
    regions.copy_out(builder, region)
