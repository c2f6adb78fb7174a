"""A small and a large kernel for Triton, compiled as a launch would."""

from typing import Any

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


def compile_kernel(kernel: Any, *types: str, **options: int) -> None:
    aligned = {(index,): [["tt.divisibility", 16]] for index in range(len(types))}
    signature = dict(zip(kernel.arg_names, types, strict=True))
    source = triton.compiler.ASTSource(kernel, signature, attrs=aligned)
    triton.compile(source, target=GPUTarget("cuda", 90, 32), options=options)


@triton.jit
def saxpy(a: float, x: tl.tensor, y: tl.tensor, count: int) -> None:
    i = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    tl.store(y + i, a * tl.load(x + i, i < count) + tl.load(y + i, i < count), i < count)


@triton.jit
def attention(q: tl.tensor, k: tl.tensor, v: tl.tensor, out: tl.tensor, length: int) -> None:
    """Causal flash attention, for heads of 128."""
    rows = tl.program_id(0) * 128 + tl.arange(0, 128)
    head = tl.program_id(1) * length * 128 + tl.arange(0, 128)[None, :]
    queries = tl.load(q + head + rows[:, None] * 128)
    greatest, total = tl.full((128,), -float("inf"), tl.float32), tl.zeros((128,), tl.float32)
    sums = tl.zeros((128, 128), tl.float32)
    for start in range(0, (tl.program_id(0) + 1) * 128, 64):
        columns = start + tl.arange(0, 64)
        scores = tl.dot(queries, tl.load(k + head + columns[:, None] * 128).T) * 0.1275
        scores = tl.where(rows[:, None] >= columns[None, :], scores, -float("inf"))
        raised = tl.maximum(greatest, tl.max(scores, 1))
        weights, decay = tl.exp2(scores - raised[:, None]), tl.exp2(greatest - raised)
        values = tl.load(v + head + columns[:, None] * 128)
        sums = tl.dot(weights.to(tl.float16), values, sums * decay[:, None])
        greatest, total = raised, total * decay + tl.sum(weights, 1)
    tl.store(out + head + rows[:, None] * 128, (sums / total[:, None]).to(tl.float16))


def small() -> None:
    compile_kernel(saxpy, "fp32", "*fp32", "*fp32", "i32")


def large() -> None:
    compile_kernel(attention, *["*fp16"] * 4, "i32", num_warps=8)
