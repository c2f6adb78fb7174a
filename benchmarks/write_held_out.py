"""Writes the unoptimised IR of the kernels in held_out, with a manifest of each module's target.

No pass is tuned to these kernels, so they show what to expect of code that ptxc has not seen.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from modules import HERE, in_toolkit, llvm_tool

SOURCES = HERE / "held_out"
GPU, PTX_VERSION = "sm_80", 87
RUST_TARGET = "nvptx64-nvidia-cuda"


def run(*command: str | Path, **environment: str) -> None:
    subprocess.run(command, check=True, env=os.environ | environment)


def write_cuda(folder: Path) -> None:
    headers = in_toolkit("include") or sys.exit("this needs the CUDA toolkit's headers")
    options = ["--cuda-device-only", f"--cuda-gpu-arch={GPU}", f"--cuda-feature=+ptx{PTX_VERSION}"]
    options += [f"--cuda-path={headers.parent}", f"-I{headers}/cccl", "-std=c++17", "-w"]
    options += ["-O3", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
    for source in SOURCES.glob("cuda/*.cu"):
        run(llvm_tool("clang"), *options, source, "-o", folder / f"{source.stem}.ll")


def write_numba(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, SOURCES / "numba_kernels.py", scratch)
        for first in Path(scratch).glob("*.0.ll"):
            name = first.name.removesuffix(".0.ll")
            parts = sorted(Path(scratch).glob(f"{name}.*.ll"))
            run(llvm_tool("llvm-link"), "-S", *parts, "-o", folder / f"{name}.ll")


def write_triton(folder: Path) -> None:
    run(sys.executable, SOURCES / "triton_kernels.py", folder)


def write_rust(folder: Path) -> None:
    """The functions of `core` that a kernel calls are linked in."""
    options = ["--edition=2024", f"--target={RUST_TARGET}", f"-Ctarget-cpu={GPU}", "-O"]
    options += ["--crate-type=cdylib", "-Cno-prepopulate-passes", "--emit=llvm-ir"]
    options += os.environ.get("RUSTFLAGS", "").split()
    libraries = subprocess.check_output(["rustc", *options, "--print=target-libdir"], text=True)
    core = next(Path(libraries.strip()).glob("libcore*.rlib"), None)
    if not core:
        sys.exit(f"this needs Rust's core library: rustup target add {RUST_TARGET}")
    link = [llvm_tool("llvm-link"), "-S", "--only-needed", "--internalize", "--ignore-non-bitcode"]
    for source in SOURCES.glob("rust/*.rs"):
        if source.stem != "gpu":
            module = folder / f"{source.stem}.ll"
            run("rustc", *options, source, "-o", module, RUSTC_BOOTSTRAP="1")
            run(*link, module, core, "-o", module)


WRITERS = {"cuda": write_cuda, "numba": write_numba, "triton": write_triton, "rust": write_rust}


def manifest_line(module: Path, folder: Path) -> str:
    lines = module.read_text().splitlines()
    needs_libdevice = any(line.startswith("declare") and "@__nv_" in line for line in lines)
    link = "libdevice" if needs_libdevice else "-"
    return f"{module.relative_to(folder)}\t{GPU}\t{PTX_VERSION}\t{link}\traw\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev held-out", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=WRITERS, help="only these front ends")
    options = parser.parse_args()
    for name in options.only or WRITERS:
        (options.folder / name).mkdir(parents=True, exist_ok=True)
        WRITERS[name](options.folder / name)
    lines = [manifest_line(each, options.folder) for each in sorted(options.folder.glob("*/*.ll"))]
    (options.folder / "manifest.tsv").write_text("".join(["file\tarch\tptx\tlink\ttags\n", *lines]))


if __name__ == "__main__":
    main()
