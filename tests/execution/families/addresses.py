"""Address arithmetic, observed as distances so that the width of a pointer does not matter."""

from collections.abc import Iterator

from execution import regions, sampling
from execution.builder import Builder, Undefined, Value
from execution.case import INDEX_TYPE
from execution.ir_types import (
    GENERIC,
    I1,
    I8,
    I16,
    I32,
    I64,
    Aggregate,
    Array,
    Integer,
    Struct,
    Vector,
    shaped_like,
)
from execution.regions import SPACE_NAMES
from execution.semantics import casts_between, operations_on

INDEX_TYPES = (I1, Integer(5), I8, I16, Integer(24), I32, I32, Integer(40), I64, I64, Integer(128))


def generate(builder: Builder) -> None:
    recipes = (element_pointer, computed_index, summed_index, masked_pointer)
    builder.random.choices(recipes, (4, 4, 4, 1))[0](builder)


def fixed() -> Iterator:
    yield from [element_pointer] * 50 + [computed_index] * 70 + [masked_pointer] * 3
    yield from [summed_index] * 30


def _start(builder: Builder, size: int) -> Value:
    space = builder.random.choice(list(SPACE_NAMES))
    start = regions.readable(builder, space, regions.noise(builder, size))
    return regions.disguised(builder, start, space)


def element_pointer(builder: Builder) -> None:
    builder.subject = "getelementptr"
    random = builder.random
    source = type = (
        sampling.any_type(random) if builder.chance(0.3) else sampling.aggregate_type(random)
    )
    if not isinstance(source, Aggregate) and source.element.bits > 128:
        raise Undefined("the host lays this type out differently")
    shape = Vector(random.choice((1, 2, 3, 4)), I1) if builder.chance(0.3) else I1

    def index(vector):
        element = random.choice(INDEX_TYPES)
        return builder.operand(shaped_like(shape, element) if vector else element)

    indices = [index(vector=True)]
    while isinstance(type, Aggregate) and type.members and builder.chance(0.85):
        member = random.randrange(len(type.members))
        is_struct = isinstance(type, Struct)
        indices.append(builder.constant(I32, member) if is_struct else index(builder.chance(0.5)))
        type = type.members[member]
    start = _start(builder, 8)
    instruction = f"getelementptr {source}, {start}, {', '.join(map(str, indices))}"
    pointer = builder.emit(shaped_like(shape, start.type), instruction)
    origin = builder.emit(I32, f"ptrtoint {start} to i32")
    for lane in range(shape.lanes):
        one = pointer
        if isinstance(shape, Vector):
            one = builder.emit(start.type, f"extractelement {pointer}, i32 {lane}")
        number = builder.emit(I32, f"ptrtoint {one} to i32")
        builder.output(builder.emit(I32, f"sub {number}, {origin.name}"))


def computed_index(builder: Builder) -> None:
    """A load through `index + constant`, where moving the constant out may or may not be sound."""
    builder.subject = "load through a computed index"
    random = builder.random
    element, type = random.choice((I8, I16, I32)), random.choice((I8, I16, Integer(24), I32, I32))
    extension = random.choice(("sext", "zext", ""))
    wanted = range(0 if extension == "zext" else -4, 4)
    operation = random.choice(
        ("add", "add", "sub", "add nsw", "add nuw", "or disjoint", "or", "xor")
    )
    if operation in ("add", "sub", "xor"):
        constant = random.choice((1, -1, 3, type.sign - 1, type.sign, type.sign + 2))
        undo = {"add": int.__sub__, "sub": int.__add__, "xor": int.__xor__}[operation]
        choices = [undo(each, constant) for each in wanted]
    elif operation == "add nsw":
        constant = random.choice((1, -1, 2, -100, 100))
        choices = [each - constant for each in wanted]
    else:
        constant, choices = 1, [0, 2] if operation == "or disjoint" else [0, 1, 2]
    variable = builder.input_among(type, choices)
    index = builder.emit(type, f"{operation} {variable}, {builder.constant(type, constant).name}")
    if extension:
        index = builder.emit(I64, f"{extension} {index} to i64")
    stride = Array(random.choice((1, 1, 2, 3)), element)
    half = 4 * stride.count * element.bits // 8
    middle = builder.offset(_start(builder, 2 * half), half)
    flags = random.choice(("", "inbounds "))
    pointer = builder.emit(middle.type, f"getelementptr {flags}{stride}, {middle}, {index}")
    builder.output(builder.load(element, pointer, element.bits // 8))
    builder.output(
        builder.emit(I1, f"icmp {random.choice(('ult', 'uge', 'eq'))} {pointer}, {middle.name}")
    )


def summed_index(builder: Builder) -> None:
    """A load through a narrow sum, one of whose terms holds a constant. The other term brings each
    row's index back into the array, with or without wrapping."""
    builder.subject = "load through a sum of indices"
    random, type = builder.random, builder.random.choice((I8, I16, I32))
    table, extension = operations_on(type), random.choice(("sext", "sext", "zext"))

    def apply(name: str, *operands: Value) -> Value:
        flagged = [each for each in table if each.startswith(name + " ")]
        chosen = random.choice([name, *flagged * 2])
        return builder.apply(table[chosen], list(operands))[0]

    edge = random.choice((0, 8, type.sign, type.sign - 8, type.sign // 2))
    term = builder.input_among(type, [edge + nudge for nudge in random.sample(range(-4, 5), 2)])
    if builder.chance(0.4):
        mask = random.choice((type.sign - 1, type.sign - 4, type.sign // 2 - 1, type.mask - 3, 12))
        term = apply("and", term, builder.constant(type, mask))
    constant = builder.constant(type, random.choice((1, 2, 3, -1, -3, type.sign // 2 + 1)))
    term = apply(random.choice(("add", "add", "or")), term, constant)
    if builder.chance(0.3):
        term = apply(random.choice(("shl", "mul")), term, builder.constant(type, 3))
    wanted = range(0 if extension == "zext" else -4, 4)
    rest = builder.input(
        type, [((random.choice(wanted) - row[0]) & type.mask,) for row in term.rows]
    )
    total = apply("add", *random.sample((term, rest), 2))
    (index,) = builder.apply(casts_between(type, I64)[extension], [total])
    middle = builder.offset(_start(builder, 32), 16)
    pointer = builder.emit(middle.type, f"getelementptr i32, {middle}, {index}")
    builder.output(builder.load(I32, pointer, 4))


def masked_pointer(builder: Builder) -> None:
    builder.subject = "ptrmask"
    start = regions.generic(builder, _start(builder, 32))
    pointer = builder.offset(start, builder.input_among(I32, range(32)))
    variable = builder.emit(
        INDEX_TYPE, f"sext {builder.input_among(I8, (-1, -2, -16))} to {INDEX_TYPE}"
    )
    for mask in (variable, Value(INDEX_TYPE, "-8")):
        rounded = builder.call(GENERIC, f"ptrmask.p0.{INDEX_TYPE}", pointer, mask)
        builder.output(builder.load(I8, rounded, 1))
