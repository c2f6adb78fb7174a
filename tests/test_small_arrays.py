"""A small array needs no stack, however it is indexed. See also tests/passes/select-elements."""

import pytest
from execution import machine
from kernels import define, words

DATA = bytes(range(1, 129))
SIZES = {"i8": 1, "half": 2, "i32": 4, "double": 8, "ptr": 8, "<2 x float>": 8}


def buffers(ptx: str, rows) -> list[bytes]:
    launches = [machine.Launch("k", [machine.Buffer(DATA), *map(words, row)]) for row in rows]
    return [result.buffers[0] for result in machine.run(ptx, launches)]


def kernel(size: int, body: str) -> str:
    """The array starts as the buffer's first bytes, and is copied back to them."""
    return define(
        "ptx_kernel void @k(ptr %p, i32 %i, i32 %j)",
        f"""%a = alloca [{size} x i8], align 8; %rest = getelementptr i8, ptr %p, i32 96;
        call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 {size}, i1 false); {body};
        call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 {size}, i1 false); ret void""",
    )


@pytest.mark.parametrize("count", [1, 2, 3, 5])
@pytest.mark.parametrize("element", SIZES)
def test_one_element_is_copied_to_another(ptxc, element, count):
    size = SIZES[element]
    body = f"""%from = getelementptr {element}, ptr %a, i32 %i; %x = load {element}, ptr %from;
        %to = getelementptr {element}, ptr %a, i32 %j; store {element} %x, ptr %to"""
    ptx = ptxc(kernel(size * count, body))
    pairs = [(i, j) for i in range(count) for j in range(count)]
    assert ".local" not in ptx
    assert buffers(ptx, pairs) == [
        DATA[: j * size] + DATA[i * size : (i + 1) * size] + DATA[(j + 1) * size :]
        for i, j in pairs
    ]


@pytest.mark.parametrize(
    ("size", "steps", "rows", "offset"),
    [
        (36, "[3 x i32], ptr %a, i32 %i, i32 2", [(0, 0), (1, 0), (2, 0)], lambda i, j: 12 * i + 8),
        (
            24,
            "[3 x i32], ptr %a, i32 %i, i32 %j",
            [(0, 2), (1, 0), (1, 2), (2, -1)],
            lambda i, j: 12 * i + 4 * j,
        ),
        (20, "i32, ptr %last, i32 %i", [(0, 0), (-1, 0), (-4, 0)], lambda i, j: 16 + 4 * i),
        (20, "i32, ptr %last, i64 %minus", [(0, 0), (3, 0), (4, 0)], lambda i, j: 16 - 4 * i),
        (28, "i32, ptr %a, i32 %shifted", [(100, 0), (103, 0), (106, 0)], lambda i, j: 4 * i - 400),
        (7, "i8, ptr %a, i32 %i", [(0, 0), (1, 0), (3, 0)], lambda i, j: i),
    ],
)
def test_the_shape_of_an_index(ptxc, size, steps, rows, offset):
    body = f"""%last = getelementptr i8, ptr %a, i32 16; %wide = zext i32 %i to i64;
        %minus = sub i64 0, %wide; %shifted = add nsw i32 %i, -100; %at = getelementptr {steps};
        %x = load i32, ptr %at, align 1; store i32 %x, ptr %rest; store i32 0, ptr %at, align 1"""
    ptx = ptxc(kernel(size, body))
    assert ".local" not in ptx
    assert buffers(ptx, rows) == [
        DATA[:at] + bytes(4) + DATA[at + 4 : 96] + DATA[at : at + 4] + DATA[100:]
        for at in (offset(*row) for row in rows)
    ]


def test_an_index_that_wraps_may_reach_any_word(ptxc):
    third = pow(3, -1, 2**62)
    body = f"""%wide = zext i32 %i to i64; %one = add i64 %wide, %wide;
        %index = xor i64 %one, {third}; %at = getelementptr [3 x i32], ptr %a, i64 %index;
        %x = load i32, ptr %at; store i32 %x, ptr %rest"""
    assert buffers(ptxc(kernel(24, body)), [(0, 0)])[0][96:100] == DATA[4:8]
