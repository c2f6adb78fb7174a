"""Runs PTX kernels: in the interpreter, as machine code in an emulator, or on a GPU."""

import os
import struct
import subprocess
import unittest
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

DEFAULT_STEP_LIMIT = 100_000_000
DEFAULT_INTERPRETER = Path(__file__).resolve().parents[2] / "build/tests/interpreter/ptxrun"

PLACES = INTERPRETER, EMULATOR, GPU = "interpreter", "emulator", "gpu"

# The outcomes of tests/interpreter/base.h.
FINISHED, FAULT, UNSUPPORTED = range(3)


@dataclass
class Buffer:
    """Global memory, aligned to 256 bytes. The kernel gets its address."""

    data: bytes


@dataclass
class Launch:
    """One run of a kernel. An argument of type bytes is passed by value."""

    kernel: str
    arguments: list[Buffer | bytes]
    grid: tuple[int, int, int] = (1, 1, 1)
    block: tuple[int, int, int] = (1, 1, 1)
    shared_bytes: int = 0
    # Makes the interpreter's threads take turns at every access, so that a lost update shows.
    interleaves: bool = False


@dataclass
class Result:
    """What a launch left behind. The buffers are in argument order."""

    buffers: list[bytes]
    instructions: int
    printed: str


class Fault(Exception):
    """The kernel did something that is an error on a GPU, or ran past the step limit."""


class Unsupported(Fault):
    """The kernel reached an instruction that the interpreter or the emulator does not know."""


class NoGpu(unittest.SkipTest):
    """There is no driver or no device. pytest takes this as a skip."""


class CannotRun(unittest.SkipTest):
    """The GPU or its driver is not one that the module is for. pytest takes this as a skip."""


@dataclass
class WithPointers:
    """A by-value parameter that holds the address of a buffer at each of the given offsets."""

    data: bytes
    pointers: dict[int, Buffer]


def default_place() -> str:
    place = os.environ.get("PTXC_RUN_ON") or INTERPRETER
    if place not in PLACES:
        raise ValueError(f"PTXC_RUN_ON is {place}, and not one of {', '.join(PLACES)}")
    return place


def run(
    ptx: str,
    launches: list[Launch],
    step_limit: int = DEFAULT_STEP_LIMIT,
    seed: int = 0,
    place: str | None = None,
) -> list[Result | Fault]:
    """The outcome of each launch. Module variables start afresh for each.

    The seed picks the junk in unset storage, and the addresses of all but the buffers.
    """
    place = place or default_place()
    if place == EMULATOR:
        from execution import emulator

        return emulator.run(ptx, launches, step_limit, seed)
    if place == GPU:
        from execution import gpu_session

        return gpu_session.run(ptx, launches)
    request = [_sized(ptx.encode(errors="replace")), _numbers(seed, step_limit, len(launches))]
    request += map(_encode_launch, launches)
    interpreter = os.environ.get("PTXRUN") or DEFAULT_INTERPRETER
    done = subprocess.run([interpreter], input=b"".join(request), capture_output=True)
    if done.returncode != 0:
        raise RuntimeError(f"ptxrun ended with status {done.returncode}: {done.stderr.decode()}")
    reply = BytesIO(done.stdout)
    return [_decode_outcome(reply) for _ in launches]


def parameters_of(launch: Launch, address_bytes: int = 8) -> list[WithPointers]:
    """The arguments in one form: bytes, with the places where addresses go."""
    parameters = []
    for argument in launch.arguments:
        if isinstance(argument, Buffer):
            parameters.append(WithPointers(bytes(address_bytes), {0: argument}))
        elif isinstance(argument, WithPointers):
            parameters.append(argument)
        else:
            parameters.append(WithPointers(bytes(argument), {}))
    return parameters


def _numbers(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}Q", *values)


def _sized(data: bytes) -> bytes:
    return _numbers(len(data)) + data


def _encode_launch(launch: Launch) -> bytes:
    parts = [_sized(launch.kernel.encode())]
    parts.append(_numbers(*launch.grid, *launch.block, launch.shared_bytes, launch.interleaves))
    parts.append(_numbers(len(launch.arguments)))
    # The interpreter knows the module's address size, and makes room for a bare address itself.
    for parameter in parameters_of(launch, address_bytes=0):
        parts += [_sized(parameter.data), _numbers(len(parameter.pointers))]
        for offset, buffer in parameter.pointers.items():
            parts += [_numbers(offset), _sized(buffer.data)]
    return b"".join(parts)


def _read_number(reply: BytesIO) -> int:
    return int.from_bytes(reply.read(8), "little")


def _read_sized(reply: BytesIO) -> bytes:
    return reply.read(_read_number(reply))


def _decode_outcome(reply: BytesIO) -> Result | Fault:
    outcome = _read_number(reply)
    text = _read_sized(reply).decode(errors="replace")
    if outcome != FINISHED:
        return Unsupported(text) if outcome == UNSUPPORTED else Fault(text)
    instructions = _read_number(reply)
    return Result([_read_sized(reply) for _ in range(_read_number(reply))], instructions, text)
