"""Every kind of argument and result, through calls and as parameters of the kernel."""

from collections.abc import Iterator
from functools import partial

from execution import sampling
from execution.builder import Builder, Undefined, Value, kind_of, leaf_rows
from execution.case import INDEX_TYPE, Field
from execution.ir_types import (
    DOUBLE,
    FLOAT,
    FLOATS,
    FP128,
    GENERIC,
    HALF,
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
    allocation_size,
    leaves,
)

MOST_LEAVES = 20


def generate(builder: Builder) -> None:
    random = builder.random
    type = Pointer(random.choice((0, 1, 3))) if builder.chance(0.04) else sampling.any_type(random)
    recipe = random.choices((*TYPED_RECIPES, variadic, recursive), (6, 2, 2, 4, 2, 2, 0.5))[0]
    if recipe not in TYPED_RECIPES:
        return recipe(builder)
    if sum(1 for _ in leaves(type)) > MOST_LEAVES or isinstance(type, Pointer) and recipe != direct:
        raise Undefined("unsuitable type")
    recipe(type, builder)


def fixed() -> Iterator:
    scalars = (I1, I8, I16, I32, I64, I128, Integer(5), Integer(24), Integer(40), Integer(256))
    vectors = (Vector(4, I32), Vector(3, FLOAT), Vector(2, DOUBLE), Vector(8, HALF), Vector(5, I1))
    vectors += (Vector(2, I8), Vector(16, I8), Vector(3, Integer(12)), *sampling.PACKED_TYPES)
    aggregates = (Struct(()), Struct((I8, I64, I1)), Struct((I8, I32), packed=True), Array(5, I16))
    aggregates += (Struct((FLOAT, Array(2, Struct((HALF, I128))))), Array(4, FLOAT))
    for type in (*scalars, *FLOATS, FP128, *vectors, *aggregates):
        yield from (partial(recipe, type) for recipe in TYPED_RECIPES)
    for type in (I1, I8, I16, Integer(5), Integer(24)):
        yield from (partial(direct, type, extension=each) for each in ("signext", "zeroext"))
    yield from [variadic] * 16 + [recursive] * 4 + [partial(direct, Pointer(3))]


def _buffers(builder: Builder) -> list[Value]:
    """A callee takes the kernel's rows under the same names, for its own inputs and outputs."""
    return [builder.input_row, builder.output_row]


def _listed(values) -> str:
    return ", ".join(map(str, values))


def _extension_for(builder: Builder, type: Type) -> str:
    return builder.random.choice(("", "signext", "zeroext")) if isinstance(type, Integer) else ""


def _marked(value: Value, attribute: str) -> str:
    return f"{value.type} {attribute} {value.name}"


def _output_extended(builder: Builder, value: Value, extension: str) -> None:
    """A compiler may trust the extension that the attribute promises, and leave this one out."""
    builder.output(value)
    if extension and value.type.bits < 32:
        read = value.type.signed if extension == "signext" else int
        rows = [(read(lane) & I32.mask,) for (lane,) in value.rows]
        builder.output(builder.emit(I32, f"{extension[0]}ext {value} to i32", rows))


