"""Counted loops run as often as the IR says, and ptxas still unrolls the ordinary ones.

PTXC_LOOP_SEEDS=N runs N modules of generated loops in place of one.
"""

import os
import struct
from random import Random

import pytest
from execution import machine
from execution.loop_idioms import launches_of, make_idiom, spell_kernel
from execution.machine import Buffer, Launch

SEEDS = range(int(os.environ.get("PTXC_LOOP_SEEDS", "1")))
LOOPS = {"-O2": 100, "-O0": 30}


@pytest.mark.parametrize("level", LOOPS)
@pytest.mark.parametrize("seed", SEEDS)
def test_generated_loops_run_as_often_as_they_should(ptxc, also_as_machine_code, seed, level):
    random = Random(seed)
    idioms = {f"loop{index}": make_idiom(random) for index in range(LOOPS[level])}
    runs = [run for name, idiom in idioms.items() for run in launches_of(random, name, idiom)]
    assert len(runs) > 5 * len(idioms)
    ptx = ptxc("".join(spell_kernel(*named) for named in idioms.items()), level)
    outcomes = machine.run(ptx, [launch for launch, _ in runs], step_limit=50_000)
    wrong = {}
    for (launch, expected), outcome in zip(runs, outcomes, strict=True):
        is_fault = isinstance(outcome, machine.Fault)
        if is_fault or not outcome.buffers[0].startswith(expected):
            found = outcome if is_fault else struct.unpack_from("<3q", outcome.buffers[0])
            ends = [struct.unpack("<q", each)[0] for each in launch.arguments[1:3]]
            wanted = struct.unpack("<3q", expected)
            wrong[launch.kernel] = f"{idioms[launch.kernel]} {ends}: {found}, not {wanted}"
    assert not wrong, "\n".join(f"{name}: {what}" for name, what in wrong.items())


# The counter's type, its step, and what decides whether the loop goes on.
ORDINARY = {
    "signed": ("i32", "add nsw i32 %i, 1", "icmp slt i32 %next, %n"),
    "signed by three": ("i32", "add nsw i32 %i, 3", "icmp slt i32 %next, %n"),
    "inclusive": ("i32", "add nsw i32 %i, 1", "icmp sle i32 %next, %n"),
    "unsigned by three": ("i32", "add i32 %i, 3", "icmp ult i32 %next, %n"),
    "by the warp": ("i32", "add nsw i32 %i, %warp", "icmp slt i32 %next, %n"),
    "wide": ("i64", "add nsw i64 %i, 1", "icmp slt i64 %next, %n"),
    "narrow": ("i16", "add i16 %i, 1", "icmp ult i16 %next, %n"),
    "unequal": ("i32", "add i32 %i, 1", "icmp ne i32 %next, %n"),
    "tested before its step": ("i32", "add i32 %i, 1", "icmp slt i32 %i, %n"),
}


@pytest.mark.parametrize("leaves_if_true", [False, True])
def test_ordinary_loops_are_unrolled(ptxc, leaves_if_true):
    """A rolled turn takes a store, a step, a comparison and a branch."""
    ending = "br i1 %again, label %loop, label %done"
    if leaves_if_true:
        ending = "%stop = xor i1 %again, true\n  br i1 %stop, label %done, label %loop"
    module = "".join(
        f"""
define ptx_kernel void @k{index}(ptr %out, {kind} %start, {kind} %n) {{
entry:
  %warp = call i32 @llvm.nvvm.read.ptx.sreg.warpsize()
  br label %loop
loop:
  %i = phi {kind} [ %start, %entry ], [ %next, %loop ]
  store volatile i32 1, ptr %out
  %next = {step}
  %again = {test}
  {ending}
done:
  ret void
}}"""
        for index, (kind, step, test) in enumerate(ORDINARY.values())
    )
    turns, launches = 1000, []
    for index, (kind, step, _) in enumerate(ORDINARY.values()):
        size = int(kind[1:]) // 8
        bound = turns * int(step.split()[-1].replace("%warp", "32"))
        ends = [end.to_bytes(size, "little") for end in (0, bound)]
        launches.append(Launch(f"k{index}", [Buffer(bytes(4)), *ends]))
    outcomes = machine.run(ptxc(module), launches, place=machine.EMULATOR)
    counts = {name: each.instructions for name, each in zip(ORDINARY, outcomes, strict=True)}
    assert {name: count for name, count in counts.items() if not turns < count < 3 * turns} == {}
