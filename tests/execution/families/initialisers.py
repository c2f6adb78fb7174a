"""Global variables with initialisers of every kind, read back member by member."""

from collections.abc import Iterator
from functools import partial

from execution import sampling
from execution.builder import Builder, Undefined, Value, kind_of, leaf_rows
from execution.ir_types import (
    CONSTANT,
    FLOAT,
    FLOATS,
    FP128,
    GENERIC,
    GLOBAL,
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    Array,
    Integer,
    Pointer,
    Struct,
    Type,
    Vector,
    alignment,
    leaves,
)


def generate(builder: Builder) -> None:
    random = builder.random
    if builder.chance(0.25):
        return addresses(builder)
    data(
        sampling.aggregate_type(random) if builder.chance(0.5) else sampling.value_type(random),
        builder,
    )


def fixed() -> Iterator:
    scalars = (I1, I8, I16, I32, I64, I128, Integer(3), Integer(24), Integer(200), *FLOATS, FP128)
    vectors = (Vector(3, FLOAT), Vector(4, Integer(12)), Vector(9, I1), *sampling.PACKED_TYPES)
    for type in (*scalars, *vectors):
        yield partial(data, type)
        yield partial(data, Array(3, type))
        yield partial(data, Struct((I8, type, I16)))
    yield from [addresses] * 15 + [generate] * 30


def _define(builder: Builder, name: str, space: Pointer, initialiser: str) -> Value:
    linkage = builder.random.choice(("", "internal ", "private ", "weak_odr "))
    where = f"addrspace({space.space}) " if space.space else ""
    kind = builder.random.choice(("global", "constant"))
    builder.definitions.append(f"{name} = {linkage}{where}{kind} {initialiser}")
    return Value(space, name)


def _opaque(builder: Builder, pointer: Value) -> Value:
    """The same address, in a form that keeps the compiler from reading the initialiser itself."""
    return builder.offset(pointer, builder.input_among(I32, [0]))


def data(type: Type, builder: Builder) -> None:
    builder.subject = f"initialiser {kind_of(type)}"
    places = list(leaves(type))
    if not 0 < len(places) < 30:
        raise Undefined("aggregate size")
    builder.host_is_exact = all(leaf.type.element.bits <= 128 for leaf in places)
    value = builder.constant(type)
    align = builder.random.choice((None, None, 1, 2 * alignment(type)))
    space = builder.random.choice((GENERIC, GLOBAL, CONSTANT))
    suffix = f", align {align}" if align else ""
    variable = _define(builder, builder.symbol("data"), space, f"{value}{suffix}")
    align = align or alignment(type)
    for start in (variable, _opaque(builder, variable)):
        for leaf, rows in zip(places, leaf_rows(value), strict=True):
            known = leaf.offset | align
            pointer = builder.offset(start, leaf.offset)
            builder.output(builder.load(leaf.type, pointer, known & -known, rows))


def addresses(builder: Builder) -> None:
    """A table that points into an array, at itself and at a function, and is reached by a cycle."""
    builder.subject = "initialiser with addresses"
    random = builder.random
    numbers = builder.constant(Array(6, I32))
    array = _define(
        builder, builder.symbol("array"), random.choice((GLOBAL, CONSTANT, GENERIC)), str(numbers)
    )
    function = builder.symbol("function")
    with builder.function(f"internal i32 {function}(i32 %x) noinline"):
        builder.do(f"ret {builder.emit(I32, f'mul i32 %x, {random.randrange(999)}')}")
    table = Value(random.choice((GLOBAL, GENERIC)), builder.symbol("table"))
    link = Value(GLOBAL, builder.symbol("link"))

    def into_array():
        step = random.choice((f"i32, {array}, i64 {random.randrange(6)}", f"i8, {array}, i32 12"))
        inner = random.choice((array, Value(array.type, f"getelementptr ({step})")))
        if array.type == GENERIC or builder.chance(0.5):
            return inner
        outer = Value(GENERIC, f"addrspacecast ({inner} to ptr)")
        return outer if inner != array else Value(GENERIC, f"getelementptr (i8, {outer}, i64 4)")

    members = [into_array(), into_array(), link, Value(GENERIC, function), Value(GENERIC, "null")]
    members += [builder.constant(random.choice((I8, I16, I64))) for _ in range(2)]
    random.shuffle(members)
    type = Struct(tuple(member.type for member in members))
    _define(builder, table.name, table.type, f"{type} {type.enclose(', '.join(map(str, members)))}")
    cyclic = builder.chance(0.5)
    _define(builder, link.name, GLOBAL, str(table if cyclic else array))
    start = _opaque(builder, table)
    for index, member in enumerate(members):
        place = builder.emit(table.type, f"getelementptr {type}, {start}, i32 0, i32 {index}")
        found = builder.emit(member.type, f"load {member.type}, {place}")
        if member == link:
            target = table if cyclic else array
            back = builder.emit(target.type, f"load {target.type}, {found}")
            found = builder.emit(I1, f"icmp eq {back}, {target.name}")
        elif member.name == function:
            found = builder.emit(I32, f"call i32 {found.name}({builder.input(I32)})")
        elif member.name == "null":
            found = builder.emit(I1, f"icmp eq {found}, null")
        elif isinstance(member.type, Pointer):
            found = builder.load(I32, found, 4)
        builder.output(found)
