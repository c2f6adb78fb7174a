"""Makes a module trap where it would make poison or a NaN, or is undefined in a way that the
interpreter cannot see. A run that passes has only one right result."""

import itertools
import re
from collections.abc import Iterator

from execution.mutants import BINARY, CAST, NAME, OPERAND

CHECK = """
define internal void @witness.check(i1 %fails) {
  br i1 %fails, label %stop, label %go_on
stop:
  call void @llvm.trap()
  unreachable
go_on:
  ret void
}
"""
# No object in a launch is as large.
FARTHEST_INDEX = 1 << 20
ALLOCA = re.compile(rf"  ({NAME}) = alloca ([^,]*|.*[]}}>\"]), align (\d+)$")
ALIGNED = re.compile(
    rf"(?P<type>ptr(?: addrspace\(\d+\))?) (?:(?P<pointer>{NAME}), align (?P<align>\d+)"
    rf"|(?:\w+ )*align (?P<given>\d+) (?:\w+\(\d+\) )?(?P<argument>{NAME}))"
)
BY_VALUE = re.compile(r"byval\(([^()]*)\) align (\d+) [^%]*?(%[\w.]+)(?=[,)])")
INDEX = re.compile(rf", (i\d+) ({NAME}|-?\d+)")
POISON_FLAG = re.compile(rf"@llvm\.(abs|c[lt]tz)\.\w+\((i\d+) [^,]*?({OPERAND}), i1 true\)")
LANE = re.compile(rf"= (?:extract|insert)element <(\d+) x .*, (i\d+) ({OPERAND})$")
FLOAT_CALL = re.compile(rf"  ({NAME}) = (?:tail )?call [a-z ]*?(half|float|double) @llvm\.")
# What a changed function may promise falsely, with no sign of it when it runs.
PROMISES = re.compile(
    r", !(tbaa|tbaa\.struct|alias\.scope|noalias|invariant\.load) !\d+"
    r"|  call void @llvm\.lifetime.*"
    r"| (noalias|readonly|readnone|writeonly|inbounds|nusw|memory\([^)]*\))(?=[ ,)])"
)


def witness(module: str) -> str:
    writer = _Writer()
    for line in module.split("\n"):
        writer.add(line)
    return "\n".join(writer.lines) + CHECK


def without_promises(module: str) -> str:
    return PROMISES.sub("", module).replace(" = { }\n", " = { nounwind }\n")


def _bits(type: str) -> int:
    return int(re.search(r"i(\d+)", type)[1])


def _with_bits(type: str, bits: int) -> str:
    return re.sub(r"[a-z]\w+", f"i{bits}", type)


