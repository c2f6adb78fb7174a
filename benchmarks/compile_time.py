"""Compares ptxc's compile time with llc's."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import modules
from modules import PTXC

RUNS = 3


def commands_for(module: Path, gpu: str, folder: str) -> dict[str, list[str]]:
    options = [*modules.target_options(gpu), "-mtriple=nvptx64-nvidia-cuda", str(module), "-o"]
    commands = {
        "ptxc": [str(PTXC), *options, f"{folder}/ptxc.ptx"],
        "llc -O3": [modules.llvm_tool("llc"), "-O3", *options, f"{folder}/llc.ptx"],
    }
    if shutil.which("ptxas"):
        commands["ptxas"] = ["ptxas", "-c", f"-arch={gpu}", f"{folder}/ptxc.ptx", "-o", os.devnull]
    return commands


def times_of(commands: dict[str, list[str]]) -> dict[str, float]:
    """ptxas runs once."""
    timers = [partial(modules.cpu_seconds, command) for command in commands.values()]
    times = modules.least_times(timers[:2], RUNS) + [timer() for timer in timers[2:]]
    return dict(zip(commands, times, strict=True))


def print_row(name: str, size: int, times: dict[str, float]) -> None:
    columns = "".join(f"{seconds * 1e3:12.2f}" for seconds in times.values())
    print(f"{name[-28:]:28}{size / 1e3:9.0f}{columns}{times['llc -O3'] / times['ptxc']:9.1f}x")


def compare_processes(paths: list[Path], gpu: str, folder: str) -> list[Path]:
    """Returns the modules that every tool took."""
    names = "".join(f"{name:>12}" for name in commands_for(paths[0], gpu, folder))
    print(f"CPU time of the whole process, in ms\n{'module':28}{'KB':>9}{names}{'llc/ptxc':>10}")
    rows = {}
    for path in paths:
        try:
            rows[path] = times_of(commands_for(path, gpu, folder))
            print_row(path.stem, path.stat().st_size, rows[path])
        except ValueError as refusal:
            print(f"{path.stem[-28:]:28}  left out: {refusal}")
    if not rows:
        sys.exit("nothing was measured")
    totals = {name: sum(row[name] for row in rows.values()) for name in next(iter(rows.values()))}
    print_row("total", sum(path.stat().st_size for path in rows), totals)
    if "ptxas" in totals:
        saved = (totals["llc -O3"] - totals["ptxc"]) / (totals["llc -O3"] + totals["ptxas"])
        print(f"From IR to cubin, ptxas included, ptxc saves {saved:.0%} of the time.")
    return list(rows)


def report_footprint(largest: Path, gpu: str, folder: str) -> None:
    print()
    # A child of Python would count Python's own memory in its peak.
    if timer := shutil.which("time"):
        for name, command in list(commands_for(largest, gpu, folder).items())[:2]:
            done = subprocess.run([timer, "-f", "%M", *command], capture_output=True, check=True)
            megabytes = int(done.stderr.split()[-1]) / 1024
            print(f"Peak memory of {name} on {largest.name}: {megabytes:.1f} MiB")
    stripped = Path(folder, "stripped")
    subprocess.run(["strip", PTXC, "-o", stripped], check=True)
    print(f"Size of ptxc, stripped: {stripped.stat().st_size / 1e6:.2f} MB")


def own_modules() -> list[Path]:
    levels = ("-O3", "-O0")
    kernels = [modules.kernel_module(path, level) for level in levels for path in modules.KERNELS]
    return kernels + modules.cub_modules()


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "folder", type=Path, nargs="?", help="of .ll files (default: benchmarks/kernels, and CUB)"
    )
    parser.add_argument("--arch", default="sm_80", metavar="GPU")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.rglob("*.ll")) if arguments.folder else own_modules()
    if not paths:
        parser.error(f"{arguments.folder} holds no .ll file")
    with tempfile.TemporaryDirectory() as folder:
        paths = compare_processes(paths, arguments.arch, folder)
        report_footprint(max(paths, key=lambda path: path.stat().st_size), arguments.arch, folder)


if __name__ == "__main__":
    main()
