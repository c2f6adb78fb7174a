"""Pointers that leave their objects, are handed on and compared there, and come back.

Without `inbounds` all of that is defined. It goes wrong if a generic pointer's arithmetic is done
in the narrower space of its object.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product

from execution import tracking
from execution.builder import Builder, Value
from execution.ir_types import GENERIC, I1, I32, I64, Pointer
from execution.regions import SPACE_NAMES
from execution.semantics import ORDERINGS
from execution.tracking import Object, Tracked

# No generic address lies this close to either end of its range, even in 32 bits.
NEAR = 1 << 28
NEAR_DISTANCES = (4, 16, 20, 1024, 2400, 1 << 16, 1 << 20, 1 << 24, 1 << 26, 1 << 27)
FAR_DISTANCES = (1 << 31, 1 << 32, (1 << 32) + 8, 1 << 40)


def generate(builder: Builder) -> None:
    recipe = builder.random.choices((wander, walk_past, own_space), (6, 2, 1))[0]
    recipe(builder.random.choice(list(SPACE_NAMES)), builder)


def fixed() -> Iterator:
    for recipe, space in product([wander] * 12 + [walk_past] * 4 + [own_space] * 2, SPACE_NAMES):
        yield partial(recipe, space)


def _astray(builder: Builder, pointer: Tracked) -> Tracked:
    random = builder.random
    sizes = FAR_DISTANCES if builder.chance(0.15) else NEAR_DISTANCES
    distances = [random.choice((-1, -1, 1)) * random.choice(sizes) for _ in pointer.offsets]
    if builder.chance(0.5):
        distances = distances[:1] * len(distances)
    return tracking.step(builder, pointer, distances)


def _come_back(builder: Builder, pointer: Tracked) -> None:
    distances = tracking.to_some_word(builder, pointer)
    if builder.chance(0.5):
        return tracking.access(builder, pointer, callee_steps=distances)
    back = tracking.step(builder, pointer, distances)
    if len(spaces := {each.space for each in back.objects}) == 1 and builder.chance(0.3):
        back = back.held_in(builder.in_space(back.value, *spaces))
    tracking.access(builder, back)


def _is_near(pointer: Tracked) -> bool:
    return all(abs(offset) <= NEAR for offset in pointer.offsets)


def _compare(builder: Builder, left: Tracked, right: Tracked) -> None:
    """Of two pointers near the same object."""
    name = builder.random.choice(list(ORDERINGS))
    predicate = name if name in ("eq", "ne") else f"u{name}"
    truths = map(ORDERINGS[name], left.offsets, right.offsets)
    tracking.output_truth(builder, f"icmp {predicate} {left.value}, {right.value.name}", truths)


def _subtract(builder: Builder, left: Tracked, right: Tracked) -> None:
    type = I64 if _is_near(left) and _is_near(right) else I32
    ends = [builder.emit(type, f"ptrtoint {each.value} to {type}") for each in (left, right)]
    rows = [(each & type.mask,) for each in map(int.__sub__, left.offsets, right.offsets)]
    builder.output(builder.emit(type, f"sub {ends[0]}, {ends[1].name}", rows))


def _test_for_null(builder: Builder, pointer: Tracked) -> None:
    present = builder.input(I1)
    optional = tracking.merge(builder, present, pointer.value, Value(GENERIC, "null"))
    predicate = builder.random.choice(("eq", "ne", "ugt", "ule"))
    truths = [taken == (predicate in ("ne", "ugt")) for (taken,) in present.rows]
    tracking.output_truth(builder, f"icmp {predicate} {optional}, null", truths)


def _observe(builder: Builder, pointer: Tracked, earlier: list[Tracked]) -> None:
    kin = builder.random.choice([each for each in earlier if each.objects == pointer.objects])
    ways = [partial(_come_back, builder, pointer), partial(_subtract, builder, pointer, kin)]
    if _is_near(pointer):
        ways.append(partial(_test_for_null, builder, pointer))
        ways += [partial(_compare, builder, pointer, kin)] * 2 * _is_near(kin)
    builder.random.choice(ways)()


def _generic_start(builder: Builder, object: Object) -> Tracked:
    return tracking.generic(builder, tracking.start_of(builder, object))


def wander(space: Pointer, builder: Builder) -> None:
    builder.subject = f"generic pointer outside a {SPACE_NAMES[space]} object"
    random = builder.random
    spaces = [space] + [random.choice((space, *SPACE_NAMES))] * builder.chance(0.4)
    objects = [tracking.new_object(builder, each) for each in spaces]
    slot = tracking.new_slot(builder)
    pointers = [_generic_start(builder, each) for each in reversed(objects)]
    pointers.append(_astray(builder, pointers[-1]))
    for _ in range(random.randint(1, 5)):
        latest = pointers[-1]
        match random.randrange(4):
            case 0:
                pointers.append(_astray(builder, latest))
            case 1:
                pointers.append(tracking.either(builder, latest, random.choice(pointers)))
            case _:
                pointers.append(latest.held_in(tracking.handed_on(builder, latest.value, slot)))
        if builder.chance(0.6):
            _observe(builder, pointers[-1], pointers)
    _come_back(builder, pointers[-1])
    tracking.copy_out(builder, objects)


def walk_past(space: Pointer, builder: Builder) -> None:
    """`for (p = word; p >= start; p -= stride)`, or the like upwards, which ends far outside."""
    builder.subject = f"loop past the end of a {SPACE_NAMES[space]} object"
    random, object = builder.random, tracking.new_object(builder, space)
    start, count = _generic_start(builder, object), builder.row_count
    first = tracking.step(builder, start, tracking.to_some_word(builder, start))
    sign, predicate, limit = random.choice(((-1, "uge", 0), (1, "ult", tracking.OBJECT_BYTES)))
    bound = tracking.step(builder, start, [limit] * count)
    strides = [sign * random.choice((4, 4, 8, *NEAR_DISTANCES)) for _ in range(count)]
    strides = strides[:1] * count if builder.chance(0.5) else strides
    stride = tracking.number(builder, random.choice((I32, I64)), strides)
    before, loop, after = (builder.fresh(role) for role in ("before", "loop", "after"))
    builder.do(f"br label %{before}")
    builder.label(before)
    builder.do(f"br label %{loop}")
    builder.label(loop)
    at = builder.emit(GENERIC, f"phi ptr [{first.value.name}, %{before}], [%next, %{loop}]")
    so_far = builder.emit(I32, f"phi i32 [0, %{before}], [%sum, %{loop}]")
    builder.do(f"%sum = add {so_far}, {builder.load(I32, at, 4).name}")
    builder.do(f"%next = getelementptr i8, {at}, {stride}")
    again = builder.emit(I1, f"icmp {predicate} ptr %next, {bound.value.name}")
    builder.do(f"br {again}, label %{loop}, label %{after}")
    builder.label(after)
    sums, distances = [], []
    for data, offset, each in zip(object.contents, first.offsets, strides, strict=True):
        visited = range(offset, limit if sign > 0 else -1, each)
        words = (int.from_bytes(data[word : word + 4], "little") for word in visited)
        sums.append((sum(words) & I32.mask,))
        distances.append(len(visited) * each)
    builder.output(Value(I32, "%sum", sums))
    last = first.moved(Value(GENERIC, "%next"), distances)
    _observe(builder, last, [start, first])
    tracking.copy_out(builder, [object])


def own_space(space: Pointer, builder: Builder) -> None:
    """In its own space a pointer wraps at that space's width, and is generic only once back."""
    builder.subject = f"{SPACE_NAMES[space]} pointer outside its object"
    object, slot = tracking.new_object(builder, space), tracking.new_slot(builder)
    pointer = tracking.start_of(builder, object)
    pointer = _astray(builder, pointer.held_in(builder.in_space(pointer.value, space)))
    pointer = pointer.held_in(tracking.handed_on(builder, pointer.value, slot))
    back = tracking.step(builder, pointer, tracking.to_some_word(builder, pointer))
    back = tracking.generic(builder, back)
    _subtract(builder, back, _generic_start(builder, object))
    _come_back(builder, back.held_in(tracking.handed_on(builder, back.value, slot)))
    tracking.copy_out(builder, [object])
