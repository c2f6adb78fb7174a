"""Random C programs whose variables change all the time, with probes that no optimiser may move.

A probe is a volatile store. Each variable has a name of its own, and a value before any probe.
"""

import random

TYPES = ["unsigned"] * 4 + ["unsigned char", "unsigned short", "unsigned long", "_Bool"]
PREAMBLE = """
struct pair { unsigned low; unsigned short middle; unsigned long high; };
#define PROBE(value) (*probe = (unsigned)(value))
"""


class Writer:
    def __init__(self, seed: int):
        self.random = random.Random(seed)
        self.lines, self.helpers, self.names = [PREAMBLE], [], 0
        self.targets: list[str] = []
        self.counters: list[str] = []

    def name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def place(self, choices: list[str]) -> str:
        place = self.random.choice(choices)
        return place.replace("[]", f"[{self.random.choice([*self.counters, 'n', '1', '2'])} & 3]")

    def expression(self, depth: int = 2) -> str:
        roll = self.random.random()
        if depth == 0 or roll < 0.25:
            number = f"{self.random.randrange(40)}u"
            return number if roll < 0.06 else self.place(self.targets + self.counters + ["n"])
        left, right = self.expression(depth - 1), self.expression(depth - 1)
        if roll < 0.35 and self.helpers:
            return f"{self.random.choice(self.helpers)}(probe, {left}, {right})"
        if roll < 0.5:
            return f"({left} + {self.random.randrange(1, 9)}u)"
        return f"((unsigned){left} {self.random.choice('+-*^&|')} {right})"

    def condition(self) -> str:
        test = f"({self.expression(1)} & {self.random.choice([1, 2, 5])})"
        if self.random.random() < 0.3:
            return f"{test} {self.random.choice(['&&', '||'])} {self.condition()}"
        return self.place(self.targets) if self.random.random() < 0.2 else test

    def declare(self) -> None:
        name, roll, values = self.name(), self.random.random(), [self.expression(1) for _ in "1234"]
        if roll < 0.15:
            self.lines.append(f"struct pair {name} = {{{', '.join(values[:3])}}};")
            self.targets += [f"{name}.low", f"{name}.middle", f"{name}.high"]
        elif roll < 0.3:
            self.lines.append(f"unsigned {name}[4] = {{{', '.join(values)}}};")
            self.targets.append(f"{name}[]")
        else:
            self.lines.append(f"{self.random.choice(TYPES)} {name} = {values[0]};")
            self.targets.append(name)

    def loop(self, depth: int) -> None:
        counter = self.name()
        bound = self.random.choice(["2", "3", "4", "n % 5", "(n & 3) + 1"])
        self.lines += self.random.choice([[], [], ["#pragma unroll 2"], ["#pragma nounroll"]])
        self.lines.append(f"for (unsigned {counter} = 0; {counter} < {bound}; {counter}++)")
        self.counters.append(counter)
        self.block(depth - 1)
        self.counters.pop()

    def statement(self, depth: int) -> None:
        roll = self.random.random()
        if roll < 0.2:
            self.lines.append(f"PROBE({self.expression(self.random.randrange(2))});")
        elif roll < 0.35 and depth:
            self.loop(depth)
        elif roll < 0.55 and depth:
            self.lines.append(f"if ({self.condition()})")
            self.block(depth - 1)
            if self.random.random() < 0.4:
                self.lines.append("else")
                self.block(depth - 1)
        elif roll < 0.6 and self.counters:
            self.lines += [f"if ({self.condition()})", self.random.choice(["break;", "continue;"])]
        else:
            constant = self.random.random() < 0.2
            value = self.random.randrange(9) if constant else self.expression()
            operator = self.random.choice(["=", "=", "+="])
            self.lines.append(f"{self.place(self.targets)} {operator} {value};")

    def block(self, depth: int, variables: int | None = None, ending: bool = False) -> None:
        outer = list(self.targets)
        self.lines.append("{")
        for _ in range(self.random.randrange(2) if variables is None else variables):
            self.declare()
        for _ in range(self.random.randint(1, 3) + depth):
            self.statement(depth)
        if ending:
            self.lines += ["PROBE(n);", f"return {self.expression()};"]
        self.lines.append("}")
        self.targets = outer

    def function(self, name: str, storage: str, depth: int) -> None:
        self.targets = ["m"]
        self.lines.append(
            f"{storage} unsigned {name}(volatile unsigned *probe, unsigned n, unsigned m)"
        )
        self.block(depth, variables=depth + 1, ending=True)


def program(seed: int) -> str:
    """Its kernel is `start`, which takes the probe's word and two numbers."""
    writer = Writer(seed)
    for name in "first", "second":
        writer.function(name, "static", 1)
        writer.helpers.append(name)
    writer.function("body", "static", 3)
    writer.lines.append("""__attribute__((nvptx_kernel))
        void start(volatile unsigned *probe, unsigned n, unsigned m)
        { PROBE(body(probe, n, m)); }""")
    return "\n".join(writer.lines)
