"""The tools that the benchmarks run, and the modules that clang makes for them."""

import math
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
PTXC = Path(os.environ.get("PTXC") or HERE.parent / "build/ptxc").resolve()
BUILD = Path(os.environ.get("PTXC_BUILD") or PTXC.parent).resolve()
KERNELS = sorted(HERE.glob("kernels/*.cu"))

Timer = Callable[[], float]  # does some work once, and returns the seconds that it took


def llvm_tool(name: str) -> str:
    return shutil.which(f"{name}-22") or shutil.which(name) or sys.exit(f"this needs LLVM's {name}")


def in_toolkit(*patterns: str) -> Path | None:
    """The first match in the CUDA toolkit that ptxas belongs to."""
    ptxas = shutil.which("ptxas")
    matches = (Path(ptxas).resolve().parents[1].glob(each) for each in patterns) if ptxas else ()
    return next((path for paths in matches for path in paths), None)


def cpu_seconds(command: Sequence[str | Path]) -> float:
    """Of the whole process. Raises ValueError if it fails."""
    quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    process = os.posix_spawnp(command[0], tuple(command), os.environ, file_actions=quiet)
    _, status, usage = os.wait4(process, 0)
    if status:
        raise ValueError(f"{Path(command[0]).name} refuses it")
    return usage.ru_utime + usage.ru_stime


def least_times(timers: Sequence[Timer], runs: int, seconds: float = math.inf) -> list[float]:
    """They take turns, so that a busy machine slows each alike. Two runs may exceed `seconds`."""
    least = [math.inf] * len(timers)
    deadline = time.perf_counter() + seconds
    for run in range(runs):
        if run >= 2 and time.perf_counter() > deadline:
            break
        least = [min(known, timer()) for known, timer in zip(least, timers, strict=True)]
    return least


def target_options(gpu: str) -> list[str]:
    """For ptxc and llc alike."""
    return [f"-mcpu={gpu}", "-mattr=+ptx88"]


def module_from(source: Path, name: str, *options: str) -> Path:
    """Kept in the build folder until a source changes, since CUB takes clang a while."""
    module = BUILD / "benchmarks/modules" / f"{name}.ll"
    changed = max(path.stat().st_mtime for path in (source, HERE / "kernels/kernel.h"))
    if not module.exists() or module.stat().st_mtime < changed:
        module.parent.mkdir(parents=True, exist_ok=True)
        command = [llvm_tool("clang"), "--cuda-device-only", "--cuda-gpu-arch=sm_75", "-w", "-S"]
        command += ["--cuda-feature=+ptx78", "-emit-llvm", *options]
        subprocess.run([*command, str(source), "-o", str(module)], check=True)
    return module


def kernel_module(source: Path, level: str = "-O3") -> Path:
    return module_from(source, f"{source.stem}{level}", level, "-nocudainc", "-nocudalib")


def cub_options(key: str) -> list[str]:
    cub, headers = in_toolkit("include/cccl/cub", "include/cub"), in_toolkit("include")
    if not cub or not headers:
        raise FileNotFoundError("CUB is not installed beside ptxas")
    paths = [f"--cuda-path={headers.parent}", f"-I{cub.parent}"]
    return ["-O3", "-std=c++17", *paths, f"-DBENCHMARK_KEY={key}"]


def cub_module(key: str, variant: str = "", *options: str) -> Path:
    return module_from(HERE / "cub.cu", f"cub-{key}{variant}", *cub_options(key), *options)


def cub_modules() -> list[Path]:
    try:
        return [cub_module(key) for key in ("int", "float", "double")]
    except (FileNotFoundError, subprocess.CalledProcessError) as reason:
        print(f"CUB's modules are left out: {reason}", file=sys.stderr)
        return []
