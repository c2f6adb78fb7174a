"""Small loops in which a value that was made from a phi is used after the phi's next value is made.

Coalescing gives the two one register, so ptxas must notice that it has changed when it folds the
value into its user. That user lies in the same block, behind a branch, or after the loop.
"""

from collections.abc import Iterator

from execution.builder import Builder, Value
from execution.case import LOOP_HINTS
from execution.families.edge_chains import PREDICATES
from execution.ir_types import I1, I8, I16, I32, I64, Integer

TYPES = (I1, I1, I8, I16, I32, I32, I32, I64)
NUMBERS = (0, 0, 1, 1, -1, 2, 5, -8, 255, 0x7FFF, 0xFFFF)
BINARY = ("add", "add", "add", "sub", "sub", "mul", "and", "or", "xor", "smin", "umax")


def generate(builder: Builder) -> None:
    builder.subject = "recurrence"
    _Loop(builder).build()


def fixed() -> Iterator:
    yield from [generate] * 64


class _Loop:
    def __init__(self, builder: Builder):
        self.builder, self.random = builder, builder.random
        types = self.random.choices(TYPES, k=self.random.randint(1, 3))
        self.starts = [builder.operand(type) for type in types]
        self.turns = builder.input_among(I32, range(1, 6))
        # What every later instruction may use.
        self.values = [builder.input(I32)]

    def build(self) -> None:
        builder, random = self.builder, self.random
        builder.do("br label %before")
        builder.label("before")
        builder.do("br label %head")
        builder.label("head")
        position = len(builder.lines)
        phis = [Value(start.type, builder.fresh("%phi")) for start in self.starts]
        self.values += [*phis, Value(I32, "%turn")]
        early = [self.chain(random.choice(phis)) for _ in range(3)]
        following = [builder.resized(self.chain(phi), phi.type) for phi in phis]
        self.values += following
        self.use(early[0])

        builder.do(f"br {self.compare(Value(I32, '%turn'))}, label %aside, label %ending")
        builder.label("aside")
        self.use(early[1])
        builder.do("fence seq_cst")
        builder.do("br label %ending")
        builder.label("ending")
        builder.do("%next = add i32 %turn, 1")
        again = builder.emit(I1, f"icmp ult i32 %next, {self.turns.name}")
        hint = random.randrange(len(LOOP_HINTS))
        builder.do(f"br {again}, label %head, label %after, !llvm.loop !{hint}")
        builder.label("after")
        self.use(early[2])
        for value in random.sample(following, random.randint(0, len(following))):
            builder.output(value)

        builder.lines[position:position] = ["  %turn = phi i32 [0, %before], [%next, %ending]"] + [
            f"  {phi.name} = phi {phi.type} [{start.name}, %before], [{value.name}, %ending]"
            for phi, start, value in zip(phis, self.starts, following, strict=True)
        ]

    def use(self, value: Value) -> None:
        value = self.builder.resized(value, I32) if value.type == I1 else value
        other = self.builder.resized(self.random.choice(self.values), value.type)
        result = self.builder.combine(
            self.random.choice(BINARY), *self.random.sample((value, other), 2)
        )
        self.builder.output(self.step(result) if self.builder.chance(0.3) else result)

    def chain(self, value: Value) -> Value:
        for _ in range(self.random.randint(1, 2)):
            value = self.step(value)
        return value

    def step(self, value: Value) -> Value:
        random, type = self.random, value.type
        if type == I1 and self.builder.chance(0.6):
            type = random.choice((I32, I32, I16, I64))
            return self.builder.combine("select", value, self.operand(type), self.operand(type))
        match random.randrange(5):
            case 0:
                return self.compare(value)
            case 1:
                return self.builder.resized(value, random.choice(TYPES))
            case 2:
                amount = self.builder.constant(type, random.randrange(type.bits))
                return self.builder.combine(random.choice(("shl", "lshr", "ashr")), value, amount)
        return self.builder.combine(random.choice(BINARY), value, self.operand(type))

    def compare(self, value: Value) -> Value:
        predicate = self.random.choice(PREDICATES)
        return self.builder.combine(f"icmp {predicate}", value, self.operand(value.type))

    def operand(self, type: Integer) -> Value:
        if self.builder.chance(0.6):
            return self.builder.constant(type, self.random.choice(NUMBERS))
        return self.builder.resized(self.random.choice(self.values), type)
