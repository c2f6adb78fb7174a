"""Changes the functions of real modules at random, and compares their runs at -O2 and at -O0.

cd tests && python3 -m execution.mutants FOLDER --seed 1 --mutants 50
"""

import argparse
import os
import re
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random

from execution import catalogue, machine, native, real_kernels
from execution.compiler import DEFAULT_PATH, Rejected, run_tool
from execution.machine import Buffer, Fault, Launch, Result
from execution.mutants import changes, subjects
from execution.mutants.subjects import Subject
from execution.mutants.witness import without_promises, witness
from execution.real_kernels import Module

# In instructions at -O0: the most for one launch, and those after which a mutant gets no other.
STEPS_OF_A_KERNEL, STEPS_OF_A_FUNCTION, STEPS_OF_A_MUTANT = 3_000_000, 20_000, 150_000
GUESSES, MOST_LAUNCHES = 48, 6
# A run that does not depend on unset memory or on addresses gives the same with each of these.
JUNK_SEEDS = range(1, 6)
# So many changes build on each other, as long as the mutants still run.
LONGEST_LINE = 8


@dataclass
class Findings:
    counts: Counter = field(default_factory=Counter)
    reports: list[str] = field(default_factory=list)


@dataclass
class Judge:
    compiler: str
    module: Module
    step_limit: int

    def compile(self, text: str, level: int, *more: str) -> str:
        link = ["--link", real_kernels.libdevice()] * self.module.needs_libdevice
        options = [f"-O{level}", *self.module.flags, *link, "--fmad=false", *more]
        return run_tool("refusal", [self.compiler, *options, "-", "-o", "-"], text)

    def compile_witness(self, text: str) -> str:
        return self.compile(witness(text), 0, "-mattr=+ptx90")

    def is_valid(self, text: str) -> bool:
        """A compile reads only what it needs, so -O0 alone may pass over an error."""
        try:
            self.compile(text, 0)
            self.compile(witness(text), 0, "--check")
        except Rejected:
            return False
        return True

    def run(self, ptx: str, launches: list[Launch], slack: int = 1, seed: int = 0) -> list:
        return machine.run(ptx, launches, slack * self.step_limit, seed, machine.INTERPRETER)

    def verdict(self, text: str, launches: list[Launch]) -> tuple[str, str]:
        """A word for the counts, and for a finding what was seen."""
        try:
            return self.compare(text, launches)
        except Rejected as rejection:
            kind, message = rejection.args
            if "past the limit" in message:  # -O2 may see the size of a dynamic alloca
                return "invalid", ""
            is_fault = kind != "refusal" or "internal error" in message or self.is_valid(text)
            return ("wrong", message) if is_fault else ("invalid", "")

    def compare(self, text: str, launches: list[Launch]) -> tuple[str, str]:
        plain, optimised = self.compile(text, 0), self.compile(text, 2)
        runs = zip(launches, self.run(plain, launches), strict=True)
        runs = [(launch, result) for launch, result in runs if isinstance(result, Result)]
        outcomes = self.run(optimised, [launch for launch, _ in runs], slack=4) if runs else []
        differing = [
            (launch, expected, difference)
            for (launch, expected), outcome in zip(runs, outcomes, strict=True)
            if (difference := difference_of(expected, outcome))
        ]
        checked = differing and self.compile_witness(text)
        for launch, expected, difference in differing:
            others = (self.run(plain, [launch], seed=seed)[0] for seed in JUNK_SEEDS)
            [testimony] = self.run(checked, [launch], slack=100)
            if not difference_of(expected, testimony) and not any(
                difference_of(expected, other) or other.instructions != expected.instructions
                for other in others
            ):
                [modest] = self.run(self.compile(without_promises(text), 2), [launch], slack=4)
                verdict = "wrong" if difference_of(expected, modest) else "doubtful"
                return verdict, f"{difference}\n{described(launch)}"
        return "same" if len(differing) < len(runs) else "undefined", ""


def difference_of(expected: Result, outcome: Result | Fault) -> str:
    if isinstance(outcome, Fault):
        return str(outcome)
    if (expected.buffers, expected.printed) == (outcome.buffers, outcome.printed):
        return ""
    return real_kernels.compare(real_kernels.Reference(None, expected, expected), outcome, False)[1]


def described(launch: Launch) -> str:
    values = ("ptr" if each.pointers else f"0x{each.data[::-1].hex()}" for each in launch.arguments)
    return f"grid {launch.grid}, block {launch.block}, arguments {', '.join(values)}"


def guessed_launch(subject: Subject, random: Random) -> Launch:
    recipe = random.choice(real_kernels.RECIPES)
    threads = 1 if subject.has_driver else random.choice((min(recipe.block[0], 64), 32))
    block = (threads, 1, 1) if random.random() < 0.8 or subject.has_driver else recipe.block
    launch = real_kernels.launch_of(subject.kernel, replace(recipe, block=block, blocks=1))
    size = subjects.MEMORY_BYTES if subject.has_driver else 1 << 15
    for argument, layout in zip(launch.arguments, subject.kernel.parameters, strict=True):
        argument.pointers = {at: Buffer(each.data[:size]) for at, each in argument.pointers.items()}
        is_integer = len(layout.scalars) == 1 and layout.scalars[0][1][0] == "i"
        if is_integer and random.random() < (0.9 if subject.has_driver else 0.3):
            bits = int(layout.scalars[0][1][1:])
            edge = random.choice((0, 1 << bits - 1, 1 << random.randrange(bits)))
            value = random.choice((*random.sample(range(20), 2), edge + random.randint(-4, 4)))
            argument.data = (value % (1 << bits)).to_bytes(layout.size, "little")
    launch.shared_bytes *= bool(re.search(r"= external .*addrspace\(3\)", subject.rest))
    return launch


