"""Runs launches as machine code: ptxas's for sm_90, in the emulator of the yardstick."""

import functools
import importlib
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

from execution.listings import listings
from execution.machine import Fault, Launch, Result, Unsupported, parameters_of

YARDSTICK = Path(__file__).resolve().parents[3] / "shared/yardstick"
ABSENCE = f"machine code runs in the emulator of {YARDSTICK}, which is missing"
ARCHITECTURE = 90
# The emulator moves the stack down by a page for each step of its seed.
SEEDS = 256
# ptxas makes an immediate of a 64-bit operand only if its low word is zero, and writes the high
# word. The emulator takes that for the whole number.
MISREAD = re.compile(r"\bI2F\.\S*[SU]64\S* R\d+, -?0x")

# Listings, by cubin.
_prepared: dict[bytes, str] = {}


class NoEmulator(unittest.SkipTest):
    """The yardstick is not beside the repository. pytest takes this as a skip."""


def is_present() -> bool:
    return (YARDSTICK / "sass/emulator.py").exists()


def run(ptx: str, launches: list[Launch], step_limit: int, seed: int) -> list[Result | Fault]:
    """Like machine.run, but an instruction counts once for each warp, and nothing is printed."""
    sass, tools = _yardstick()
    if obstacle := _obstacle(ptx):
        return [Unsupported(obstacle) for _ in launches]
    try:
        cubin = sass.machine_code(ptx)
    except tools.Failed as failure:
        raise RuntimeError(str(failure)) from None
    with _started(sass, cubin) as process:
        return [_run_launch(sass, process, each, step_limit, seed % SEEDS) for each in launches]


def prepare(modules: list[str]) -> None:
    """Makes the next runs of these PTX modules quicker."""
    sass, tools = _yardstick()
    cubins = []
    for ptx in modules:
        with suppress(tools.Failed):
            cubins += [] if _obstacle(ptx) else [sass.machine_code(ptx)]
    _prepared.clear()
    _prepared.update(listings(sass.nvdisasm(), cubins))


@contextmanager
def _started(sass: ModuleType, cubin: bytes) -> Iterator:
    """The yardstick's Emulator, but with the listing that is at hand."""
    emulator = sass.Emulator.__new__(sass.Emulator)
    emulator.listing = _prepared.get(cubin) or sass.listing(cubin).decode()
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "cubin"), Path(folder, "listing")
        files[0].write_bytes(cubin)
        files[1].write_text(emulator.listing)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sass.executable(), *files], **pipes) as emulator.process:
            yield emulator


@functools.cache
def _yardstick() -> tuple[ModuleType, ModuleType]:
    if not is_present():
        raise NoEmulator(ABSENCE)
    sys.path.append(str(YARDSTICK))
    return importlib.import_module("sass.emulator"), importlib.import_module("tools")


def _obstacle(ptx: str) -> str | None:
    if not re.search(r"^\.address_size 64", ptx, re.M):
        return "32-bit addresses"
    target = re.search(r"^\.target (sm_(\d+))", ptx, re.M)
    return f"code for {target[1]}" if target and int(target[2]) > ARCHITECTURE else None


def _misreads(process, kernel: str, outcome) -> bool:
    if "I2F." not in process.listing:
        return False
    return any(count and MISREAD.search(text) for count, text in process.profile(kernel, outcome))


def _run_launch(sass: ModuleType, process, launch: Launch, step_limit: int, seed: int):
    arguments, buffers = [], []
    for parameter in parameters_of(launch):
        data = bytearray(parameter.data)
        for offset, buffer in parameter.pointers.items():
            struct.pack_into("<Q", data, offset, sass.buffer_address(len(buffers)))
            buffers.append(bytes(buffer.data))
        arguments.append(bytes(data))
    shape = (launch.grid, launch.block, launch.shared_bytes)
    outcome = process.run(
        sass.Launch(launch.kernel, *shape, tuple(arguments), tuple(buffers), step_limit, seed)
    )
    if isinstance(outcome, sass.Stop):
        if outcome.kind == "unsupported":
            opcode = re.match(r"(?:@\S+ )?(\S*)", outcome.where)[1]
            return Unsupported(f"{outcome.what} {opcode}".strip())
        return Fault("\nat ".join(filter(None, (outcome.what, outcome.where))))
    if _misreads(process, launch.kernel, outcome):
        return Unsupported("I2F of a 64-bit immediate")
    contents = [bytearray(buffer) for buffer in buffers]
    for address, (_, page) in outcome.pages.items():
        index = sass.buffer_index(address)
        offset = address - sass.buffer_address(index)
        contents[index][offset : offset + len(page)] = page[: len(buffers[index]) - offset]
    return Result([bytes(each) for each in contents], outcome.instructions, "")
