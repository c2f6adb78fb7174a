"""A debugger for PTX in the interpreter. It knows only what the DWARF says.

A breakpoint is code that is patched in before an instruction, and prints the bytes of each variable
that is in scope there.
"""

import re
import struct
from collections.abc import Callable
from dataclasses import dataclass

from execution import machine

from debug.dwarf import Dwarf, Entry, Piece, pieces_of

MOST_WORDS = 512
SPACES = {4: ".const", 5: ".global", 6: ".local", 8: ".shared", 12: ""}
REGISTER_TYPES = {"p": "pred", "rs": "b16", "r": "b32", "f": "b32", "rd": "b64", "fd": "b64"}
DECLARATIONS = f"""
.extern .func (.param .b32 status) vprintf(.param .b64 format, .param .b64 arguments);
.global .b8 $format[] = {{{",".join(map(str, b"%llx " * MOST_WORDS))},10,0}};
.global .b64 $words[{MOST_WORDS}];
"""
Bytes = list[int | None]  # None where there is no location


@dataclass
class Instruction:
    place: int  # its line in the PTX
    text: str
    line: int  # in the source
    starts_line: bool


@dataclass
class Stop:
    instruction: Instruction
    functions: list[str]  # the innermost last
    variables: dict[tuple[str, str], tuple[Entry, Bytes]]  # by function and name

    def value(self, function: str, name: str):
        entry, content = self.variables.get((function, name)) or self.variables["", name]
        return value_of(entry["type"], content)

    def __getitem__(self, name: str):
        return self.value(self.functions[-1], name)


def value_of(type: Entry, content: Bytes):
    """A number, a list or a dictionary, with None for what is optimised out."""
    type = type.underlying()
    if type.tag == "array":
        size = type["type"].size()
        return [value_of(type["type"], content[at:]) for at in range(0, type.size(), size)]
    if type.tag in ("struct", "class", "union"):
        return members_of(type, content)
    content = content[: type.size()]
    if None in content:
        return None
    if type["encoding"] == 4:
        return struct.unpack({2: "e", 4: "f", 8: "d"}[len(content)], bytes(content))[0]
    is_signed = (type["type"].underlying() if type.tag == "enumeration" else type)["encoding"]
    number = int.from_bytes(content, "little", signed=is_signed in (5, 6))
    return next((e["name"] for e in type.tagged("enumerator") if e["value"] == number), number)


def member_value(member: Entry, content: Bytes):
    content = content[pieces_of(member["place"], 0)[0].addend :]
    if member["bit_size"] is None or None in content[: member["size"]]:
        return value_of(member["type"], content)
    width, storage = member["bit_size"], int.from_bytes(content[: member["size"]], "little")
    bits = storage >> (8 * member["size"] - member["bit_offset"] - width) & (1 << width) - 1
    return bits - (bits >> width - 1 << width) * (member["type"].underlying()["encoding"] == 5)


def members_of(type: Entry, content: Bytes) -> dict:
    members = {}
    for child in type.children:
        if child.tag == "base class" and not child["virtuality"]:
            members |= member_value(child, content)
        elif child.tag == "member" and child["place"]:
            members[child["name"]] = member_value(child, content)
        elif child.tag == "variant part":
            variants = {variant["when"]: variant for variant in child.tagged("variant")}
            tag = member_value(child["discriminant"], content)
            members |= members_of(variants.get(tag) or variants[None], content)
    return members


def read_register(name: str) -> str:
    kind = REGISTER_TYPES[re.match(r"%([a-z]+)", name)[1]]
    return {
        "pred": f"selp.b64 %word, 1, 0, {name};",
        "b16": f"cvt.u64.u16 %word, {name};",
        "b32": f"mov.b32 %half, {name}; cvt.u64.u32 %word, %half;",
        "b64": f"mov.b64 %word, {name};",
    }[kind]


def read_piece(piece: Piece, address_class: int) -> list[tuple[str | None, int]]:
    """Code that leaves some bytes in %word, and how many, for each part of the piece."""
    if piece.base is None:
        return [(None, piece.size)]
    code = read_register(piece.base) if piece.base[0] == "%" else f"mov.u64 %word, {piece.base};"
    code += f" add.s64 %word, %word, {piece.addend};"
    if piece.extension:
        shift, kind = piece.extension[0], "us"[piece.extension[1]]
        code += f" shl.b64 %word, %word, {shift}; shr.{kind}64 %word, %word, {shift};"
    if not piece.is_in_memory:
        assert address_class == 2 and piece.size <= 8
        return [(code, piece.size)]
    for index, addend in enumerate(piece.pointers):
        code += (
            f" ld{'' if index else '.local'}.b64 %word, [%word]; add.s64 %word, %word, {addend};"
        )
    load = f"ld{SPACES[address_class]}.u8 %word, [%base+{{}}];"
    first = f"{code} mov.b64 %base, %word; "
    return [(first * (at == 0) + load.format(at), 1) for at in range(piece.size)]


