"""Operations that move or combine lanes, bitcasts, and values of aggregate type."""

from collections.abc import Iterator
from functools import partial, reduce

from execution import exact, sampling
from execution.builder import Builder, Undefined, Value, kind_of, leaf_rows, path_text
from execution.ir_types import (
    DOUBLE,
    FLOAT,
    FLOATS,
    I1,
    I8,
    I16,
    I32,
    I64,
    Aggregate,
    Float,
    Integer,
    Pointer,
    Type,
    Vector,
    leaves,
    pack,
    unpack,
)
from execution.semantics import operations_on

HOST_LANES = {I1, I8, I16, I32, I64, FLOAT, DOUBLE}
INTEGER_REDUCTIONS = {
    name: name for name in ("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")
}
FLOAT_REDUCTIONS = {
    "fadd": "fadd",
    "fmul": "fmul",
    "fmin": "minnum",
    "fmax": "maxnum",
    "fminimum": "minimum",
    "fmaximum": "maximum",
}


def generate(builder: Builder) -> None:
    random = builder.random
    type = sampling.vector_of(random, sampling.scalar_type(random))
    recipe = random.choice((*LANE_MOVES, *LANE_MOVES, reduction, reduction, bitcast, bitcast, None))
    if recipe is None:
        return aggregate(builder)
    if recipe in LANE_MOVES and builder.chance(0.08):
        type = sampling.vector_of(random, Pointer(random.choice((0, 1, 3))))
    recipe(type, builder)


def fixed() -> Iterator:
    odd = (Vector(8, I1), Vector(3, I8), Vector(5, Integer(12)), Vector(3, FLOAT), Vector(1, I32))
    long = (Vector(16, I8), Vector(8, I16), Vector(2, I64), Vector(2, FLOAT), Vector(4, DOUBLE))
    for type in (*sampling.PACKED_TYPES, *odd, *long, Vector(2, I8), Vector(2, Integer(100))):
        for recipe in (*LANE_MOVES, bitcast) * 2:
            yield partial(recipe, type)
        yield from (partial(reduction, type, name=name) for name in _reductions_of(type))
    yield from (partial(recipe, Vector(3, Pointer())) for recipe in LANE_MOVES)
    yield from (partial(bitcast, type) for type in (*FLOATS, I16, I32, I64) * 2)
    yield from [aggregate] * 30


def _index(builder: Builder, lanes: int, constant: bool) -> Value:
    width = builder.random.choice((32, 32, 64, 8, 16, max(1, (lanes - 1).bit_length())))
    if constant:
        return builder.constant(Integer(width), builder.random.randrange(lanes))
    return builder.input_among(Integer(width), range(lanes))


def extracted(builder: Builder, vector: Value, index: Value) -> Value:
    rows = [(lanes[at],) for lanes, (at,) in zip(vector.rows, index.rows, strict=True)]
    return builder.emit(vector.type.element, f"extractelement {vector}, {index}", rows)


def inserted(builder: Builder, vector: Value, lane: Value, index: Value) -> Value:
    rows = [
        lanes[:at] + new + lanes[at + 1 :]
        for lanes, new, (at,) in zip(vector.rows, lane.rows, index.rows, strict=True)
    ]
    return builder.emit(vector.type, f"insertelement {vector}, {lane}, {index}", rows)


def shuffled(builder: Builder, left: Value, right: Value, picks: list) -> Value:
    """A pick of "poison" makes a lane that must not be looked at."""
    joined = [first + second for first, second in zip(left.rows, right.rows, strict=True)]
    rows = [tuple(0 if pick == "poison" else lanes[pick] for pick in picks) for lanes in joined]
    mask = f"<{len(picks)} x i32> <{', '.join(f'i32 {pick}' for pick in picks)}>"
    type = Vector(len(picks), left.type.element)
    return builder.emit(type, f"shufflevector {left}, {right}, {mask}", rows)


def extract(type: Vector, builder: Builder) -> None:
    builder.subject = f"extractelement {kind_of(type)}"
    vector = builder.input(type)
    for lane in range(type.lanes):
        builder.output(extracted(builder, vector, builder.constant(I32, lane)))
    for source in (vector, builder.constant(type)):
        for constant in (False, True):
            builder.output(extracted(builder, source, _index(builder, type.lanes, constant)))


def insert(type: Vector, builder: Builder) -> None:
    builder.subject = f"insertelement {kind_of(type)}"
    for constant in (False, False, True, True, True):
        vector, lane = builder.operand(type), builder.operand(type.element)
        index = _index(builder, type.lanes, constant)
        result = inserted(builder, vector, lane, index)
        builder.output(result)
        builder.output(extracted(builder, result, _index(builder, type.lanes, constant)))


def build(type: Vector, builder: Builder) -> None:
    builder.subject = f"building {kind_of(type)}"
    for _ in range(2):
        vector = Value(type, "poison", builder.constant(type, 0).rows)
        source = builder.input(type)
        for lane in builder.random.sample(range(type.lanes), type.lanes):
            if builder.chance(0.3):
                new = extracted(builder, source, _index(builder, type.lanes, constant=True))
            else:
                new = builder.operand(type.element)
            vector = inserted(builder, vector, new, builder.constant(I32, lane))
        builder.output(vector)


