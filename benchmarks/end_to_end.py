"""Times each front end from source to cubin, with and without ptxc.

It runs in an environment that has the wheel and the front ends.
"""

import argparse
import ctypes
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType

import ptxc
from modules import BUILD, HERE, in_toolkit, least_times, llvm_tool

GPU = "sm_90"  # the mock driver's
COMMANDS = Path(sys.executable).parent
RUNS, SECONDS_FOR_RUNS = 7, 4

# Compiles once, with ptxc or without.
Route = Callable[[bool], None]
Routes = Iterator[tuple[str, Route]]


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def clang() -> Routes:
    headers = in_toolkit("include") or sys.exit("this needs the CUDA toolkit's headers")
    command = [llvm_tool("clang++"), "-O3", "-std=c++17", "-w", f"--offload-arch={GPU}", "-c"]
    command += ["--cuda-device-only", f"--cuda-path={headers.parent}", f"-I{headers}/cccl"]

    def compile_file(source: Path, with_ptxc: bool) -> None:
        launcher = [COMMANDS / "ptxc-launch"] if with_ptxc else []
        run(*launcher, *command, "-DBENCHMARK_KEY=float", source, "-o", "out.cubin")

    yield "saxpy", partial(compile_file, HERE / "routes/saxpy.cu")
    yield "CUB's sort, reduce and scan", partial(compile_file, HERE / "cub.cu")


def rust() -> Routes:
    command = ["rustc", *os.environ.get("RUSTFLAGS", "").split(), "--target=nvptx64-nvidia-cuda"]
    folder = shutil.which("rustc") and subprocess.check_output([*command, "--print=target-libdir"])
    core = next(Path(os.fsdecode(folder).strip()).glob("libcore-*.rlib"), None) if folder else None
    if not core:
        print("Rust or its NVPTX target is not installed, so it is left out", file=sys.stderr)
        return
    command += ["--edition=2024", f"-Ctarget-cpu={GPU}", "-O", "--crate-type=lib"]
    os.environ["RUSTC_BOOTSTRAP"] = "1"

    def compile_file(source: Path, with_ptxc: bool) -> None:
        """rustc alone leaves the functions of `core` external, so it does a little less."""
        if with_ptxc:
            run(*command, source, "-Cno-prepopulate-passes", "--emit=llvm-ir=out.ll")
            run(COMMANDS / "ptxc", "out.ll", "--link", core)
        else:
            run(*command, source, "--emit=asm=out.ptx")
        run("ptxas", "-c", f"-arch={GPU}", "out.ptx", "-o", "out.cubin")

    yield "a gather", partial(compile_file, HERE.parent / "examples/rust/kernel.rs")
    yield "kernels on iterators", partial(compile_file, HERE / "routes/streams.rs")


def in_process(hook: ModuleType, compile_kernel: Callable[[], None]) -> Route:
    """The first compile loads libraries and fills the front end's tables, so it is not timed."""

    def route(with_ptxc: bool) -> None:
        (hook.enable if with_ptxc else hook.disable)()
        compile_kernel()

    route(True)
    route(False)
    return route


def numba(package: str) -> Routes:
    from routes.numba_route import large, small

    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        ctypes.CDLL(str(BUILD / "tests/libcuda.so.1"))
    yield "saxpy", in_process(ptxc.numba, partial(small, package))
    yield "Runge-Kutta orbits", in_process(ptxc.numba, partial(large, package))


def triton() -> Routes:
    from routes.triton_route import large, small

    yield "saxpy", in_process(ptxc.triton, small)
    yield "flash attention", in_process(ptxc.triton, large)


FRONT_ENDS: dict[str, Callable[[], Routes]] = {
    "clang": clang,
    "numba-cuda": partial(numba, "numba.cuda"),
    "numba-cuda-mlir": partial(numba, "numba_cuda_mlir.cuda"),
    "Triton": triton,
    "Rust": rust,
}


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def time_route(route: Route, with_ptxc: bool) -> float:
    start = cpu_seconds()
    route(with_ptxc)
    return cpu_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench-front-ends", description=__doc__)
    parser.add_argument("--only", action="append", choices=FRONT_ENDS, help="only these front ends")
    names = parser.parse_args().only or FRONT_ENDS
    warnings.simplefilter("ignore")
    print(f"CPU time from source to a cubin for {GPU}\n")
    print("| Front end | Input | Without ptxc | With ptxc | Times as fast |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(
            CCACHE_DISABLE="1",
            CUDA_CACHE_DISABLE="1",
            TRITON_ALWAYS_COMPILE="1",
            TRITON_CACHE_DIR=folder,
        )
        for name in names:
            for kernel, route in FRONT_ENDS[name]():
                timers = [partial(time_route, route, with_ptxc) for with_ptxc in (False, True)]
                theirs, ours = least_times(timers, RUNS, SECONDS_FOR_RUNS)
                times = f"{theirs * 1e3:,.0f} ms | {ours * 1e3:,.0f} ms | {theirs / ours:.2f}"
                print(f"| {name} | {kernel} | {times} |", flush=True)


if __name__ == "__main__":
    main()
