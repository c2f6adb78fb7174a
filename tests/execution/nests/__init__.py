"""Random CUDA programs of loop nests, mostly as clang writes them before it optimises.

The same source, run on the host, gives the expected values. That run also checks the generator: it
traps on undefined behaviour, and is repeated with the threads in the opposite order.
"""

import re
import subprocess
import tempfile
from pathlib import Path
from random import Random

from execution import native
from execution.case import Case
from execution.csmith import CLANG, UNOPTIMISED, Program
from execution.nests.kernel import Kernel

FOLDER = Path(__file__).parent
LEVELS = (UNOPTIMISED, UNOPTIMISED, f"{UNOPTIMISED} -g", "-O0 -Xclang -disable-O0-optnone")
# Optimised IR has other shapes and flags. LLVM would carry a restricted load across a barrier.
LEVELS += ("-O2 -D__restrict__=",)
FOR_THE_DEVICE = "-x cuda --cuda-device-only -nocudainc -nocudalib --cuda-feature=+ptx84"
FOR_THE_HOST = "-x c++ -O0 -fsanitize=undefined -fsanitize-trap=undefined"


def program(seed: int, index: int) -> Program:
    kernel, level = Kernel(Random(f"{seed} nests {index}")), LEVELS[index % len(LEVELS)]
    case = Case("program", f"loop nests through clang {level}", "", host_is_exact=False)
    case.input_rows, case.output_size = kernel.input_rows, kernel.output_size
    case.threads = kernel.threads
    source = kernel.source.replace("#include PRELUDE", (FOLDER / "prelude.h").read_text())
    case.text, case.modelled = native.cached(
        (source, level, case.input_rows),
        lambda: (_compiled(source, level), _host_outputs(source, case)),
    )
    return Program(case, has_narrow_pointers=False, source=source)


def _compiled(source: str, level: str) -> str:
    options = f"{FOR_THE_DEVICE} {level} -w -S -emit-llvm - -o -".split()
    text = subprocess.check_output([CLANG, *options], input=source, text=True)
    return re.sub(r"^target .*\n", "", text, flags=re.MULTILINE)


def _host_outputs(source: str, case: Case) -> bytes:
    buffers = b"".join(case.input_rows) + case.blank_outputs()
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/program"
        options = [*FOR_THE_HOST.split(), "-w", "-", "-o", path]
        subprocess.run([CLANG, *options], input=source, text=True, check=True)
        forwards = subprocess.check_output([path], input=buffers)
        if forwards != subprocess.check_output([path, "backwards"], input=buffers):
            raise native.HostFailure(f"this program has a race:\n{source}")
    return forwards
