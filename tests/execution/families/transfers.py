"""Accesses to many elements at once: memcpy and its kin, and masked loads and stores."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from execution import regions, sampling
from execution.builder import Builder, Value, kind_of
from execution.ir_types import (
    FLOAT,
    FLOATS,
    GLOBAL,
    I1,
    I8,
    I16,
    I32,
    I64,
    Pointer,
    Vector,
    store_size,
)
from execution.regions import SPACE_NAMES, WRITABLE_SPACES

BLOCK_OPERATIONS = ("memcpy", "memcpy.inline", "memmove", "memset", "memset.inline")
MASKED_OPERATIONS = ("load", "store", "gather", "scatter", "expandload", "compressstore")
LENGTHS = (0, 1, 2, 3, 4, 7, 8, 12, 15, 16, 17, 24, 31, 32, 33, 48, 64, 65, 100, 128, 129, 150, 300)


def generate(builder: Builder) -> None:
    random = builder.random
    space = random.choice(WRITABLE_SPACES)
    if builder.chance(0.6):
        block(random.choice((*BLOCK_OPERATIONS, "memmove")), space, builder.chance(0.4), builder)
    else:
        element = random.choice((I8, I16, I32, I64, *FLOATS))
        masked(
            random.choice(MASKED_OPERATIONS), sampling.vector_of(random, element), space, builder
        )


def fixed() -> Iterator:
    for name, space, variable in product(BLOCK_OPERATIONS, WRITABLE_SPACES, (False, True)):
        yield from [partial(block, name, space, variable)] * (4 if name == "memmove" else 2)
    types = (Vector(4, I8), Vector(3, I16), Vector(8, FLOAT), Vector(4, I64))
    for name, type in product(MASKED_OPERATIONS, types):
        yield partial(masked, name, type, GLOBAL)
    yield from [generate] * 20


def _aligned(pointer: Value, align: int) -> Value:
    return Value(pointer.type, f"align {align} {pointer.name}")


def block(name: str, space: Pointer, variable: bool, builder: Builder) -> None:
    random = builder.random
    variable &= "inline" not in name
    builder.subject = f"{name} of {'variable' if variable else 'constant'} length"
    longest = random.choice(LENGTHS)
    length_type = random.choice((I32, I64))
    if variable:
        length = builder.input_among(
            length_type, [0, longest, *range(longest)[:: longest // 7 + 1]]
        )
    else:
        length = builder.constant(length_type, longest)
    size = longest + 40

    def somewhere(start, space):
        align = random.choice((1, 1, 2, 4, 8, 16))
        offset = align * random.randint(0, 32 // align)
        return _aligned(
            regions.address(builder, regions.disguised(builder, start, space), offset), align
        )

    region = regions.writable(builder, space, regions.noise(builder, size))
    destination = somewhere(region.start, space)
    if name.startswith("memset"):
        source, overloads = builder.operand(I8), [destination, length]
    else:
        if name == "memmove" and builder.chance(0.8):
            source = somewhere(region.start, space)
        else:
            other = random.choice(list(SPACE_NAMES))
            source = somewhere(
                regions.readable(builder, other, regions.noise(builder, size)), other
            )
        overloads = [destination, source, length]
    suffix = ".".join(each.type.mangled for each in overloads)
    volatile = builder.constant(I1, builder.chance(0.1))
    builder.call(None, f"{name}.{suffix}", destination, source, length, volatile)
    regions.copy_out(builder, region)


def masked(name: str, type: Vector, space: Pointer, builder: Builder) -> None:
    builder.subject = f"masked.{name} {kind_of(type)}"
    element, size = type.element, store_size(type.element)
    region = regions.writable(builder, space, regions.noise(builder, store_size(type) + 16))
    for offset in range(0, region.size, size):
        builder.describe_output(region.output_offset + offset, element, builder.subject)
    start = regions.disguised(builder, region.start, space)
    mask, data = builder.operand(Vector(type.lanes, I1)), builder.operand(type)
    if name in ("gather", "scatter"):
        index_type = Vector(type.lanes, builder.random.choice((I8, I32, I64)))
        indices = builder.input_among(index_type, range(-1, type.lanes))
        instruction = f"getelementptr {element}, {builder.offset(start, size)}, {indices}"
        pointer = _aligned(builder.emit(Vector(type.lanes, start.type), instruction), size)
    elif name in ("load", "store"):
        offset, align = builder.random.choice(((0, 32), (0, 16), (size, size), (1, 1)))
        pointer = _aligned(builder.offset(start, offset), align)
    else:
        # These two are not overloaded on the pointer.
        pointer = _aligned(regions.generic(builder, start), size)
    intrinsic = f"masked.{name}.{type.mangled}"
    if name not in ("expandload", "compressstore"):
        intrinsic += f".{pointer.type.mangled}"
    if name in ("load", "gather", "expandload"):
        builder.output(builder.call(type, intrinsic, pointer, mask, data))
    else:
        builder.call(None, intrinsic, data, pointer, mask)
    regions.copy_out(builder, region)
