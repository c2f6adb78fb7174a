"""What is moved behind a loop. See also tests/passes/sink and tests/passes/sink-stores."""

import re

import pytest
from execution.machine import Buffer
from kernels import define, outcome, words

ROWS = 70
LOOP = re.compile(r"^(\$\w+):(.*?)bra \1;", re.MULTILINE | re.DOTALL)


def tiles(inner_use: str) -> str:
    """For each of two tiles: its rows, a loop that carries many values, and a store to each row."""
    rows = "; ".join(f"%row{k} = xor i32 %first, {k}" for k in range(ROWS))
    stores = "; ".join(
        f"%at{k} = getelementptr i32, ptr %p, i32 %row{k}; store volatile i32 %more, ptr %at{k}"
        for k in range(ROWS)
    )
    body = f"""entry:; br label %tile; tile:; %first = phi i32 [0, %entry], [%second, %done];
        {rows}; br label %loop; loop:;
        %i = phi i32 [0, %tile], [%next, %loop]; %sum = phi i32 [%first, %tile], [%more, %loop];
        %old = phi <32 x i32> [zeroinitializer, %tile], [%new, %loop];
        %new = insertelement <32 x i32> %old, i32 %i, i32 %i;
        %x = load volatile i32, ptr %end; %y = mul i32 %x, {inner_use}; %more = add i32 %sum, %y;
        %next = add i32 %i, 1; %is = icmp eq i32 %next, %n; br i1 %is, label %done, label %loop;
        done:; {stores};
        %kept = extractelement <32 x i32> %new, i32 1; store volatile i32 %kept, ptr %end;
        %second = add i32 %first, 128; %is.last = icmp uge i32 %second, %all;
        br i1 %is.last, label %exit, label %tile; exit:; ret void"""
    body = body.replace("entry:;", "entry:; %end = getelementptr i32, ptr %p, i32 255;")
    return define("ptx_kernel void @k(ptr %p, i32 %n, i32 %all)", body)


@pytest.mark.parametrize(("inner_use", "early"), [("%i", 0), ("%row7", 1)])
def test_rows_are_computed_after_the_loop_that_does_not_use_them(ptxc, inner_use, early):
    ptx = ptxc(tiles(inner_use))
    before_the_loop = ptx.partition("ld.volatile")[0]
    assert before_the_loop.count("or.b32") == early
    expected = [1] * 256
    for first in 0, 128:
        expected[first : first + ROWS] = [first + (3 * (first + 7) if early else 3)] * ROWS
    assert outcome(ptx, words(*[1] * 256), words(3), words(256)) == words(*expected)


@pytest.mark.parametrize(("other", "is_sunk"), [("noalias %in", True), ("%in", False)])
@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_sum_in_memory_is_stored_once(ptxc, other, is_sunk, count):
    body = """entry:; br label %test; test:; %i = phi i32 [0, %entry], [%next, %turn];
        %is = icmp slt i32 %i, %n; br i1 %is, label %turn, label %done; turn:;
        %at = getelementptr i32, ptr %in, i32 %i; %x = load i32, ptr %at; %sum = load i32, ptr %p;
        %more = add i32 %sum, %x; store i32 %more, ptr %p; %next = add nsw i32 %i, 1;
        br label %test; done:; ret void"""
    ptx = ptxc(define(f"ptx_kernel void @k(ptr %p, ptr {other}, i32 %n)", body))
    assert any("st.global" in loop for _, loop in LOOP.findall(ptx)) != is_sunk
    found = outcome(ptx, words(100), Buffer(words(1, 2, 4)), words(count))
    assert found == words(100 + 2**count - 1)
