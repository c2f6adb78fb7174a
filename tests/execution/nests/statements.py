"""Statements and helper functions.

There is no race, because a thread touches only its own part of an array that the block has in
common, except between two barriers. Barriers stand only where the whole block is together.
"""

from dataclasses import dataclass, replace
from itertools import count
from math import prod
from random import Random

from execution.nests import loops
from execution.nests.scope import (
    ANYWHERE,
    BYTES,
    EDGES,
    SCALARS,
    STRUCT,
    Exit,
    Index,
    Object,
    Scope,
)

# How often a thread may run any one statement.
MOST_TURNS = 200
MOST_DEPTH = 5
WARP = 32
# Each cell of the tally has one operation, so that their order does not matter.
ATOMICS = ("add", "xor", "max", "or")
INLINING = ("", "", "inline", "__attribute__((noinline))", "inline __attribute__((always_inline))")


@dataclass(frozen=True)
class Common:
    """An array in which each thread has `length` elements."""

    name: str
    type: str
    length: int

    def part_of(self, thread: str) -> Object:
        name = f"({self.name} + {thread} * {self.length})"
        return Object(name, self.type, (self.length,), frozenset({self.name}))

    def whole(self, threads: int) -> Object:
        return Object(self.name, self.type, (threads * self.length,), frozenset({self.name}))


@dataclass
class Helper:
    # Several functions may have the one signature, and are then called through a pointer.
    names: list[str]
    result: str
    parameters: list[Object]
    is_collective: bool
    is_restricted: bool
    has_commons: bool
    turns: int = 1


def declarator(object: Object) -> str:
    return f"{object.type} {object.name}" + "".join(f"[{size}]" for size in object.shape)


