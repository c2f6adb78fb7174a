"""Compiles the benchmark and the execution tests into a folder that runs on any GPU."""

import argparse
import itertools
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path[:1] = str(TESTS), str(TESTS.parent / "benchmarks")

import run_time  # noqa: E402
from execution import campaign, checker  # noqa: E402
from execution.catalogue import FAMILIES, FIXED_SEED  # noqa: E402
from execution.compiler import Compiler, Configuration, Rejected  # noqa: E402

from gpu import expectations, folder  # noqa: E402
from gpu.jobs import Generated, Job, Settled, Status, Verdict  # noqa: E402

BENCHMARK = "benchmark"
SUITES = (BENCHMARK, *FAMILIES, *checker.PROGRAMS)
# No GPU runs 32-bit addresses any more. The driver compiles code for an older GPU as it loads it.
CONFIGURATIONS = (
    *("O2-sm_90-64", "O0-sm_90-short", "O2-sm_80-short", "O0-sm_75-64", "O2-sm_52-64"),
    *("O2-sm_100-64", "O0-sm_100-short"),
)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev prepare-gpu", description=__doc__)
    add = parser.add_argument
    add("modules", type=Path, nargs="*", metavar="FOLDER", help="of modules with OUT comments")
    add("-o", "--output", type=Path, default=TESTS.parent / "build-gpu", metavar="FOLDER")
    add("--suite", action="append", choices=(*SUITES, "none"), help="only these, and the FOLDERs")
    add("--seed", type=int, default=FIXED_SEED, help=f"default: {FIXED_SEED}, the fixed slice")
    add("--cases", type=int, metavar="N", help="of each family; default: as in the fixed slice")
    add("--configuration", action="append", type=Configuration.parse, metavar="O2-sm_80-64|short")
    options = parser.parse_args()
    options.suite = options.suite or SUITES
    options.configuration = options.configuration or list(map(Configuration.parse, CONFIGURATIONS))
    return options


def _jobs_of(batch: checker.Batch) -> Iterator[Job]:
    """Each is named by the options with which the campaign repeats it."""
    stem = f"{batch.family}/--seed {batch.seed} --only {batch.indices.start}:{batch.indices.stop}"
    cases, expected, outcome = checker.cases_of(batch)
    for failure in outcome.failures:
        yield Settled(stem, Verdict(Status.FAILED, f"{failure.kind}: {failure.detail}"))
    if not cases and not outcome.failures:
        yield Settled(stem, Verdict(Status.LEFT_OUT, next(iter(outcome.counts))))
    for configuration in batch.configurations if cases else ():
        name = f"{stem} --configuration {configuration}"
        try:
            ptx = batch.compiler.compile(configuration.module(cases), configuration)
        except Rejected as rejection:
            yield Settled(name, Verdict(Status.FAILED, ": ".join(rejection.args)))
        else:
            yield Generated(name, ptx, cases, expected)


def _campaign(family: str, options: argparse.Namespace) -> list[checker.Batch]:
    indices = campaign.fixed_indices(family)[: options.cases]
    if options.seed != FIXED_SEED and options.cases:
        indices = range(options.cases)
    return [
        replace(batch, configurations=tuple(options.configuration), place="gpu")
        for batch in campaign.batches_of(options.seed, family, indices, Compiler())
    ]


def _groups(options: argparse.Namespace) -> Iterator[list[Job]]:
    if BENCHMARK in options.suite:
        yield [*run_time.jobs()]
    for modules in options.modules:
        yield expectations.jobs_of(modules, Compiler().program)
    # The families take turns, so that a run that is cut short has met them all.
    families = [each for each in options.suite if each in SUITES and each != BENCHMARK]
    for batches in itertools.zip_longest(*(_campaign(family, options) for family in families)):
        yield from ([*_jobs_of(batch)] for batch in batches if batch)


def main() -> int:
    options = _parse_arguments()
    counts: Counter[Status | None] = Counter()

    def noted(jobs: list[Job]) -> list[Job]:
        for job in jobs:
            verdict = job.verdict if isinstance(job, Settled) else None
            counts[verdict and verdict.status] += job.size
            if verdict and verdict.status == Status.FAILED:
                print(f"FAILED {job.name}: {verdict.detail}", file=sys.stderr)
        return jobs

    folder.write(options.output, map(noted, _groups(options)))
    size = sum(path.stat().st_size for path in options.output.rglob("*") if path.is_file())
    print(f"{counts[None]} kernels in {size / 2**20:.1f} MiB; {counts[Status.FAILED]} failures")
    print(f"Where there is a GPU, run: python3 {options.output}")
    return 1 if counts[Status.FAILED] else 0


if __name__ == "__main__":
    sys.exit(main())
