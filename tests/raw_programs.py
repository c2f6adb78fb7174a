"""Random programs in a front end's raw style."""

from random import Random

SIZES = {
    **{"i8": 1, "i16": 2, "i24": 3, "i32": 4, "i64": 8, "i128": 16, "float": 4, "double": 8},
    **{"ptr": 8, "<4 x i8>": 4, "<4 x i16>": 8, "<2 x float>": 8, "[2 x i32]": 8},
}
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
OPERATIONS = ["add", "sub", "mul", "and", "or", "xor"]
EDGES = (0, 1, 2, 3, 7, -1, -2, 100, 2**31 - 1, -(2**31))
REGION_BYTES = 32
SCALARS = 4


class Program:
    """A function over scalars in allocas, two more allocas as bytes, and the memory at %memory."""

    def __init__(self, random: Random, head: str, callee: str | None):
        self.random, self.callee, self.lines, self.count = random, callee, [], 0
        self.allocas = [f"%s{index} = alloca i32" for index in range(SCALARS)]
        for index, region in enumerate(("%a", "%b")):
            self.allocas.append(f"{region} = alloca [{REGION_BYTES} x i8], align 16")
            self.copy(region, self.at("%memory", index * REGION_BYTES), REGION_BYTES)
        for index in range(SCALARS):
            number = self.value(f"load i32, ptr {self.at('%memory', 4 * index)}")
            self.lines.append(f"store i32 {number}, ptr %s{index}")
        self.statements(8, depth=3)
        for index, region in enumerate(("%a", "%b")):
            self.copy(self.at("%memory", (1 + index) * REGION_BYTES), region, REGION_BYTES)
        for index in range(SCALARS):
            self.copy(self.at("%memory", 3 * REGION_BYTES + 4 * index), f"%s{index}", 4)
        self.text = "\n".join([f"define {head} {{", *self.allocas, *self.lines, "ret void\n}\n"])

    def name(self) -> str:
        self.count += 1
        return f"n{self.count}"

    def value(self, instruction: str) -> str:
        name = f"%{self.name()}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def at(self, base: str, offset: int) -> str:
        return self.value(f"getelementptr inbounds i8, ptr {base}, i64 {offset}")

    def copy(self, to: str, source: str, size: int) -> None:
        self.lines.append(
            f"call void @llvm.memmove.p0.p0.i64(ptr {to}, ptr {source}, i64 {size}, i1 0)"
        )

    def place(self, size: int) -> tuple[str, int]:
        """A pointer to so many bytes, and its alignment."""
        offset = self.random.randrange(REGION_BYTES - size + 1)
        if self.random.random() < 0.8:
            offset -= offset % size
        base = self.random.choice(("%a", "%b", "%memory"))
        return self.at(base, offset), (offset | 16) & -(offset | 16)

    def scalar(self) -> str:
        return f"%s{self.random.randrange(SCALARS)}"

    def number(self, depth: int = 1) -> str:
        kind = self.random.randrange(8 if depth else 4)
        if kind == 0:
            return str(self.random.choice(EDGES))
        if kind < 4 and depth and self.random.random() < 0.1:
            choice = f"select i1 {self.condition()}, ptr {self.scalar()}, ptr {self.place(4)[0]}"
            return self.value(f"load i32, ptr {self.value(choice)}, align 1")
        if kind < 4:
            return self.value(f"load i32, ptr {self.scalar()}")
        if kind == 4:
            pointer, align = self.place(4)
            return self.value(f"load i32, ptr {pointer}, align {align}")
        a, b = self.number(depth - 1), self.number(depth - 1)
        if kind == 5:
            return self.value(f"select i1 {self.condition()}, i32 {a}, i32 {b}")
        if kind == 6:
            operation = self.random.choice(["sdiv", "srem", "udiv", "urem", "ashr", "lshr", "shl"])
            return self.value(f"{operation} i32 {a}, {self.random.randrange(1, 32)}")
        return self.value(f"{self.random.choice(OPERATIONS)} i32 {a}, {b}")

    def condition(self) -> str:
        a = self.number(self.random.random() < 0.3)
        b = self.random.choice((self.number(0), self.random.choice(EDGES)))
        return self.value(f"icmp {self.random.choice(PREDICATES)} i32 {a}, {b}")

    def assign(self, _: int) -> None:
        self.lines.append(f"store i32 {self.number(self.random.randrange(3))}, ptr {self.scalar()}")

    def move(self, _: int) -> None:
        type_ = self.random.choice(list(SIZES))
        source, align = self.place(SIZES[type_])
        loaded = self.value(f"load {type_}, ptr {source}, align {align}")
        to, align = self.place(SIZES[type_])
        self.lines.append(f"store {type_} {loaded}, ptr {to}, align {align}")

    def move_neighbours(self, _: int) -> None:
        for offset in self.random.sample(range(0, 16, 4), 4):
            align = f"align {4 if offset else 16}"
            pointer = self.at("%memory", offset)
            if self.count % 3:
                self.lines.append(f"store i32 {self.number()}, ptr {pointer}, {align}")
            else:
                loaded = self.value(f"load i32, ptr {pointer}, {align}")
                self.lines.append(f"store i32 {loaded}, ptr {self.scalar()}")

    def transfer(self, _: int) -> None:
        size = self.random.randrange(1, 20)
        to = self.place(size)[0]
        if self.random.random() < 0.7:
            self.copy(to, self.place(size)[0], size)
        else:
            byte = self.value(f"trunc i32 {self.number()} to i8")
            self.lines.append(
                f"call void @llvm.memset.p0.i64(ptr {to}, i8 {byte}, i64 {size}, i1 0)"
            )

    def call(self, _: int) -> None:
        if self.callee:
            self.lines.append(f"call void @{self.callee}(ptr %memory)")

    def choose(self, depth: int) -> None:
        first, second, otherwise, end = (self.name() for _ in range(4))
        self.lines += [f"br i1 {self.condition()}, label %{first}, label %{otherwise}", f"{first}:"]
        if self.random.random() < 0.4:
            self.lines.append(f"br i1 {self.condition()}, label %{second}, label %{otherwise}")
            self.lines.append(f"{second}:")
        for following in (otherwise, end):
            self.statements(self.random.randrange(3), depth - 1)
            self.lines += [f"br label %{end}", f"{following}:"]

    def repeat(self, depth: int) -> None:
        head, body, rest, end = (self.name() for _ in range(4))
        counter = f"%{self.name()}"
        self.allocas.append(f"{counter} = alloca i32")
        self.lines += [f"store i32 0, ptr {counter}", f"br label %{head}", f"{head}:"]
        turn = self.value(f"load i32, ptr {counter}")
        self.lines += [
            f"br i1 {self.value(f'icmp slt i32 {turn}, 3')}, label %{body}, label %{end}"
        ]
        self.lines += [f"{body}:", f"store i32 {turn}, ptr {self.scalar()}"]
        self.lines.append(f"store i32 {self.value(f'add nsw i32 {turn}, 1')}, ptr {counter}")
        self.statements(2, depth - 1)
        early = self.random.choice((head, end))
        self.lines += [f"br i1 {self.condition()}, label %{early}, label %{rest}", f"{rest}:"]
        self.statements(1, depth - 1)
        self.lines += [f"br label %{head}", f"{end}:"]

    def statements(self, count: int, depth: int) -> None:
        kinds = {self.assign: 12, self.move: 4, self.move_neighbours: 1, self.transfer: 2}
        if depth:
            kinds |= {self.choose: 14, self.repeat: 3, self.call: 1}
        for kind in self.random.choices(list(kinds), list(kinds.values()), k=count):
            kind(depth)