def find_launches(subject: Subject, judge: Judge, random: Random) -> list[tuple[Launch, int]]:
    """Those in which the subject is defined and has an effect, each with its length."""
    text = "\n".join([subject.rest, *subject.functions])
    plain, checked = judge.compile(text, 0), judge.compile_witness(text)
    found, steps = [], 0
    for _ in range(0, GUESSES, MOST_LAUNCHES):
        launches = [guessed_launch(subject, random) for _ in range(MOST_LAUNCHES)]
        for launch, result in zip(launches, judge.run(plain, launches), strict=True):
            if isinstance(result, machine.Unsupported):
                return []
            if isinstance(result, Fault):
                steps += judge.step_limit * ("step limit" in str(result))
                continue
            steps += result.instructions
            if subject.has_driver or real_kernels.has_effect(launch, result):
                found.append((launch, result.instructions))
        if steps > 3 * STEPS_OF_A_KERNEL:
            break
    found = found if subject.has_driver else random.sample(found, min(len(found), MOST_LAUNCHES))
    outcomes = judge.run(checked, [launch for launch, _ in found], slack=10)
    return [
        each for each, outcome in zip(found, outcomes, strict=True) if isinstance(outcome, Result)
    ]


def check_subject(
    subject: Subject, module: Module, options: argparse.Namespace, findings: Findings
) -> None:
    judge = Judge(
        options.compiler, module, STEPS_OF_A_FUNCTION if subject.has_driver else STEPS_OF_A_KERNEL
    )
    key = subject, judge.step_limit, catalogue.digest_of_sources()
    try:
        pool = native.cached(key, lambda: find_launches(subject, judge, Random(subject.name)))
    except Rejected:
        pool = []
    findings.counts["subjects" if pool else "subjects with no launch"] += 1
    random, parent = Random(f"{options.seed} {subject.name}"), subject.functions
    for number in range(options.mutants + 1 if pool else 0):
        functions = list(subject.functions if number % LONGEST_LINE == 1 else parent)
        # A large function is mostly code that a given launch does not run.
        sizes = [each.count("\n") for each in functions]
        count = random.randint(1, 1 + min(sum(sizes) // 200, 4)) if number else 0
        for index in random.choices(range(len(functions)), sizes, k=count):
            functions[index] = changes.changed(functions[index], random)
        launches, steps = [], 0
        for launch, length in random.sample(pool, min(len(pool), MOST_LAUNCHES)):
            steps += length
            launches += [launch] * (not launches or steps < STEPS_OF_A_MUTANT)
        text = "\n".join([subject.rest, *functions, ""])
        verdict, detail = judge.verdict(text, launches)
        findings.counts[verdict] += 1
        parent = functions if verdict == "same" else parent
        if detail:
            name = f"{subject.name}, mutant {number} of seed {options.seed}"
            path = native.work_folder("failures") / (re.sub(r"\W+", "-", name) + ".ll")
            path.write_text(text)
            findings.reports.append(f"{verdict}: {name}: {detail}\n{path}\n")
            return


def check_module(options: argparse.Namespace, module: Module) -> Findings:
    findings = Findings()
    try:
        for subject in subjects.subjects_of(module):
            if re.search(options.function, subject.name.partition(" ")[2]):
                check_subject(subject, module, options, findings)
    except real_kernels.Refused:
        findings.counts["modules that LLVM refuses"] += 1
    return findings


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="execution.mutants", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("folder", type=Path, help="with a manifest.tsv, or else all of its .ll files are taken")
    add("--seed", type=int, default=1)
    add("--mutants", type=int, default=50, metavar="N", help="of each kernel or exported function")
    add("--only", default="", metavar="REGEX", help="the modules to take")
    add("--function", default="", metavar="REGEX", help="the kernels and functions to take")
    add("--compiler", default=DEFAULT_PATH, metavar="PATH")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N")
    options, started, counts = parser.parse_args(arguments), time.monotonic(), Counter()
    modules = [
        each for each in subjects.modules_in(options.folder) if re.search(options.only, each.name)
    ]
    with ProcessPoolExecutor(options.jobs) as pool:
        for findings in pool.map(partial(check_module, options), modules):
            counts += findings.counts
            print(*findings.reports, sep="\n", end="\n" * bool(findings.reports), flush=True)
    listed = ", ".join(f"{count} {name}" for name, count in counts.items() if name != "wrong")
    elapsed = time.monotonic() - started
    print(f"seed {options.seed}: {listed}, {counts['wrong']} wrong, {elapsed:.0f} s")
    return 1 if counts["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
