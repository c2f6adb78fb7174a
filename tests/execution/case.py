"""A generated program with its inputs, and how two runs of it are compared."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from random import Random

from execution.ir_types import Float, Type, pack, store_size, unpack
from execution.machine import Buffer, Launch, Result

# Stands for the integer type that is as wide as a generic pointer.
INDEX_TYPE = "iINDEX"

LOOP_HINTS = ('"llvm.loop.unroll.disable"', '"llvm.loop.unroll.full"', '"llvm.loop.unroll.enable"')
LOOP_HINTS += ('"llvm.loop.unroll.count", i32 3', '"llvm.loop.unroll.count", i32 1')


class RowIndex(Enum):
    """What picks the row. ptxas writes other code, in other registers, for each."""

    BLOCK = "llvm.nvvm.read.ptx.sreg.ctaid.x"
    THREAD = "llvm.nvvm.read.ptx.sreg.tid.x"
    LOOP = "the counter of a loop"


@dataclass(frozen=True)
class Field:
    """A value at a fixed offset in each row of a buffer."""

    offset: int
    type: Type
    origin: str

    def read(self, row: bytes) -> tuple[int, ...]:
        data = row[self.offset : self.offset + store_size(self.type)]
        return unpack(self.type, int.from_bytes(data, "little"))

    def write(self, row: bytearray, lanes: tuple[int, ...]) -> None:
        size = store_size(self.type)
        row[self.offset : self.offset + size] = pack(self.type, lanes).to_bytes(size, "little")

    def settled(self, row: bytes) -> tuple[int, ...]:
        """The lanes, with every NaN made the same."""
        element = self.type.element
        if not isinstance(element, Float):
            return self.read(row)
        return tuple(element.mask if element.is_nan(lane) else lane for lane in self.read(row))

    def show(self, row: bytes) -> str:
        return f"{self.type} " + ", ".join(f"{lane:#x}" for lane in self.read(row))


@dataclass
class Case:
    """A kernel `name(inputs, outputs, parameters...)`. It works on each row of both buffers."""

    name: str
    # What it tests, in a few words. Failures are grouped by this.
    subject: str
    text: str
    declarations: set[str] = field(default_factory=set)
    input_rows: list[bytes] = field(default_factory=lambda: [bytes(8)])
    output_size: int = 8
    inputs: list[Field] = field(default_factory=list)
    outputs: list[Field] = field(default_factory=list)
    parameters: list[bytes] = field(default_factory=list)
    # The output buffer by exact arithmetic, where the generator could follow every value.
    modelled: bytes | None = None
    host_is_exact: bool = True
    # How many work together on each row.
    threads: int = 1
    row_index: RowIndex = RowIndex.BLOCK

    def blank_outputs(self) -> bytes:
        """Noise, so that a missing store and a stray store both show."""
        return Random(self.output_size).randbytes(self.output_size) * len(self.input_rows)

    def launch(self) -> Launch:
        buffers = [Buffer(b"".join(self.input_rows)), Buffer(self.blank_outputs())]
        rows = len(self.input_rows)
        blocks = rows if self.row_index == RowIndex.BLOCK else 1
        threads = rows if self.row_index == RowIndex.THREAD else self.threads
        shape = (blocks, 1, 1), (threads, 1, 1)
        return Launch(self.name, [*buffers, *self.parameters], *shape, interleaves=self.threads > 1)

    def problem(self, expected: bytes, result: Result) -> str | None:
        """What is wrong with the buffers that its launch left, in words."""
        if result.buffers[0] != b"".join(self.input_rows):
            return "the kernel wrote to its inputs"
        return self.difference(expected, result.buffers[1])

    def difference(self, expected: bytes, actual: bytes) -> str | None:
        """The first difference that the language does not allow, in words."""
        if expected == actual:
            return None
        for index, inputs in enumerate(self.input_rows):
            row = slice(index * self.output_size, (index + 1) * self.output_size)
            if expected[row] != actual[row] and (
                lines := list(self._differences(expected[row], actual[row]))[:3]
            ):
                given = [f"input    {each.origin} = {each.show(inputs)}" for each in self.inputs]
                return "\n".join([f"row {index}: {lines[0]}", *lines[1:], *given[:12]])
        return None

    def _differences(self, expected: bytes, actual: bytes) -> Iterator[str]:
        rest = bytearray(actual)
        for output in self.outputs:
            place = slice(output.offset, output.offset + store_size(output.type))
            rest[place] = expected[place]
            if expected[place] != actual[place] and (
                output.settled(expected) != output.settled(actual)
            ):
                yield output.origin
                yield f"expected {output.show(expected)}"
                yield f"got      {output.show(actual)}"
        if rest != expected:
            offset = next(index for index, byte in enumerate(rest) if byte != expected[index])
            yield f"the bytes from offset {offset} of the output"
            yield f"expected {expected[offset : offset + 16].hex(' ')}"
            yield f"got      {actual[offset : offset + 16].hex(' ')}"


def module_text(cases: list[Case], pointer_bits: int) -> str:
    """The cases as one module, without a triple or datalayout."""
    declarations = sorted(set().union(*(case.declarations for case in cases)))
    text = "\n".join([*(case.text for case in cases), *declarations, ""])
    if declarations and "!llvm.loop" in text:
        for index, hint in enumerate(LOOP_HINTS):
            node = len(LOOP_HINTS) + index
            text += f"!{index} = distinct !{{!{index}, !{node}}}\n!{node} = !{{!{hint}}}\n"
    return text.replace(INDEX_TYPE, f"i{pointer_bits}")
