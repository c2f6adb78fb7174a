"""Loads and stores of every type, at every alignment, in every address space."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, product

from execution import regions, sampling
from execution.builder import Builder, Undefined, Value, kind_of, leaf_rows
from execution.case import Field
from execution.ir_types import (
    CONSTANT,
    DOUBLE,
    FLOAT,
    FLOATS,
    GLOBAL,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    Aggregate,
    Integer,
    Pointer,
    Type,
    Vector,
    alignment,
    leaves,
    store_size,
)
from execution.regions import SPACE_NAMES, WRITABLE_SPACES
from execution.semantics import casts_between, operations_on

ALIGNMENTS = (1, 2, 4, 8, 16, 32)
GUARD = 8


def generate(builder: Builder) -> None:
    random = builder.random
    type, align = sampling.any_type(random), random.choice(ALIGNMENTS)
    if builder.chance(0.5):
        load(type, random.choice((*WRITABLE_SPACES, GLOBAL, CONSTANT)), align, builder)
    else:
        store(type, random.choice(WRITABLE_SPACES), align, builder)


def fixed() -> Iterator:
    scalars = (I1, I8, I16, I32, I64, I128, Integer(24), Integer(52), Integer(200), *FLOATS)
    vectors = [
        Vector(lanes, each) for each in (I8, I16, I32, I64, FLOAT, DOUBLE) for lanes in (2, 4)
    ]
    vectors += [Vector(2, HALF), Vector(8, HALF), Vector(16, I8), Vector(8, FLOAT)]
    vectors += [Vector(3, FLOAT), Vector(3, I8), Vector(8, I1), Vector(5, Integer(12))]
    readable, writable = cycle((*WRITABLE_SPACES, CONSTANT)), cycle(WRITABLE_SPACES)
    for type, align in product((*scalars, *vectors), ALIGNMENTS):
        if align == min(alignment(type), ALIGNMENTS[-1]):
            yield from (partial(load, type, space, align) for space in SPACE_NAMES)
            yield from (partial(store, type, space, align) for space in WRITABLE_SPACES)
        elif align < alignment(type):
            yield partial(load, type, next(readable), align)
            yield partial(store, type, next(writable), align)
    yield from [generate] * 80


def _place(builder: Builder, type: Type, align: int) -> tuple[int, int]:
    """An offset with no more than the given alignment, and the size of a region around it."""
    if store_size(type) > 160:
        raise Undefined("too large")
    offset = align * builder.random.choice((1, 3) if align < 16 else (1,))
    return offset, offset + store_size(type) + GUARD


def _volatile(builder: Builder) -> str:
    return "volatile " if builder.chance(0.15) else ""


def _overwritten(contents: list[bytearray], offset: int, value: Value) -> list[bytearray]:
    result = [row.copy() for row in contents]
    for leaf, rows in zip(leaves(value.type), leaf_rows(value), strict=True):
        for row, lanes in zip(result, rows, strict=True):
            Field(offset + leaf.offset, leaf.type, "").write(row, lanes)
    return result


def load(type: Type, space: Pointer, align: int, builder: Builder) -> None:
    builder.subject = f"load {kind_of(type)} from {SPACE_NAMES[space]}"
    offset, size = _place(builder, type, align)
    # The host misplaces sub-byte lanes as it folds a load from a constant.
    builder.host_is_exact = space != CONSTANT or all(
        leaf.type.lanes == 1 or leaf.type.element.bits % 8 == 0 for leaf in leaves(type)
    )
    held = builder.constant(type) if space == CONSTANT else builder.input(type)
    start = regions.readable(
        builder, space, _overwritten(regions.noise(builder, size), offset, held)
    )

    def loaded():
        pointer = regions.address(builder, regions.disguised(builder, start, space), offset)
        marks = ", !invariant.load !{}" if space == GLOBAL and builder.chance(0.2) else ""
        instruction = f"load {_volatile(builder)}{type}, {pointer}, align {align}{marks}"
        return builder.emit(type, instruction, held.rows)

    builder.output(loaded())
    if isinstance(type, Aggregate) or not isinstance(type.element, Integer):
        return
    bits = type.element.bits
    for extension in ("sext", "zext") if bits < 64 else ():
        wide = Integer(builder.random.choice([each for each in (16, 32, 64) if each > bits]))
        (value,) = builder.apply(casts_between(type.element, wide)[extension], [loaded()])
        builder.output(value)
        mask = builder.constant(value.type, (1 << bits + builder.random.randint(-1, 1)) - 1)
        builder.output(*builder.apply(operations_on(wide)["and"], [value, mask]))


def store(type: Type, space: Pointer, align: int, builder: Builder) -> None:
    builder.subject = f"store {kind_of(type)} to {SPACE_NAMES[space]}"
    offset, size = _place(builder, type, align)
    padding = set(range(store_size(type)))
    for leaf in leaves(type):
        padding -= set(range(leaf.offset, leaf.offset + store_size(leaf.type)))
    for value in (builder.input(type), builder.constant(type)):
        contents = regions.noise(builder, size)
        final = _overwritten(contents, offset, value)
        region = regions.writable(builder, space, contents, final)
        pointer = regions.address(builder, regions.disguised(builder, region.start, space), offset)
        instruction = f"store {_volatile(builder)}{value}, {pointer}, align {align}"
        builder.do(instruction)
        regions.copy_out(builder, region)
        in_output = region.output_offset + offset
        for leaf in leaves(type):
            builder.describe_output(in_output + leaf.offset, leaf.type, instruction)
        # A store may or may not write an aggregate's padding, so that is cleared afterwards.
        for byte in sorted(padding):
            place = builder.offset(builder.output_row, in_output + byte)
            builder.store(builder.constant(I8, 0), place, 1)
            for row in final:
                row[offset + byte] = 0
