"""Random programs in a front end's raw style compute the same with the optimiser as without."""

from random import Random

import pytest
from execution import machine
from raw_programs import EDGES, REGION_BYTES, Program

KERNELS = 60


def random_module(random: Random) -> str:
    text = ""
    for index in range(KERNELS):
        text += Program(random, f"internal void @f{index}(ptr %memory)", None).text
        text += Program(random, f"ptx_kernel void @k{index}(ptr %memory)", f"f{index}").text
    return text


def random_launches(random: Random) -> list[machine.Launch]:
    def data() -> bytes:
        words = (random.choice((*EDGES, random.getrandbits(31))) for _ in range(REGION_BYTES))
        return b"".join(word.to_bytes(4, "little", signed=True) for word in words)

    return [machine.Launch(f"k{index}", [machine.Buffer(data())]) for index in range(KERNELS)]


@pytest.mark.parametrize("seed", range(4))
def test_same_results(ptxc, seed):
    random = Random(seed)
    source = random_module(random)
    launches = [launch for _ in range(4) for launch in random_launches(random)]
    optimised = ptxc(source)
    assert ".local" not in optimised
    expected = machine.run(ptxc(source, "-O0"), launches)
    for launch, ours, plain in zip(
        launches, machine.run(optimised, launches), expected, strict=True
    ):
        assert ours.buffers == plain.buffers, launch.kernel
