"""The heads and tails of loops. Each has a known limit to its turns, whatever its body does."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from execution.nests.scope import Index, Object, Scope

COUNTER_TYPES = ("int", "int", "int", "int", "u32", "u32", "i64", "u64", "short", "u8")
PRAGMAS = ("unroll", "unroll", "unroll 2", "unroll 3", "unroll 4", "unroll 1", "nounroll")
PRAGMAS += ("clang loop unroll(full)",)


@dataclass
class Loop:
    before: str
    head: str
    turns: int
    is_uniform: bool
    # What the body may use, and what still has a meaning after the loop.
    indices: list[Index] = field(default_factory=list)
    objects: list[Object] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    tail: str = "}"
    constants: list[str] = field(default_factory=list)


def _counter(name: str, type: str, low: int, high: int, is_uniform: bool) -> Index:
    promoted = "int" if type in ("short", "u8") else type
    return Index(name, low, max(low, high), is_uniform, promoted)


def _bounds(scope: Scope, most: int, is_uniform: bool) -> tuple[Index, Index]:
    """Neither is negative, and neither changes while the loop runs."""
    if scope.chance(0.5):
        count = scope.random.randint(min(2, most), most)
        return Index("0", 0, 0), Index(str(count), count, count)
    start = scope.index(0, most // 2, is_uniform) if scope.chance(0.5) else Index("0", 0, 0)
    return start, scope.index(scope.random.choice((0, 1, most)), most, is_uniform)


def counted(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    random = scope.random
    start, stop = _bounds(scope, most, is_uniform)
    type, step = random.choice(COUNTER_TYPES), random.choice((1, 1, 1, 1, 2, 3))
    is_uniform = start.is_uniform and stop.is_uniform
    low, high, end = start.low, stop.high - 1, f"{name}_end"
    before = f"{type} {name} = {start.text}, {end} = {stop.text};"
    downwards = f"{type} {name} = {stop.text}, {end} = {start.text};"
    tests = [f"{name} < {end}"] * 3 + [f"{name} + 1 <= {end}", f"{end} > {name}"]
    tests += [f"{name} != {end}"] * 3 * (step == 1 and start.high <= stop.low)
    test, advance, tail = random.choice(tests), f"{name} += {step}", "}"
    match random.randrange(12):
        case 0:
            head, tail = "do {", f"}} while (({advance}) < {end});"
            high = max(high, start.high)
        case 1:
            before, head = downwards, f"while ({name}-- > {end}) {{"
        case 2:
            before, head = downwards, f"for (; {name} > {end}; {name}--) {{"
            low, high = low + 1, high + 1
        case 3 if type in ("int", "i64", "short"):
            before, head = downwards, f"for ({name}--; {name} >= {end}; {name} -= {step}) {{"
        case 4:
            head = f"while (1) {{\nif (!({test})) break;\n{advance};"
            low, high = low + step, high + step
        case 5:
            head = f"for (;; {advance}) {{\nif ({name} >= {end}) break;"
        case 6:
            head, high = f"for (; {name} <= {end}; {advance}) {{", high + 1
        case 7:
            head = f"for (; {test} && {scope.condition(0, is_uniform)}; {advance}) {{"
        case _:
            head = f"for (; {test}; {advance}) {{"
    counter = _counter(name, type, low, high, is_uniform)
    return Loop(before, head, high - low + 1, is_uniform, [counter], results=[name], tail=tail)


def geometric(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    """A stride that doubles or halves, as in a reduction."""
    limit = scope.index(1, 2 ** min(most - 1, 4), is_uniform)
    before, head = scope.random.choice(
        (
            (f"int {name} = {limit.text};", f"for (; {name} > 0; {name} >>= 1) {{"),
            (f"int {name} = {limit.text};", f"for (; {name}; {name} /= 2) {{"),
            (
                f"int {name} = 1, {name}_end = {limit.text};",
                f"for (; {name} <= {name}_end; {name} *= 2) {{",
            ),
        )
    )
    counter = Index(name, 1, limit.high, limit.is_uniform)
    return Loop(before, head, limit.high.bit_length(), limit.is_uniform, [counter], results=[name])


def wrapping(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    """An unsigned counter that passes the greatest signed or unsigned number."""
    type, top = scope.random.choice((("u8", 8), ("u32", 32), ("u32", 31), ("u64", 32), ("u64", 64)))
    count, gap = scope.index(0, most, is_uniform), scope.index(0, most, is_uniform)
    base, is_uniform = f"{name}_base", count.is_uniform and gap.is_uniform
    before = f"{type} {base} = {2**top - 1}ull - {gap.text}, {name} = {base};"
    before += f"\n{type} {name}_end = {base} + {count.text};"
    turn = Index(f"(int)({type})({name} - {base})", 0, max(count.high - 1, 0), is_uniform)
    head = f"for (; {name} != {name}_end; {name}++) {{"
    constants = [f"(u32){each}" for each in (base, name, name)]
    return Loop(before, head, count.high, is_uniform, [turn], results=[name], constants=constants)


def alternating(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    """Two counters that each take their next value from the other."""
    limit, other = scope.index(1, most, is_uniform), f"{name}_next"
    before = f"int {name} = 0, {other} = 1, {name}_old, {name}_end = {limit.text};"
    step = f"{name}_old = {name}, {name} = {other}, {other} = {name}_old + 2"
    counter = Index(name, 0, limit.high - 1, limit.is_uniform)
    head = f"for (; {name} < {name}_end; {step}) {{"
    return Loop(before, head, limit.high, limit.is_uniform, [counter], results=[name, other])


def converging(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    """Two counters that meet, as in a reversal or a bisection."""
    start, stop = _bounds(scope, most, is_uniform)
    other, is_uniform = f"{name}_high", start.is_uniform and stop.is_uniform
    middle = f"({name} + {other}) / 2"
    bisect = f"{scope.condition(0, is_uniform)} ? {name} = {middle} + 1 : {other} = {middle}"
    step = scope.random.choice((f"{name}++, {other}--", bisect))
    indices = [
        _counter(name, "int", start.low, stop.high - 1, is_uniform),
        _counter(other, "int", start.low + 1, stop.high, is_uniform),
    ]
    before = f"int {name} = {start.text}, {other} = {stop.text};"
    head = f"for (; {name} < {other}; {step}) {{"
    return Loop(before, head, stop.high, is_uniform, indices, results=[name, other])


def over_bits(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    random, mask = scope.random, 2**most - 1
    bits = scope.uniform_value() if is_uniform else scope.value(1)
    before = f"u32 {name} = {random.choice((bits, random.getrandbits(most)))} & {mask};"
    step = random.choice((f"{name} >>= 1", f"{name} &= {name} - 1", f"{name} /= 3"))
    indices = [Index(f"(int)({name} & 3)", 0, 3, is_uniform)]
    return Loop(before, f"for (; {name}; {step}) {{", most, is_uniform, indices, results=[name])


def over_pointer(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    random, row = scope.random, scope.recent(list(scope.rows()))
    count = scope.index(0, min(most, row.shape[0]), is_uniform)
    first, end = f"{name}_first", f"{name}_end"
    before = f"auto *{first} = {scope.part(row, count.high)}, *{end} = {first} + {count.text};"
    if scope.chance(0.25):
        before += f"\nauto *{name} = {end};"
        head = f"while ({name} {random.choice(('>', '!='))} {first}) {{\n--{name};"
    else:
        before += f"\nauto *{name} = {first};"
        head = f"for (; {name} {random.choice(('<', '!='))} {end}; {name}++) {{"
    distance = f"({name} - {first})"
    turn = Index(distance, 0, max(count.high - 1, 0), count.is_uniform, "i64")
    current = replace(row, name=f"(*{name})", shape=())
    indices = [turn] * scope.chance(0.3)
    return Loop(before, head, count.high, count.is_uniform, indices, [current], [distance])


def over_range(scope: Scope, name: str, most: int, is_uniform: bool) -> Loop:
    """An iterator that is a struct. One that holds its own copy of the elements stays in memory."""
    row = scope.recent(list(scope.rows()))
    if scope.chance(0.5):
        count = scope.index(0, min(most, row.shape[0]), is_uniform)
        start = f"Span<const {row.type}>{{{scope.part(row, count.high)}, (i64){count.text}}}"
        head = f"for (auto &{name} : {start}) {{"
        current = replace(row, name=name, shape=(), is_writable=False)
        return Loop("", head, count.high, count.is_uniform, objects=[current])
    items = replace(row, shape=(min(most, scope.random.randint(2, 4)),))
    before = f"Queue<{row.type}, {items.shape[0]}> {name} = {{0, {scope.initialiser(items)}}};"
    head = f"while ({row.type} *{name}_item = {name}.next()) {{"
    current = Object(f"(*{name}_item)", row.type, (), frozenset({name}))
    return Loop(before, head, items.shape[0], True, objects=[current], results=[f"{name}.taken"])


KINDS: tuple[Callable[[Scope, str, int, bool], Loop], ...] = (
    *[counted] * 10,
    *[over_pointer] * 3,
    *(geometric, wrapping, wrapping, alternating, converging, over_bits, over_range, over_range),
)