class Debugger:
    def __init__(self, ptx: str):
        self.dwarf, self.lines = Dwarf(ptx), ptx.split("\n")
        self.places = {text[:-1]: at for at, text in enumerate(self.lines) if text.endswith(":")}
        self.globals = [e for e in self.dwarf.entries("variable") if e["class"] in (4, 5, 8)]
        self.functions = [e for e in self.dwarf.entries("function") if "low" in e.own]

    def instructions(self) -> list[Instruction]:
        """Those of the functions that are described. A call is one, which starts at its brace."""
        found = []
        for function in self.functions:
            line, is_new, depth = function["line"], True, 0
            for place in range(self.places[function["low"]], self.places[function["high"]]):
                text = self.lines[place].strip()
                if text.startswith(".loc"):
                    line, is_new = int(text.split()[2]), is_new or int(text.split()[2]) != line
                elif depth == 0 and re.match(r"[a-z@{]", text):
                    found.append(Instruction(place, text, line, is_new))
                    is_new = False
                depth += text.count("{") - text.count("}")
        return found

    def covers(self, start: str, end: str, place: int) -> bool:
        return self.places[start] <= place < self.places[end]

    def scopes_at(self, place: int) -> list[Entry]:
        scopes, choices = [], self.functions
        while inner := [
            scope
            for scope in choices
            if any(self.covers(*code, place) for code in self.dwarf.code_of(scope))
        ]:
            (scope,) = inner
            scopes.append(scope)
            choices = scope.children
        return scopes

    def location_at(self, variable: Entry, place: int) -> list:
        location = variable.own.get("location") or []
        if isinstance(location, list):
            return location
        rows = [row[2] for row in self.dwarf.read_list(location) if self.covers(*row[:2], place)]
        assert len(rows) <= 1
        return rows[0] if rows else []

    def visible_at(self, place: int) -> tuple[list[str], dict]:
        functions, variables = [], {("", entry["name"]): entry for entry in self.globals}
        for scope in self.scopes_at(place):
            functions += [scope["name"]] * (scope.tag != "block")
            declared = (scope.own.get("origin") or scope).children
            for entry in declared + scope.children:
                if entry.tag in ("variable", "parameter"):
                    variables[functions[-1], entry["name"]] = entry
        return functions, variables

    def plan_stop(self, number: int, place: int, wanted) -> tuple[str, list[str], list]:
        functions, variables = self.visible_at(place)
        words, layout = [f"mov.b64 %word, {number};"], []
        for key, entry in variables.items():
            if wanted(entry):
                pieces = pieces_of(self.location_at(entry, place), entry["type"].size())
                parts = [part for piece in pieces for part in read_piece(piece, entry["class"])]
                words += [code for code, _ in parts if code]
                layout.append((key, entry, [(bool(code), size) for code, size in parts]))
        assert len(words) <= MOST_WORDS
        stores = " ".join(
            f"{w} st.global.b64 [$words+{8 * n}], %word;" for n, w in enumerate(words)
        )
        code = f"""{{ .reg .b64 %word, %base; .reg .b32 %half; .param .b64 format, words;
            .param .b32 status; {stores}
            cvta.global.u64 %word, $format; add.s64 %word, %word, {5 * (MOST_WORDS - len(words))};
            st.param.b64 [format], %word; cvta.global.u64 %word, $words;
            st.param.b64 [words], %word;
            call (status), vprintf, (format, words); }}"""
        return code, functions, layout

    def run(
        self,
        launch: machine.Launch,
        before: Callable[[Instruction], bool],
        after: Callable[[Instruction], bool] = lambda instruction: False,
        wanted: Callable[[Entry], bool] = lambda variable: True,
    ) -> list[Stop]:
        """What one thread shows at each of the instructions that are chosen."""
        lines, plans = list(self.lines), []
        for instruction in self.instructions():
            if before(instruction) or after(instruction):
                code, *plan = self.plan_stop(len(plans), instruction.place, wanted)
                plans.append((instruction, *plan))
                text = lines[instruction.place]
                lines[instruction.place] = f"{code}\n{text}" if before(instruction) else text + code
        patched = re.sub(r"\.address_size 64\n", rf"\g<0>{DECLARATIONS}", "\n".join(lines))
        (result,) = machine.run(patched, [launch], place=machine.INTERPRETER)
        if isinstance(result, machine.Fault):
            raise result
        return [read_stop(plans, line) for line in result.printed.splitlines()]


def read_stop(plans: list, printed: str) -> Stop:
    words = (int(word, 16) for word in printed.split())
    instruction, functions, layout = plans[next(words)]
    variables = {}
    for key, entry, parts in layout:
        content: Bytes = []
        for is_known, size in parts:
            content += next(words).to_bytes(8, "little")[:size] if is_known else [None] * size
        variables[key] = entry, content + [None] * (entry["type"].size() - len(content))
    return Stop(instruction, functions, variables)
