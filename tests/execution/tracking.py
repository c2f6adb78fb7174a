"""Pointers whose object and offset the generator follows in every row, and ways to hand them on."""

from dataclasses import dataclass, replace

from execution import regions
from execution.builder import Builder, Value
from execution.ir_types import CONSTANT, GENERIC, I1, I32, I64, Pointer, Struct, Type, Vector

OBJECT_BYTES = 16
WORDS = range(0, OBJECT_BYTES, 4)


@dataclass(eq=False)
class Object:
    """`contents` has each row's bytes as they are at this point of the kernel."""

    space: Pointer
    start: Value
    contents: list[bytearray]
    region: regions.Region | None


@dataclass(frozen=True)
class Tracked:
    """A pointer or an address, with its object and its offset from that in each row."""

    value: Value
    objects: tuple[Object, ...]
    offsets: tuple[int, ...]

    @property
    def is_in_bounds(self) -> bool:
        return all(0 <= offset <= OBJECT_BYTES for offset in self.offsets)

    def held_in(self, value: Value) -> "Tracked":
        return replace(self, value=value)

    def moved(self, value: Value, distances: list[int]) -> "Tracked":
        return Tracked(value, self.objects, tuple(map(int.__add__, self.offsets, distances)))


def new_object(builder: Builder, space: Pointer) -> Object:
    contents = regions.noise(builder, OBJECT_BYTES)
    if space == CONSTANT:
        start = regions.readable(builder, space, contents)
        return Object(space, start, contents[:1] * builder.row_count, None)
    final = [bytearray(row) for row in contents]
    region = regions.writable(builder, space, contents, final)
    return Object(space, region.start, final, region)


def copy_out(builder: Builder, objects: list[Object]) -> None:
    for each in objects:
        if each.region:
            regions.copy_out(builder, each.region)


def start_of(builder: Builder, object: Object) -> Tracked:
    return Tracked(object.start, (object,) * builder.row_count, (0,) * builder.row_count)


def generic(builder: Builder, pointer: Tracked) -> Tracked:
    """Only a pointer within its object may change its space."""
    value = pointer.value
    if value.type != GENERIC and value.name.startswith("@") and builder.chance(0.5):
        return pointer.held_in(Value(GENERIC, f"addrspacecast ({value} to ptr)"))
    return pointer.held_in(regions.generic(builder, value))


def number(builder: Builder, type: Type, numbers: list[int]) -> Value:
    """One number for each row, which may be a constant if they are all the same."""
    if len(set(numbers)) == 1 and builder.chance(0.5):
        return builder.constant(type, numbers[0])
    return builder.input(type, [(each & type.mask,) for each in numbers])


