"""Compares the run time of ptxc's and llc's code for benchmarks/kernels."""

import argparse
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

from execution import machine  # noqa: E402
from gpu import folder  # noqa: E402
from gpu.jobs import Benchmark, Tolerance  # noqa: E402

BLOCK = 256
CHECKED_ITEMS = 4096
# The buffers outgrow every cache, and the quickest kernel outlasts the call that launches it.
TIMED_ITEMS = 1 << 24
ROUNDS = 5
REPEATS = 20
# Newest first, each with an old PTX version, so that an old driver serves.
TARGETS = {"sm_120": 87, "sm_100": 86, "sm_90": 78, "sm_80": 78, "sm_75": 78}
# Where fusing a multiply into an addition may change the output. The others have to match exactly.
TOLERANCES = {
    **dict.fromkeys(("gemm", "softmax", "nbody", "sparse"), Tolerance("f")),
    "stencil": Tolerance("d"),
    # The iteration is chaotic, so a point near the edge of the set may escape at any other turn.
    "mandelbrot": Tolerance(outliers=CHECKED_ITEMS // 100),
}


def launch_of(kernel: str) -> machine.Launch:
    """As kernels/kernel.h describes it, on floats from 0 to 1."""
    generator = random.Random(1)
    floats = array("f", (generator.random() for _ in range(4 * CHECKED_ITEMS))).tobytes()
    buffers = map(machine.Buffer, (floats, bytes(len(floats))))
    arguments: list[machine.Buffer | bytes] = [*buffers, struct.pack("<i", CHECKED_ITEMS)]
    return machine.Launch(kernel, arguments, (CHECKED_ITEMS // BLOCK, 1, 1), (BLOCK, 1, 1))


def compile_with_both(source: Path, gpu: str) -> list[str]:
    options = [f"-mcpu={gpu}", f"-mattr=+ptx{TARGETS[gpu]}", "-O3", "-o", "-"]
    options.append(str(modules.kernel_module(source)))
    compilers = str(modules.PTXC), modules.llvm_tool("llc")
    return [subprocess.check_output([compiler, *options], text=True) for compiler in compilers]


def jobs(gpu: str | None = None) -> list[Benchmark]:
    """Without a GPU's name, each job has code for all of them, and picks when it runs."""
    return [
        Benchmark(
            f"benchmark/{source.stem}",
            [compile_with_both(source, each) for each in ([gpu] if gpu else TARGETS)],
            launch_of(source.stem),
            TOLERANCES.get(source.stem, Tolerance()),
            TIMED_ITEMS // CHECKED_ITEMS,
            ROUNDS,
            REPEATS,
        )
        for source in modules.KERNELS
    ]


def count_instructions(gpu: str) -> None:
    print(f"instructions for each thread\n{'kernel':16}{'ptxc':>10}{'llc -O3':>10}{'ratio':>8}")
    ratios = []
    for job in jobs(gpu):
        results = [machine.run(code, [job.launch])[0] for code in job.codes[0]]
        if problem := job.tolerance.problem(*results):
            sys.exit(f"{job.launch.kernel}: {problem}")
        ours, theirs = (
            each.instructions / CHECKED_ITEMS
            for each in results
            if isinstance(each, machine.Result)
        )
        ratios.append(ours / theirs)
        print(f"{job.launch.kernel:16}{ours:10.1f}{theirs:10.1f}{ratios[-1]:8.3f}")
    print(f"{'geometric mean':36}{statistics.geometric_mean(ratios):8.3f}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench-gpu", description=__doc__)
    parser.add_argument("--arch", choices=TARGETS, help="default: the newest that the GPU runs")
    parser.add_argument(
        "--interpret", action="store_true", help="count executed PTX instructions, with no GPU"
    )
    arguments = parser.parse_args()
    if arguments.interpret:
        count_instructions(arguments.arch or "sm_80")
        return 0
    prepared = modules.BUILD / "benchmarks/gpu"
    folder.write(prepared, [[*jobs(arguments.arch)]])
    return subprocess.run([sys.executable, prepared]).returncode


if __name__ == "__main__":
    sys.exit(main())
