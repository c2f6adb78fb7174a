"""LLVM IR for each operation on each type, as a function that loads, computes and stores."""

import re
from dataclasses import dataclass

FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f128": "fp128"}
OPERAND_BYTES = 64

INTEGER_INSTRUCTIONS = "add sub mul udiv sdiv urem srem and or xor shl lshr ashr"
FLOAT_INSTRUCTIONS = "fadd fsub fmul fdiv frem"
# By the number of their operands.
INTEGER_INTRINSICS = {
    1: "abs ctlz cttz ctpop bitreverse bswap",
    2: "smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat",
    3: "fshl fshr",
}
FLOAT_INTRINSICS = {
    1: "fabs sqrt floor ceil trunc rint nearbyint roundeven round",
    2: "copysign minnum maxnum minimum maximum",
    3: "fma",
}
LIBRARY_INTRINSICS = {1: "sin cos tan tanh exp exp2 exp10 log log2 log10", 2: "pow"}
INTEGER_PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle"
FLOAT_PREDICATES = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"


@dataclass(frozen=True)
class Type:
    """By its name in a spec: i32, bf16, v4i8."""

    name: str

    @property
    def lanes(self) -> int:
        """0 for a scalar."""
        return int(re.match(r"(?:v(\d+))?", self.name)[1] or 0)

    @property
    def element(self) -> str:
        return re.sub(r"^v\d+", "", self.name)

    @property
    def bits(self) -> int:
        return int(self.element.lstrip("bfi"))

    @property
    def is_float(self) -> bool:
        return self.element in FLOATS

    def of(self, element: str) -> "Type":
        return Type(f"v{self.lanes}{element}" if self.lanes else element)

    def __str__(self) -> str:
        element = FLOATS.get(self.element, self.element)
        return f"<{self.lanes} x {element}>" if self.lanes else element


@dataclass(frozen=True)
class Operation:
    name: str
    operands: tuple[Type, ...]
    result: Type
    instruction: str  # on %a, %b and %c
    declaration: str = ""

    @property
    def symbol(self) -> str:
        types = "_".join(type.name for type in (*self.operands, self.result))
        return re.sub(r"\W", "_", f"{self.name}_{types}")

    def definition(self, through_call: bool) -> str:
        lines, instruction = [], self.instruction
        if through_call:
            operands = zip("abc", self.operands, strict=False)
            parameters = ", ".join(f"{type} %{letter}" for letter, type in operands)
            call = f"{self.result} @{self.symbol}_inner({parameters})"
            lines = [f"define {call} noinline {{", f"  %r = {instruction}"]
            lines += [f"  ret {self.result} %r", "}"]
            instruction = f"call {call}"
        lines += [f"define void @{self.symbol}(ptr %in, ptr %out) {{"]
        for index, (letter, type) in enumerate(zip("abc", self.operands, strict=False)):
            lines += [
                f"  %{letter}.at = getelementptr i8, ptr %in, i64 {index * OPERAND_BYTES}",
                f"  %{letter} = load {type}, ptr %{letter}.at",
            ]
        lines += [f"  %r = {instruction}", f"  store {self.result} %r, ptr %out"]
        return "\n".join([*lines, "  ret void", "}"])


def module(operations, through_calls: bool = False) -> str:
    """With `through_calls`, operands and results also cross a function's signature."""
    declarations = sorted({operation.declaration for operation in operations})
    return "\n".join([*declarations, *(each.definition(through_calls) for each in operations), ""])


def intrinsic(name: str, type: Type, count: int, flags: str = "") -> Operation:
    poison_flag = ["i1 false"] * (name in ("abs", "ctlz", "cttz"))
    arguments = ", ".join([f"{type} %{letter}" for letter in "abc"[:count]] + poison_flag)
    parameters = ", ".join([str(type)] * count + ["i1"] * len(poison_flag))
    callee = f"{type} @llvm.{name}.{type.name}"
    call, declaration = f"call {flags} {callee}({arguments})", f"declare {callee}({parameters})"
    return Operation(f"{name} {flags}".strip(), (type,) * count, type, call, declaration)


def intrinsics(table: dict[int, str], type: Type, flags: str = "") -> list[Operation]:
    return [
        intrinsic(name, type, count, flags)
        for count, names in table.items()
        for name in names.split()
        if name != "bswap" or type.bits % 16 == 0
    ]


def arithmetic(type: Type) -> list[Operation]:
    """Everything whose operands are of one type, but for what needs a mathematical library."""
    instructions, table, compare, predicates = (
        (FLOAT_INSTRUCTIONS, FLOAT_INTRINSICS, "fcmp", FLOAT_PREDICATES)
        if type.is_float
        else (INTEGER_INSTRUCTIONS, INTEGER_INTRINSICS, "icmp", INTEGER_PREDICATES)
    )
    pair, truth = (type, type), type.of("i1")
    return [
        *(Operation(name, pair, type, f"{name} {type} %a, %b") for name in instructions.split()),
        *(
            Operation(f"{compare} {name}", pair, truth, f"{compare} {name} {type} %a, %b")
            for name in predicates.split()
        ),
        *intrinsics(table, type),
        *(
            Operation(name, (type,), type, f"{name} {type} %a")
            for name in ["freeze"] + ["fneg"] * type.is_float
        ),
        Operation("select", (truth, *pair), type, f"select {truth} %a, {type} %b, {type} %c"),
    ]


def library(type: Type, flags: str = "") -> list[Operation]:
    return intrinsics(LIBRARY_INTRINSICS, type, flags)


def conversions(source: Type, result: Type) -> list[Operation]:
    if source.is_float != result.is_float:
        names = ["fptoui", "fptosi"] if source.is_float else ["uitofp", "sitofp"]
    elif source.bits < result.bits:
        names = ["fpext"] if source.is_float else ["zext", "sext"]
    else:
        names = ["fptrunc" if source.is_float else "trunc"] * (source.bits > result.bits)
    names += ["bitcast"] * (source.bits == result.bits and source != result)
    return [Operation(name, (source,), result, f"{name} {source} %a to {result}") for name in names]


def on_lanes(type: Type) -> list[Operation]:
    element, index = Type(type.element), Type("i32")
    mask = ", ".join(f"i32 {(3 * lane + 1) % (2 * type.lanes)}" for lane in range(type.lanes))
    shuffle = f"shufflevector {type} %a, {type} %b, {type.of('i32')} <{mask}>"
    insert = f"insertelement {type} %a, {element} %b, i32"
    return [
        Operation("extractelement 1", (type,), element, f"extractelement {type} %a, i32 1"),
        Operation("extractelement", (type, index), element, f"extractelement {type} %a, i32 %b"),
        Operation("insertelement 1", (type, element), type, f"{insert} 1"),
        Operation("insertelement", (type, element, index), type, f"{insert} %c"),
        Operation("shufflevector", (type, type), type, shuffle),
    ]


def atomics(type: Type) -> list[Operation]:
    names = "fadd fsub fmax fmin" if type.is_float else "add sub and nand or xor max min umax umin"
    return [
        Operation(f"atomic {name}", (type,), type, f"atomicrmw {name} ptr %in, {type} %a monotonic")
        for name in names.split() + ["xchg"] * (type.lanes == 0)
    ]


def every_operation(type_names: str) -> list[Operation]:
    """On each of these types, and between each two of them that have the same lanes."""
    types = [Type(name) for name in type_names.split()]
    found = []
    for type in types:
        found += arithmetic(type) + (on_lanes(type) if type.lanes else [])
        for result in types:
            found += conversions(type, result) if result.lanes == type.lanes else []
    return found
