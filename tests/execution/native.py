"""Runs IR on the host through LLVM, for the results that PTX must match."""

import hashlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from execution.case import Case, RowIndex, module_text

LLC = "llc-22"
RUNNER = Path(__file__).with_name("native_runner.py")
SUPPORT = Path(__file__).with_name("native_support.ll").read_text()
OUT_OF_BUDGET = 77


class HostFailure(Exception):
    """The host could not compile or run the module."""


class TooLong(HostFailure):
    """The program took more branches than its budget."""


def work_folder(name: str) -> Path:
    """A folder that outlives the run. Its parent is private, for the cache is trusted."""
    parent = Path(tempfile.gettempdir(), f"ptxc-execution-{os.getuid()}")
    parent.mkdir(mode=0o700, exist_ok=True)
    if parent.lstat().st_uid != os.getuid():
        raise PermissionError(f"{parent} belongs to another user")
    (parent / name).mkdir(exist_ok=True)
    return parent / name


def cached(key: object, compute: Callable):
    """The result of `compute`, kept on disk under a hash of everything that it depends on."""
    path = work_folder("cache") / hashlib.sha256(repr(key).encode()).hexdigest()
    if path.exists():
        return pickle.loads(path.read_bytes())
    result = compute()
    unfinished = path.with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(pickle.dumps(result))
    unfinished.replace(path)
    return result


def outputs_of(cases: list[Case]) -> list[bytes | str]:
    """For each case its output buffer, or why the host has none."""
    key = [SUPPORT, *((case.text, case.input_rows) for case in cases)]
    return cached(key, lambda: _run_apart(cases)) if cases else []


def _run_apart(cases: list[Case]) -> list[bytes | str]:
    try:
        return run(cases)
    except HostFailure as failure:
        if len(cases) == 1:
            return [str(failure)]
        middle = len(cases) // 2
        return _run_apart(cases[:middle]) + _run_apart(cases[middle:])


def run(cases: list[Case], count_branches: bool = False) -> list[bytes]:
    text = module_text(cases, pointer_bits=64).replace("ptx_kernel ", "")
    for index in (RowIndex.BLOCK.value, RowIndex.THREAD.value):
        text = text.replace(f"declare i32 @{index}()", "").replace(index, "host.row")
    text = re.sub(r'"target-(cpu|features)"="[^"]*"', "", text)
    text = re.sub(r'call i\d+ asm "mov[^(]*\((.*)\)', r"freeze \1", text)
    if count_branches:
        text = text.replace("\n  br ", "\n  call void @host.count_branch()\n  br ")
    launches = [
        (case.name, _call_count(case), b"".join(case.input_rows), case.blank_outputs())
        for case in cases
    ]
    with tempfile.TemporaryDirectory() as folder:
        code, library = f"{folder}/cases.o", f"{folder}/cases.so"
        options = ["-O0", "-filetype=obj", "-relocation-model=pic"]
        _check([LLC, *options, "-o", code], (text + SUPPORT).encode())
        _check(["cc", "-shared", "-Wl,-Bsymbolic", code, "-lm", "-o", library])
        runner = [sys.executable, "-I", "-S", RUNNER, library]
        return pickle.loads(_check(runner, pickle.dumps(launches)))


def _call_count(case: Case) -> int:
    return 1 if case.row_index == RowIndex.LOOP else len(case.input_rows)


def _check(command: list, given: bytes = b"") -> bytes:
    done = subprocess.run(command, input=given, capture_output=True)
    if done.returncode == OUT_OF_BUDGET:
        raise TooLong
    if done.returncode != 0:
        message = done.stderr.decode(errors="replace")[:400]
        raise HostFailure(f"{Path(command[0]).name} ended with {done.returncode}: {message}")
    return done.stdout
