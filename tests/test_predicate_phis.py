"""ptxas makes a guarded addition of a sum with a choice between constants, and overlooks that the
predicate may have changed since the choice. So it must not change."""

import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch

KERNEL = """
define ptx_kernel void @k(ptr %p, i32 %turns, i32 %seed) {
entry:
  %first = icmp ugt i32 %seed, 100
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %flag = phi i1 [%first, %entry], [%flipped, %latch]
  %sum = phi i32 [%seed, %entry], [%more, %latch]
  %term = CHOICE
  %hash = mul i32 %sum, 77
  %flipped = FLIP
  %odd = trunc i32 %i to i1
  br i1 %odd, label %inside, label %latch
inside:
  %within = add i32 %hash, WITHIN
  store volatile i32 %within, ptr %p
  fence seq_cst
  br label %latch
latch:
  %more = phi i32 [%hash, %loop], [%within, %inside]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %turns
  br i1 %again, label %loop, label %exit, !llvm.loop !0
exit:
  %after = add i32 %more, AFTER
  store volatile i32 %after, ptr %p
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
"""
CHOICES = {"select i1 %flag, i32 5, i32 9": (9, 5), "sext i1 %flag to i32": (0, -1)}
FLIPS = {
    "xor i1 %flag, true": lambda flag, hash: not flag,
    "icmp ugt i32 %hash, 20000": lambda flag, hash: hash > 20000,
}


def expected(choice: str, flip: str, place: str, turns: int, seed: int) -> int:
    flag, total = seed > 100, seed
    for turn in range(turns):
        term, total = CHOICES[choice][flag], total * 77 % 2**32
        flag = FLIPS[flip](flag, total)
        total += turn % 2 * (term if place == "WITHIN" else 3)
    return (total + (term if place == "AFTER" else 3)) % 2**32


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("place", ["WITHIN", "AFTER"])
@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize("choice", CHOICES)
def test_a_sum_sees_the_flag_of_its_choice(ptxc, also_as_machine_code, choice, flip, place, level):
    source = KERNEL.replace("CHOICE", choice).replace("FLIP", flip).replace(place, "%term")
    ptx = ptxc(source.replace("WITHIN", "3").replace("AFTER", "3"), level, "--arch", "sm_90")
    inputs = [(turns, seed) for turns in (1, 2, 3, 4) for seed in (7, 200)]
    launches = [
        Launch("k", [Buffer(bytes(4)), *(struct.pack("<I", each) for each in pair)])
        for pair in inputs
    ]
    found = [int.from_bytes(each.buffers[0], "little") for each in machine.run(ptx, launches)]
    assert found == [expected(choice, flip, place, *pair) for pair in inputs]
    # The same without an emulator: the flag changes only as the loop goes round.
    lines = ptx.partition("nounroll")[2].splitlines()
    assert [line.split()[0][0] for line in lines if "mov.pred" in line][-1] == "@"
