"""Random C programs from Csmith, compiled by clang, with their checksums on the host."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from execution import native
from execution.case import Case, Field
from execution.ir_types import I64

CSMITH, CLANG = "csmith", "clang-22"
HEADER = Path(__file__).with_name("csmith.h")
SAFE_MATH = Path("/usr/include/csmith/safe_math.h")
# Small programs find about as much for each second spent, and are easier to read when they do.
SIZE_OPTIONS = (
    *("--max-funcs", "5", "--max-block-depth", "3", "--max-expr-complexity", "7"),
    *("--max-array-dim", "2", "--max-array-len-per-dim", "5"),
)
# Left to assume that loops end, clang turns a program that does not into `unreachable`.
CLANG_OPTIONS = ("-ffreestanding", "-fno-finite-loops", "-w")
# What clang hands to its optimiser: with lifetime markers, TBAA and loop hints.
UNOPTIMISED = "-O3 -Xclang -disable-llvm-passes"
LEVELS = ("-O0", UNOPTIMISED, "-O1", "-O2", UNOPTIMISED, "-O3")
# Below this many bytes of C, a program does next to nothing.
SMALLEST_SOURCE = 4000


@dataclass
class Program:
    """Its case holds the expected outputs. A program that runs too long on the host has no case."""

    case: Case | None
    has_narrow_pointers: bool
    # Saved beside a failure, where it is worth reading.
    source: str = ""


def program(seed: int, index: int, may_be_narrow: bool) -> Program:
    level, narrow = LEVELS[index % len(LEVELS)], may_be_narrow and index % 5 == 4
    key = (seed, index, level, narrow, SIZE_OPTIONS, CLANG_OPTIONS, HEADER.read_text())
    key += (native.SUPPORT,)
    found = native.cached(key, lambda: _text_and_checksum(seed, index, level, narrow))
    if found is None:
        return Program(None, narrow)
    case = _case(_with_honest_alignment(found[0]), level)
    case.modelled, case.host_is_exact = found[1], False
    return Program(case, narrow)


def is_usable(seed: int, index: int, may_be_narrow: bool) -> bool:
    return program(seed, index, may_be_narrow).case is not None


def _case(text: str, level: str) -> Case:
    return Case(
        "program", f"Csmith through clang {level}", text, outputs=[Field(0, I64, "checksum")]
    )


def _with_honest_alignment(text: str) -> str:
    """Csmith takes plain pointers to the members of packed structs, which x86 forgives and a GPU
    does not. So in a program that has such a struct, no access claims any alignment."""
    # A packed struct that has no padding anyway shows only in the alignment of its variables.
    if not re.search(r"<\{|\b(global|constant|alloca) .*(%struct|\{).*, align 1$", text, re.M):
        return text
    access = re.compile(r"^  (?:%\S+ = load|store|(?:tail )?call void @llvm\.mem).*", re.MULTILINE)
    return access.sub(lambda line: re.sub(r"\balign \d+", "align 1", line[0]), text)


def _text_and_checksum(seed: int, index: int, level: str, narrow: bool) -> tuple[str, bytes] | None:
    source = _source(seed * 1_000_003 + index)
    text = _compiled(source, level, "nvptx64")
    try:
        (checksum,) = native.run([_case(text, level)], count_branches=True)
    except native.TooLong:
        return None
    return _compiled(source, level, "nvptx") if narrow else text, checksum


def _source(seed: int) -> str:
    source = ""
    # Csmith leaves a file in the folder where it runs.
    with tempfile.TemporaryDirectory() as folder:
        while len(source) < SMALLEST_SOURCE:
            command = [CSMITH, "--seed", str(seed), "--no-argc", "--concise", *SIZE_OPTIONS]
            source = subprocess.check_output(command, cwd=folder, text=True)
            seed = (seed * 69069 + 1) % 2**32
    # The width of long follows that of a pointer, and the checksum must not.
    return re.sub(r"\b((?:0x[0-9A-F]+|\d+)U?)L\b", r"\1LL", source)


def _compiled(source: str, level: str, machine: str) -> str:
    command = [CLANG, f"--target={machine}-nvidia-cuda", *level.split(), *CLANG_OPTIONS]
    command += [f"-I{HEADER.parent}", f"-idirafter{SAFE_MATH.parents[1]}"]
    command += ["-S", "-emit-llvm", "-x", "c", "-", "-o", "-"]
    text = subprocess.check_output(command, input=source, text=True)
    return re.sub(r"^target .*\n", "", text, flags=re.MULTILINE)
