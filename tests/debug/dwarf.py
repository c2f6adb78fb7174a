"""Reads the debug sections of PTX. An address stays the name of its label or variable."""

import re
from dataclasses import dataclass, field

# fmt: off
TAGS = {
    0x01: "array", 0x02: "class", 0x04: "enumeration", 0x05: "parameter", 0x08: "using",
    0x0B: "block", 0x0D: "member", 0x0F: "pointer", 0x10: "reference", 0x11: "unit", 0x13: "struct",
    0x15: "function type", 0x16: "typedef", 0x17: "union", 0x19: "variant", 0x1C: "base class",
    0x1D: "inlined", 0x1F: "member pointer", 0x21: "subrange", 0x24: "base", 0x26: "const",
    0x28: "enumerator", 0x2E: "function", 0x2F: "type parameter", 0x30: "value parameter",
    0x33: "variant part", 0x34: "variable", 0x35: "volatile", 0x39: "namespace",
    0x3A: "using namespace", 0x4107: "pack"}
ATTRIBUTES = {
    0x02: "location", 0x03: "name", 0x0B: "size", 0x0C: "bit_offset", 0x0D: "bit_size",
    0x11: "low", 0x12: "high", 0x13: "language", 0x15: "discriminant", 0x16: "when", 0x18: "import",
    0x1C: "value", 0x20: "inline", 0x31: "origin", 0x33: "class", 0x37: "count", 0x38: "place",
    0x3A: "file", 0x3B: "line", 0x3E: "encoding", 0x47: "specification", 0x49: "type",
    0x4C: "virtuality", 0x55: "ranges", 0x59: "call_line", 0x2007: "linkage_name"}
# fmt: on
SHRA = 0x26
ADDR, DEREF, CONSTU, PLUS_UCONST, REGX, BREGX, PIECE, STACK_VALUE = b"\3\6\x10\x23\x90\x92\x93\x9f"


class Stream:
    """The bytes of a section. A symbol stands in the place of its first byte."""

    def __init__(self, items: list, at: int = 0):
        self.items, self.at = items, at

    def __bool__(self) -> bool:
        return self.at < len(self.items)

    def take(self, count: int) -> list:
        self.at += count
        assert self.at <= len(self.items)
        return self.items[self.at - count : self.at]

    def fixed(self, size: int) -> int | str:
        items = self.take(size)
        return items[0] if isinstance(items[0], str) else int.from_bytes(items, "little")

    def leb(self, is_signed: bool = False) -> int:
        number = shift = 0
        while True:
            byte = self.fixed(1)
            number, shift = number | (byte & 127) << shift, shift + 7
            if byte < 128:
                return number - (1 << shift) * (is_signed and byte >= 64)

    def text(self) -> str:
        return bytes(self.take(self.items.index(0, self.at) + 1 - self.at)[:-1]).decode("latin-1")


def section(ptx: str, name: str) -> list:
    found = re.search(rf"^\.section \.debug_{name}\n\{{\n(.*?)^\}}", ptx, re.S | re.M)
    items = []
    for size, values in re.findall(r"\.b(\d+) (.*)", found[1] if found else ""):
        items += map(int, values.split(",")) if size == "8" else [values] * (int(size) // 8)
    return items


@dataclass(eq=False)
class Entry:
    tag: str
    parent: "Entry | None" = field(repr=False)
    own: dict = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list, repr=False)

    def __getitem__(self, name: str):
        """The attribute, which may be that of the declaration; None if there is none."""
        declaration = self.own.get("origin") or self.own.get("specification")
        return self.own.get(name, declaration[name] if declaration else None)

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def tagged(self, tag: str) -> list["Entry"]:
        return [child for child in self.children if child.tag == tag]

    def underlying(self) -> "Entry":
        is_alias = self.tag in ("typedef", "const", "volatile")
        return self["type"].underlying() if is_alias else self

    def size(self) -> int:
        """Of a type."""
        type = self.underlying()
        if type.tag != "array":
            return 8 if type["size"] is None else type["size"]
        size = type["type"].size()
        for subrange in type.tagged("subrange"):
            size *= subrange["count"] or 0
        return size


def read_abbreviations(stream: Stream) -> dict:
    table = {}
    while code := stream.leb():
        tag, has_children = stream.leb(), stream.fixed(1)
        table[code] = tag, has_children, list(iter(lambda: (stream.leb(), stream.leb()), (0, 0)))
    return table


