"""Compares the run time of ptxc's and llc's code for benchmarks/kernels."""

import argparse
import math
import os
import random
import statistics
import struct
import subprocess
import sys
from array import array
from pathlib import Path

import modules

sys.path.append(str(modules.HERE.parent / "tests"))
os.environ.setdefault("PTXRUN", str(modules.BUILD / "tests/interpreter/ptxrun"))

from execution import cuda_driver, machine  # noqa: E402

BLOCK = 256
CHECKED_ITEMS = 4096
TIMED_ITEMS = 1 << 22
REPEATS = 50
ROUNDS = 5
# How to read the outputs that fusing a multiply may change. The others have to match exactly.
ROUNDED = {"gemm": "f", "stencil": "d", "softmax": "f", "nbody": "f", "sparse": "f"}


def launch_of(kernel: str, count: int) -> machine.Launch:
    """As kernels/kernel.h describes it, on floats from 0 to 1."""
    generator = random.Random(1)
    floats = array("f", (generator.random() for _ in range(4 * CHECKED_ITEMS))).tobytes()
    buffers = [floats * (count // CHECKED_ITEMS), bytes(16 * count)]
    arguments = [*map(machine.Buffer, buffers), struct.pack("<i", count)]
    return machine.Launch(kernel, arguments, (count // BLOCK, 1, 1), (BLOCK, 1, 1))


def compile_with_both(source: Path, gpu: str) -> list[str]:
    options = [*modules.target_options(gpu), "-O3", str(modules.kernel_module(source)), "-o", "-"]
    compilers = str(modules.PTXC), modules.llvm_tool("llc")
    return [subprocess.check_output([compiler, *options], text=True) for compiler in compilers]


def agree(kernel: str, ours: bytes, theirs: bytes) -> bool:
    if kernel not in ROUNDED:
        return ours == theirs
    pairs = zip(array(ROUNDED[kernel], ours), array(ROUNDED[kernel], theirs), strict=True)
    return all(math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-3) for a, b in pairs)


def checked_instruction_counts(kernel: str, codes: list[str]) -> list[float]:
    results = []
    for code in codes:
        (result,) = machine.run(code, [launch_of(kernel, CHECKED_ITEMS)])
        if isinstance(result, machine.Fault):
            sys.exit(f"{kernel}: {result}")
        results.append(result)
    ours, theirs = (result.buffers[1] for result in results)
    if not any(theirs) or not agree(kernel, ours, theirs):
        sys.exit(f"{kernel}: ptxc's code and llc's give different results")
    return [result.instructions / CHECKED_ITEMS for result in results]


def microseconds(kernel: str, codes: list[str]) -> list[float]:
    launch = launch_of(kernel, TIMED_ITEMS)
    rounds = [
        [cuda_driver.seconds_per_launch(code, launch, REPEATS) * 1e6 for code in codes]
        for _ in range(ROUNDS)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench-gpu", description=__doc__)
    parser.add_argument("--arch", default="sm_80", metavar="GPU")
    parser.add_argument(
        "--interpret", action="store_true", help="count executed PTX instructions, with no GPU"
    )
    arguments = parser.parse_args()
    os.environ["PTXC_RUN_ON"] = "interpreter" if arguments.interpret else "gpu"
    unit = "PTX instructions for each thread" if arguments.interpret else "µs for each launch"

    ratios: list[float] = []
    for source in modules.KERNELS:
        codes = compile_with_both(source, arguments.arch)
        try:
            counts = checked_instruction_counts(source.stem, codes)
        except cuda_driver.NoGpu as absence:
            sys.exit(f"{absence}\nRun time is not measured. --interpret counts instructions.")
        ours, theirs = counts if arguments.interpret else microseconds(source.stem, codes)
        if not ratios:
            print(f"{unit}\n{'kernel':16}{'ptxc':>10}{'llc -O3':>10}{'ratio':>8}")
        ratios.append(ours / theirs)
        print(f"{source.stem:16}{ours:10.1f}{theirs:10.1f}{ratios[-1]:8.3f}")
    print(f"{'geometric mean':36}{statistics.geometric_mean(ratios):8.3f}")


if __name__ == "__main__":
    main()
