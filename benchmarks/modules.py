"""The tools that the benchmarks run, and the modules that clang makes for them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PTXC = Path(os.environ.get("PTXC") or HERE.parent / "build/ptxc").resolve()
BUILD = Path(os.environ.get("PTXC_BUILD") or PTXC.parent).resolve()
KERNELS = sorted(HERE.glob("kernels/*.cu"))


def llvm_tool(name: str) -> str:
    return shutil.which(f"{name}-22") or shutil.which(name) or sys.exit(f"this needs LLVM's {name}")


def in_toolkit(*patterns: str) -> Path | None:
    """The first match in the CUDA toolkit that ptxas belongs to."""
    ptxas = shutil.which("ptxas")
    matches = (Path(ptxas).resolve().parents[1].glob(each) for each in patterns) if ptxas else ()
    return next((path for paths in matches for path in paths), None)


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


def cub_modules() -> list[Path]:
    cub = in_toolkit("include/cccl/cub", "include/cub")
    headers = in_toolkit("include")
    if not cub or not headers:
        print("CUB is not installed beside ptxas, so its modules are left out", file=sys.stderr)
        return []
    options = ["-O3", "-std=c++17", f"--cuda-path={headers.parent}", f"-I{cub.parent}"]
    keys = "int", "float", "double"
    try:
        return [
            module_from(HERE / "cub.cu", f"cub-{k}", *options, f"-DBENCHMARK_KEY={k}") for k in keys
        ]
    except subprocess.CalledProcessError:
        print("clang cannot compile this CUB, so its modules are left out", file=sys.stderr)
        return []
