"""What a statement may use, and the expressions that can be made of it.

Expressions have no effects. Their arithmetic is unsigned, or signed within known ranges, and each
subscript is in bounds by the ranges of its terms.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import prod
from random import Random

INTEGERS = ("u32", "u32", "u32", "int", "int", "u64", "u8", "short")
BYTES = {"u8": 1, "short": 2, "int": 4, "u32": 4, "u64": 8}
SCALARS = (*INTEGERS, "float", "float")
STRUCT = "Item"
EDGES = ("0u", "1u", "2u", "3u", "7u", "16u", "255u", "0x7fffffffu", "0x80000000u", "0xffffffffu")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
# The region of a helper's pointer, which may lie in any other.
ANYWHERE = "anywhere"


@dataclass(frozen=True)
class Index:
    """An integer within known bounds. A uniform one is the same in every thread of the block."""

    text: str
    low: int
    high: int
    is_uniform: bool = True
    type: str = "int"
    is_input: bool = False


@dataclass(frozen=True)
class Object:
    """A variable, an array, or a pointer to some elements. Two in one region may overlap."""

    name: str
    type: str
    shape: tuple[int, ...]
    regions: frozenset[str]
    is_writable: bool = True


@dataclass(frozen=True)
class Exit:
    """A statement that jumps. Threads take a collective one together, or miss a barrier."""

    text: str
    is_collective: bool


@dataclass
class Scope:
    random: Random
    # The members of the program's struct.
    members: list[Object]
    # How often a bound or subscript may depend on data. Without any, arrays can become registers.
    dynamism: float
    objects: list[Object] = field(default_factory=list)
    indices: list[Index] = field(default_factory=list)
    # Of type u32 and any size, and unchanged while in scope, so that one test bears on the next.
    constants: list[str] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    # Pointers that may trade places.
    pairs: list[tuple[Object, Object]] = field(default_factory=list)
    # Whether the whole block gets here together.
    is_uniform: bool = False
    # Whether a callee may reach this thread's part of the common arrays by their names.
    has_commons: bool = False
    # At most how often a thread gets here in one call.
    turns: int = 1
    depth: int = 0

    def inner(self, is_uniform: bool = True, turns: int = 1) -> "Scope":
        is_uniform &= self.is_uniform
        return replace(
            self,
            objects=list(self.objects),
            indices=list(self.indices),
            constants=list(self.constants),
            exits=[each for each in self.exits if is_uniform or not each.is_collective],
            pairs=list(self.pairs),
            is_uniform=is_uniform,
            turns=self.turns * max(turns, 1),
            depth=self.depth + 1,
        )

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def recent(self, choices: list):
        """Mostly one of the last, so that statements meet on the same objects and counters."""
        return self.random.choice(choices[-3:] if self.chance(0.6) else choices)

    def index(self, low: int, high: int, is_uniform: bool = False, is_constant=False) -> Index:
        """A sum of multiples of indices if one fits the bounds. `is_constant` leaves it at that."""
        random = self.random
        usable = [each for each in self.indices if each.is_uniform or not is_uniform]
        if not self.chance(self.dynamism):
            usable, is_constant = [each for each in usable if not each.is_input], True
        for _ in range(6 if usable and self.chance(0.85) else 0):
            terms = [
                (random.choice((1, 1, 1, 1, 2, 3, 4, -1)), self.recent(usable))
                for _ in range(random.choice((1, 1, 2)))
            ]
            least = sum(min(scale * each.low, scale * each.high) for scale, each in terms)
            most = sum(max(scale * each.low, scale * each.high) for scale, each in terms)
            if most - least <= high - low:
                offset = random.choice((low - least, random.randint(low - least, high - most)))
                type = terms[0][1].type
                parts = [f"{scale} * ({type}){each.text}" for scale, each in terms]
                text = f"({' + '.join(parts)} + {offset})".replace("(1 * ", "(")
                is_uniform = all(each.is_uniform for _, each in terms)
                return Index(text, least + offset, most + offset, is_uniform, type)
        if is_constant or self.chance(0.5):
            value = random.randint(low, high)
            return Index(f"({value})", value, value)
        seed = self.uniform_value() if is_uniform else self.value(0)
        text = f"((int)({seed} % {high - low + 1}u) + {low})"
        return Index(text, low, high, is_uniform)

    def element(self, object: Object, is_constant: bool = False) -> str:
        subscripts = (self.index(0, size - 1, is_constant=is_constant) for size in object.shape)
        return object.name + "".join(f"[{each.text}]" for each in subscripts)

    def place(self, is_written: bool = False, is_constant: bool = False) -> tuple[str, str]:
        """A scalar in memory, and its type."""
        object = self.recent([each for each in self.objects if each.is_writable or not is_written])
        text = self.element(object, is_constant)
        if object.type == STRUCT:
            object = self.random.choice(self.members)
            text += f".{self.element(object, is_constant)}"
        return text, object.type

    def word(self, object: Object) -> str:
        """Some scalar in the object, as a u32."""
        member = f".{self.element(self.random.choice(self.members))}" * (object.type == STRUCT)
        return f"(u32){self.element(object)}{member}"

    def of_type(self, type: str, is_written: bool = False) -> list[Object]:
        usable = (each for each in self.objects if each.is_writable or not is_written)
        return [each for each in usable if each.type == type]

    def rows(self, length: int = 1, is_written: bool = False) -> Iterator[Object]:
        """The arrays and the rows of matrices that are long enough, as pointers."""
        for each in self.objects:
            if each.shape and each.shape[-1] >= length and (each.is_writable or not is_written):
                row = self.element(replace(each, shape=each.shape[:-1]), is_constant=True)
                yield replace(each, name=row, shape=each.shape[-1:])

    def part(self, row: Object, length: int) -> str:
        return f"({row.name} + {self.index(0, prod(row.shape) - length).text})"

    def uniform_value(self) -> str:
        usable = [each.text for each in self.indices if each.is_uniform] or ["5"]
        return f"((u32){self.recent(usable)} * 3u + (u32){self.random.choice(usable)})"

    def value(self, depth: int = 2) -> str:
        """An expression of type u32."""
        random = self.random
        if depth == 0 or self.chance(0.2):
            if self.chance(0.7):
                return f"(u32){self.place(is_constant=self.chance(0.8))[0]}"
            if self.constants and self.chance(0.3):
                return self.recent(self.constants)
            if self.indices and self.chance(0.6):
                return f"(u32){self.recent(self.indices).text}"
            return random.choice((*EDGES, f"{random.getrandbits(32)}u"))
        left, right = self.value(depth - 1), self.value(depth - 1)
        if self.chance(0.7):
            return f"({left} {random.choice('+++--**^^|&')} {right})"
        if self.chance(0.35):
            return f"({self.condition(depth - 1)} ? {left} : {right})"
        return random.choice(
            (
                f"({left} {random.choice(('<<', '>>'))} ({right} & 31))",
                f"(u32)((int){left} >> {random.randrange(32)})",
                f"({left} {random.choice('/%')} {random.choice((2, 3, 8, 10))}u)",
                f"(u32)((int){left} {random.choice('/%')} {random.choice((2, 3, 8, -4))})",
                f"({left} {random.choice('/%')} ({right} | 1))",
                f"({right} ? {left} / {right} : {left})",
                f"(u32)((u64){left} * {right} >> {random.choice((1, 16, 32))})",
                f"(u32)((((i64)(int){left} + {right}) * 5) {random.choice('/%')} ({right} + 1ll))",
                f"(u32)(((i64)(int){left} - (int){right}) >> {random.choice((1, 31, 33))})",
                f"(u32)((short){left} * (u8){right} + {random.randint(-9, 9)})",
            )
        )

    def condition(self, depth: int = 1, is_uniform: bool = False) -> str:
        random = self.random
        if depth > 0 and self.chance(0.25):
            left, right = (self.condition(depth - 1, is_uniform) for _ in range(2))
            return f"({left} {random.choice(('&&', '||'))} {right})"
        usable = [each for each in self.indices if each.is_uniform or not is_uniform]
        if self.constants and not is_uniform and self.chance(0.35):
            cast = random.choice(("(u32)", "(int)", "(int)", "(i64)", "(short)"))
            left, right = (self.recent(self.constants) for _ in range(2))
            left += random.choice(("", "", " + 1", " - 1", " + 4", " >> 1"))
            right = random.choice((right, right, random.choice(EDGES)))
            return f"({cast}({left}) {random.choice(COMPARISONS)} {cast}{right})"
        if usable and self.chance(0.55):
            left = self.recent(usable)
            right = self.index(left.low - 1, left.high + 1, is_uniform)
            cast = random.choice(("", "", "(int)", "(u32)", "(i64)"))
            return f"({cast}{left.text} {random.choice(COMPARISONS)} {right.text})"
        left, right = (self.uniform_value() if is_uniform else self.value(0) for _ in range(2))
        if self.chance(0.5):
            return f"(({left} & {random.choice((1, 2, 3, 7))}) {random.choice(('==', '!='))} 0)"
        cast = random.choice(("", "(int)"))
        return f"({cast}{left} {random.choice(COMPARISONS[:4])} {cast}{right})"

    def value_of(self, type: str, depth: int = 2) -> str:
        """A float is small and positive, so that it converts to any integer alike everywhere."""
        if type == STRUCT:
            return f"{STRUCT}{self.initialiser(None)}"
        if type == "float":
            return f"(float)({self.value(depth)} & 255)"
        if type == "u64" and self.chance(0.5):
            return f"({self.value(depth)} * 0x100000003ull)"
        return f"({type}){self.value(depth)}"

    def initialiser(self, object: Object | None, is_constant: bool = False) -> str:
        """For the object, or for a struct. Elements that it leaves out are zero."""
        if object is None or (object.type == STRUCT and not object.shape):
            parts = self.members
        elif object.shape:
            count = object.shape[0] if self.chance(0.8) else self.random.randrange(object.shape[0])
            parts = [replace(object, shape=object.shape[1:])] * count
        elif is_constant or self.chance(0.4):
            return str(self.random.randrange(128))
        else:
            return self.value_of(object.type, 0)
        return f"{{{', '.join(self.initialiser(each, is_constant) for each in parts)}}}"
