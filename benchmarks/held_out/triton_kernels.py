"""Writes what Triton hands to LLVM's optimiser for each kernel into the folder that is given."""

import re
import struct
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.backends.nvidia import compiler

SOURCES: list[triton.compiler.ASTSource] = []


def kernel(*types: str) -> Callable:
    """Pointers are taken to be multiples of 16, as a launch would find."""

    def add(function: Callable) -> None:
        jitted = triton.jit(function)
        aligned = {(i,): [["tt.divisibility", 16]] for i, each in enumerate(types) if "*" in each}
        signature = dict(zip(jitted.arg_names, types, strict=True))
        SOURCES.append(triton.compiler.ASTSource(jitted, signature, attrs=aligned))

    return add


@kernel("*fp32", "*i32", "*fp32", "i32")
def cross_entropy(logits: tl.tensor, labels: tl.tensor, losses: tl.tensor, classes: int) -> None:
    row = logits + tl.program_id(0).to(tl.int64) * classes
    greatest, total = -float("inf"), 0.0
    for start in range(0, classes, 512):
        columns = start + tl.arange(0, 512)
        values = tl.load(row + columns, mask=columns < classes, other=-float("inf"))
        raised = tl.maximum(greatest, tl.max(values))
        total = total * tl.exp(greatest - raised) + tl.sum(tl.exp(values - raised))
        greatest = raised
    chosen = tl.load(row + tl.load(labels + tl.program_id(0)))
    tl.store(losses + tl.program_id(0), greatest + tl.log(total) - chosen)


@kernel("*bf16", "*fp32", "*fp32", "i32")
def rotary(heads: tl.tensor, cosines: tl.tensor, sines: tl.tensor, count: int) -> None:
    head, pair = tl.arange(0, 16)[:, None], tl.arange(0, 32)[None, :]
    first = heads + (tl.program_id(0) * count + head) * 64 + pair
    cosine = tl.load(cosines + tl.program_id(0) * 32 + pair)
    sine = tl.load(sines + tl.program_id(0) * 32 + pair)
    x, y = tl.load(first, mask=head < count), tl.load(first + 32, mask=head < count)
    tl.store(first, x * cosine - y * sine, mask=head < count)
    tl.store(first + 32, y * cosine + x * sine, mask=head < count)


@triton.jit
def compose(
    gate: tl.tensor, value: tl.tensor, next_gate: tl.tensor, next_value: tl.tensor
) -> tuple:
    return gate * next_gate, value * next_gate + next_value


@kernel("*fp32", "*fp32", "*fp32", "i32")
def linear_recurrence(gates: tl.tensor, inputs: tl.tensor, states: tl.tensor, length: int) -> None:
    steps = tl.arange(0, 1024)
    places = tl.program_id(0) * length + steps
    gate = tl.load(gates + places, mask=steps < length, other=1.0)
    value = tl.load(inputs + places, mask=steps < length, other=0.0)
    _, state = tl.associative_scan((gate, value), 0, compose)
    tl.store(states + places, state, mask=steps < length)


@kernel("*fp16", "*fp16", "i32", "i32")
def max_pool(image: tl.tensor, pooled: tl.tensor, height: int, width: int) -> None:
    index = tl.program_id(0) * 256 + tl.arange(0, 256)
    y, x = index // (width // 2) * 2, index % (width // 2) * 2
    greatest = tl.full((256,), -float("inf"), tl.float32)
    for i in range(-1, 2):
        for j in range(-1, 2):
            inside = (y + i >= 0) & (y + i < height) & (x + j >= 0) & (x + j < width)
            value = tl.load(image + (y + i) * width + x + j, mask=inside, other=-float("inf"))
            greatest = tl.maximum(greatest, value)
    tl.store(pooled + index, greatest, mask=y < height)


def for_llvm_22(text: str) -> str:
    """Triton's LLVM is newer, and has spellings of a `float` that LLVM 22 cannot read."""

    def widened(bits: re.Match) -> str:
        (value,) = struct.unpack(">f", bytes.fromhex(bits[1]))
        return "0x" + struct.pack(">d", value).hex().upper()

    return re.sub(r"\bf0x(\w{8})\b", widened, text.replace(" -inf", " 0xFFF0000000000000"))


class Unoptimised(Exception):
    """Ends a compilation, with its module's text."""


def stop(module: Any, *_: Any, **__: Any) -> None:
    raise Unoptimised(str(module))


def main() -> None:
    compiler.llvm.optimize_module = stop
    compiler.llvm.link_extern_libs = lambda *_: None
    triton.knobs.compilation.always_compile = True
    for source in SOURCES:
        try:
            triton.compile(source, target=GPUTarget("cuda", 80, 32))
        except Unoptimised as text:
            Path(sys.argv[1], f"{source.name}.ll").write_text(for_llvm_22(str(text)))


if __name__ == "__main__":
    main()
