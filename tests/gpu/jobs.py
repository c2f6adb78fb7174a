"""The work that a prepared folder holds. Each job picks its code, runs it and judges it."""

import math
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

from execution.case import Case
from execution.gpu_session import Session
from execution.machine import Buffer, Fault, Launch, Result


class Status(Enum):
    PASSED = "passed"
    FAILED = "failed"
    LEFT_OUT = "left out"
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Verdict:
    status: Status
    # The kernel and what went wrong with it, or why it did not run.
    detail: str = ""
    # For a benchmark: with ptxc's code and with llc's.
    seconds: tuple[float, ...] = ()


@dataclass
class Job:
    """Its name starts with that of its suite, and a slash."""

    name: str

    @property
    def suite(self) -> str:
        return self.name.partition("/")[0]

    @property
    def size(self) -> int:
        """How many verdicts it gives."""
        return 1

    def run(self, session: Session) -> Iterator[Verdict]:
        raise NotImplementedError


@dataclass
class Settled(Job):
    """What was already decided when the folder was prepared, so that the report is complete."""

    verdict: Verdict

    def run(self, session: Session) -> Iterator[Verdict]:
        yield self.verdict


@dataclass
class Generated(Job):
    """A batch of the execution campaign, in one configuration."""

    ptx: str
    cases: list[Case]
    expected: list[bytes]

    @property
    def size(self) -> int:
        return len(self.cases)

    def run(self, session: Session) -> Iterator[Verdict]:
        if obstacle := session.obstacle(self.ptx):
            yield from [Verdict(Status.LEFT_OUT, obstacle)] * self.size
            return
        results = session.run(self.ptx, (case.launch() for case in self.cases))
        for case, expected, result in zip(self.cases, self.expected, results, strict=True):
            problem = result if isinstance(result, Fault) else case.problem(expected, result)
            yield _judged(problem and f"{case.name} ({case.subject}): {problem}")


@dataclass
class Expectation(Job):
    """A launch, and what it must leave in its last buffer."""

    # For one target or another. The first that the GPU takes is run.
    codes: list[str]
    launch: Launch
    expected: bytes

    def run(self, session: Session) -> Iterator[Verdict]:
        code = next((code for code in self.codes if not session.obstacle(code)), None)
        if not code:
            yield Verdict(Status.LEFT_OUT, str(session.obstacle(self.codes[-1])))
            return
        (result,) = session.run(code, [self.launch])
        if isinstance(result, Fault):
            yield _judged(str(result))
        elif (out := result.buffers[-1]) != self.expected:
            yield _judged(f"out is {out.hex(' ', -4)}, not {self.expected.hex(' ', -4)}")
        else:
            yield _judged(None)


@dataclass(frozen=True)
class Tolerance:
    """How far two right outputs of a kernel can be apart."""

    # The type of an element, as `array` spells it. Floats need only be close.
    element: str = "B"
    # How many elements may differ altogether.
    outliers: int = 0

    def problem(self, ours: Result | Fault, theirs: Result | Fault) -> str | None:
        if isinstance(ours, Fault):
            return f"ptxc's code: {ours}"
        if isinstance(theirs, Fault):
            return f"llc's code: {theirs}"
        left, right = (array(self.element, each.buffers[-1]) for each in (ours, theirs))
        if not any(right):
            return "llc's code wrote only zeros"
        pairs = enumerate(zip(left, right, strict=True))
        wrong = [index for index, pair in pairs if not self._agree(*pair)]
        if len(wrong) <= self.outliers:
            return None
        first = f"element {wrong[0]} is {left[wrong[0]]}, not {right[wrong[0]]}"
        return f"{len(wrong)} elements differ from those of llc's code: {first}"

    def _agree(self, ours: float, theirs: float) -> bool:
        if self.element in "fd":
            return math.isclose(ours, theirs, rel_tol=1e-4, abs_tol=1e-3)
        return ours == theirs


@dataclass
class Benchmark(Job):
    """A kernel from both compilers: checked on a small launch, then timed on a larger one."""

    # ptxc's code and llc's, for one target or another. The first pair that the GPU takes is run.
    codes: list[list[str]]
    # Its arguments are an input, an output and the number of items.
    launch: Launch
    tolerance: Tolerance
    scale: int
    rounds: int
    repeats: int

    def run(self, session: Session) -> Iterator[Verdict]:
        pair = next((pair for pair in self.codes if not any(map(session.obstacle, pair))), None)
        if not pair:
            obstacle = next(filter(None, map(session.obstacle, self.codes[-1])))
            yield Verdict(Status.LEFT_OUT, obstacle)
            return
        ours, theirs = (result for code in pair for result in session.run(code, [self.launch]))
        if problem := self.tolerance.problem(ours, theirs):
            yield _judged(problem)
            return
        try:
            seconds = session.time(pair, self._timed_launch(), self.rounds, self.repeats)
        except Fault as fault:
            yield _judged(f"while it was timed: {fault}")
        else:
            yield Verdict(Status.PASSED, pair[0].split("\n.target ")[1].split()[0], tuple(seconds))

    def _timed_launch(self) -> Launch:
        arguments = [
            Buffer(each.data * self.scale)
            if isinstance(each, Buffer)
            else (int.from_bytes(each, "little") * self.scale).to_bytes(len(each), "little")
            for each in self.launch.arguments
        ]
        grid = (self.launch.grid[0] * self.scale, 1, 1)
        return replace(self.launch, arguments=arguments, grid=grid)


def _judged(problem: str | None) -> Verdict:
    return Verdict(Status.FAILED, problem) if problem else Verdict(Status.PASSED)
