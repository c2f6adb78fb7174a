"""Prints the PTX of a Triton kernel, which ptxc compiles. Needs no GPU.

usage: python triton_kernel.py [softmax|matmul [CAPABILITY]]
"""

import sys

import ptxc
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget

ptxc.triton.enable()


@triton.jit
def softmax(rows, columns, BLOCK: tl.constexpr):
    offsets = tl.arange(0, BLOCK)
    row = rows + tl.program_id(0) * columns + offsets
    values = tl.load(row, mask=offsets < columns, other=-float("inf"))
    weights = tl.exp(values - tl.max(values, axis=0))
    tl.store(row, weights / tl.sum(weights, axis=0), mask=offsets < columns)


@triton.jit
def matmul(a, b, c, columns, depth, TILE: tl.constexpr, STEP: tl.constexpr):
    """c = a @ b, for row-major matrices whose sides are multiples of TILE."""
    i = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    j = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    k = tl.arange(0, STEP)
    sums = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, depth, STEP):
        left = tl.load(a + i * depth + start + k[None, :])
        right = tl.load(b + (start + k[:, None]) * columns + j)
        sums = tl.dot(left, right, sums)
    tl.store(c + i * columns + j, sums.to(tl.float16))


# A launch would infer the types from its arguments, and which of those are multiples of 16.
SOURCES = {
    "softmax": triton.compiler.ASTSource(
        softmax, {"rows": "*fp32", "columns": "i32", "BLOCK": "constexpr"}, {"BLOCK": 1024}
    ),
    "matmul": triton.compiler.ASTSource(
        matmul,
        {"a": "*fp16", "b": "*fp16", "c": "*fp16", "columns": "i32", "depth": "i32"}
        | {"TILE": "constexpr", "STEP": "constexpr"},
        constexprs={"TILE": 128, "STEP": 64},
        attrs={(index,): [["tt.divisibility", 16]] for index in range(5)},
    ),
}

source = SOURCES[sys.argv[1] if len(sys.argv) > 1 else "softmax"]
target = GPUTarget("cuda", int(sys.argv[2]) if len(sys.argv) > 2 else 80, 32)
print(triton.compile(source, target=target, options={"num_warps": 8}).asm["ptx"])
