"""Writes the IR of one case, following the value of each instruction in every row of inputs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from execution import sampling
from execution.case import Case, Field, RowIndex
from execution.ir_types import (
    GENERIC,
    GLOBAL,
    I32,
    Aggregate,
    Integer,
    Lanes,
    Pointer,
    Struct,
    Type,
    Vector,
    alignment,
    leaves,
    literal,
    pack,
    round_up,
    shaped_like,
    store_size,
)
from execution.semantics import Operation, casts_between, operations_on

ROW_ALIGNMENT = 32
FEWEST_ROWS = 3
ASM_CONSTRAINTS = {16: "h", 32: "r", 64: "l"}
PACKED_INTEGERS = sampling.PACKED_TYPES[:2]


class Undefined(Exception):
    """Too few rows of inputs would give this instruction a defined result."""


@dataclass(frozen=True)
class Value:
    """`rows` has the lanes for each row, if known. An aggregate has such a list for each leaf."""

    type: Type
    name: str
    rows: list | None = None

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class Builder:
    def __init__(self, name: str, random: Random, row_count: int, hides_constants: bool):
        self.name, self.random, self.row_count = name, random, row_count
        self.hides_constants = hides_constants
        self.subject = ""
        self.host_is_exact = True
        self.threads = 1
        self.lines: list[str] = []
        self.definitions: list[str] = []
        self.parameters: list[tuple[str, bytes]] = []
        self.buffer_type = random.choice((GENERIC, GLOBAL))
        self.input_row = Value(self.buffer_type, "%in")
        self.output_row = Value(self.buffer_type, "%out")
        self._declarations: set[str] = set()
        self._origins: dict[str, str] = {}
        self._inputs: list[tuple[Field, list[Lanes]]] = []
        self._outputs: list[tuple[Field, list[Lanes] | None]] = []
        self._input_size = self._output_size = self._name_count = 0
        self._stretches: list[tuple[int, list[bytearray]]] = []
        self._follows_every_output = True
        self._live_rows = list(range(row_count))

    def set_row_count(self, count: int) -> None:
        """Only before the first input."""
        self.row_count, self._live_rows = count, list(range(count))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh(self, prefix: str) -> str:
        self._name_count += 1
        return f"{prefix}{self._name_count}"

    def symbol(self, role: str) -> str:
        """A name for a global or function that no other case of the module has."""
        return self.fresh(f"@{self.name}_{role}")

    def do(self, instruction: str) -> None:
        self.lines.append("  " + instruction)

    def label(self, name: str) -> None:
        self.lines.append(f"{name}:")

    def emit(self, type: Type, instruction: str, rows: list | None = None) -> Value:
        name = self.fresh("%v")
        self._origins[name] = f"{name} = {instruction}"
        self.do(self._origins[name])
        return Value(type, name, rows)

    def call(self, result: Type | None, intrinsic: str, *arguments, rows=None) -> Value | None:
        """Calls llvm.`intrinsic`. An argument is a Value, or text that starts with its type."""
        types = [
            str(each.type) if isinstance(each, Value) else each.split()[0] for each in arguments
        ]
        callee = f"{result or 'void'} @llvm.{intrinsic}"
        self._declarations.add(f"declare {callee}({', '.join(types)})")
        instruction = f"call {callee}({', '.join(map(str, arguments))})"
        return self.emit(result, instruction, rows) if result else self.do(instruction)

    @contextmanager
    def function(self, heading: str) -> Iterator[None]:
        """Sends what is built inside to a function of its own."""
        outer, self.lines = self.lines, []
        yield
        self.definitions.append("\n".join([f"define {heading} {{", *self.lines, "}"]))
        self.lines = outer

    def constant(self, type: Type, lanes: Lanes | int | None = None) -> Value:
        """A number stands for every lane. With nothing given, the value is random."""
        if isinstance(type, Aggregate):
            return self._constant_aggregate(type)
        if lanes is None:
            lanes = sampling.lanes(self.random, type)
        elif isinstance(lanes, int):
            lanes = (lanes & type.element.mask,) * type.lanes
        return Value(type, literal(type, lanes), [lanes] * self.row_count)

    def _constant_aggregate(self, type: Aggregate) -> Value:
        if not type.members or self.chance(0.1):
            zeros = [[(0,) * leaf.type.lanes] * self.row_count for leaf in leaves(type)]
            return Value(type, "zeroinitializer", zeros)
        members = [self.constant(member) for member in type.members]
        rows = [rows for member in members for rows in leaf_rows(member)]
        return Value(type, type.enclose(", ".join(map(str, members))), rows)

    def offset(self, pointer: Value, distance: int | Value) -> Value:
        if distance == 0:
            return pointer
        index = distance if isinstance(distance, Value) else f"i32 {distance}"
        flags = self.random.choice(("", "inbounds "))
        return self.emit(pointer.type, f"getelementptr {flags}i8, {pointer}, {index}")

    def load(self, type: Type, pointer: Value, align: int, rows: list | None = None) -> Value:
        return self.emit(type, f"load {type}, {pointer}, align {align}", rows)

    def store(self, value: Value, pointer: Value, align: int) -> None:
        self.do(f"store {value}, {pointer}, align {align}")

    def in_space(self, pointer: Value, type: Pointer) -> Value:
        if pointer.type == type:
            return pointer
        return self.emit(type, f"addrspacecast {pointer} to {type}")

    def place_input(self, type: Type, rows: list[Lanes], name: str) -> Value:
        """Adds to the input buffer, and points at the addition."""
        offset = round_up(self._input_size, natural_alignment(type))
        self._input_size = offset + store_size(type)
        self._inputs.append((Field(offset, type, name), rows))
        return self.offset(self.input_row, offset)

    def input(self, type: Type, rows: list[Lanes] | None = None) -> Value:
        """A value that the compiler cannot know."""
        if isinstance(type, Aggregate):
            return self._input_aggregate(type)
        rows = rows or [sampling.lanes(self.random, type) for _ in range(self.row_count)]
        element = type.element
        if isinstance(element, Pointer):
            numbers = self.input(shaped_like(type, I32), rows)
            return self.emit(type, f"inttoptr {numbers} to {type}", rows)
        if isinstance(element, Integer) and element.bits not in (16, 32, 64) and self.chance(0.6):
            # Truncation is what leaves garbage in the high bits of a promoted integer.
            wide = Integer(16 if element.bits < 16 else round_up(element.bits + 1, 32))
            noise, spare = self.random.getrandbits, wide.bits - element.bits
            dirty = [tuple(lane | noise(spare) << element.bits for lane in row) for row in rows]
            loaded = self._load_input(shaped_like(type, wide), dirty)
            return self.emit(type, f"trunc {loaded} to {type}", rows)
        return self._load_input(type, rows)

    def input_among(self, type: Type, choices) -> Value:
        """An input whose every lane is one of the given numbers."""
        choices = [each & type.element.mask for each in choices]
        rows = [tuple(self.random.choices(choices, k=type.lanes)) for _ in range(self.row_count)]
        return self.input(type, rows)

    def operand(self, type: Type) -> Value:
        return self.constant(type) if self.chance(0.25) else self.input(type)

    def _load_input(self, type: Type, rows: list[Lanes]) -> Value:
        name = self.fresh("%input")
        pointer = self.place_input(type, rows, name)
        self.do(f"{name} = load {type}, {pointer}, align {natural_alignment(type)}")
        return Value(type, name, rows)

    def _input_aggregate(self, type: Aggregate) -> Value:
        whole = Value(type, "poison" if any(leaves(type)) else "zeroinitializer")
        rows = []
        for leaf in leaves(type):
            member = self.input(leaf.type)
            rows.append(member.rows)
            whole = self.emit(type, f"insertvalue {whole}, {member}, {path_text(leaf.path)}")
        return Value(type, whole.name, rows)

    def reserve_output(self, size: int, final: list[bytearray] | None) -> int:
        """The offset of bytes that the caller fills. `final` is what they become, if it knows."""
        offset = round_up(self._output_size, ROW_ALIGNMENT)
        self._output_size = offset + size
        self._follows_every_output &= final is not None
        self._stretches.append((offset, final))
        return offset

    def describe_output(self, offset: int, type: Type, origin: str) -> None:
        """Says what lies in reserved bytes, so that padding bits and NaNs compare rightly."""
        self._outputs.append((Field(offset, type, origin), None))

    def output(self, value: Value) -> None:
        type, origin = value.type, self._origins.get(value.name, str(value))
        if isinstance(type, Aggregate):
            for index, leaf in enumerate(leaves(type)):
                instruction = f"extractvalue {value}, {path_text(leaf.path)}"
                self.output(self.emit(leaf.type, instruction, value.rows and value.rows[index]))
            return
        if isinstance(type.element, Pointer):
            numbers = shaped_like(type, I32)
            value = self.emit(numbers, f"ptrtoint {value} to {numbers}", value.rows)
        elif isinstance(type.element, Integer) and type.element.bits < 256 and self.chance(0.3):
            # A store ignores the high bits of a promoted integer, which an extension may trust.
            wide = Integer(round_up(type.element.bits + 1, 32))
            extension = self.random.choice(("sext", "zext"))
            (value,) = self.apply(casts_between(type.element, wide)[extension], [value])
        align = natural_alignment(value.type)
        offset = round_up(self._output_size, align)
        self._output_size = offset + store_size(value.type)
        self._outputs.append((Field(offset, value.type, origin), value.rows))
        self._follows_every_output &= value.rows is not None
        self.store(value, self.offset(self.output_row, offset), align)

    def apply(self, operation: Operation, operands: list[Value]) -> list[Value]:
        """The operation's results. Rows in which they are undefined are dropped from the case."""
        types = [shaped_like(operands[-1].type, result) for result in operation.results]
        known = all(operand.rows for operand in operands)
        rows = self._evaluate(operation, operands) if known else [None] * len(types)
        self.host_is_exact &= operation.host_is_exact
        if self.hides_constants:
            operands = [self._hidden(each) if self.chance(0.8) else each for each in operands]
        if operation.template:
            instruction = operation.template.format(*operands, result=types[0])
            return [self.emit(types[0], instruction, rows[0])]
        name = operation.intrinsic.format(
            *(operand.type.mangled for operand in operands),
            result=types[0].mangled,
            second=types[-1].mangled,
        )
        arguments = [*operands, operation.immediate] if operation.immediate else operands
        if len(types) == 1:
            return [self.call(types[0], name, *arguments, rows=rows[0])]
        pair = self.call(Struct(tuple(types)), name, *arguments)
        return [
            self.emit(type, f"extractvalue {pair}, {index}", rows[index])
            for index, type in enumerate(types)
        ]

    def combine(self, name: str, *operands: Value) -> Value:
        """An operation whose rows are not followed, so it must be defined for all values."""
        unknown = [Value(operand.type, operand.name) for operand in operands]
        return self.apply(operations_on(operands[-1].type.element)[name], unknown)[0]

    def resized(self, value: Value, type: Integer) -> Value:
        if value.type == type:
            return value
        name = "trunc" if type.bits < value.type.bits else self.random.choice(("sext", "zext"))
        return self.emit(type, f"{name} {value} to {type}")

    def _hidden(self, value: Value) -> Value:
        """A constant that only ptxas can see, as it does one that unrolling brings out."""
        type = value.type
        is_number = not isinstance(type.element, Pointer) and type.bits <= 64
        is_constant = value.rows and not value.name.startswith("%")
        if not is_constant or not is_number or type not in (type.element, *PACKED_INTEGERS):
            return value
        bits = Integer(type.bits)
        holder = Integer(next(each for each in ASM_CONSTRAINTS if each >= type.bits))
        letter, number = ASM_CONSTRAINTS[holder.bits], pack(type, value.rows[0])
        move = f'"mov.b{holder.bits} $0, $1;", "={letter},{letter}"'
        hidden = self.emit(holder, f"call {holder} asm {move}({self.constant(holder, number)})")
        if holder != bits:
            hidden = self.emit(bits, f"trunc {hidden} to {bits}")
        return self.emit(type, f"bitcast {hidden} to {type}", value.rows)

    def _evaluate(self, operation: Operation, operands: list[Value]) -> list[list[Lanes]]:
        masks = [result.mask for result in operation.results]
        results = [[(0,) * operands[-1].type.lanes] * self.row_count for _ in masks]
        live = []
        for row in self._live_rows:
            lanes = list(map(operation.compute, *(operand.rows[row] for operand in operands)))
            if None not in lanes:
                live.append(row)
                columns = zip(*lanes, strict=True) if len(masks) > 1 else [lanes]
                for rows, column, mask in zip(results, columns, masks, strict=True):
                    rows[row] = tuple(lane & mask for lane in column)
        if len(live) < max(FEWEST_ROWS, len(self._live_rows) * 2 // 3):
            raise Undefined(operation.name)
        self._live_rows = live
        return results

    def finish(self) -> Case:
        input_size = round_up(self._input_size + 1, ROW_ALIGNMENT)
        output_size = round_up(self._output_size + 1, ROW_ALIGNMENT)
        live, row_index = self._live_rows, self._choose_row_index()
        case = Case(
            name=self.name,
            subject=self.subject,
            text="\n".join([*self.definitions, self._kernel(row_index, input_size, output_size)]),
            declarations=self._declarations,
            input_rows=[_filled(bytes(input_size), self._inputs, row) for row in live],
            output_size=output_size,
            inputs=[field for field, _ in self._inputs],
            outputs=[field for field, _ in self._outputs],
            parameters=[data for _, data in self.parameters],
            host_is_exact=self.host_is_exact,
            threads=self.threads,
            row_index=row_index,
        )
        if self._follows_every_output:
            blank = case.blank_outputs()[:output_size]
            case.modelled = b"".join(self._modelled_row(blank, row) for row in live)
        return case

    def _choose_row_index(self) -> RowIndex:
        # Threads would share the module's variables, and a loop would pile up its allocas.
        if self.threads > 1 or any(re.match(r"@.* global ", each) for each in self.definitions):
            return RowIndex.BLOCK
        has_allocas = any(" = alloca " in line for line in self.lines)
        return self.random.choices(list(RowIndex), (2, 2, 0 if has_allocas else 1))[0]

    def _modelled_row(self, blank: bytes, row: int) -> bytes:
        data = bytearray(blank)
        for offset, final in self._stretches:
            data[offset : offset + len(final[row])] = final[row]
        return _filled(data, [(field, rows) for field, rows in self._outputs if rows], row)

    def _kernel(self, row_index: RowIndex, input_size: int, output_size: int) -> str:
        pointer = self.buffer_type
        promises = ("noalias readonly ", "noalias ") if self.chance(0.5) else ("", "")
        parameters = [f"{pointer} {promises[0]}%inputs", f"{pointer} {promises[1]}%outputs"]
        parameters += [declaration for declaration, _ in self.parameters]
        if row_index == RowIndex.LOOP:
            start = ["  br label %entry", "entry:", "  %row = phi i32 [0, %0], [%row.next, %latch]"]
            end = ["  br label %latch", "latch:", "  %row.next = add i32 %row, 1"]
            end.append(f"  %row.is_left = icmp ult i32 %row.next, {len(self._live_rows)}")
            end += ["  br i1 %row.is_left, label %entry, label %finished", "finished:"]
        else:
            self._declarations.add(f"declare i32 @{row_index.value}()")
            start, end = ["entry:", f"  %row = call i32 @{row_index.value}()"], []
        return "\n".join(
            [
                f"define ptx_kernel void @{self.name}({', '.join(parameters)}) {{",
                *start,
                f"  %in = getelementptr [{input_size} x i8], {pointer} %inputs, i32 %row",
                f"  %out = getelementptr [{output_size} x i8], {pointer} %outputs, i32 %row",
                *self.lines,
                *end,
                "  ret void\n}\n",
            ]
        )


def _filled(blank: bytes, fields: list[tuple[Field, list[Lanes]]], row: int) -> bytes:
    data = bytearray(blank)
    for field, rows in fields:
        field.write(data, rows[row])
    return bytes(data)


def natural_alignment(type: Type) -> int:
    return min(alignment(type), ROW_ALIGNMENT)


def leaf_rows(value: Value) -> list[list[Lanes]]:
    return value.rows if isinstance(value.type, Aggregate) else [value.rows]


def path_text(path: tuple[int, ...]) -> str:
    return ", ".join(map(str, path))


def kind_of(type: Type) -> str:
    """A type's name without the details that would split one fault into many groups."""
    if isinstance(type, Aggregate):
        return "aggregate"
    if isinstance(type, Vector):
        return f"vector of {kind_of(type.element)}"
    if isinstance(type, Integer) and type.bits not in sampling.COMMON_WIDTHS:
        return "wide integer" if type.bits > 64 else "odd integer"
    return str(type)
