"""Atomic operations that all the threads of a block make on the same few cells.

No result depends on the order of the threads: either the updates commute, or every thread makes the
same one. In the second case each finds a known set of old values, whose sum is checked too.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product

from execution import exact, regions, sampling
from execution.builder import Builder, Value, kind_of
from execution.case import Field, RowIndex
from execution.families.atomics import PAIRS, SCOPES, UPDATE_ORDERINGS
from execution.families.vectors import FLOAT_REDUCTIONS
from execution.ir_types import (
    GENERIC,
    GLOBAL,
    I1,
    I8,
    I32,
    I64,
    LOCAL,
    SHARED,
    Float,
    Integer,
    Lanes,
    Scalar,
    Struct,
    Type,
    Vector,
    pack,
    store_size,
)
from execution.semantics import operations_on

RETRIED = "cmpxchg loop"
UPDATES = (
    *(pair for pair in PAIRS if pair[0] not in ("load", "store")),
    *((RETRIED, type) for name, type in PAIRS if name == "cmpxchg"),
)
DO_NOT_COMMUTE = ("xchg", "cmpxchg", "nand", "uinc_wrap", "udec_wrap", "usub_cond")
OPERATION_NAMES = {"max": "smax", "min": "smin", "usub_sat": "usub.sat", RETRIED: "add"}
OPERATION_NAMES |= FLOAT_REDUCTIONS
# With several, each thread picks one, through a generic pointer. Its local memory is its own.
SPACE_SETS = ((GLOBAL,), (SHARED,), (GLOBAL, SHARED, LOCAL))
THREAD_COUNTS = (7, 32, 33, 64)
CELL_BYTES = 16


def generate(builder: Builder) -> None:
    contend(*builder.random.choice(UPDATES), builder.random.choice(SPACE_SETS), builder)


def fixed() -> Iterator:
    for update, spaces in product(UPDATES, SPACE_SETS):
        yield partial(contend, *update, spaces)


def _update(name: str, element: Scalar) -> Callable[[int, int], int]:
    """The new value from the old one and the operand. A cmpxchg puts its operand's complement."""
    return {
        "xchg": lambda old, value: value,
        "cmpxchg": lambda old, value: ~value if old == value else old,
        "nand": lambda old, value: ~(old & value),
        "uinc_wrap": lambda old, value: 0 if old >= value else old + 1,
        "udec_wrap": lambda old, value: value if old == 0 or old > value else old - 1,
        "usub_cond": lambda old, value: old - value if old >= value else old,
    }.get(name) or operations_on(element)[OPERATION_NAMES.get(name, name)].compute


def _draw(builder: Builder, name: str, type: Type) -> Lanes:
    random, element = builder.random, type.element
    if not isinstance(element, Float):
        return sampling.lanes(random, type) if builder.chance(0.7) else (random.randrange(9),)
    # Every partial sum is a whole number that even a bfloat holds.
    limit = 3 if name in ("fadd", "fsub") else 200
    numbers = (random.choice((1, -1)) * random.randint(1, limit) for _ in range(type.lanes))
    return tuple(exact.encode(element, each) for each in numbers)


def _of_thread(builder: Builder, thread: Value, type: Type, rows: list[list[Lanes]]) -> Value:
    """An input with a value for each thread. If they agree, the compiler is mostly shown that."""
    if all(len(set(row)) == 1 for row in rows) and builder.chance(0.8):
        if len({row[0] for row in rows}) == 1:
            return builder.constant(type, rows[0][0])
        return builder.input(type, [row[0] for row in rows])
    whole = Vector(builder.threads * type.lanes, type.element)
    table = builder.place_input(whole, [sum(row, ()) for row in rows], "each thread's")
    own = builder.emit(table.type, f"getelementptr {type}, {table}, {thread}")
    return builder.load(type, own, store_size(type))


def _picks(builder: Builder, choices) -> list[list[Lanes]]:
    """One of the choices for each thread of each row."""
    return [
        [(each,) for each in builder.random.choices(choices, k=builder.threads)]
        for _ in range(builder.row_count)
    ]


