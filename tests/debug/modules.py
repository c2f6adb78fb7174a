"""The modules with full debug information that tests share."""

import functools
import re
from pathlib import Path

from toolchain import run, tool

HERE = Path(__file__).parent
RECORDS = (HERE / "records.ll").read_text()
SHAPES = HERE / "shapes.cu"
# clang leaves the variables out when it optimises for a GPU, unless it is told otherwise.
FULL = "-g", "-Xclang", "-debug-info-kind=limited"
# With lifetimes and without `optnone`, but before any of LLVM's passes.
RAW = "-O2", "-Xclang", "-disable-llvm-passes"


def c_module(source: str, *options: str) -> str:
    target = "--target=nvptx64-nvidia-cuda", "-march=sm_80"
    arguments = *target, *FULL, *options, "-w", "-S", "-emit-llvm", "-xc", "-", "-o", "-"
    return run(tool("clang-22"), *arguments, input=source)


@functools.cache
def shapes_module(*options: str, clang: str = "clang-22") -> str:
    target = "--cuda-device-only", "--cuda-gpu-arch=sm_80", "-nocudainc", "-nocudalib"
    return run(tool(clang), *target, *FULL, *options, "-w", "-S", "-emit-llvm", SHAPES, "-o", "-")


def line_of(comment: str) -> int:
    lines = SHAPES.read_text().splitlines()
    return 1 + next(at for at, text in enumerate(lines) if text.endswith(f"// {comment}"))


def with_calls(module: str) -> str:
    """The same with calls of llvm.dbg in the place of records."""

    def call(record: re.Match) -> str:
        *arguments, location = re.findall(r"(?:[^,(]|\(.*?\))+", record[2])
        listed = ", ".join(f"metadata {argument.strip()}" for argument in arguments)
        return f"  call void @llvm.dbg.{record[1]}({listed}), !dbg{location}"

    counts = {"value": 3, "declare": 3, "assign": 6}
    declared = [
        f"declare void @llvm.dbg.{k}({', '.join(['metadata'] * n)})" for k, n in counts.items()
    ]
    return "\n".join([re.sub(r"    #dbg_(\w+)\((.*)\)", call, module), *declared])


def code_of(ptx: str) -> str:
    """Without anything that is there only for a debugger."""
    ptx = re.sub(r"\n\.file .*", "", ptx, flags=re.S)
    ptx = re.sub(r"^(\t\.loc .*|\$L__(tmp|func_)\w+:)\n", "", ptx, flags=re.M)
    return re.sub(r"(__local_depot)\d+", r"\1", ptx).strip()
