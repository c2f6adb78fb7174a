"""Expressions in the shapes that instruction combining and value ranges look for, and near misses.

A shape is written `(operation operand...)`, where `a|b` is a random choice. An operation may get
any flag that holds in enough rows. Its leaves are

    x y z    variables            X Y      variables of a wider type       t  a truth value
    c d e    edge constants       p        a power of two                  c+1, c-1
    k j      shift amounts        w, w-1, w-k  the width, less so much     n  a variable amount

A constant takes the type of the operand beside it. `ext` widens, `cut` narrows again, `cmp` takes
any predicate, and `if` is a branch where `select` is not.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from execution import exact, sampling
from execution.builder import Builder, Undefined, Value
from execution.families.edge_chains import PREDICATES
from execution.ir_types import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    Float,
    Integer,
    Type,
    Vector,
    shaped_like,
)
from execution.semantics import casts_between, operations_on

LOGIC, SHIFT, DIVIDE = "and|or|xor", "shl|lshr|ashr", "udiv|sdiv|urem|srem"
EXTREME = "smin|smax|umin|umax"
OVERFLOW = "|".join(
    f"{sign}{name}.with.overflow" for sign in "su" for name in ("add", "sub", "mul")
)
ANY = f"add|sub|mul|{LOGIC}|{EXTREME}"
BOUNDED = f"({ANY}|{DIVIDE} (and|urem|srem|{EXTREME} x c) (and|urem|srem|{EXTREME} y d))"

INTEGER_SHAPES = f"""
(add (sub x|0|c y) y|z|d)
(add|sub (add|sub|xor x c|-1) d)
(sub (add|sub x y) x|y)
(sub x|c (add|sub x|0 y|d))
(sub (add x y|c) (add x|z y|d))
(mul (mul x c|p) d|p|-1)
(mul (shl x k) c|p|-1)
({DIVIDE} (mul x 12|p) 3|4|p|-1|1)
({DIVIDE} (shl x k) p)
({DIVIDE} ({DIVIDE} x c|3) c|d|5)
({DIVIDE} x c|p|10)
({DIVIDE} x (shl 1|p n))
(xor (udiv|sdiv x y) (urem|srem x y))
({EXTREME} ({EXTREME} x y|c) x|d)
({OVERFLOW} x c|3|0|1)
({LOGIC} x ({LOGIC} x y|-1))
({LOGIC} ({LOGIC} x c) d|0|-1)
({LOGIC} (cmp x y) (cmp x|y y|x))
(cmp ({LOGIC} (ext (cmp x c)) (ext (cmp y d))) 0|1|-1)
(xor (ext (cmp x y)) -1)
(and (or (shl x k) (lshr y j)) c)
(cut (or|and (shl X k) Y|c))
(lshr|ashr (or (shl (ext x) k) (ext y)) j|k)
(or|add|xor (shl x k) (lshr x|y w-k))
(or|add (shl x n) (lshr x (and (sub w|0 n) w-1)))
(or (lshr x (and n w-1)) (shl x|y (and (sub 0 n) w-1)))
(or (or (shl x 24) (and (shl x 8) 0xFF0000)) (or (and (lshr x|x|y 8) 0xFF00) (lshr|lshr|ashr x 24)))
(or (or (and x 255) (shl (and (lshr x|x|y 8) 255) 8)) (shl (lshr x 16|16|24) 16))
(lshr|ashr (and x c|-256) k|8)
({SHIFT} ({SHIFT} x k) j|k)
(lshr|ashr (ext x) k)
(ext (cut X))
(ext ({ANY} (and|lshr x k) (and|lshr y j)))
(or (and x (ext t)) (and (xor (ext t) -1|-1|1) y))
({DIVIDE} (lshr|ashr x k) (or (lshr|ashr y j) 1))
(cut ({ANY} (ext x) (ext y)))
(cut ({ANY} (ext x) c))
(cmp (ext x) (ext y))
(cmp (ext x) c)
(cmp (cmp x y) 0|1)
(cmp (ucmp|scmp x y) 0|1|-1)
(cmp (select t x|c d) c|d|e)
(cmp (add x c) d)
(cmp (add x y) (add x z|c))
(cmp (sub|xor x y) 0)
(cmp (srem x p) 0)
({ANY} (select t c d) e)
(select t (cmp x y) 0|1)
(select t 0|1 (cmp x y))
(select (xor t 1) (select t x y) (select t z c))
(select (cmp x y) x|y y|x)
(select (cmp x c) x c|c+1|c-1)
(select (cmp x c) c|c+1|c-1 x)
(select (cmp x y) (ext x) (ext y))
(select (cmp x 0|1|-1) x (sub 0 x))
(select (cmp x 0|1|-1) (sub 0 x) x)
(select (cmp x y) (sub x|y y|x) (sub y|x x|y))
(select (cmp (sub x y) 0|-1) (sub x y) (sub 0 (sub x y)))
(select (cmp (ext x) 0|1|-1) (ext x) (sub 0 (ext x)))
(select (cmp x y) x (add y 1|-1))
(select (cmp x y) (add y 1|-1) x)
(select (cmp x c) c|c+1|c-1 ({EXTREME} x d))
(select (cmp x c) ({EXTREME} x d) c|c+1|c-1)
(select (cmp X c|255|127|-128|0) c|-1|127|-128|0 (cut X))
(select (cmp X 0|-128|c) (cut ({EXTREME} X 255|127|d)) 0|-128|c)
(cmp (ext (cmp x c)) (ext (cmp y d)))
(ashr (shl ({ANY} (ashr|lshr x j) (ashr|lshr y w-k)) k) k)
(ashr (shl (shl|ashr (select t (ashr x w-k) c) j) k) k)
(ext (cut ({ANY} (ext x) (ashr|lshr Y k))))
(ext (cut (lshr X w|24|k)))
(cmp {BOUNDED} e|0)
({EXTREME}|{DIVIDE} {BOUNDED} (and z e))
(cmp ({SHIFT} (and|srem|smax x c) (and n j)) d|0)
({DIVIDE} (ext (srem|urem|and x c)) (ext (or y 1)))
(cmp (abs ({EXTREME} x c)) d|0)
(if (cmp x c) (cmp ({ANY} x d) e|c|0) (cmp x c+1|c-1))
(if (cmp x y) (cmp (add x 1|c) y) ({OVERFLOW} x y))
(if (cmp x ({EXTREME}|and|or|urem y z)) (cmp x y) (cmp y x))
(if ({LOGIC} (cmp x y) (cmp y z|c)) (cmp x z|c) (cmp x y))
(cmp (if (cmp x c) x d) e|c|c+1)
(cmp (select (cmp x c) x d) e|c|c-1)
""".strip().splitlines()

BASIC = "fadd|fsub|fmul|fdiv"
FLOAT_SHAPES = f"""
({BASIC} x c)
(fneg|fabs (fneg|fabs x))
(cut ({BASIC} (ext x) (ext y)))
(cut ({BASIC} (ext x) c))
(cut (sqrt|fabs|fneg|floor|ceil|trunc|rint (ext x)))
(cut (ext x))
(cmp (ext x) (ext y))
(cmp (ext x) c)
(cmp (float i) c)
(fadd|fsub (float i) c)
(cut (wide_float i))
(ext (float i))
(float (ext i))
(integer (float i))
(integer (ext x))
({LOGIC} (cmp x y) (cmp x|y y|x))
(fma c d e)
""".strip().splitlines()

I128 = Integer(128)
INTEGER_TYPES = (I8, I16, I32, I32, I32, I64, I64, I128, Integer(96), Vector(2, I32), Vector(4, I8))
FLOAT_TYPES = (FLOAT, FLOAT, FLOAT, DOUBLE, HALF, BFLOAT, Vector(2, FLOAT))
REALS = (0, 1, 2, 3, 8, Fraction(1, 2), Fraction(1, 3), Fraction(1, 1024), 1000)


def generate(builder: Builder) -> None:
    if builder.chance(0.1):
        counter(builder)
    else:
        idiom(builder.random.choice(INTEGER_SHAPES + FLOAT_SHAPES), builder)


def fixed() -> Iterator:
    yield from (partial(idiom, shape) for shape in (INTEGER_SHAPES + FLOAT_SHAPES) * 2)
    yield from [counter] * 24


def idiom(shape: str, builder: Builder) -> None:
    type = builder.random.choice(FLOAT_TYPES if shape in FLOAT_SHAPES else INTEGER_TYPES)
    builder.subject = f"idiom {shape}"
    for _ in range(3):
        builder.output(_Expression(builder, type).build(_parse(re.findall(r"[()]|[^ ()]+", shape))))


def _parse(tokens: list[str]) -> str | list:
    first = tokens.pop(0)
    if first != "(":
        return first
    parts = []
    while tokens[0] != ")":
        parts.append(_parse(tokens))
    tokens.pop(0)
    return parts


def _edge(builder: Builder, type: Integer) -> int:
    if builder.chance(0.5):
        return builder.random.randint(-9, 20)
    return type.signed(sampling.pattern(builder.random, type))


class _Expression:
    def __init__(self, builder: Builder, type: Type):
        self.builder, self.random, self.type = builder, builder.random, type
        element = type.element
        self.is_float = isinstance(element, Float)
        self.integer = self.random.choice((I8, I16, I32, I64)) if self.is_float else element
        self.edges = {name: _edge(builder, self.integer) for name in "cde"}
        self.amounts = {name: self.random.randrange(element.bits) for name in "kj"}
        self.shared: dict[tuple[str, Type], Value] = {}
        # All are loaded before any branch.
        self.variables = {name: self.variable(type) for name in "xyz"}
        if self.is_float:
            self.variables["i"] = builder.input(shaped_like(type, self.integer))
        else:
            wide = shaped_like(type, self.wider(element))
            self.variables |= {name: self.variable(wide) for name in "XY"}
            self.variables["n"] = builder.input_among(type, range(element.bits))
            self.variables["t"] = builder.input(shaped_like(type, I1))

    def wider(self, element):
        if isinstance(element, Float):
            return FLOAT if element.bits == 16 and self.edges["c"] % 2 else DOUBLE
        return self.type.element if element == I1 else Integer(max(2 * element.bits, 32))

    def variable(self, type: Type) -> Value:
        builder = self.builder
        if builder.chance(0.08):
            return builder.constant(type)
        if self.is_float:
            return builder.input(type)
        near = [edge + nudge for edge in self.edges.values() for nudge in (-1, 0, 1)]
        # Small numbers and multiples are what lets a flag hold.
        choices = self.random.choice(
            (
                near + sampling.extremes(type.element) + list(range(-2, 3)),
                near + list(sampling.lanes(self.random, Vector(8, type.element))),
                range(8),
                range(-4, 5),
                [each << self.amounts["k"] for each in range(-3, 4)],
            )
        )
        return builder.input_among(type, choices)

    def constant(self, word: str, type: Type) -> Value:
        if (word, type) not in self.shared:
            self.shared[word, type] = self.builder.constant(type, self.number(word, type.element))
        return self.shared[word, type]

    def number(self, word: str, element) -> int:
        if isinstance(element, Float):
            if self.builder.chance(0.2):
                return sampling.pattern(self.random, element)
            sign = self.random.choice((0, 0, element.sign))
            return exact.encode(element, self.random.choice(REALS)) | sign
        names = self.edges | self.amounts | {"w": element.bits}
        names["p"] = 1 << self.random.choice((1, 2, self.random.randrange(element.bits)))
        terms = re.findall(r"([-+]?)(\w+)", word)
        return sum(
            (-1 if sign == "-" else 1) * (names[term] if term in names else int(term, 0))
            for sign, term in terms
        )

    def leaf(self, node: str) -> Value | str:
        word = self.random.choice(node.split("|"))
        if word in ("x", "y", "z") and self.builder.chance(0.04):
            word = self.random.choice("xyz")
        return self.variables.get(word, word)

    def build(self, node: str | list) -> Value | str:
        """A constant stays a word until its type is known."""
        if isinstance(node, str):
            return self.leaf(node)
        name = self.random.choice(node[0].split("|"))
        if name == "if":
            return self.branch(*node[1:])
        operands = [self.build(each) for each in node[1:]]
        condition = [operands.pop(0)] if name == "select" else []
        return self.apply(name, condition + self.typed(operands))

    def typed(self, operands: list) -> list[Value]:
        type = next((each.type for each in operands if isinstance(each, Value)), self.type)
        return [each if isinstance(each, Value) else self.constant(each, type) for each in operands]

    def apply(self, name: str, operands: list[Value]) -> Value:
        source = operands[-1].type.element
        result = {
            "ext": self.wider(source),
            "cut": self.type.element,
            "float": self.type.element,
            "wide_float": self.wider(self.type.element),
            "integer": self.integer,
        }.get(name)
        if result == source:
            return operands[0]
        table = casts_between(source, result) if result else operations_on(source)
        if result:
            candidates = [each for each in table if "bitcast" not in each and "." not in each]
        elif name == "cmp":
            candidates = [each for each in table if each.startswith(("icmp ", "fcmp "))]
        else:
            candidates = [each for each in table if each.split()[0] == name]
        for candidate in self.random.sample(candidates, len(candidates)):
            with suppress(Undefined):
                return self.builder.apply(table[candidate], operands)[-1]
        raise Undefined(name)

    def branch(self, test, *arms) -> Value:
        builder, condition = self.builder, self.build(test)
        if isinstance(self.type, Vector):
            return self.apply("select", [condition, *self.typed([self.build(arm) for arm in arms])])
        first, second, join = (builder.fresh("way") for _ in range(3))
        builder.do(f"br {condition}, label %{first}, label %{second}")
        results = []
        for label, arm in zip((first, second), arms, strict=True):
            builder.label(label)
            results.append(self.build(arm))
            builder.do(f"br label %{join}")
        builder.label(join)
        a, b = self.typed(results)
        rows = [x if c[0] else y for c, x, y in zip(condition.rows, a.rows, b.rows, strict=True)]
        return builder.emit(
            a.type, f"phi {a.type} [{a.name}, %{first}], [{b.name}, %{second}]", rows
        )


def counter(builder: Builder) -> None:
    """A loop that counts how often its counter passes a test. Fuel ends it if nothing else does."""
    random, type = builder.random, builder.random.choice((I8, I8, I16, I32, I64))
    builder.subject = f"idiom counter {type}"
    table = operations_on(type)
    edges = [_edge(builder, type) for _ in range(2)] + [0]

    def near_edge() -> Value:
        choices = [edge + nudge for edge in edges for nudge in (-7, -1, 0, 0, 1, 5)]
        if builder.chance(0.65):
            return builder.constant(type, random.choice(choices))
        return builder.input_among(type, choices)

    start, bound, probe = near_edge(), near_edge(), near_edge()
    advance = random.choice(("add", "add", "add", "add", "shl", "mul", "lshr", "ashr", "sdiv"))
    step = (
        random.choice((1, 1, 1, -1, -1, 3, -2, 100)) if advance == "add" else random.choice((2, 3))
    )
    if f"{advance} nsw" in table and builder.chance(0.4):
        advance += " nsw"
    goes_on, passes = (f"icmp {each}" for each in random.choices(PREDICATES, k=2))
    tests_first, fuel = builder.chance(0.5), builder.input_among(I32, (1, 5, 40))

    def run(i: int, end: int, against: int, left: int) -> int:
        count = 0
        while not tests_first or table[goes_on].compute(i, end):
            count += table[passes].compute(i, against)
            left -= 1
            if left == 0:
                break
            if (i := table[advance].compute(i, step & type.mask)) is None:
                raise Undefined(advance)
            i &= type.mask
            if not tests_first and not table[goes_on].compute(i, end):
                break
        return count

    columns = zip(start.rows, bound.rows, probe.rows, fuel.rows, strict=True)
    rows = [(run(*(lanes[0] for lanes in row)),) for row in columns]
    first_test = "br i1 %first, label %body, label %done" if tests_first else "br label %body"
    last_test = "br label %head" if tests_first else "br i1 %last, label %head, label %done"
    ways = "[%count, %head]" if tests_first else "[%sum, %turn]"
    builder.lines += f"""  br label %before
before:
  br label %head
head:
  %i = phi {type} [{start.name}, %before], [%next, %turn]
  %count = phi i32 [0, %before], [%sum, %turn]
  %fuel = phi i32 [{fuel.name}, %before], [%left, %turn]
  %first = {goes_on} {type} %i, {bound.name}
  {first_test}
body:
  %passes = {passes} {type} %i, {probe.name}
  %one = zext i1 %passes to i32
  %sum = add i32 %count, %one
  %left = sub i32 %fuel, 1
  %spent = icmp eq i32 %left, 0
  br i1 %spent, label %done, label %turn
turn:
  %next = {advance} {type} %i, {step}
  %last = {goes_on} {type} %next, {bound.name}
  {last_test}
done:""".splitlines()
    builder.output(builder.emit(I32, f"phi i32 [%sum, %body], {ways}", rows))
