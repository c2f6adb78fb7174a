"""Compiles and runs one batch of cases in several configurations, and pins down each failure."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from execution import catalogue, csmith, emulator, machine, native, nests
from execution.case import Case
from execution.compiler import Compiler, Configuration, Rejected, assemble

CSMITH, NESTS = "csmith", "nests"
# The families of whole programs, which clang compiles.
PROGRAMS = (CSMITH, NESTS)
ARCHITECTURES = (75, 80, 90, 100) * 2 + (52, 60)
# Well above what a program within the host's budget of branches can need.
STEP_LIMIT = 50_000_000


@dataclass(frozen=True)
class Batch:
    """Cases that share a module. Each whole program is a batch of its own."""

    seed: int
    family: str
    indices: range
    compiler: Compiler
    configurations: tuple[Configuration, ...]
    assembles: bool = False
    verifies: bool = False
    place: str = field(default_factory=machine.default_place)


@dataclass
class Failure:
    kind: str
    subject: str
    detail: str
    # The smallest batch that shows it.
    batch: Batch
    files: str = ""

    @property
    def group(self) -> str:
        """A wrong value is told apart by what was tested, anything else by its message."""
        if self.kind in ("wrong value", "host disagrees"):
            return f"{self.kind}: {self.subject}"
        message = re.sub(r"^.*?(error|ERROR|fatal) *: ", "", self.detail.partition("\n")[0])
        return f"{self.kind}: " + re.sub(r"0x[0-9a-f]+|\d+", "N", message)[:100]

    @property
    def command(self) -> str:
        batch = self.batch
        words = [f"--seed {batch.seed} --family {batch.family}"]
        words.append(f"--only {batch.indices.start}:{batch.indices.stop}")
        words += [f"--configuration {each}" for each in batch.configurations]
        words += [f"--on {batch.place}"] * (batch.place != machine.INTERPRETER)
        words += ["--assemble"] * batch.assembles + ["--verify"] * batch.verifies
        return f"python3 -m execution.campaign {' '.join(words)} --compiler {batch.compiler.path}"

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.detail, self.files, self.command)))


@dataclass
class Outcome:
    counts: Counter = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    # Where the host contradicts exact arithmetic, which then decides. No fault of the compiler.
    disagreements: list[Failure] = field(default_factory=list)
    # Runs that were left out, by what the emulator or the GPU lacks.
    gaps: Counter = field(default_factory=Counter)

    def __iadd__(self, other: "Outcome") -> "Outcome":
        self.counts += other.counts
        self.failures += other.failures
        self.disagreements += other.disagreements
        self.gaps += other.gaps
        return self


def some_configurations(random: Random, count: int) -> tuple[Configuration, ...]:
    pointers = random.sample(("64", "64", "short", "32") * count, count)
    architectures = random.sample(ARCHITECTURES * count, count)
    levels = (2, 0, 2) * count
    return tuple(map(Configuration, levels, architectures, pointers))


def _emulated(configuration: Configuration) -> Configuration:
    """The nearest configuration whose machine code the emulator runs."""
    architecture = min(configuration.architecture, emulator.ARCHITECTURE)
    pointers = "short" if configuration.pointers == "32" else configuration.pointers
    return Configuration(configuration.level, architecture, pointers)


def check(*batches: Batch) -> Outcome:
    """As machine code, batches cost less together than apart."""
    checkers, total = [_Checker(batch) for batch in batches], Outcome()
    if emulated := [each for each in checkers if each.batch.place == machine.EMULATOR]:
        emulator.prepare([ptx for checker in emulated for ptx in checker.modules()])
    for checker in checkers:
        for configuration in checker.configurations if checker.cases else ():
            checker.check(list(checker.cases), configuration)
        total += checker.outcome
    return total


def first_problems(batch: Batch, compilers: list[Compiler]) -> list[str | None]:
    """For each compiler, the first thing that it gets wrong in the batch, with no narrowing."""
    checker = _Checker(batch)
    return [checker.first_problem(compiler) for compiler in compilers]


def cases_of(batch: Batch) -> tuple[list[Case], list[bytes], Outcome]:
    """The cases that can run, the output expected of each, and what became of the others."""
    checker = _Checker(batch)
    expected = [checker.expected[index] for index in checker.cases]
    return list(checker.cases.values()), expected, checker.outcome


class _Checker:
    def __init__(self, batch: Batch):
        self.batch, self.configurations = batch, batch.configurations
        self.outcome = Outcome()
        self.is_machine_code = batch.place != machine.INTERPRETER
        if batch.place == machine.EMULATOR:
            self.configurations = tuple(dict.fromkeys(map(_emulated, batch.configurations)))
        self.cases: dict[int, Case] = {}
        self.expected: dict[int, bytes] = {}
        self.source = ""
        if batch.family in PROGRAMS:
            self.add_program()
        else:
            self.add_functions()

    def add_program(self) -> None:
        (index,) = self.batch.indices
        if self.batch.family == CSMITH:
            program = csmith.program(self.batch.seed, index, may_be_narrow=not self.is_machine_code)
        else:
            program = nests.program(self.batch.seed, index)
        self.source = program.source
        if program.case is None:
            self.outcome.counts["Csmith programs skipped as too long"] += 1
            return
        self.outcome.counts["Csmith programs" if self.batch.family == CSMITH else "loop nests"] += 1
        self.cases[index], self.expected[index] = program.case, program.case.modelled
        # clang has already chosen the width of a generic pointer.
        swaps = {"64": "32", "short": "32"} if program.has_narrow_pointers else {"32": "64"}
        self.configurations = [
            replace(each, pointers=swaps.get(each.pointers, each.pointers))
            for each in self.configurations
        ]

    def add_functions(self) -> None:
        batch = self.batch
        cases = catalogue.build_all(batch.seed, batch.family, batch.indices)
        self.cases = dict(zip(batch.indices, cases, strict=True))
        self.expected = {index: case.modelled for index, case in self.cases.items()}
        self.outcome.counts["functions"] += len(self.cases)
        hosted = {index: case for index, case in self.cases.items() if case.host_is_exact}
        results = native.outputs_of(list(hosted.values()))
        for (index, case), result in zip(hosted.items(), results, strict=True):
            if case.modelled is not None:
                objection = (
                    result if isinstance(result, str) else case.difference(case.modelled, result)
                )
                if objection:
                    failure = self._failure(
                        "host disagrees", objection, [index], self.configurations[0]
                    )
                    self.outcome.disagreements.append(failure)
            elif isinstance(result, str):
                self._fail("no expected value", result, [index], self.configurations[0])
                del self.cases[index]
            else:
                self.expected[index] = result

    def modules(self) -> Iterator[str]:
        """The PTX of all its cases, in each configuration that the compiler takes."""
        for configuration in self.configurations if self.cases else ():
            with suppress(Rejected):
                module = configuration.module(list(self.cases.values()))
                yield self.batch.compiler.compile(module, configuration)

    def check(self, indices: list[int], configuration: Configuration) -> None:
        compiler, cases = self.batch.compiler, [self.cases[index] for index in indices]
        module, ptx = configuration.module(cases), ""
        try:
            ptx = compiler.compile(module, configuration)
            if self.batch.verifies:
                compiler.verify(module, configuration)
            if self.batch.assembles and configuration.can_be_assembled:
                assemble(ptx, configuration)
            results = self._run(ptx, cases)
        except Rejected as rejection:
            return self._narrow_rejection(rejection, indices, configuration, ptx)
        problems = {}
        for index, result in zip(indices, results, strict=True):
            if self.is_machine_code and isinstance(result, machine.Unsupported):
                self.outcome.gaps[str(result).partition("\n")[0]] += 1
            elif problem := self._problem(index, result):
                problems[index] = problem
            else:
                self.outcome.counts["runs"] += 1
        # One function can spoil its whole module, so the batch is blamed only if none fails alone.
        alone = [len(indices) > 1 and self._fails_alone([each], configuration) for each in problems]
        if problems and not any(alone):
            index, problem = next(iter(problems.items()))
            self._fail(*problem, indices, configuration, ptx, self.cases[index].subject)

    def first_problem(self, compiler: Compiler) -> str | None:
        cases = list(self.cases.values())
        for configuration in self.configurations if cases else ():
            try:
                ptx = compiler.compile(configuration.module(cases), configuration)
                results = self._run(ptx, cases)
            except Rejected as rejection:
                return rejection.args[0]
            for index, result in zip(self.cases, results, strict=True):
                if problem := self._problem(index, result):
                    return f"{problem[0]} in {self.cases[index].subject}"
        return None

    def _narrow_rejection(
        self, rejection: Rejected, indices: list, configuration, ptx: str
    ) -> None:
        step = 1 if len(indices) <= 8 else -(-len(indices) // 4)
        parts = [indices[start : start + step] for start in range(0, len(indices), step)]
        if len(indices) == 1 or not any([self._fails_alone(part, configuration) for part in parts]):
            self._fail(*rejection.args, indices, configuration, ptx)

    def _fails_alone(self, indices: list[int], configuration: Configuration) -> bool:
        before = len(self.outcome.failures)
        self.check(indices, configuration)
        return len(self.outcome.failures) > before

    def _problem(
        self, index: int, result: machine.Result | machine.Fault
    ) -> tuple[str, str] | None:
        case = self.cases[index]
        if isinstance(result, machine.Fault):
            kind = "unsupported" if isinstance(result, machine.Unsupported) else "fault"
            return kind, str(result)
        difference = case.problem(self.expected[index], result)
        return difference and ("wrong value", difference)

    def _failure(self, kind: str, detail: str, indices: list, configuration, ptx="", subject=""):
        cases = [self.cases[index] for index in indices]
        span = range(indices[0], indices[-1] + 1)
        batch = replace(self.batch, indices=span, configurations=(configuration,))
        name = f"{batch.seed}-{batch.family}-{span[0]}-{configuration}"
        stem = native.work_folder("failures") / name
        stem.with_suffix(".ll").write_text(configuration.module(cases))
        stem.with_suffix(".ptx").write_text(ptx)
        if self.source:
            stem.with_suffix(".cu").write_text(self.source)
        files = f"{stem}.ll" + " and .ptx" * bool(ptx) + " and .cu" * bool(self.source)
        return Failure(kind, subject or cases[0].subject, detail, batch, files)

    def _fail(self, *description) -> None:
        self.outcome.counts["runs"] += 1
        self.outcome.failures.append(self._failure(*description))

    def _run(self, ptx: str, cases: list[Case]) -> list[machine.Result | machine.Fault]:
        try:
            launches = [case.launch() for case in cases]
            return machine.run(ptx, launches, STEP_LIMIT, place=self.batch.place)
        except machine.CannotRun as obstacle:
            return [machine.Unsupported(str(obstacle)) for _ in cases]
        except RuntimeError as error:
            raise Rejected(f"no run in the {self.batch.place}", str(error)) from error