class Dwarf:
    def __init__(self, ptx: str):
        self.lists = {name: section(ptx, name) for name in ("loc", "ranges")}
        self.abbreviations = read_abbreviations(Stream(section(ptx, "abbrev")))
        self.units = []
        stream = Stream(section(ptx, "info"))
        while stream:
            self.units.append(self.read_unit(stream))

    def read_unit(self, stream: Stream) -> Entry:
        start, end = stream.at, stream.fixed(4) + stream.at
        assert (stream.fixed(2), stream.fixed(4)) == (2, ".debug_abbrev")
        self.address_size = stream.fixed(1)
        holder = parent = Entry("", None)
        by_offset, references = {}, []
        while stream.at < end:
            offset, code = stream.at - start, stream.leb()
            if not code:
                parent = parent.parent
                continue
            tag, has_children, attributes = self.abbreviations[code]
            entry = by_offset[offset] = Entry(TAGS.get(tag, tag), parent)
            parent.children.append(entry)
            for number, form in attributes:
                name = ATTRIBUTES.get(number, number)
                assert name not in entry.own
                entry.own[name] = self.read_value(stream, form)
                references += [(entry.own, name)] * (form == 0x13)
            parent = entry if has_children else parent
        assert (stream.at, parent) == (end, holder)
        for own, name in references:
            own[name] = by_offset[own[name]]
        (unit,) = holder.children
        return unit

    def read_value(self, stream: Stream, form: int):
        if form == 0x08:
            return stream.text()
        if form in (0x09, 0x0A):
            return stream.take(stream.fixed(1) if form == 0x0A else stream.leb())
        if form in (0x0D, 0x0F):
            return stream.leb(form == 0x0D)
        return stream.fixed({1: self.address_size, 5: 2, 6: 4, 7: 8, 11: 1, 12: 1, 19: 4}[form])

    def entries(self, tag: str = "") -> list[Entry]:
        return [entry for unit in self.units for entry in unit.walk() if tag in ("", entry.tag)]

    def named(self, name: str, tag: str = "") -> Entry:
        """The first that has the name itself."""
        return next(entry for entry in self.entries(tag) if entry.own.get("name") == name)

    def read_list(self, symbol: str) -> list[tuple]:
        name, offset = symbol.removeprefix(".debug_").split("+")
        stream, rows = Stream(self.lists[name], int(offset)), []
        while (row := (stream.fixed(self.address_size), stream.fixed(self.address_size)))[0] != "0":
            rows.append((*row, stream.take(stream.fixed(2))) if name == "loc" else row)
        return rows

    def code_of(self, scope: Entry) -> list[tuple[str, str]]:
        if "ranges" in scope.own:
            return self.read_list(scope.own["ranges"])
        return [(scope.own["low"], scope.own["high"])] if "high" in scope.own else []


@dataclass
class Piece:
    """The value of `base` plus `addend`, or else what lies there after following the pointers."""

    size: int
    base: str | None = None  # a register, a variable, or "0"; None for a gap
    addend: int = 0
    is_in_memory: bool = True
    extension: tuple[int, bool] | None = None  # from how far below the top, and whether signed
    pointers: list[int] = field(default_factory=list)  # the addend after each


def pieces_of(expression: list, size: int, address_size: int = 8) -> list[Piece]:
    stream, pieces, piece = Stream(expression), [], Piece(size)
    while stream:
        operation = stream.fixed(1)
        if operation in (REGX, BREGX):
            piece.base = stream.leb().to_bytes(8, "big").lstrip(b"\0").decode()
            piece.is_in_memory = operation == BREGX
            piece.addend = stream.leb(True) if operation == BREGX else 0
        elif operation == ADDR:
            piece.base = stream.fixed(address_size)
        elif operation == CONSTU and piece.base:
            shift, _, _, _, right = stream.leb(), *stream.take(4)
            piece.extension = shift, right == SHRA
        elif operation == CONSTU:
            piece.base, piece.addend = "0", stream.leb()
        elif operation == PLUS_UCONST and piece.pointers:
            piece.pointers[-1] += stream.leb()
        elif operation == PLUS_UCONST:
            piece.addend += stream.leb()
        elif operation == DEREF:
            piece.pointers.append(0)
        elif operation == STACK_VALUE:
            piece.is_in_memory = False
        else:
            assert operation == PIECE
            piece.size = stream.leb()
            pieces.append(piece)
            piece = Piece(size)
    return pieces or [piece]