@contextmanager
def _only_if(builder: Builder, condition: Value) -> Iterator[None]:
    inside, after = builder.fresh("inside"), builder.fresh("after")
    builder.do(f"br {condition}, label %{inside}, label %{after}")
    builder.label(inside)
    yield
    builder.do(f"br label %{after}")
    builder.label(after)


def _barrier(builder: Builder) -> None:
    builder.call(None, "nvvm.barrier.cta.sync.aligned.all", "i32 0")


def _relative_to_the_stack(builder: Builder, pointer: Value) -> Value:
    """The same address, by way of a self-relative pointer."""
    slot = builder.emit(GENERIC, "alloca i64, align 8")
    here, there = (
        builder.emit(I64, f"ptrtoint {regions.generic(builder, each)} to i64")
        for each in (slot, pointer)
    )
    builder.store(builder.emit(I64, f"sub {there}, {here.name}"), slot, 8)
    address = builder.emit(I64, f"add {here}, {builder.load(I64, slot, 8).name}")
    return builder.emit(GENERIC, f"inttoptr {address} to ptr")


def _atomic(builder: Builder, name: str, pointer: Value, operand: Value) -> Value:
    """Gives the old value."""
    type, random = operand.type, builder.random
    scope, align = random.choice(SCOPES), f"align {store_size(type)}"
    ordering = scope + random.choice(UPDATE_ORDERINGS)

    def swap(weak: str, old: Value, new: Value) -> Value:
        arguments = f"{pointer}, {old}, {new} {ordering} monotonic, {align}"
        return builder.emit(Struct((type, I1)), f"cmpxchg {weak}{arguments}")

    if name == "cmpxchg":
        pair = swap("", operand, builder.emit(type, f"xor {operand}, -1"))
        return builder.emit(type, f"extractvalue {pair}, 0")
    if name != RETRIED:
        return builder.emit(type, f"atomicrmw {name} {pointer}, {operand} {ordering}, {align}")
    builder.do("br label %read")
    builder.label("read")
    first = builder.emit(type, f"load atomic {type}, {pointer} {scope}monotonic, {align}")
    builder.do("br label %retry")
    builder.label("retry")
    old = builder.emit(type, f"phi {type} [{first.name}, %read], [%found, %retry]")
    pair = swap(random.choice(("", "weak ")), old, builder.emit(type, f"add {old}, {operand.name}"))
    builder.do(f"%found = extractvalue {pair}, 0")
    builder.do(f"br {builder.emit(I1, f'extractvalue {pair}, 1')}, label %swapped, label %retry")
    builder.label("swapped")
    return old


def _atomic_in_function(builder: Builder, name: str, pointer: Value, operand: Value) -> Value:
    callee, type = builder.symbol("update"), operand.type
    parameters = Value(pointer.type, "%cell"), Value(type, "%operand")
    attribute = builder.random.choice(("noinline", ""))
    with builder.function(
        f"internal {type} {callee}({parameters[0]}, {parameters[1]}) {attribute}"
    ):
        builder.do(f"ret {_atomic(builder, name, *parameters)}")
    return builder.emit(type, f"call {type} {callee}({pointer}, {operand})")


def _add_to_sum(builder: Builder, value: Value, total: Value) -> None:
    bits = Integer(value.type.bits)
    if value.type != bits:
        value = builder.emit(bits, f"bitcast {value} to {bits}")
    if bits != I64:
        value = builder.emit(I64, f"zext {value} to i64")
    builder.emit(I64, f"atomicrmw add {total}, {value} monotonic")