def direct(type: Type, builder: Builder, extension: str = "", through_pointer=False) -> None:
    builder.subject = f"{'indirect ' * through_pointer}call with {kind_of(type)}"
    random = builder.random
    extension = extension or _extension_for(builder, type)
    others = random.choices((I8, I16, I32, I64, HALF, FLOAT, DOUBLE), k=random.randrange(3))
    arguments = [(builder.input(type), extension), (builder.constant(type), extension)]
    arguments += [(builder.operand(each), _extension_for(builder, each)) for each in others]
    random.shuffle(arguments)
    parameters = [
        (Value(each.type, builder.fresh("%p"), each.rows), mark) for each, mark in arguments
    ]
    name, linkage = builder.symbol("callee"), random.choice(("", "internal "))
    signature = _listed([*(_marked(*each) for each in parameters), *_buffers(builder)])
    inlining = "noinline" if builder.chance(0.9) else ""
    with builder.function(f"{linkage}{extension} {type} {name}({signature}) {inlining}"):
        for parameter in parameters:
            _output_extended(builder, *parameter)
        result = builder.input(type)
        builder.do(f"ret {result}")
    if through_pointer:
        decoy = builder.symbol("decoy")
        with builder.function(f"{linkage}{extension} {type} {decoy}({signature})"):
            builder.do(f"ret {builder.constant(type)}")
        always = builder.input_among(I1, [1])
        name = builder.emit(GENERIC, f"select {always}, ptr {name}, ptr {decoy}").name
    passed = _listed([*(_marked(*each) for each in arguments), *_buffers(builder)])
    returned = builder.emit(type, f"call {extension} {type} {name}({passed})", result.rows)
    _output_extended(builder, returned, extension)


def indirect(type: Type, builder: Builder) -> None:
    direct(type, builder, through_pointer=True)


def in_memory(type: Type, builder: Builder) -> None:
    """The callee changes its byval copy, which the caller must not see, and answers by sret."""
    builder.subject = f"byval and sret {kind_of(type)}"
    align = builder.random.choice((alignment(type), alignment(type), 1, 16))
    original = builder.input(type)
    source, answer = (builder.emit(GENERIC, f"alloca {type}, align {align}") for _ in range(2))
    builder.store(original, source, align)

    def arguments(first, second):
        marked = [
            f"ptr sret({type}) align {align} {first}",
            f"ptr byval({type}) align {align} {second}",
        ]
        return _listed([*marked, *_buffers(builder)])

    name, copy = builder.symbol("callee"), Value(GENERIC, "%copy")
    inlining = "noinline" if builder.chance(0.8) else "alwaysinline"
    with builder.function(f"internal void {name}({arguments('%answer', '%copy')}) {inlining}"):
        builder.output(builder.load(type, copy, align, original.rows))
        result = original
        if builder.chance(0.6):
            result = builder.input(type)
            builder.store(result, copy, align)
        again = builder.offset(copy, builder.input_among(I32, [0]))
        builder.store(builder.load(type, again, align), Value(GENERIC, "%answer"), align)
        builder.do("ret void")
    builder.do(f"call void {name}({arguments(answer.name, source.name)})")
    builder.output(builder.load(type, answer, align, result.rows))
    builder.output(builder.load(type, source, align, original.rows))


def _add_parameter(builder: Builder, type: Type, declared: str) -> Value:
    """The host is not given parameters. The values themselves are the expected result."""
    builder.host_is_exact = False
    value, name = builder.constant(type), builder.fresh("%p")
    data = bytearray(builder.random.randbytes(allocation_size(type)))
    if not data:
        raise Undefined("an empty parameter")
    for leaf, rows in zip(leaves(type), leaf_rows(value), strict=True):
        Field(leaf.offset, leaf.type, "").write(data, rows[0])
    builder.parameters.append((f"{declared} {name}", bytes(data)))
    return Value(type, name, value.rows)


def kernel_parameter(type: Type, builder: Builder) -> None:
    builder.subject = f"kernel parameter {kind_of(type)}"
    for each in (
        I8,
        type if allocation_size(type) else I32,
        I16,
        type if allocation_size(type) else I1,
    ):
        builder.output(_add_parameter(builder, each, str(each)))


def kernel_byval(type: Type, builder: Builder) -> None:
    builder.subject = f"kernel parameter byval {kind_of(type)}"
    type = Array(2, type if allocation_size(type) else I8)
    align = alignment(type)
    value = _add_parameter(builder, type, f"ptr byval({type}) align {align}")
    start = Value(GENERIC, value.name)
    places = list(zip(leaves(type), value.rows, strict=True))
    if places and builder.chance(0.3):
        leaf, _ = places[0]
        changed = builder.input(leaf.type)
        builder.store(changed, builder.offset(start, leaf.offset), 1)
        places[0] = leaf, changed.rows
    for leaf, rows in places:
        known = leaf.offset | align
        distance = builder.input_among(I32, [leaf.offset]) if builder.chance(0.3) else leaf.offset
        builder.output(
            builder.load(leaf.type, builder.offset(start, distance), known & -known, rows)
        )