class Writer:
    def __init__(self, random: Random, threads: int):
        self.random, self.threads, self.numbers = random, threads, count()
        self.lines: list[str] = []
        self.commons: list[Common] = []
        self.helpers: list[Helper] = []
        self.statements_left = self.most_turns = 0

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self.numbers)}"

    def write(self, *lines: str) -> None:
        self.lines += lines

    def new_object(self, types: tuple[str, ...] = (*SCALARS, STRUCT, STRUCT)) -> Object:
        random, name = self.random, self.fresh("v")
        shapes = (
            (),
            (),
            (random.randint(2, 9),),
            (8,),
            (random.randint(2, 4), random.randint(2, 5)),
        )
        return Object(name, random.choice(types), random.choice(shapes), frozenset({name}))

    def block(self, scope: Scope, size: int) -> None:
        """What it declares is mostly added to the hash at its end."""
        inherited = len(scope.objects)
        self.most_turns = max(self.most_turns, scope.turns)
        for _ in range(size):
            self.statement(scope)
        for object in scope.objects[inherited:]:
            if object.regions == {object.name} and scope.chance(0.8):
                self.observe(scope, object)

    def nested(self, head: str, scope: Scope, tail: str = "}") -> None:
        self.write(head)
        self.block(scope, self.random.randint(1, 3))
        self.write(tail)

    def each_element(self, scope: Scope, object: Object) -> tuple[str, Scope]:
        """Opens loops that need no closing, for one statement about the element returned."""
        text, inner = object.name, scope.inner()
        for size in object.shape:
            name = self.fresh("j")
            self.write(f"for (int {name} = 0; {name} < {size}; {name}++)")
            inner.indices.append(Index(name, 0, size - 1))
            text += f"[{name}]"
        return text, inner

    def observe(self, scope: Scope, object: Object) -> None:
        if scope.turns * prod(object.shape) > MOST_TURNS or scope.chance(0.3):
            text = scope.element(object)
        else:
            text, _ = self.each_element(scope, object)
        members = [f".{scope.element(each)}" for each in scope.members]
        parts = members if object.type == STRUCT else [""]
        self.write(f"hash = hash * 31 + {' + '.join(f'(u32){text}{each}' for each in parts)};")

    def fill(self, scope: Scope, object: Object) -> None:
        text, inner = self.each_element(scope, object)
        self.write(f"{text} = {inner.value_of(object.type, 1)};")

    def statement(self, scope: Scope) -> None:
        self.statements_left -= 1
        kinds = {self.assign: 10, self.copy: 3, self.declare: 3, self.point: 2, self.transfer: 1}
        kinds |= {self.refer: 2, self.patch: 1.5, self.define_constant: 1.5, self.relay: 2}
        kinds |= {self.guarded: 1, self.update_tally: 0.5, self.trade: 3 * bool(scope.pairs)}
        kinds |= {self.jump: 3 * bool(scope.exits and scope.depth), self.call: 3}
        if self.statements_left > 0 and scope.depth < MOST_DEPTH:
            kinds |= {self.branch: 3, self.switch: 0.7, self.closure: scope.turns * 3 <= MOST_TURNS}
            kinds[self.loop] = (24, 16, 9, 5, 3)[scope.depth] * (scope.turns * 2 <= MOST_TURNS)
            kinds[self.walk] = 5 * (scope.turns * 4 <= MOST_TURNS)
            kinds[self.phase] = 5 * (scope.is_uniform and self.threads > 1)
        if scope.is_uniform and self.threads % WARP == 0:
            kinds[self.exchange] = 3
        self.random.choices(list(kinds), list(kinds.values()))[0](scope)

    def assign(self, scope: Scope) -> None:
        place, type = scope.place(is_written=True)
        if scope.chance(0.3):
            self.write(f"{place} = {scope.value_of(type)};")
        elif type == "float":
            # Halving is exact, so it does not matter whether the operations fuse.
            self.write(f"{place} = {place} * 0.5f + {scope.value_of(type, 1)};")
        else:
            self.write(f"{place} {self.random.choice('+++-^')}= {scope.value()};")

    def copy(self, scope: Scope) -> None:
        """Moves whole elements through conditional expressions and swaps."""
        type = STRUCT if scope.of_type(STRUCT, True) and scope.chance(0.6) else "u32"
        first, second, third = (
            scope.element(scope.recent(scope.of_type(type, is_written=True))) for _ in range(3)
        )
        test, name = scope.condition(), self.fresh("t")
        swap = f"{type} &{name}a = {first}, &{name}b = {second}, {name} = {name}a;"
        swap += f" {name}a = {name}b; {name}b = {name};"
        forms = (
            f"{first} = {second};",
            f"{first} = {test} ? {second} : {third};",
            f"{first} = {test} ? {second} : {scope.value_of(type, 1)};",
            f"({test} ? {first} : {second}) = {third};",
            f"{{ {swap} }}",
            f"if ({test}) {{ {swap} }}",
        )
        self.write(self.random.choice(forms))

    def declare(self, scope: Scope) -> None:
        if scope.chance(0.2):
            index = scope.index(self.random.choice((0, 0, -3)), self.random.randint(1, 8))
            name = self.fresh("k")
            self.write(f"int {name} = {index.text};")
            scope.indices.append(replace(index, text=name, type="int"))
            return
        object = self.new_object()
        size = prod(object.shape)
        if size > 1 and scope.turns * size <= MOST_TURNS and scope.chance(0.6):
            self.write(f"{'alignas(16) ' * scope.chance(0.3)}{declarator(object)};")
            self.fill(scope, object)
        else:
            is_constant = size > 4 or scope.chance(0.3)
            self.write(f"{declarator(object)} = {scope.initialiser(object, is_constant)};")
            object = replace(object, is_writable=not is_constant or scope.chance(0.7))
        scope.objects.append(object)

    def point(self, scope: Scope) -> None:
        """Declares pointers into one array or either of two, or to the bytes of one."""
        rows = list(scope.rows(is_written=True))
        first = scope.recent(rows)
        second = self.random.choice([each for each in rows if each.type == first.type])
        length = self.random.randint(1, min(first.shape[0], second.shape[0]))
        one, other = (
            Object(self.fresh("p"), first.type, (length,), first.regions | second.regions)
            for _ in range(2)
        )
        left, right = scope.part(first, length), scope.part(second, length)
        if first.type not in ("float", STRUCT) and scope.chance(0.2):
            self.write(f"u8 *{one.name} = (u8 *){left};")
            one = replace(one, type="u8")
        elif scope.chance(0.2):
            self.write(f"{one.type} *{one.name}[2] = {{{left}, {right}}};")
            one = replace(one, shape=(2, length))
        elif scope.chance(0.5):
            self.write(f"{one.type} *{one.name} = {scope.condition()} ? {left} : {right};")
        else:
            self.write(f"{one.type} *{one.name} = {left}, *{other.name} = {right};")
            scope.pairs.append((one, other))
            scope.objects.append(other)
        scope.objects.append(one)

    def define_constant(self, scope: Scope) -> None:
        name = self.fresh("c")
        near = f"{self.random.choice(EDGES)} + {scope.index(-2, 2).text}"
        self.write(f"const u32 {name} = {self.random.choice((near, scope.value(1)))};")
        scope.constants.append(name)

    def refer(self, scope: Scope) -> None:
        """Declares a reference to one of several elements."""
        type = scope.recent([each for each in scope.objects if each.is_writable]).type
        objects = [
            scope.recent(scope.of_type(type, True)) for _ in range(self.random.randint(2, 4))
        ]
        first, *others = (scope.element(each, is_constant=True) for each in objects)
        choices = "".join(f"{scope.condition(0)} ? {each} : " for each in others)
        regions = frozenset().union(*(each.regions for each in objects))
        scope.objects.append(Object(name := self.fresh("r"), type, (), regions))
        self.write(f"{type} &{name} = {choices}{first};")

    def patch(self, scope: Scope) -> None:
        """Overwrites some bytes of an integer, or of a row of them."""
        random = self.random
        object = scope.recent(
            [each for each in scope.objects if each.type in BYTES and each.is_writable]
        )
        size = BYTES[object.type] * (object.shape or (1,))[-1]
        start = scope.element(replace(object, shape=object.shape[:-1]), is_constant=True)
        count = random.randint(1, min(size, 8))
        to = f"(u8 *){'&' * (not object.shape)}{start} + {scope.index(0, size - count).text}"
        if scope.chance(0.4):
            self.write(f"__builtin_memset({to}, {scope.value(0)}, {count});")
        else:
            self.write(f"{{ u64 bytes = {scope.value_of('u64', 1)};")
            self.write(f"__builtin_memcpy({to}, &bytes, {count}); }}")

    def trade(self, scope: Scope) -> None:
        one, other = (each.name for each in self.random.choice(scope.pairs))
        self.write(f"{{ auto *old = {one}; {one} = {other}; {other} = old; }}")

    def transfer(self, scope: Scope) -> None:
        target = scope.recent(list(scope.rows(is_written=True)))
        source = self.random.choice([each for each in scope.rows() if each.type == target.type])
        length = scope.index(1, min(target.shape[0], source.shape[0]))
        size = f"{length.text} * sizeof({target.type})"
        to, origin = scope.part(target, length.high), scope.part(source, length.high)
        if scope.chance(0.3):
            self.write(f"__builtin_memset({to}, {self.random.choice((0, 0, 0x41))}, {size});")
        else:
            name = "memmove" if may_overlap(target, source) else "memcpy"
            self.write(f"__builtin_{name}({to}, {origin}, {size});")

    def relay(self, scope: Scope) -> None:
        """Copies an array whole through temporaries, with other statements in between."""
        source = scope.recent(list(scope.rows()))
        shape = (min(source.shape[0], 9),)
        for _ in range(self.random.randint(1, 3)):
            copy = Object(name := self.fresh("v"), source.type, shape, frozenset({name}))
            self.write(
                f"{declarator(copy)};", f"__builtin_memcpy({name}, {source.name}, sizeof {name});"
            )
            source = copy
            if scope.chance(0.6):
                scope.objects.append(replace(copy, is_writable=scope.chance(0.5)))
            if scope.chance(0.4):
                self.assign(scope)
        self.write(f"hash += {replace(scope, dynamism=1).word(copy)};")

    def guarded(self, scope: Scope) -> None:
        """An access that only its bounds check keeps within the array."""
        row, name = scope.recent(list(scope.rows())), self.fresh("k")
        (size,) = row.shape
        wild = (scope.index(-3, size + 2).text, f"(int){scope.value(0)} >> 4")
        self.write(f"int {name} = {self.random.choice(wild)};")
        if scope.chance(0.3):
            self.write(f"if ({name} < 0) {name} += {size};")
        test = self.random.choice((f"{name} >= 0 && {name} < {size}", f"(u32){name} < {size}"))
        inner = scope.inner(is_uniform=False)
        inner.indices.append(Index(name, 0, size - 1, is_uniform=False))
        inner.objects += [replace(row, name=f"{row.name}[{name}]", shape=())] * 2
        self.nested(f"if ({test}) {{", inner)

    def branch(self, scope: Scope) -> None:
        is_uniform = scope.chance(0.5)
        self.nested(f"if {scope.condition(1, is_uniform)} {{", scope.inner(is_uniform))
        if scope.chance(0.4):
            self.nested("else {", scope.inner(is_uniform))

    def switch(self, scope: Scope) -> None:
        index = scope.index(0, 4)
        self.write(f"switch ({index.text}) {{")
        for label in self.random.sample(("case 0", "case 1", "case 2", "case 4", "default"), 3):
            inner = scope.inner(index.is_uniform)
            inner.exits = [each for each in inner.exits if each.text != "break;"]
            self.nested(f"{label}: {{", inner, "} break;" if scope.chance(0.7) else "}")
        self.write("}")

    def closure(self, scope: Scope) -> None:
        """A lambda reaches its caller's variables through a struct of pointers."""
        name, calls = self.fresh("g"), self.random.randint(1, 3)
        inner = scope.inner(turns=calls)
        inner.indices.append(Index(f"{name}_k", 0, 3))
        inner.exits = [Exit("return;", inner.is_uniform)]
        inlining = "__attribute__((noinline))" * scope.chance(0.3)
        self.nested(f"auto {name} = [&](int {name}_k) {inlining} {{", inner, "};")
        self.write(*(f"{name}({scope.index(0, 3, True).text});" for _ in range(calls)))

    def jump(self, scope: Scope) -> None:
        exit = scope.recent(scope.exits)
        # Most jumps are not taken, or little of the program would run.
        tests = [scope.condition(0, exit.is_collective) for _ in range(self.random.randint(1, 2))]
        self.write(f"if ({' && '.join(tests)}) {{")
        if scope.chance(0.5):
            self.assign(scope)
        self.write(exit.text, "}")

    def loop(self, scope: Scope) -> None:
        random, name = self.random, self.fresh("j")
        most = min(random.choice((2, 3, 4, 4, 5, 8, 8, 9, 17, 40)), MOST_TURNS // scope.turns)
        kind = random.choice(loops.KINDS)
        loop = kind(
            scope, name, min(most, 8) if kind is loops.over_bits else most, scope.chance(0.5)
        )
        inner = scope.inner(loop.is_uniform and scope.chance(0.7), loop.turns)
        # A jump that only some threads take leaves the counters uniform among those that stay.
        inner.indices += loop.indices
        inner.constants += loop.constants
        inner.objects += loop.objects * 2
        inner.exits = [each for each in inner.exits if each.text not in ("break;", "continue;")]
        inner.exits += [
            Exit(text, inner.is_uniform) for text in (f"goto {name}_out;", "continue;", "break;")
        ]
        self.write(loop.before, *self.pragma(scope))
        self.nested(loop.head, inner, loop.tail)
        if scope.chance(0.3):
            self.assign(scope)
        self.write(f"{name}_out:;")
        if loop.results and scope.chance(0.4):
            self.write(f"hash += (u32){random.choice(loop.results)};")

    def walk(self, scope: Scope, may_nest: bool = True) -> None:
        """A small loop along the longest array, by strides that are not known."""
        random, name = self.random, self.fresh("j")
        row = max(scope.rows(is_written=True), key=lambda each: each.shape)
        scope = replace(scope, dynamism=1)
        kind = random.choice((loops.counted,) * 4 + (loops.wrapping, loops.converging))
        loop = kind(scope, name, min(random.choice((4, 9, 20)), MOST_TURNS // scope.turns), False)
        inner, counter = scope.inner(False, loop.turns), loop.indices[0]
        reach = max(counter.high, loop.turns, 1)
        if counter.low < 0 or reach >= row.shape[0]:
            return self.assign(scope)
        inner.indices += loop.indices
        inner.objects, steps = [Object("hash", "u32", (), frozenset({"hash"}))], []
        for _ in range(random.randint(1, 3)):
            stride = scope.index(0, min((row.shape[0] - 1) // reach, 4))
            start = scope.index(0, row.shape[0] - 1 - stride.high * reach)
            k, type = self.fresh("k"), random.choice(("int", "int", "u32", "i64"))
            self.write(f"{type} {k} = {start.text}, {k}_by = {stride.text};")
            subscript = f"{k} + {counter.text} * {k}_by"
            if scope.chance(0.3):
                steps.append(f"{k} += {k}_by;")
                subscript = k
            elif scope.chance(0.3):
                subscript = f"{k} + ({reach} - {counter.text}) * {k}_by"
            elif scope.chance(0.3) and stride.high:
                subscript = f"{k} + {counter.text}"
            inner.objects.append(replace(row, name=f"{row.name}[{subscript}]", shape=()))
        self.write(loop.before, *self.pragma(scope), loop.head, *steps)
        for each in inner.objects[1:]:
            if each.type != STRUCT and scope.chance(0.5):
                self.write(f"{each.name} = {inner.value_of(each.type, 1)};")
            else:
                self.write(f"hash = hash * 3 + {inner.word(each)};")
        if may_nest and inner.turns * 4 <= MOST_TURNS and scope.chance(0.3):
            self.walk(replace(inner, objects=scope.objects), may_nest=False)
        self.write(loop.tail)
        if scope.chance(0.4):
            self.write(f"hash += (u32){random.choice((k, *loop.results))};")

    def pragma(self, scope: Scope) -> list[str]:
        return [f"#pragma {self.random.choice(loops.PRAGMAS)}"] * scope.chance(0.45)

    def phase(self, scope: Scope) -> None:
        """Between two barriers, a common array is read by all, or written by another thread."""
        common, inner = self.random.choice(self.commons), scope.inner(is_uniform=False)
        hidden = {common.name, ANYWHERE}
        inner.objects = [each for each in inner.objects if not each.regions & hidden]
        inner.pairs = [pair for pair in inner.pairs if pair[0] in inner.objects]
        inner.has_commons = False
        inner.exits, head, whole = [], "{", common.whole(self.threads)
        self.write("barrier();")
        match self.random.randrange(4):
            case 0:
                head = f"if (thread == {scope.uniform_value()} % {self.threads}) {{"
                inner.objects += [whole] * 2
            case 1:
                other = f"((thread + {self.random.randint(1, 40)}) % {self.threads})"
                inner.objects += [common.part_of(other)] * 2
            case 2:
                self.write(f"hash += tally[{scope.index(0, len(ATOMICS) - 1).text}];", "barrier();")
                inner.objects += [replace(whole, is_writable=False)] * 2
            case _:
                inner.objects += [replace(whole, is_writable=False)] * 2
        self.nested(head, inner)
        self.write("barrier();")

    def exchange(self, scope: Scope) -> None:
        lane = self.random.choice(("thread ^ ", "thread + ", "")) + scope.uniform_value()
        forms = (f"shuffle({scope.value(1)}, {lane})", f"ballot({scope.condition()})")
        name = self.fresh("v")
        self.write(f"u32 {name} = {self.random.choice(forms)};")
        scope.objects.append(Object(name, "u32", (), frozenset({name})))

    def update_tally(self, scope: Scope) -> None:
        cell = self.random.randrange(len(ATOMICS))
        operands = f"&tally[{cell}], {scope.value(1)}, __ATOMIC_RELAXED"
        self.write(f"__atomic_fetch_{ATOMICS[cell]}({operands});")

    def call(self, scope: Scope) -> None:
        usable = [
            each
            for each in self.helpers
            if each.turns * scope.turns <= 2 * MOST_TURNS
            and (scope.is_uniform or not each.is_collective)
            and (scope.has_commons or not each.has_commons)
        ]
        helper = usable and self.random.choice(usable)
        arguments = helper and self.arguments(scope, helper)
        if not arguments:
            return self.assign(scope)
        self.most_turns = max(self.most_turns, helper.turns * scope.turns)
        result = Object(name := self.fresh("v"), helper.result, (), frozenset({name}))
        one, other = (self.random.choice(helper.names) for _ in range(2))
        test = scope.condition(0, helper.is_collective)
        callee = one if one == other else f"({test} ? {one} : {other})"
        self.write(f"{declarator(result)} = {callee}({', '.join(arguments)});")
        scope.objects.append(result)

    def arguments(self, scope: Scope, helper: Helper) -> list[str] | None:
        texts, passed = [scope.index(0, 6, helper.is_collective).text], []
        for parameter in helper.parameters:
            if ANYWHERE not in parameter.regions:
                same = scope.of_type(parameter.type)
                is_copied = same and scope.chance(0.7)
                value = scope.element(scope.recent(same)) if is_copied else None
                texts.append(value or scope.value_of(parameter.type, 1))
                continue
            length, is_written = prod(parameter.shape), parameter.is_writable
            choices = [
                each
                for each in (scope.rows(length, is_written) if parameter.shape else scope.objects)
                if each.type == parameter.type
                and (each.is_writable or not is_written)
                and not (helper.is_restricted and any(may_overlap(each, old) for old in passed))
            ]
            if not choices:
                return None
            passed.append(chosen := scope.recent(choices))
            texts.append(scope.part(chosen, length) if parameter.shape else scope.element(chosen))
        return texts

    def define_helper(self, scope: Scope, types: tuple[str, ...]) -> None:
        """`scope` has the constant tables. A collective helper is called by the whole block."""
        random = self.random
        is_collective = self.threads > 1 and scope.chance(0.3)
        is_restricted = not is_collective and scope.chance(0.4)
        result = random.choice(("u32", "u32", STRUCT))
        has_commons = not is_restricted and scope.chance(0.5)
        names = [self.fresh("f") for _ in range(random.choice((1, 1, 2)))]
        helper = Helper(names, result, [], is_collective, is_restricted, has_commons)
        scope = replace(scope, is_uniform=is_collective, has_commons=has_commons)
        declarators, restrict = ["int size"], "__restrict__ " * is_restricted
        for _ in range(random.randint(1, 3)):
            name, type, sign = (
                self.fresh("a"),
                random.choice(types),
                random.choice(("", "&", "*", "*")),
            )
            shape = (random.randint(2, 4),) * (sign == "*")
            regions = frozenset({ANYWHERE if sign else name})
            helper.parameters.append(Object(name, type, shape, regions, scope.chance(0.75)))
            const = "const " * (not helper.parameters[-1].is_writable)
            declarators.append(f"{const}{type} {sign}{restrict * bool(sign)}{name}")
        for name in names:
            self.write(f"static DEVICE {random.choice(INLINING)} {result} {name}(")
            self.write(f"{', '.join(declarators)}) {{")
            self.helper_body(scope.inner(), helper, name)
        self.helpers.append(helper)

    def helper_body(self, scope: Scope, helper: Helper, name: str) -> None:
        self.open_function(scope)
        scope.objects += [each.part_of("thread") for each in self.commons] * helper.has_commons
        scope.objects += helper.parameters
        scope.indices.append(Index("size", 0, 6, helper.is_collective, is_input=scope.chance(0.5)))

        def leave() -> str:
            if helper.result == STRUCT:
                return f"return {scope.value_of(STRUCT)};"
            return f"return hash + {scope.value(1)};"

        scope.exits = [Exit(leave(), helper.is_collective)]
        self.statements_left, self.most_turns = self.random.randint(2, 8), 1
        self.block(scope, self.random.randint(1, 3))
        if helper.result != STRUCT and scope.chance(0.15):
            arguments = ", ".join(each.name for each in helper.parameters)
            self.write(f"if (size > 0) hash ^= {name}(size / 2, {arguments});")
            self.most_turns *= 4
        self.write(leave(), "}", "")
        helper.turns = max(helper.turns, self.most_turns)

    def open_function(self, scope: Scope) -> None:
        """Statements count on there being a scalar and an array to write to."""
        self.write("const int thread = THREAD;", "u32 hash = thread, spare[4] = {1, 2, hash};")
        scope.objects[:0] = [
            Object("hash", "u32", (), frozenset({"hash"})),
            Object("spare", "u32", (4,), frozenset({"spare"})),
        ]
        scope.indices.append(Index("thread", 0, self.threads - 1, is_uniform=False, is_input=True))


def may_overlap(one: Object, other: Object) -> bool:
    return bool(one.regions & other.regions) or ANYWHERE in one.regions | other.regions
