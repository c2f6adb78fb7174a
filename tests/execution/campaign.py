"""Checks by execution that a compiler's PTX computes what generated IR says.

cd tests && python3 -m execution.campaign --seed 1 --functions 20000 --csmith 2000 --nests 2000
"""

import argparse
import os
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from textwrap import indent

from execution import catalogue, csmith, emulator, machine
from execution.catalogue import FAMILIES, FIXED_SEED
from execution.checker import (
    CSMITH,
    NESTS,
    PROGRAMS,
    Batch,
    Failure,
    Outcome,
    check,
    some_configurations,
)
from execution.compiler import DEFAULT_PATH, Compiler, Configuration

BATCH_SIZE = 64
# So many batches are checked together.
GROUP_SIZE = 20
MOST_BRIEF_GROUPS = 40
FIXED_PROGRAM_COUNT = 20
# Both sides of every threshold at -O2, and each level with each kind of pointer.
FIXED_CONFIGURATIONS = tuple(
    map(
        Configuration.parse,
        (
            *("O2-sm_52-32", "O2-sm_75-64", "O2-sm_80-short", "O2-sm_90-64", "O2-sm_100-64"),
            *("O0-sm_75-32", "O0-sm_80-64", "O0-sm_100-short"),
        ),
    )
)


def batches_of(
    seed: int, family: str, indices: range, compiler: Compiler, runs: int = 0
) -> list[Batch]:
    """Each in `runs` random configurations, or with none in the fixed ones."""
    size, batches = 1 if family in PROGRAMS else BATCH_SIZE, []
    for start in range(indices.start, indices.stop, size):
        drawn = some_configurations(Random(f"{seed} {family} {start}"), runs)
        part = range(start, min(start + size, indices.stop))
        batches.append(Batch(seed, family, part, compiler, drawn or FIXED_CONFIGURATIONS))
    return batches


def in_groups(batches: list[Batch]) -> list[list[Batch]]:
    return [batches[start : start + GROUP_SIZE] for start in range(0, len(batches), GROUP_SIZE)]


def fixed_indices(family: str) -> range:
    return range(
        FIXED_PROGRAM_COUNT if family in PROGRAMS else len(catalogue.fixed_recipes(family))
    )


def summary(failures: list[Failure], shown: int) -> str:
    """The first failure of each of the largest groups in full, and a line for each of the next."""
    groups = defaultdict(list)
    for failure in failures:
        groups[failure.group].append(failure)
    lines = []
    for rank, (name, members) in enumerate(sorted(groups.items(), key=lambda each: -len(each[1]))):
        if rank < shown:
            subjects = list(dict.fromkeys(member.subject for member in members))
            lines.append(f"{len(members):5} x {name}")
            lines += [f"        in {'; '.join(subjects[:6])}"] * (subjects[0] not in name)
            lines.append(indent(str(members[0]), " " * 8))
        elif rank < shown + MOST_BRIEF_GROUPS:
            lines.append(f"{len(members):5} x {name}  {members[0].files.split()[0]}")
    if len(groups) > shown + MOST_BRIEF_GROUPS:
        lines.append(f"and {len(groups) - shown - MOST_BRIEF_GROUPS} more groups")
    return "\n".join(lines)


def _span(text: str) -> range:
    start, _, stop = text.partition(":")
    return range(int(start), int(stop or int(start) + 1))


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--seed", type=int, default=1, help=f"{FIXED_SEED} is the fixed slice that CI runs")
    add("--functions", type=int, default=2000, metavar="N", help="how many generated functions")
    add("--csmith", type=int, default=0, metavar="N", help="how many Csmith programs that end soon")
    add("--nests", type=int, default=0, metavar="N", help="how many programs of loop nests")
    add("--family", action="append", choices=[*FAMILIES, *PROGRAMS], help="only these")
    add("--only", type=_span, metavar="INDEX[:STOP]", help="only these cases of each family")
    add("--compiler", default=DEFAULT_PATH, metavar="PATH|llc")
    add("--runs", type=int, default=4, metavar="N", help="random configurations for each case")
    add(
        "--configuration", action="append", type=Configuration.parse, metavar="O2-sm_80-64|short|32"
    )
    add("--on", choices=machine.PLACES, default=machine.default_place(), help="where kernels run")
    add("--assemble", action="store_true", help="ptxas must accept the PTX")
    add("--verify", action="store_true", help="LLVM's verifier must accept --emit ir")
    add("--prepare", action="store_true", help="only fill the cache of Csmith programs")
    add("--show", type=int, default=8, metavar="N", help="groups of failures to print in full")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N")
    options = parser.parse_args()
    if not options.prepare and not shutil.which(Compiler(options.compiler).program):
        parser.error(f"there is no compiler at {options.compiler}")
    if options.on == machine.EMULATOR and not emulator.is_present():
        parser.error(emulator.ABSENCE)
    return options


def _usable_program_span(options: argparse.Namespace, pool: ProcessPoolExecutor) -> range:
    """Enough indices that the wanted number of programs remain once the long ones are skipped."""
    is_usable = partial(
        csmith.is_usable, options.seed, may_be_narrow=options.on == machine.INTERPRETER
    )
    stop = usable = 0
    while usable < options.csmith:
        more = range(stop, stop + options.csmith - usable)
        usable += sum(pool.map(is_usable, more))
        stop = more.stop
    return range(stop)


def _plan(options: argparse.Namespace, pool: ProcessPoolExecutor) -> Iterator[Batch]:
    families = options.family or [*FAMILIES, *PROGRAMS]
    shares = sum(FAMILIES[family].share for family in families if family in FAMILIES)
    fixed = options.seed == FIXED_SEED
    for family in families:
        if options.only or fixed:
            indices = options.only or fixed_indices(family)
        elif family == CSMITH:
            indices = _usable_program_span(options, pool)
        elif family == NESTS:
            indices = range(options.nests)
        else:
            indices = range(-(-options.functions * FAMILIES[family].share // shares))
        runs = 0 if fixed else options.runs
        for batch in batches_of(options.seed, family, indices, Compiler(options.compiler), runs):
            yield replace(
                batch,
                configurations=tuple(options.configuration or batch.configurations),
                assembles=options.assemble,
                verifies=options.verify,
                place=options.on,
            )


def _check_group(batches: list[Batch]) -> Outcome:
    return check(*batches)


def main() -> int:
    options, started, total = _parse_arguments(), time.monotonic(), Outcome()
    with ProcessPoolExecutor(options.jobs) as pool:
        if options.prepare:
            print(f"{len(_usable_program_span(options, pool))} Csmith programs are in the cache")
            return 0
        groups = in_groups(list(_plan(options, pool)))
        for done, outcome in enumerate(pool.map(_check_group, groups), 1):
            total += outcome
            if sys.stderr.isatty():
                progress = f"{done} of {len(groups)} groups, {len(total.failures)} failures"
                print(progress, end="\r", file=sys.stderr)
    if total.disagreements:
        print("The host differs from exact arithmetic, which was used instead:")
        print(summary(total.disagreements, shown=options.show if options.only else 0), end="\n\n")
    if total.failures:
        print(summary(total.failures, options.show), end="\n\n")
    for gap, count in total.gaps.most_common():
        print(f"{count:5} runs left out, as the {options.on} lacks {gap}")
    counts = ", ".join(f"{count} {name}" for name, count in total.counts.items())
    elapsed = time.monotonic() - started
    print(f"seed {options.seed}: {counts}, {len(total.failures)} failures, {elapsed:.0f} s")
    return 1 if total.failures else 0


if __name__ == "__main__":
    sys.exit(main())
