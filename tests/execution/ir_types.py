"""The types of LLVM IR: their spelling, their constants and their layout on NVPTX.

A scalar or vector value is a tuple with the bit pattern of each lane.
"""

from collections.abc import Iterator
from dataclasses import dataclass

Lanes = tuple[int, ...]


class Scalar:
    """What lets a scalar stand wherever a vector of one lane could."""

    bits: int
    lanes = 1

    @property
    def element(self):
        return self

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1

    @property
    def sign(self) -> int:
        return 1 << (self.bits - 1)


@dataclass(frozen=True)
class Integer(Scalar):
    bits: int

    def __str__(self) -> str:
        return f"i{self.bits}"

    @property
    def mangled(self) -> str:
        return str(self)

    def signed(self, pattern: int) -> int:
        return (pattern ^ self.sign) - self.sign


@dataclass(frozen=True)
class Float(Scalar):
    name: str
    mangled: str
    bits: int
    fraction_bits: int

    def __str__(self) -> str:
        return self.name

    @property
    def infinity(self) -> int:
        return self.sign - (1 << self.fraction_bits)

    @property
    def quiet_bit(self) -> int:
        return 1 << (self.fraction_bits - 1)

    @property
    def bias(self) -> int:
        return self.infinity >> (self.fraction_bits + 1)

    def is_nan(self, pattern: int) -> bool:
        return pattern & ~self.sign > self.infinity

    def is_signaling(self, pattern: int) -> bool:
        return self.is_nan(pattern) and not pattern & self.quiet_bit


@dataclass(frozen=True)
class Pointer(Scalar):
    """Only the low 32 bits of a pointer are ever observed, so that its width does not matter."""

    space: int = 0
    bits = 32

    def __str__(self) -> str:
        return f"ptr addrspace({self.space})" if self.space else "ptr"

    @property
    def mangled(self) -> str:
        return f"p{self.space}"


@dataclass(frozen=True)
class Vector:
    lanes: int
    element: Scalar

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>"

    @property
    def bits(self) -> int:
        return self.lanes * self.element.bits

    @property
    def mangled(self) -> str:
        return f"v{self.lanes}{self.element.mangled}"


@dataclass(frozen=True)
class Struct:
    members: tuple
    packed: bool = False

    def __str__(self) -> str:
        return self.enclose(", ".join(map(str, self.members)))

    def enclose(self, text: str) -> str:
        return f"<{{ {text} }}>" if self.packed else f"{{ {text} }}"


@dataclass(frozen=True)
class Array:
    count: int
    member: object
    packed = False

    def __str__(self) -> str:
        return f"[{self.count} x {self.member}]"

    @property
    def members(self) -> tuple:
        return (self.member,) * self.count

    def enclose(self, text: str) -> str:
        return f"[{text}]"


Aggregate = Struct | Array
Type = Scalar | Vector | Aggregate

I1, I8, I16, I32, I64, I128 = map(Integer, (1, 8, 16, 32, 64, 128))
HALF = Float("half", "f16", 16, 10)
BFLOAT = Float("bfloat", "bf16", 16, 7)
FLOAT = Float("float", "f32", 32, 23)
DOUBLE = Float("double", "f64", 64, 52)
FP128 = Float("fp128", "f128", 128, 112)
FLOATS = (HALF, BFLOAT, FLOAT, DOUBLE)
GENERIC, GLOBAL, SHARED, CONSTANT, LOCAL = map(Pointer, (0, 1, 3, 4, 5))


def shaped_like(shape: Type, element: Scalar) -> Type:
    """The element, in as many lanes as the shape has."""
    return Vector(shape.lanes, element) if isinstance(shape, Vector) else element


def pack(type: Type, lanes: Lanes) -> int:
    """The bits of a value as a bitcast or a store sees them."""
    width = type.element.bits
    return sum(lane << (width * index) for index, lane in enumerate(lanes))


def unpack(type: Type, bits: int) -> Lanes:
    width, mask = type.element.bits, type.element.mask
    return tuple(bits >> (width * index) & mask for index in range(type.lanes))


def literal(type: Type, lanes: Lanes) -> str:
    """How IR spells a constant scalar or vector."""
    if isinstance(type, Vector):
        spelled = [f"{type.element} {literal(type.element, (lane,))}" for lane in lanes]
        if not any(lanes):
            return "zeroinitializer"
        if len(set(lanes)) == 1 and lanes[0] & 1:
            return f"splat ({spelled[0]})"
        return f"<{', '.join(spelled)}>"
    (pattern,) = lanes
    if isinstance(type, Float):
        return _float_literal(type, pattern)
    if isinstance(type, Pointer):
        return f"inttoptr (i64 {pattern} to {type})" if pattern else "null"
    return ("false", "true")[pattern] if type == I1 else str(type.signed(pattern))


def _float_literal(type: Float, pattern: int) -> str:
    if type == FP128:
        return f"0xL{pattern & I64.mask:016X}{pattern >> 64:016X}"
    if type.bits == 16:
        return f"0x{'H' if type == HALF else 'R'}{pattern:04X}"
    return f"0x{_as_double(pattern) if type == FLOAT else pattern:016X}"


def _as_double(pattern: int) -> int:
    """IR spells a float as the double of equal value. The host would quieten a NaN."""
    sign, magnitude = pattern >> 31 << 63, pattern & ~FLOAT.sign
    if magnitude >= FLOAT.infinity:
        return sign | DOUBLE.infinity | magnitude << 29
    if magnitude == 0:
        return sign
    normalising = max(0, 24 - magnitude.bit_length())
    return sign | (magnitude << normalising << 29) + (DOUBLE.bias - FLOAT.bias - normalising << 52)


def round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


def store_size(type: Type) -> int:
    return allocation_size(type) if isinstance(type, Aggregate) else (type.bits + 7) // 8


def alignment(type: Type) -> int:
    if isinstance(type, Array):
        return alignment(type.member)
    if isinstance(type, Struct):
        return 1 if type.packed else max(map(alignment, type.members), default=1)
    return 1 << (store_size(type) - 1).bit_length()


def allocation_size(type: Type) -> int:
    end = member_offsets(type)[-1] if isinstance(type, Aggregate) else store_size(type)
    return round_up(end, alignment(type))


def member_offsets(type: Aggregate) -> list[int]:
    """Where each member starts, and then where the last one ends."""
    offsets, end = [], 0
    for member in type.members:
        offsets.append(end if type.packed else round_up(end, alignment(member)))
        end = offsets[-1] + allocation_size(member)
    return [*offsets, end]


@dataclass(frozen=True)
class Leaf:
    """A scalar or vector within an aggregate."""

    type: Type
    path: tuple[int, ...]
    offset: int


def leaves(type: Type, path: tuple[int, ...] = (), offset: int = 0) -> Iterator[Leaf]:
    if not isinstance(type, Aggregate):
        yield Leaf(type, path, offset)
        return
    offsets = member_offsets(type)
    for index, member in enumerate(type.members):
        yield from leaves(member, (*path, index), offset + offsets[index])
