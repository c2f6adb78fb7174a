"""Chains of integer operations on values at the edges, most of them of 16 and 8 bits or packed.

A GPU has no narrow registers. ptxas widens each operation, and then reasons about the ranges and
lanes of whole chains, so its faults need a certain constant, a certain value and a certain user.
So a case draws its constants and inputs from a few edges, and uses results more than once.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from execution import sampling
from execution.builder import Builder, Undefined, Value
from execution.families import vectors
from execution.ir_types import (
    FLOAT,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    Float,
    Integer,
    Lanes,
    Type,
    Vector,
    pack,
    store_size,
    unpack,
)
from execution.semantics import ORDERINGS, casts_between, operations_on

TYPES = (I16, I16, I16, I8, Vector(2, I16), Vector(2, I16), Vector(4, I8), Vector(2, I8))
TYPES += (Vector(4, I16), I32, I32, I64)
EDGES = (1, 2, 3, 7, 8, 15, 16, 0x7F, 0x80, 0xFF, 0x100, 0x4000, 0x7FFF, 0x8000, 0xFFFF, 0x10000)
WIDE_EDGES = (1 << 24, I32.sign - 1, I32.sign, I32.mask, 1 << 32, I64.sign - 1, I64.sign)
# Those with an instruction of their own, of which the others are made.
COMMON = ("add", "add", "sub", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "abs")
COMMON += ("smin", "smax", "umin", "umax")
PREDICATES = [name if name in ("eq", "ne") else sign + name for name in ORDERINGS for sign in "su"]


def generate(builder: Builder) -> None:
    chain(builder.random.choice(TYPES), builder)


def fixed() -> Iterator:
    yield from (partial(chain, type) for type in TYPES * 16)


def chain(type: Type, builder: Builder) -> None:
    builder.subject = f"edge chain {type}"
    _Chain(builder, type).build()


class _Chain:
    def __init__(self, builder: Builder, type: Type):
        self.builder, self.random, self.type = builder, builder.random, type
        signs = self.random.choices((1, 1, -1), k=3)
        edges = EDGES + WIDE_EDGES * 2 * (type.element.bits > 16)
        self.edges = [0, *map(int.__mul__, signs, self.random.sample(edges, 3))]
        # Arithmetic on a kernel's parameters runs in the uniform registers, by other rules.
        self.parameter_share = self.random.choice((0, 0, 0, 0.3, 1))
        self.values = [self.variable(type)]

    def build(self) -> None:
        steps = [self.arithmetic] * 6 + [self.choose, self.convert] * 2 + [self.move_lanes] * 2
        for _ in range(self.random.randint(2, 5)):
            value = self.random.choice(self.values)
            for _ in range(self.random.randint(1, 4)):
                with suppress(Undefined):
                    value = self.random.choice(steps)(value)
                    self.values.append(value)
            self.observe(value)

    def observe(self, value: Value) -> None:
        """Each kind of user lets ptxas drop or trust other bits."""
        ways = (self.compare, self.widen, self.to_float, self.one_lane, lambda same: same)
        for way in self.random.sample(ways, self.random.randint(1, 2)):
            self.builder.output(way(value))

    def lanes(self, type: Type, edges: list[int]) -> Lanes:
        def lane() -> int:
            if self.builder.chance(0.15):
                return sampling.pattern(self.random, type.element)
            return self.random.choice(edges) & type.element.mask

        return tuple(lane() for _ in range(type.lanes))

    def constant(self, type: Type) -> Value:
        lanes = self.lanes(type, self.edges)
        return self.builder.constant(type, lanes[0] if self.builder.chance(0.5) else lanes)

    def variable(self, type: Type) -> Value:
        builder, element = self.builder, type.element
        edges = [edge + nudge for edge in self.edges for nudge in (-1, 0, 0, 1)]
        edges += [element.sign, *sampling.extremes(element)]
        if element.bits >= 8 and type.bits <= 64 and builder.chance(self.parameter_share):
            lanes, name = self.lanes(type, edges), builder.fresh("%parameter")
            data = pack(type, lanes).to_bytes(store_size(type), "little")
            builder.parameters.append((f"{type} {name}", data))
            builder.host_is_exact = False
            return Value(type, name, [lanes] * builder.row_count)
        return builder.input(type, [self.lanes(type, edges) for _ in range(builder.row_count)])

    def operand(self, type: Type) -> Value:
        earlier = [value for value in self.values if value.type == type]
        if earlier and self.builder.chance(0.3):
            return self.random.choice(earlier)
        return self.constant(type) if self.builder.chance(0.6) else self.variable(type)

    def apply(self, name: str, *operands: Value) -> Value:
        results = self.builder.apply(operations_on(operands[-1].type.element)[name], list(operands))
        return self.random.choice(results)

    def cast(self, value: Value, element) -> Value:
        casts = casts_between(value.type.element, element)
        plain = [operation for name, operation in casts.items() if " " not in name]
        return self.builder.apply(self.random.choice(plain), [value])[0] if plain else value

    def arithmetic(self, value: Value) -> Value:
        type, table = value.type, operations_on(value.type.element)
        rare = [name for name in table if "cmp" not in name and name != "select"]
        name = self.random.choice(COMMON if self.builder.chance(0.75) else rare)
        operands = [value, *(self.operand(type) for _ in table[name].operands[1:])]
        if name.split()[0] in ("shl", "lshr", "ashr", "sshl.sat", "ushl.sat"):
            operands[1] = self.shift_amount(type)
        elif name == "sub" and self.builder.chance(0.3):
            operands = [self.builder.constant(type, 0), value]
        elif self.builder.chance(0.25):
            operands.reverse()
        result = self.apply(name, *operands)
        return self.cast(result, type.element)

    def shift_amount(self, type: Type) -> Value:
        bits = type.element.bits
        amounts = (0, 1, bits // 2, bits - 1, self.random.randrange(bits))
        if self.builder.chance(0.3):
            return self.builder.input_among(type, amounts)
        return self.builder.constant(type, tuple(self.random.choices(amounts, k=type.lanes)))

    def compare(self, value: Value) -> Value:
        return self.apply(f"icmp {self.random.choice(PREDICATES)}", value, self.operand(value.type))

    def choose(self, value: Value) -> Value:
        condition = self.compare(value)
        if self.builder.chance(0.2):
            return self.cast(condition, value.type.element)
        arms = [value if self.builder.chance(0.6) else self.operand(value.type)]
        arms.append(self.operand(value.type))
        return self.apply("select", condition, *self.random.sample(arms, 2))

    def widen(self, value: Value) -> Value:
        return self.cast(value, self.random.choice((I32, I32, I64)))

    def to_float(self, value: Value) -> Value:
        return self.cast(value, self.random.choice((FLOAT, FLOAT, HALF)))

    def convert(self, value: Value) -> Value:
        """Through another type, mostly with an operation there, and back."""
        element = value.type.element
        other = self.cast(value, self.random.choice((I8, I16, I32, I32, I64, FLOAT, HALF, I1)))
        if isinstance(other.type.element, Float):
            name = f"fpto{self.random.choice('su')}i.sat"
            return self.builder.apply(casts_between(other.type.element, element)[name], [other])[0]
        if other.type.element != I1 and self.builder.chance(0.8):
            other = self.arithmetic(other)
        return self.cast(other, element)

    def lane_index(self, type: Type) -> Value:
        return self.builder.constant(I32, self.random.randrange(type.lanes))

    def one_lane(self, value: Value) -> Value:
        if not isinstance(value.type, Vector):
            return value
        return vectors.extracted(self.builder, value, self.lane_index(value.type))

    def bitcast(self, value: Value, type: Type) -> Value:
        if type == value.type:
            return value
        rows = [unpack(type, pack(value.type, lanes)) for lanes in value.rows]
        return self.builder.emit(type, f"bitcast {value} to {type}", rows)

    def move_lanes(self, value: Value) -> Value:
        builder, type = self.builder, value.type
        if not isinstance(type, Vector):
            packed = Vector(max(32 // type.bits, 2), type)
            vector = vectors.inserted(builder, self.operand(packed), value, self.lane_index(packed))
            self.values.append(self.arithmetic(vector))
            return self.one_lane(self.values[-1])
        match self.random.randrange(3):
            case 0:
                picks = self.random.choices(range(2 * type.lanes), k=type.lanes)
                return vectors.shuffled(builder, value, self.operand(type), picks)
            case 1:
                lane = self.arithmetic(self.one_lane(value))
                lane = lane if builder.chance(0.6) else self.operand(type.element)
                self.values.append(lane)
                return vectors.inserted(builder, value, lane, self.lane_index(type))
        element = self.random.choice((I8, I16, Integer(type.bits)))
        other = element if element.bits == type.bits else Vector(type.bits // element.bits, element)
        return self.bitcast(self.arithmetic(self.bitcast(value, other)), type)
