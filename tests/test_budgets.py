"""Every pass that adds code has a budget, and a spent budget gives slower code, not an error."""

import importlib
import struct

import pytest
from execution import machine
from toolchain import ROOT

MOST_PTX_BYTES = 8 << 20


@pytest.fixture
def shapes(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module("growth")


@pytest.mark.parametrize(
    ("shape", "count"),
    [
        ("loops_of_a_billion_turns", 1),
        ("loops_of_a_thousand_turns", 500),
        ("nest_of_two_turns", 40),
        ("doubling_calls", 40),
        ("doubling_calls", 100),
        ("cases_to_many_phis", 2000),
        ("settled_cases_to_many_phis", 2000),
    ],
)
def test_the_output_is_bounded(ptxc, shapes, shape, count):
    assert len(ptxc(getattr(shapes, shape)(count))) < MOST_PTX_BYTES


def test_a_nest_that_is_too_large_to_unroll_still_makes_every_turn(ptxc, shapes):
    levels = 17
    source = shapes.nest_of_two_turns(levels).replace(
        f"store volatile i32 %j{levels - 1}, ptr %p", "%old = atomicrmw add ptr %p, i32 1 monotonic"
    )
    ptx = ptxc(source.replace("store volatile", "; store volatile"))
    assert 1 < ptx.count("atom.") < 2**levels
    launch = machine.Launch("k", [machine.Buffer(bytes(4)), bytes(4)])
    [result] = machine.run(ptx, [launch])
    assert struct.unpack("<i", result.buffers[0]) == (2**levels,)