def _constant(type: str, value: int | str) -> str:
    return f"splat ({type.split()[-1][:-1]} {value})" if type[0] == "<" else str(value)


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.numbers = itertools.count()
        self.by_value: list[tuple[str, str, str]] = []

    def emit(self, text: str) -> str:
        name = f"%witness.{next(self.numbers)}"
        self.lines.append(f"  {name} = {text}")
        return name

    def trap_if(self, test: str) -> None:
        """The text of a comparison, perhaps of vectors."""
        fails = self.emit(test)
        if lanes := re.match(r"\w+ \w+ <(\d+) x", test):
            mask = self.emit(f"bitcast <{lanes[1]} x i1> {fails} to i{lanes[1]}")
            fails = self.emit(f"icmp ne i{lanes[1]} {mask}, 0")
        self.lines.append(f"  call void @witness.check(i1 {fails})")

    def add(self, line: str) -> None:
        if line.startswith("  "):
            self.copy_arguments()
        if line.startswith("  unreachable"):
            self.trap_if("icmp eq i1 0, 0")
        if found := ALLOCA.match(line):
            self.allocate(*found.groups())
            return
        if line.startswith("define "):
            self.by_value = BY_VALUE.findall(line)
            line = BY_VALUE.sub(
                lambda found: f"{found[0][: -len(found[3])]}%given.{found[3][1:]}", line
            )
        self.lines.append(line)
        for test in self.tests(line) if line.startswith("  ") else ():
            self.trap_if(test)

    def copy_arguments(self) -> None:
        """Those passed by value, at the start of their function, so that they have bounds too."""
        while self.by_value:
            type, alignment, name = self.by_value.pop()
            length = self.allocate(name, type, alignment)
            pointers = f"ptr {name}, ptr %given.{name[1:]}"
            self.lines.append(f"  call void @llvm.memcpy.p0.p0.i64({pointers}, {length}, i1 0)")

    def allocate(self, name: str, type: str, alignment: str) -> str:
        """The interpreter sees a frame as one object, but knows the bounds of PTX's `alloca`.

        Other runs find junk in unset memory. This one finds zeros, which junk seldom is.
        Returns the size, with its type.
        """
        end = self.emit(f"getelementptr {type}, ptr null, i32 1")
        length = "i64 " + self.emit(f"ptrtoint ptr {end} to i64")
        text = f"alloca.u64 $0, $1, {alignment}; cvta.local.u64 $0, $0;"
        self.lines += [
            f'  {name} = call ptr asm sideeffect "{text}", "=l,l"({length})',
            f"  call void @llvm.memset.p0.i64(ptr align {alignment} {name}, i8 0, {length}, i1 0)",
        ]
        return length

    def tests(self, line: str) -> Iterator[str]:
        for claim in ALIGNED.finditer(line):
            type, pointer, alignment = (
                claim["type"],
                claim["pointer"] or claim["argument"],
                claim["align"] or claim["given"],
            )
            address = self.emit(f"ptrtoint {type} {pointer} to i32")
            yield f"icmp ne i32 {self.emit(f'and i32 {address}, {int(alignment) - 1}')}, 0"
        if (found := BINARY.match(line)) and not found["opcode"].endswith("cmp"):
            yield from self.binary_tests(**found.groupdict())
        elif found := CAST.match(line):
            yield from self.cast_tests(**found.groupdict())
        elif re.search(r"= getelementptr (inbounds|nusw|nuw)", line):
            for type, index in INDEX.findall(line):
                wide = self.emit(f"sext {type} {index} to i128")
                slack = 0 if " nuw " in line else FARTHEST_INDEX
                shifted = self.emit(f"add i128 {wide}, {slack}")
                yield f"icmp ugt i128 {shifted}, {2 * FARTHEST_INDEX}"
        elif found := re.search(rf"@llvm\.assume\(i1 (?:noundef )?({OPERAND})\)", line):
            yield f"icmp eq i1 {found[1]}, 0"
        elif found := POISON_FLAG.search(line):
            name, type, value = found.groups()
            yield f"icmp eq {type} {value}, {-(1 << _bits(type) - 1) if name == 'abs' else 0}"
        elif found := LANE.search(line):
            yield f"icmp uge {found[2]} {found[3]}, {found[1]}"
        elif found := FLOAT_CALL.match(line):
            yield f"fcmp uno {found[2]} {found[1]}, zeroinitializer"

    def binary_tests(self, result: str, opcode: str, flags: str, type: str, a: str, b: str):
        if opcode[0] == "f":
            yield f"fcmp uno {type} {result}, zeroinitializer"
            return
        bits = _bits(type)
        if opcode in ("shl", "lshr", "ashr"):
            yield f"icmp ugt {type} {b}, {_constant(type, bits - 1)}"
        if opcode[1:] in ("div", "rem"):
            yield f"icmp eq {type} {b}, zeroinitializer"
        if opcode in ("sdiv", "srem"):
            high = self.emit(f"xor {type} {a}, {_constant(type, -(1 << bits - 1))}")
            low = self.emit(f"xor {type} {b}, {_constant(type, -1)}")
            yield f"icmp eq {type} {self.emit(f'or {type} {high}, {low}')}, zeroinitializer"
        if "disjoint" in flags:
            yield f"icmp ne {type} {self.emit(f'and {type} {a}, {b}')}, zeroinitializer"
        if "exact" in flags:
            back = self.emit(f"{'mul' if 'div' in opcode else 'shl'} {type} {result}, {b}")
            yield f"icmp ne {type} {back}, {a}"
        for flag, extend in ("nsw", "sext"), ("nuw", "zext"):
            if flag in flags:
                wide = _with_bits(type, 2 * bits)
                x, y, z = (self.emit(f"{extend} {type} {v} to {wide}") for v in (a, b, result))
                yield f"icmp ne {wide} {self.emit(f'{opcode} {wide} {x}, {y}')}, {z}"

    def cast_tests(self, result: str, opcode: str, flags: str, type: str, a: str, to: str):
        if "nneg" in flags:
            yield f"icmp slt {type} {a}, zeroinitializer"
        for flag, extend in ("nsw", "sext"), ("nuw", "zext"):
            if flag in flags:
                yield f"icmp ne {type} {self.emit(f'{extend} {to} {result} to {type}')}, {a}"
        if opcode in ("fptosi", "fptoui"):
            wide = re.sub(r"[a-z]\w+", "double", type)
            value = a if wide == type else self.emit(f"fpext {type} {a} to {wide}")
            limit = 1 << _bits(to) - (opcode == "fptosi")
            least = -limit if opcode == "fptosi" else -1
            yield f"fcmp uge {wide} {value}, {_constant(wide, f'{limit}.0')}"
            yield f"fcmp ole {wide} {value}, {_constant(wide, f'{least}.0')}"