TYPED_RECIPES = (direct, indirect, in_memory, kernel_parameter, kernel_byval)


def variadic(builder: Builder) -> None:
    """Reads the arguments by va_arg, or by stepping a pointer as clang's code for NVPTX does."""
    by_instruction = builder.chance(0.5)
    builder.subject = "va_arg" if by_instruction else "variadic call"
    builder.host_is_exact = by_instruction
    types = builder.random.choices((I32, I32, I64, DOUBLE), k=builder.random.randint(0, 7))
    arguments, name = [builder.operand(type) for type in types], builder.symbol("callee")
    buffers = _buffers(builder)
    with builder.function(f"internal void {name}({_listed(buffers)}, ...) noinline"):
        # The size is that of the host's va_list.
        cursor, copy = (builder.emit(GENERIC, "alloca [32 x i8], align 16") for _ in range(2))
        builder.call(None, "va_start.p0", cursor)
        for index, argument in enumerate(arguments):
            if index == 2:
                builder.call(None, "va_copy.p0", copy, cursor)
                builder.call(None, "va_end.p0", cursor)
                cursor = copy
            type = argument.type
            if by_instruction:
                builder.output(builder.emit(type, f"va_arg {cursor}, {type}", argument.rows))
            else:
                place = _step_over(builder, cursor, allocation_size(type))
                builder.output(builder.load(type, place, alignment(type), argument.rows))
        builder.call(None, "va_end.p0", cursor)
        builder.do("ret void")
    pointer = builder.buffer_type
    builder.do(f"call void ({pointer}, {pointer}, ...) {name}({_listed(buffers + arguments)})")


def _step_over(builder: Builder, cursor: Value, size: int) -> Value:
    past = builder.emit(
        GENERIC, f"getelementptr i8, {builder.load(GENERIC, cursor, 8)}, i32 {size - 1}"
    )
    place = builder.call(GENERIC, f"ptrmask.p0.{INDEX_TYPE}", past, f"{INDEX_TYPE} {-size}")
    builder.store(builder.emit(GENERIC, f"getelementptr i8, {place}, i32 {size}"), cursor, 8)
    return place


def recursive(builder: Builder) -> None:
    """Each level keeps a value in its frame, of fixed or variable size, across the inner call."""
    count = builder.random.choice(("4", "%count"))
    builder.subject = "recursion" if count == "4" else "recursion with a dynamic alloca"
    name = builder.symbol("descend")
    builder.definitions.append(f"""\
define internal i64 {name}(i32 %depth, ptr %above) {{
entry:
  %count = add i32 %depth, 1
  %frame = alloca i64, i32 {count}, align {builder.random.choice((8, 16, 32))}
  %slot = getelementptr i64, ptr %frame, i32 %depth
  %seen = load i64, ptr %above
  %mine = mul i64 %seen, {builder.random.getrandbits(40) | 1}
  store i64 %mine, ptr %slot
  %done = icmp eq i32 %depth, 0
  br i1 %done, label %leave, label %deeper
deeper:
  %less = sub i32 %depth, 1
  %inner = call i64 {name}(i32 %less, ptr %slot)
  br label %leave
leave:
  %below = phi i64 [1, %entry], [%inner, %deeper]
  %kept = load i64, ptr %slot
  %result = sub i64 %kept, %below
  ret i64 %result
}}""")
    seed = builder.emit(GENERIC, "alloca i64, align 8")
    builder.store(builder.input(I64), seed, 8)
    builder.output(
        builder.emit(I64, f"call i64 {name}({builder.input_among(I32, range(4))}, {seed})")
    )
