"""Compares ptxc's compile time with llc's and libNVVM's."""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import modules
from modules import BUILD, HERE, PTXC

RUNS = 3
STAND_IN = BUILD / "src/nvvm/libnvvm.so.4"


def cpu_seconds(command: list[str]) -> float | None:
    """Of the whole process; None if it fails."""
    quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    process = os.posix_spawnp(command[0], command, os.environ, file_actions=quiet)
    _, status, usage = os.wait4(process, 0)
    return None if status else usage.ru_utime + usage.ru_stime


def commands_for(module: Path, gpu: str, folder: str) -> dict[str, list[str]]:
    options = [*modules.target_options(gpu), "-mtriple=nvptx64-nvidia-cuda", str(module), "-o"]
    commands = {
        "ptxc": [str(PTXC), *options, f"{folder}/ptxc.ptx"],
        "llc -O3": [modules.llvm_tool("llc"), "-O3", *options, f"{folder}/llc.ptx"],
    }
    if shutil.which("ptxas"):
        commands["ptxas"] = ["ptxas", "-c", f"-arch={gpu}", f"{folder}/ptxc.ptx", "-o", os.devnull]
    return commands


def least_times(commands: dict[str, list[str]]) -> dict[str, float]:
    """The compilers take turns, so that a busy machine slows each alike. ptxas runs once."""
    times: dict[str, float] = {}
    for name in [*commands, *["ptxc", "llc -O3"] * (RUNS - 1)]:
        seconds = cpu_seconds(commands[name])
        if seconds is None:
            raise ValueError(f"{name} refuses it")
        times[name] = min(seconds, times.get(name, math.inf))
    return times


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
            rows[path] = least_times(commands_for(path, gpu, folder))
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


def latency(library: Path | None, *inputs: Path) -> float | None:
    if not library:
        return None
    done = subprocess.run([BUILD / "benchmarks/latency", library, *inputs], capture_output=True)
    return None if done.returncode else float(done.stdout)


def compare_libraries(paths: list[Path]) -> None:
    libnvvm = modules.in_toolkit("nvvm/lib64/libnvvm.so.4", "lib/libnvvm.so.4")
    libdevice = modules.in_toolkit("nvvm/libdevice/libdevice.10.bc")
    cases = {"a small kernel": [HERE / "scale.ll"]}
    if libdevice:
        cases["powf from libdevice"] = [HERE / "power.ll", libdevice]
    cases |= {path.stem: [path] for path in paths}

    print(f"\nMedian time in process, in µs\n{'module':37}{'libptxc':>12}{'libNVVM':>12}")
    unread = 0
    for name, inputs in cases.items():
        theirs = latency(libnvvm, *inputs)
        unread += theirs is None
        if (theirs or inputs[0].parent == HERE) and (ours := latency(STAND_IN, *inputs)):
            versus = f"{theirs:12.0f}{theirs / ours:9.1f}x" if theirs else ""
            print(f"{name[-28:]:37}{ours:12.0f}{versus}")
    print(f"libNVVM does not read {unread} of them." if libnvvm else "libNVVM is not installed.")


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
        compare_libraries(paths)
        report_footprint(max(paths, key=lambda path: path.stat().st_size), arguments.arch, folder)


if __name__ == "__main__":
    main()
