"""Runs launches on a GPU from a child process, which is replaced when a kernel faults or hangs.

A fault is sticky: the driver fails every later call of the process that it happened in.
"""

import functools
import math
import multiprocessing
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from execution.cuda_driver import Description, Device, header_of
from execution.machine import CannotRun, Fault, Launch, NoGpu, Result

# For starting the driver, and for its compiler, which takes a while over a large module.
SLOW_CALL_SECONDS = 240


class OutOfTime(Exception):
    """The deadline has passed."""


@dataclass(frozen=True)
class Limits:
    # The driver's default is 1 KiB. On an H100, each further KiB takes 264 MiB in each process.
    stack_bytes: int = 16 << 10
    launch_seconds: float = 20
    # By time.monotonic().
    deadline: float = math.inf


class Session:
    """Serves one thread at a time. Any method may raise NoGpu or OutOfTime."""

    def __init__(self, limits: Limits):
        self.limits = limits
        self.child: tuple[BaseProcess, Connection] | None = None
        self.obstacles: dict[str, str | None] = {}

    def describe(self) -> Description:
        return self._call(SLOW_CALL_SECONDS, "describe")

    def obstacle(self, ptx: str) -> str | None:
        """Why the GPU or its driver rules out a module of this target and version."""
        header = header_of(ptx)
        if header not in self.obstacles:
            self.obstacles[header] = self._call(SLOW_CALL_SECONDS, "obstacle", header)
        return self.obstacles[header]

    def run(self, ptx: str, launches: Iterable[Launch]) -> Iterator[Result | Fault]:
        """The launches share one copy of the module's variables, until one of them faults."""
        is_loaded, refusal = False, None
        for launch in launches:
            try:
                if not is_loaded and not refusal:
                    self._call(SLOW_CALL_SECONDS, "load", ptx)
                    is_loaded = True
                yield refusal or self._call(self.limits.launch_seconds, "run", launch)
            except Fault as fault:
                is_loaded, refusal = False, None if is_loaded else fault
                yield fault

    def time(self, codes: list[str], launch: Launch, rounds: int, repeats: int) -> list[float]:
        """See Device.time."""
        return self._call(SLOW_CALL_SECONDS, "time", codes, launch, rounds, repeats)

    def close(self) -> None:
        if self.child:
            (process, connection), self.child = self.child, None
            process.kill()
            process.join()
            connection.close()

    def _call(self, seconds: float, method: str, *arguments: object) -> Any:
        if time.monotonic() >= self.limits.deadline:
            raise OutOfTime
        try:
            connection = self.child[1] if self.child else self._start()
            connection.send((method, arguments))
            return self._receive(connection, seconds)
        except BaseException:
            self.close()
            raise

    def _start(self) -> Connection:
        processes = multiprocessing.get_context("spawn")
        ours, theirs = processes.Pipe()
        process = processes.Process(target=_serve, args=(theirs, self.limits), daemon=True)
        process.start()
        theirs.close()
        self.child = process, ours
        try:
            self._receive(ours, SLOW_CALL_SECONDS)
        except Fault as fault:
            raise NoGpu(f"no GPU: {fault}") from None
        return ours

    def _receive(self, connection: Connection, seconds: float) -> Any:
        left = self.limits.deadline - time.monotonic()
        if not connection.poll(max(0, min(seconds, left))):
            raise OutOfTime if left < seconds else Fault(f"no answer in {seconds:g} s")
        try:
            answer = connection.recv()
        except (EOFError, ConnectionError):
            raise Fault("the process that calls the driver died") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(connection: Connection, limits: Limits) -> None:
    with suppress(EOFError, KeyboardInterrupt):
        try:
            device, answer = Device(limits.stack_bytes), None
            while True:
                connection.send(answer)
                method, arguments = connection.recv()
                answer = getattr(device, method)(*arguments)
        except (Fault, NoGpu) as problem:
            connection.send(problem)


@functools.cache
def _shared_session() -> Session:
    return Session(Limits())


def run(ptx: str, launches: list[Launch]) -> list[Result | Fault]:
    """Like machine.run, but every instruction count is zero."""
    session = _shared_session()
    if obstacle := session.obstacle(ptx):
        raise CannotRun(obstacle)
    return [outcome for launch in launches for outcome in session.run(ptx, [launch])]
