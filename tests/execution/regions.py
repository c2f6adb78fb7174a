"""Stretches of memory in each address space, filled with noise and copied out when done."""

from dataclasses import dataclass

from execution.builder import ROW_ALIGNMENT, Builder, Value
from execution.ir_types import (
    CONSTANT,
    GENERIC,
    GLOBAL,
    I8,
    I16,
    I32,
    I64,
    LOCAL,
    SHARED,
    Integer,
    Pointer,
    round_up,
)

WRITABLE_SPACES = (GLOBAL, SHARED, LOCAL)
SPACE_NAMES = {GLOBAL: "global", SHARED: "shared", LOCAL: "local", CONSTANT: "const"}


@dataclass(frozen=True)
class Region:
    start: Value
    space: Pointer
    size: int
    # Where in the output row its final bytes go.
    output_offset: int


def noise(builder: Builder, size: int) -> list[bytearray]:
    """Contents for a region: some bytes for each row."""
    return [
        bytearray(builder.random.randbytes(round_up(size, 8))) for _ in range(builder.row_count)
    ]


def writable(builder: Builder, space: Pointer, contents: list[bytearray], final=None) -> Region:
    """`final` is what the contents will have become, if the caller knows."""
    region = reserve(builder, space, len(contents[0]), final)
    fill(builder, region, contents)
    return region


def reserve(builder: Builder, space: Pointer, size: int, final) -> Region:
    output_offset = builder.reserve_output(size, final)
    if space == GLOBAL:
        start = builder.offset(builder.output_row, output_offset)
    else:
        start = _allocate(builder, space, size)
    return Region(start, space, size, output_offset)


def fill(builder: Builder, region: Region, contents: list[bytearray]) -> None:
    _copy_words(builder, region.start, _in_input(builder, contents), region.size)


def readable(builder: Builder, space: Pointer, contents: list[bytearray]) -> Value:
    """Constant memory has the first row's contents in every row."""
    if space == GLOBAL:
        return _in_input(builder, contents)
    size = len(contents[0])
    if space == CONSTANT:
        name, spelled = builder.symbol("table"), "".join(f"\\{byte:02X}" for byte in contents[0])
        initialiser = f'[{size} x i8] c"{spelled}", align {ROW_ALIGNMENT}'
        builder.definitions.append(f"{name} = internal addrspace(4) constant {initialiser}")
        return Value(CONSTANT, name)
    start = _allocate(builder, space, size)
    _copy_words(builder, start, _in_input(builder, contents), size)
    return start


def copy_out(builder: Builder, region: Region) -> None:
    if region.space != GLOBAL:
        destination = builder.offset(builder.output_row, region.output_offset)
        _copy_words(builder, destination, region.start, region.size)


def generic(builder: Builder, pointer: Value) -> Value:
    return builder.in_space(pointer, GENERIC)


def disguised(builder: Builder, start: Value, space: Pointer) -> Value:
    """The same address: as it is, cast between spaces, or with its space hidden."""
    match builder.random.randrange(5):
        case 0:
            return generic(builder, start)
        case 1:
            return builder.in_space(generic(builder, start), space)
        case 2:
            hidden = hide_space(builder, start)
            return builder.in_space(hidden, space) if builder.chance(0.4) else hidden
    return start


def hide_space(builder: Builder, pointer: Value) -> Value:
    decoy = generic(builder, _allocate(builder, LOCAL if pointer.type == SHARED else SHARED, 8))
    always = builder.input_among(Integer(1), [1])
    return builder.emit(GENERIC, f"select {always}, {generic(builder, pointer)}, {decoy}")


def address(builder: Builder, start: Value, offset: int) -> Value:
    """`start` plus `offset`, as a constant, a variable, or some of each."""
    if builder.chance(0.5):
        return builder.offset(start, offset)
    variable = builder.random.choice((offset, 0, offset + 8, -8, builder.random.randint(-99, 99)))
    type = builder.random.choice([each for each in (I8, I16, I32, I64) if variable < each.sign])
    steps = [builder.input_among(type, [variable]), f"i32 {offset - variable}"]
    # Neither step is inbounds, for the first may leave the region.
    for step in builder.random.sample(steps, 2):
        start = builder.emit(start.type, f"getelementptr i8, {start}, {step}")
    return start


def _allocate(builder: Builder, space: Pointer, size: int) -> Value:
    layout = f"[{size} x i8]"
    if space == LOCAL:
        return builder.emit(GENERIC, f"alloca {layout}, align {ROW_ALIGNMENT}")
    name = builder.symbol("shared")
    builder.definitions.append(
        f"{name} = internal addrspace(3) global {layout} undef, align {ROW_ALIGNMENT}"
    )
    return Value(SHARED, name)


def _in_input(builder: Builder, contents: list[bytearray]) -> Value:
    rows = [(int.from_bytes(row, "little"),) for row in contents]
    whole = Integer(8 * max(len(contents[0]), ROW_ALIGNMENT))
    return builder.place_input(whole, rows, "memory")


def _copy_words(builder: Builder, destination: Value, source: Value, size: int) -> None:
    for offset in range(0, size, 8):
        word = builder.load(I64, builder.offset(source, offset), 8)
        builder.store(word, builder.offset(destination, offset), 8)