def step(builder: Builder, pointer: Tracked, distances: list[int]) -> Tracked:
    """A getelementptr by whole words, with only such flags as hold."""
    stride = builder.random.choice((1, 4))
    fits = all(abs(each) < I32.sign for each in distances)
    type = builder.random.choice((I32, I64)) if fits else I64
    index = number(builder, type, [each // stride for each in distances])
    after = pointer.moved(pointer.value, distances)
    flags = [""]
    if pointer.is_in_bounds and after.is_in_bounds:
        flags += ["inbounds "] + ["inbounds nuw ", "nuw "] * (min(distances) >= 0)
    instruction = f"getelementptr {builder.random.choice(flags)}i{8 * stride}"
    return after.held_in(builder.emit(after.value.type, f"{instruction}, {after.value}, {index}"))


def to_some_word(builder: Builder, pointer: Tracked) -> list[int]:
    """The distances that lead back into the object."""
    words = builder.random.choices(WORDS, k=builder.row_count)
    if builder.chance(0.5):
        words = words[:1] * len(words)
    return list(map(int.__sub__, words, pointer.offsets))


def access(builder: Builder, pointer: Tracked, callee_steps: list[int] | None = None) -> None:
    """Reads or changes a word. With `callee_steps`, a function first adds those and then does."""
    value, type = pointer.value, pointer.value.type
    is_writable = all(each.region for each in pointer.objects)
    kind = builder.random.choice(("load", "store", "atomicrmw xor")) if is_writable else "load"
    operand = builder.input(I32)

    def build(at: Value, word: Value) -> Value:
        if kind == "atomicrmw xor":
            return builder.emit(I32, f"{kind} {at}, {word} monotonic")
        old = builder.load(I32, at, 4)
        if kind == "store":
            builder.store(word, at, 4)
        return old

    if callee_steps is None:
        result = build(value, operand)
    else:
        name, distance = builder.symbol("access"), number(builder, I64, callee_steps)
        attribute = builder.random.choice(("noinline", ""))
        with builder.function(f"internal i32 {name}({type} %base, i64 %by, i32 %word) {attribute}"):
            at = builder.emit(type, f"getelementptr i8, {type} %base, i64 %by")
            builder.do(f"ret {build(at, Value(I32, '%word'))}")
        result = builder.emit(I32, f"call i32 {name}({value}, {distance}, {operand})")
        pointer = pointer.moved(value, callee_steps)
    rows = []
    for row, (object, offset) in enumerate(zip(pointer.objects, pointer.offsets, strict=True)):
        word, place = operand.rows[row][0], slice(offset, offset + 4)
        old = int.from_bytes(object.contents[row][place], "little")
        new = {"load": old, "store": word, "atomicrmw xor": old ^ word}[kind]
        object.contents[row][place] = new.to_bytes(4, "little")
        rows.append((old,))
    builder.output(replace(result, rows=rows))


def merge(builder: Builder, condition: Value, taken: Value, other: Value) -> Value:
    """One of two values, by a select or by a phi."""
    if builder.chance(0.5):
        return builder.emit(taken.type, f"select {condition}, {taken}, {other}")
    left, right, join = (builder.fresh(role) for role in ("left", "right", "join"))
    builder.do(f"br {condition}, label %{left}, label %{right}")
    for label in (left, right):
        builder.label(label)
        # An access that cannot be speculated keeps the branch.
        if builder.chance(0.3):
            builder.emit(I32, f"load volatile i32, {builder.output_row}, align 4")
        builder.do(f"br label %{join}")
    builder.label(join)
    incoming = f"[{taken.name}, %{left}], [{other.name}, %{right}]"
    return builder.emit(taken.type, f"phi {taken.type} {incoming}")


def either(builder: Builder, first: Tracked, second: Tracked) -> Tracked:
    condition = builder.input(I1)
    chosen = [first if taken else second for (taken,) in condition.rows]
    return Tracked(
        merge(builder, condition, first.value, second.value),
        tuple(each.objects[row] for row, each in enumerate(chosen)),
        tuple(each.offsets[row] for row, each in enumerate(chosen)),
    )


def new_slot(builder: Builder) -> Value:
    """Stack memory for `handed_on`, to be made before the first branch."""
    return builder.emit(GENERIC, "alloca i64, align 8")


def handed_on(builder: Builder, value: Value, slot: Value) -> Value:
    """The same value, after a way that a compiler may or may not see through."""
    type, random = value.type, builder.random
    match random.randrange(6):
        case 0:
            return builder.emit(type, f"freeze {value}")
        case 1:
            name, attribute = builder.symbol("same"), random.choice(("noinline", ""))
            with builder.function(f"internal {type} {name}({type} %given) {attribute}"):
                builder.do(f"ret {type} %given")
            return builder.emit(type, f"call {type} {name}({value})")
        case 2:
            volatile = random.choice(("", "volatile "))
            builder.do(f"store {volatile}{value}, {slot}, align 8")
            return builder.emit(type, f"load {volatile}{type}, {slot}, align 8")
        case 3 if not isinstance(type, Vector):
            pair = Vector(2, type)
            vector = builder.emit(pair, f"insertelement {pair} poison, {value}, i32 1")
            return builder.emit(type, f"extractelement {vector}, i32 1")
        case 4:
            pair = Struct((I32, type))
            whole = builder.emit(pair, f"insertvalue {pair} poison, {value}, 1")
            return builder.emit(type, f"extractvalue {whole}, 1")
    nothing = Value(type, random.choice(("poison", "undef", "zeroinitializer")))
    return merge(builder, builder.input_among(I1, [1]), value, nothing)


def output_truth(builder: Builder, instruction: str, truths) -> None:
    builder.output(builder.emit(I1, instruction, [(int(each),) for each in truths]))