def contend(name: str, type: Type, spaces: tuple, builder: Builder) -> None:
    names = " or ".join(regions.SPACE_NAMES[each] for each in spaces)
    builder.subject = f"contended {name} {kind_of(type)} in {names}"
    random, size, rows = builder.random, store_size(type), range(builder.row_count)
    builder.host_is_exact, builder.threads = False, random.choice(THREAD_COUNTS)
    is_alike = name in DO_NOT_COMMUTE or builder.chance(0.4)
    cells = [Field(offset, type, "") for offset in range(0, CELL_BYTES, size)]

    def draw_operands() -> list[Lanes]:
        drawn = [_draw(builder, name, type) for _ in range(builder.threads)]
        return drawn[:1] * builder.threads if is_alike else drawn

    operands = [draw_operands() for _ in rows]
    if is_alike and builder.chance(0.4):
        operands = operands[:1] * len(rows)
    initial = [bytearray(CELL_BYTES) for _ in rows]
    for row, cell in product(rows, cells):
        cell.write(
            initial[row], operands[row][0] if builder.chance(0.4) else _draw(builder, name, type)
        )
    # Narrow cells that lie side by side share the word that stands in for them.
    used = random.sample(range(len(cells)), random.choice((1, len(cells))))
    cell_picks, space_picks = _picks(builder, used), _picks(builder, range(len(spaces)))
    activity = _picks(builder, random.choice(((1,), (0, 1, 1))))

    finals = {space: [bytearray(row) for row in initial] for space in spaces}
    sums, update = [bytearray(8) for _ in rows], _update(name, type.element)
    for row in rows:
        total = 0
        columns = (operands[row], cell_picks[row], space_picks[row], activity[row])
        for operand, (index,), (which,), (is_active,) in zip(*columns, strict=True):
            if not is_active:
                continue
            is_own = spaces[which] == LOCAL
            memory = bytearray(initial[row]) if is_own else finals[spaces[which]][row]
            old = cells[index].read(memory)
            new = tuple(lane & type.element.mask for lane in map(update, old, operand))
            cells[index].write(memory, new)
            total += pack(type, old) * is_alike + pack(type, new) * is_own
        sums[row][:] = (total & I64.mask).to_bytes(8, "little")

    thread = builder.call(I32, RowIndex.THREAD.value.removeprefix("llvm."))
    is_first = builder.emit(I1, f"icmp eq {thread}, 0")
    common = [
        regions.reserve(builder, space, CELL_BYTES, finals[space])
        for space in spaces
        if space != LOCAL
    ]
    total = regions.reserve(builder, GLOBAL, 8, sums).start
    starts = [each.start for each in common]
    if LOCAL in spaces:
        own = regions.readable(builder, LOCAL, initial)
        which = _of_thread(builder, thread, I8, space_picks)
        start = own
        for index, each in enumerate(starts):
            is_chosen = builder.emit(I1, f"icmp eq {which}, {index}")
            start = builder.emit(
                GENERIC, f"select {is_chosen}, {regions.generic(builder, each)}, {start}"
            )
    elif builder.chance(0.2):
        start = _relative_to_the_stack(builder, starts[0])
    else:
        start = regions.disguised(builder, starts[0], spaces[0])
    with _only_if(builder, is_first):
        builder.store(builder.constant(I64, 0), total, 8)
        for region in common:
            regions.fill(builder, region, initial)
    _barrier(builder)
    index = _of_thread(builder, thread, I8, cell_picks)
    pointer = builder.emit(start.type, f"getelementptr {type}, {start}, {index}")
    operand = _of_thread(builder, thread, type, operands)
    is_active = builder.emit(I1, f"icmp ne {_of_thread(builder, thread, I8, activity)}, 0")
    with _only_if(builder, is_active):
        old = (_atomic_in_function if builder.chance(0.3) else _atomic)(
            builder, name, pointer, operand
        )
        if is_alike:
            _add_to_sum(builder, old, total)
        if LOCAL in spaces:
            with _only_if(builder, builder.emit(I1, f"icmp eq {which}, {spaces.index(LOCAL)}")):
                cell = builder.emit(GENERIC, f"getelementptr {type}, {own}, {index}")
                _add_to_sum(builder, builder.load(type, cell, size), total)
    _barrier(builder)
    with _only_if(builder, is_first):
        for region in common:
            regions.copy_out(builder, region)
