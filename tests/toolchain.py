"""The programs that tests run: ptxc, ptxas and whatever else a test asks for by name."""

import functools
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import pytest
from execution.native import cached

ROOT = Path(__file__).resolve().parents[1]
PTXC = Path(os.environ.get("PTXC") or ROOT / "build/ptxc").resolve()
# Where the libraries and the test programs are.
BUILD = Path(os.environ.get("PTXC_BUILD") or PTXC.parent).resolve()
# The release build has none of its own.
LAUNCHER = Path(shutil.which("ptxc-launch", path=PTXC.parent) or BUILD / "ptxc-launch")
SECONDS_ALLOWED = 120
OLDEST_ASSEMBLED_GPU = 75
PTX_OF_CUDA_13_0 = (9, 0)
NEWEST_PTXAS = "ptxas-13.5"  # knows every PTX version that ptxc does; ./dev installs it
INPUT = "in.ll"


def missing(reason: str) -> NoReturn:
    """Skips the test for want of a tool. CI installs them all, so there it fails."""
    (pytest.fail if os.environ.get("PTXC_REQUIRE_TOOLS") else pytest.skip)(reason)


def is_sanitized() -> bool:
    return re.search(rb"__[at]san_init", PTXC.read_bytes()) is not None


def tool(*names: str) -> str:
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    missing(f"{names[0]} is not on PATH")


def llvm_tool(name: str) -> str:
    return tool(f"{name}-22", name)


def run(*command, **keywords) -> str:
    """The standard output of a command that has to succeed."""
    done = attempt(*command, **keywords)
    assert done.returncode == 0, f"{command[0]}: {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def attempt(*command, **keywords) -> subprocess.CompletedProcess:
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": SECONDS_ALLOWED}
    return subprocess.run(
        [str(word) for word in command], encoding="utf-8", errors="replace", **defaults | keywords
    )


def piped(*command, source: bytes) -> bytes:
    return subprocess.run(command, input=source, capture_output=True, check=True).stdout


@functools.cache
def bitcode_of(text: str, *options: str) -> bytes:
    return piped(llvm_tool("llvm-as"), *options, source=text.encode())


def in_toolkit(name: str) -> Path:
    """A file of the CUDA toolkit that ptxas belongs to."""
    path = Path(tool("ptxas")).resolve().parents[1] / name
    if not path.exists():
        missing(f"{name} is not installed beside ptxas")
    return path


def libdevice() -> Path:
    """NVIDIA's library of mathematical functions."""
    return in_toolkit("nvvm/libdevice/libdevice.10.bc")


def passes_in_table() -> list[str]:
    rows = re.findall(r'^    \{"([\w-]+)",', (ROOT / "src/compile.c").read_text(), re.MULTILINE)
    return list(dict.fromkeys(rows))


@dataclass
class Ptxc:
    folder: Path

    def __call__(self, source: str | bytes, *options) -> str:
        """The output for a module that has to compile."""
        self.write(INPUT, source)
        return run(PTXC, INPUT, "-o", "-", *options, cwd=self.folder)

    def error(self, source: str | bytes, *options, at: str = "", says: str = "") -> str:
        """The message for a module that has to be refused.

        `at` is "LINE" or "LINE:COLUMN", and `says` is a regular expression that the message holds.
        """
        self.write(INPUT, source)
        done = self.run(INPUT, "-o", "-", *options)
        assert (done.returncode, done.stdout) == (1, ""), f"status {done.returncode}: {done.stderr}"
        place, _, message = done.stderr.partition("\n")[0].partition(": error: ")
        assert message, done.stderr
        assert not at or f"{place}:".startswith(f"{INPUT}:{at}:"), done.stderr
        assert re.search(says, message), done.stderr
        return message

    def run(self, *arguments, **keywords) -> subprocess.CompletedProcess:
        """Runs ptxc with exactly these arguments, whatever comes of it."""
        return attempt(PTXC, *arguments, cwd=self.folder, **keywords)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


def run_ptxas(ptx: str, folder: Path, *options: str) -> bytes:
    """Assembles for the PTX's own GPU, or for the oldest that ptxas 13 still has.

    Every build of ptxc writes the same PTX, so the cubin is kept for the next run.
    """
    version = re.search(r"^\.version (\d+)\.(\d)", ptx, re.MULTILINE).groups()
    ptxas = tool(NEWEST_PTXAS if tuple(map(int, version)) > PTX_OF_CUDA_13_0 else "ptxas")
    gpu, number = re.search(r"^\.target (sm_(\d+)\w*)", ptx, re.MULTILINE).groups()
    if int(number) < OLDEST_ASSEMBLED_GPU:
        gpu = f"sm_{OLDEST_ASSEMBLED_GPU}"
    source, cubin = folder / "assembled.ptx", folder / "assembled.cubin"

    def assemble() -> bytes:
        source.write_text(ptx)
        run(ptxas, f"-arch={gpu}", "--compile-only", *options, source, "-o", cubin)
        return cubin.read_bytes()

    return cached((ptxas, os.stat(ptxas).st_mtime_ns, gpu, options, ptx), assemble)
