"""Runs a prepared folder on the first GPU. Needs only Python 3.10 and NVIDIA's driver.

Exit status: 0 if all that ran passed, 1 if something failed, 2 if nothing ran (as when there is no
GPU), 3 if nothing failed but the run was cut short.
"""

import argparse
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from execution.cuda_driver import Description
from execution.gpu_session import Limits, OutOfTime, Session
from execution.machine import Fault, NoGpu

from gpu import folder
from gpu.jobs import Benchmark, Job, Status, Verdict
from gpu.report import NOTHING_RAN, Report

FOLDER = Path(__file__).resolve().parents[1]
# What a process takes of the GPU's memory apart from its stacks, with room to spare.
CONTEXT_BYTES = 2 << 30


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=f"python3 {FOLDER.name}", description=__doc__)
    add = parser.add_argument
    add("--only", type=re.compile, default="", metavar="REGEX", help="on the names of the jobs")
    add("--list", action="store_true", help="print those names, and run nothing")
    add("--report", type=Path, default=FOLDER / "report.txt", metavar="FILE")
    add("--minutes", type=float, default=9, metavar="N", help="when to stop (default: 9)")
    add("--timeout", type=float, default=Limits.launch_seconds, metavar="S", help="for one kernel")
    add("--stack", type=int, default=Limits.stack_bytes, metavar="BYTES", help="for one thread")
    add("--processes", type=int, metavar="N", help="default: as many as cores and GPU memory allow")
    return parser.parse_args()


def _process_count(gpu: Description, limits: Limits) -> int:
    """Nearly all the time goes to the driver's compiler, which takes one core in each process."""
    needed = CONTEXT_BYTES + limits.stack_bytes * gpu.resident_threads
    return min(len(os.sched_getaffinity(0)), 1 + gpu.free_bytes // needed)


def _run_job(job: Job, session: Session, report: Report) -> None:
    left = job.size
    try:
        for verdict in job.run(session):
            report.add(job, verdict)
            left -= 1
        return
    except OutOfTime:
        rest = Verdict(Status.UNFINISHED, "the time was up; see --minutes and --only")
    except NoGpu as absence:
        rest = Verdict(Status.UNFINISHED, str(absence))
    except Fault as fault:
        rest = Verdict(Status.FAILED, str(fault))
    for _ in range(left):
        report.add(job, rest)


def _run_jobs(jobs: list[Job], processes: int, limits: Limits, report: Report) -> None:
    waiting: SimpleQueue[Job] = SimpleQueue()
    for job in jobs:
        waiting.put(job)

    def work(_: int) -> None:
        with closing(Session(limits)) as session, suppress(Empty):
            while True:
                _run_job(waiting.get_nowait(), session, report)

    with ThreadPoolExecutor(processes) as pool:
        list(pool.map(work, range(processes)))


def main() -> int:
    options, started = _parse_arguments(), time.monotonic()
    limits = Limits(options.stack, options.timeout, started + 60 * options.minutes)
    jobs = [job for job in folder.read(FOLDER) if options.only.search(job.name)]
    if options.list:
        print("\n".join(job.name for job in jobs))
        return 0
    with options.report.open("w", encoding="utf-8") as file:
        report = Report(file)
        try:
            with closing(Session(limits)) as session:
                gpu = session.describe()
        except (NoGpu, Fault, OutOfTime) as absence:
            report.say(f"{str(absence) or 'the time was up'}\nNothing has run.")
            return NOTHING_RAN
        report.say(str(gpu))
        # A benchmark has the GPU to itself.
        _run_jobs([job for job in jobs if isinstance(job, Benchmark)], 1, limits, report)
        others = [job for job in jobs if not isinstance(job, Benchmark)]
        _run_jobs(others, options.processes or _process_count(gpu, limits), limits, report)
        return report.finish(time.monotonic() - started)
