"""Addresses in loops are those that the IR computes, also where an index wraps."""

import struct
from random import Random

from execution import machine
from execution.loop_idioms import signed
from execution.machine import Buffer, Launch

TURNS = 6
OPERATIONS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "shl": lambda a, b: a << b,
}


class Poison(Exception):
    pass


def compute(operation, flags, bits, a, b):
    for flag, read in (("nsw", lambda x: signed(x, bits)), ("nuw", lambda x: x % 2**bits)):
        exact = OPERATIONS[operation](read(a), read(b))
        if flag in flags and exact != read(exact):
            raise Poison
    return OPERATIONS[operation](a, b) % 2**bits


class Address:
    """A counter, taken through some steps in 32 bits, an extension, and some steps in 64."""

    def __init__(self, random):
        self.extension = random.choice(["sext", "zext"])
        usual = "nsw" if self.extension == "sext" else "nuw"

        def flags():
            return random.choice([usual] * 6 + ["", "nsw", "nuw"])

        def step(bits):
            operation = random.choice(["add", "sub", "mul", "mul", "shl"])
            other = 2 if operation == "shl" else random.choice([f"%x{bits}", f"%y{bits}", 3, -5])
            is_swapped = operation != "shl" and random.random() < 0.3
            return operation, flags() if bits == 32 else "", bits, other, is_swapped

        self.stride, self.flags = random.choice([1, 3, -1, "%y32"]), flags()
        self.steps = [step(bits) for bits in (32, 64) for _ in range(random.randint(1, 2))]

    def spell(self, name):
        lines, value, width = [], "%i", 32
        for index, (operation, flags, bits, other, is_swapped) in enumerate(self.steps):
            if bits != width:
                lines.append(f"%wide = {self.extension} i32 {value} to i64")
                value, width = "%wide", bits
            operands = f"{other}, {value}" if is_swapped else f"{value}, {other}"
            lines.append(f"%v{index} = {operation} {flags} i{bits} {operands}")
            value = f"%v{index}"
        steps = "\n  ".join(lines)
        return f"""
define ptx_kernel void @{name}(ptr addrspace(1) %out, i64 %x64, i64 %y64, i64 %from, i32 %turns) {{
entry:
  %x32 = trunc i64 %x64 to i32
  %y32 = trunc i64 %y64 to i32
  %start = trunc i64 %from to i32
  %base = ptrtoint ptr addrspace(1) %out to i64
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %latch ]
  %turn = phi i32 [ 0, %entry ], [ %more, %latch ]
  {steps}
  %at = getelementptr i32, ptr addrspace(1) %out, i64 {value}
  %address = ptrtoint ptr addrspace(1) %at to i64
  %offset = sub i64 %address, %base
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %turn
  store i64 %offset, ptr addrspace(1) %slot
  %never = icmp eq i64 %offset, 1
  br i1 %never, label %access, label %latch
access:
  store i32 0, ptr addrspace(1) %at
  br label %latch
latch:
  %next = add {self.flags} i32 %i, {self.stride}
  %more = add nsw i32 %turn, 1
  %again = icmp slt i32 %more, %turns
  br i1 %again, label %loop, label %done
done:
  ret void
}}"""

    def offsets(self, x, y, counter):
        known = {"%x32": x, "%x64": x, "%y32": y, "%y64": y}
        for _ in range(TURNS):
            value, width = counter % 2**32, 32
            for operation, flags, bits, other, is_swapped in self.steps:
                if bits != width and self.extension == "sext":
                    value = signed(value, width)
                operands, width = [value, known.get(other, other)], bits
                value = compute(operation, flags, bits, *operands[:: -1 if is_swapped else 1])
            yield 4 * value % 2**64
            counter = compute("add", self.flags, 32, counter, known.get(self.stride, self.stride))


def test_generated_addresses(ptxc):
    random = Random(0)
    addresses = {f"k{index}": Address(random) for index in range(200)}
    launches, expected = [], []
    for name, address in addresses.items():
        for _ in range(12):
            limits = [0, 0, 0, 2**29, 2**31, -(2**31)]
            numbers = [random.choice(limits) + random.randint(-4, 9) for _ in range(3)]
            try:
                expected.append(struct.pack(f"<{TURNS}Q", *address.offsets(*numbers)))
            except Poison:
                continue
            arguments = [*(struct.pack("<q", each) for each in numbers), struct.pack("<i", TURNS)]
            launches.append(Launch(name, [Buffer(bytes(8 * TURNS)), *arguments]))
    module = "".join(address.spell(name) for name, address in addresses.items())
    reduced = ptxc(module, "--stop-after", "strength-reduce").split("define")
    assert sum("phi ptr" in function for function in reduced) > len(addresses) / 4
    outcomes = machine.run(ptxc(module), launches)
    assert [outcome.buffers[0] for outcome in outcomes] == expected
