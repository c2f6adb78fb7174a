"""The report of a run. Failures are written as they come, and the totals last."""

import statistics
import threading
from collections import Counter, defaultdict
from textwrap import indent
from typing import TextIO

from gpu.jobs import Job, Status, Verdict

MOST_PRINTED_FAILURES = 10
MOST_NAMED_JOBS = 3
ALL_PASSED, SOME_FAILED, NOTHING_RAN, CUT_SHORT = range(4)


class Report:
    """All of it goes to the file, and all but the later failures to the standard output."""

    def __init__(self, file: TextIO):
        self.file = file
        self.lock = threading.Lock()
        self.totals: Counter[Status] = Counter()
        self.suites: dict[str, Counter[Status]] = defaultdict(Counter)
        # By status and reason: how many kernels of each job did not run.
        self.absences: dict[tuple[Status, str], Counter[str]] = defaultdict(Counter)
        self.timings: list[tuple[str, Verdict]] = []

    def say(self, text: str, is_printed: bool = True) -> None:
        print(text, file=self.file, flush=True)
        if is_printed:
            print(text, flush=True)

    def add(self, job: Job, verdict: Verdict) -> None:
        with self.lock:
            self.totals[verdict.status] += 1
            self.suites[job.suite][verdict.status] += 1
            if verdict.status == Status.FAILED:
                is_printed = self.totals[Status.FAILED] <= MOST_PRINTED_FAILURES
                self.say(f"FAILED {job.name}\n{indent(verdict.detail, '    ')}", is_printed)
            elif verdict.status != Status.PASSED:
                self.absences[verdict.status, verdict.detail][job.name] += 1
            elif verdict.seconds:
                self.timings.append((job.name.partition("/")[2], verdict))

    def finish(self, seconds: float) -> int:
        """Returns the exit status."""
        if (more := self.totals[Status.FAILED] - MOST_PRINTED_FAILURES) > 0:
            print(f"and {more} more failures, in {self.file.name}")
        self._say_timings()
        self._say_absences()
        self.say(f"\n{'kernels':24}" + "".join(f"{status.value:>12}" for status in Status))
        for suite, counts in [*self.suites.items(), (f"all, in {seconds:.0f} s", self.totals)]:
            self.say(f"{suite:24}" + "".join(f"{counts[status]:12}" for status in Status))
        if self.totals[Status.FAILED]:
            return SOME_FAILED
        if not self.totals[Status.PASSED]:
            return NOTHING_RAN
        return CUT_SHORT if self.totals[Status.UNFINISHED] else ALL_PASSED

    def _say_timings(self) -> None:
        if not self.timings:
            return
        self.say(f"\n{'microseconds':16}{'target':8}{'ptxc':>10}{'llc -O3':>10}{'ratio':>8}")
        ratios = []
        for name, verdict in self.timings:
            ours, theirs = (1e6 * each for each in verdict.seconds)
            ratios.append(ours / theirs)
            self.say(f"{name:16}{verdict.detail:8}{ours:10.1f}{theirs:10.1f}{ratios[-1]:8.3f}")
        self.say(f"{'geometric mean':44}{statistics.geometric_mean(ratios):8.3f}")

    def _say_absences(self) -> None:
        for (status, reason), jobs in self.absences.items():
            self.say(f"\n{jobs.total()} {status.value}: {reason}")
            for rank, name in enumerate(sorted(jobs)):
                self.say(f"    {name}", is_printed=rank < MOST_NAMED_JOBS)
            if len(jobs) > MOST_NAMED_JOBS:
                print(f"    and {len(jobs) - MOST_NAMED_JOBS} more")
