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


@kernel("*fp32", "*bf16", "*fp32", "fp32", "fp32", "fp32", "fp32", "i32")
def lion(
    weights: tl.tensor,
    gradients: tl.tensor,
    momenta: tl.tensor,
    rate: float,
    beta1: float,
    beta2: float,
    decay: float,
    n: int,
) -> None:
    offsets = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    mask = offsets < n
    weight = tl.load(weights + offsets, mask=mask)
    gradient = tl.load(gradients + offsets, mask=mask).to(tl.float32)
    momentum = tl.load(momenta + offsets, mask=mask)
    blend = beta1 * momentum + (1 - beta1) * gradient
    sign = tl.where(blend > 0, 1.0, tl.where(blend < 0, -1.0, 0.0))
    tl.store(weights + offsets, weight * (1 - rate * decay) - rate * sign, mask=mask)
    tl.store(momenta + offsets, beta2 * momentum + (1 - beta2) * gradient, mask=mask)


@kernel("*fp16", "*fp16", "*i32", "*fp32", "fp32", "i32", "i32")
def lora_shrink(
    inputs: tl.tensor,
    adapters: tl.tensor,
    choices: tl.tensor,
    outputs: tl.tensor,
    scale: float,
    tokens: int,
    hidden: int,
) -> None:
    """Each run of 32 tokens goes through the adapter of rank 16 that it chose, if any."""
    choice = tl.load(choices + tl.program_id(0))
    if choice < 0:
        return
    rows, ranks, ks = tl.program_id(0) * 32 + tl.arange(0, 32), tl.arange(0, 16), tl.arange(0, 32)
    a = inputs + rows[:, None] * hidden + ks[None, :]
    b = adapters + (choice * 16 + ranks[None, :]) * hidden + ks[:, None]
    total = tl.zeros((32, 16), tl.float32)
    for k in range(0, hidden, 32):
        x = tl.load(a + k, mask=(rows[:, None] < tokens) & (ks[None, :] < hidden - k), other=0.0)
        total += tl.dot(x, tl.load(b + k, mask=ks[:, None] < hidden - k, other=0.0))
    tl.store(
        outputs + rows[:, None] * 16 + ranks[None, :], total * scale, mask=rows[:, None] < tokens
    )


@kernel("*fp32", "*i32", "*i32", "fp32", "fp32", "i32")
def penalised_argmax(
    logits: tl.tensor,
    counts: tl.tensor,
    chosen: tl.tensor,
    repetition: float,
    frequency: float,
    vocabulary: int,
) -> None:
    row = tl.program_id(0).to(tl.int64) * vocabulary
    best = tl.full((256,), -float("inf"), tl.float32)
    best_token = tl.zeros((256,), tl.int32)
    for start in range(0, vocabulary, 256):
        token = start + tl.arange(0, 256)
        logit = tl.load(logits + row + token, mask=token < vocabulary, other=-float("inf"))
        count = tl.load(counts + row + token, mask=token < vocabulary, other=0)
        damped = tl.where(logit > 0, logit / repetition, logit * repetition)
        logit = tl.where(count > 0, damped - frequency * count, logit)
        best_token = tl.where(logit > best, token, best_token)
        best = tl.maximum(best, logit)
    tl.store(
        chosen + tl.program_id(0), tl.min(tl.where(best == tl.max(best), best_token, vocabulary))
    )


@triton.jit
def gate(pointer: tl.tensor, index: int, size: int, mask: tl.tensor) -> tl.tensor:
    return tl.load(pointer + index * size, mask=mask).to(tl.float32)


@kernel("*fp16", "*fp16", "*fp16", "i32")
def gru_cell(from_input: tl.tensor, from_state: tl.tensor, states: tl.tensor, size: int) -> None:
    batch, units = tl.program_id(1), tl.program_id(0) * 512 + tl.arange(0, 512)
    mask = units < size
    x, h = from_input + batch * 3 * size + units, from_state + batch * 3 * size + units
    reset = tl.sigmoid(gate(x, 0, size, mask) + gate(h, 0, size, mask))
    update = tl.sigmoid(gate(x, 1, size, mask) + gate(h, 1, size, mask))
    candidate = 2 * tl.sigmoid(2 * (gate(x, 2, size, mask) + reset * gate(h, 2, size, mask))) - 1
    state = tl.load(states + batch * size + units, mask=mask)
    tl.store(states + batch * size + units, candidate + update * (state - candidate), mask=mask)


@kernel("*bf16", "*i32", "*i8", "*fp32", "i32", "i32")
def append_to_cache(
    keys: tl.tensor,
    slots: tl.tensor,
    cache: tl.tensor,
    scales: tl.tensor,
    heads: int,
    page_size: int,
) -> None:
    """Stores a token's keys in its page as bytes, with a scale for each head."""
    token = tl.program_id(0)
    slot = tl.load(slots + token).to(tl.int64)
    head, column = tl.arange(0, 8), tl.arange(0, 64)[None, :]
    mask = (head < heads) & (slot >= 0)
    key = tl.load(keys + (token * heads + head[:, None]) * 64 + column, mask[:, None], other=0.0)
    scale = tl.maximum(tl.max(tl.abs(key.to(tl.float32)), axis=1), 1e-6) / 127
    steps = tl.floor(key / scale[:, None] + 0.5)
    row = (slot // page_size * heads + head) * page_size + slot % page_size
    tl.store(cache + row[:, None] * 64 + column, steps.to(tl.int8), mask=mask[:, None])
    tl.store(scales + row, scale, mask=mask)


@kernel("*fp32", "*fp32", "*fp32", "*fp32", "i32", "i32")
def weight_gradients(
    inputs: tl.tensor,
    upstream: tl.tensor,
    slopes: tl.tensor,
    shifts: tl.tensor,
    rows: int,
    columns: int,
) -> None:
    """The gradients of the parameters of `slope * relu(x) + shift`."""
    column = tl.program_id(0) * 32 + tl.arange(0, 32)
    slope, shift = tl.zeros((16, 32), tl.float32), tl.zeros((16, 32), tl.float32)
    for start in range(tl.program_id(1) * 16, rows, tl.num_programs(1) * 16):
        row = start + tl.arange(0, 16)[:, None]
        mask = (row < rows) & (column[None, :] < columns)
        dy = tl.load(upstream + row * columns + column[None, :], mask=mask, other=0.0)
        x = tl.load(inputs + row * columns + column[None, :], mask=mask, other=0.0)
        slope += dy * tl.maximum(x, 0.0)
        shift += dy
    tl.atomic_add(slopes + column, tl.sum(slope, axis=0), mask=column < columns, sem="relaxed")
    tl.atomic_add(shifts + column, tl.sum(shift, axis=0), mask=column < columns, sem="relaxed")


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