def shuffle(type: Vector, builder: Builder) -> None:
    builder.subject = f"shufflevector {kind_of(type)}"
    random, count = builder.random, type.lanes
    left, right = builder.input(type), builder.operand(type)
    start = random.randrange(count)
    regular = (
        [start] * count,
        [*range(count)][::-1],
        range(2 * count),
        range(start, start + count),
    )
    other_count = sampling.vector_of(random, type.element).lanes
    for picks in (
        random.choices(range(2 * count), k=count),
        random.choices(range(2 * count), k=other_count),
        random.choice(regular),
    ):
        result = shuffled(builder, left, right, list(picks))
        builder.output(result)
    unused = Value(result.type, "poison", result.rows)
    builder.output(shuffled(builder, result, unused, random.choices(range(len(picks)), k=count)))
    picks = random.choices([*range(2 * count), *["poison"] * count], k=count)
    holed = shuffled(builder, left, right, picks)
    for lane, pick in enumerate(picks):
        if pick != "poison":
            builder.output(extracted(builder, holed, builder.constant(I32, lane)))


LANE_MOVES = (extract, insert, build, shuffle)


def _reductions_of(type: Vector) -> dict[str, str]:
    return FLOAT_REDUCTIONS if isinstance(type.element, Float) else INTEGER_REDUCTIONS


def reduction(type: Vector, builder: Builder, name: str = "") -> None:
    name = name or builder.random.choice(list(_reductions_of(type)))
    builder.subject = f"vector.reduce.{name} {kind_of(type)}"
    element = type.element
    compute = operations_on(element)[_reductions_of(type)[name]].compute
    if isinstance(element, Float):
        patterns = [sampling.pattern(builder.random, element) for _ in range(40)]
        # fmin and fmax leave the choice between zeros, and the fate of a signaling NaN, open.
        vague = name in ("fmin", "fmax")
        choices = [
            each for each in patterns if not vague or each and not element.is_signaling(each)
        ]
        vector = builder.input_among(type, [*choices, exact.encode(element, 3)])
    else:
        vector = builder.operand(type)
    arguments = [builder.operand(element), vector] if name in ("fadd", "fmul") else [vector]
    rows = [
        (reduce(lambda a, b: compute(a, b) & element.mask, sum(parts, ())),)
        for parts in zip(*(argument.rows for argument in arguments), strict=True)
    ]
    builder.output(
        builder.call(element, f"vector.reduce.{name}.{type.mangled}", *arguments, rows=rows)
    )


def bitcast(type: Type, builder: Builder) -> None:
    builder.subject = f"bitcast {kind_of(type)}"
    bits = type.bits
    elements = [Integer(width) for width in range(1, 257)] + list(FLOATS)
    fitting = [each for each in elements if bits % each.bits == 0 and bits // each.bits <= 32]
    others = [Vector(bits // each.bits, each) for each in fitting]
    others += [each for each in fitting if each.bits == bits] * 2
    for other in builder.random.sample(others, min(len(others), 4)):
        # The host misplaces lanes of odd widths, and cannot split a bfloat.
        builder.host_is_exact &= {type.element, other.element} <= HOST_LANES
        for source, result in ((type, other), (other, type)):
            value = builder.operand(source)
            rows = [unpack(result, pack(source, lanes)) for lanes in value.rows]
            cast = builder.emit(result, f"bitcast {value} to {result}", rows)
            builder.output(cast)
            if isinstance(result, Vector):
                builder.output(extracted(builder, cast, _index(builder, result.lanes, True)))


def aggregate(builder: Builder) -> None:
    """Replaces and extracts members at any depth, and selects between whole values."""
    builder.subject = "insertvalue and extractvalue"
    type = sampling.aggregate_type(builder.random, depth=3)
    places = list(leaves(type))
    if not places or len(places) > 24:
        raise Undefined("aggregate size")
    value, other = builder.operand(type), builder.operand(type)
    for _ in range(2):
        path = builder.random.choice(places).path
        path = path[: builder.random.randint(1, len(path))]
        member_type = reduce(lambda outer, index: outer.members[index], path, type)
        inside = [index for index, leaf in enumerate(places) if leaf.path[: len(path)] == path]
        old = value.rows[inside[0] : inside[-1] + 1]
        old = old if isinstance(member_type, Aggregate) else old[0]
        builder.output(builder.emit(member_type, f"extractvalue {value}, {path_text(path)}", old))
        member = builder.operand(member_type)
        rows = value.rows[: inside[0]] + leaf_rows(member) + value.rows[inside[-1] + 1 :]
        value = builder.emit(type, f"insertvalue {value}, {member}, {path_text(path)}", rows)
    condition = builder.input(I1)
    rows = [
        [a if taken else b for (taken,), a, b in zip(condition.rows, first, second, strict=True)]
        for first, second in zip(value.rows, other.rows, strict=True)
    ]
    chosen = builder.emit(type, f"select {condition}, {value}, {other}", rows)
    builder.output(builder.emit(type, f"freeze {chosen}", rows) if builder.chance(0.3) else chosen)
