"""A prepared folder: jobs, and a copy of the code that runs them, so that it needs nothing else."""

import gzip
import pickle
import shutil
from collections.abc import Iterable
from pathlib import Path

from gpu.jobs import Job

TESTS = Path(__file__).resolve().parents[1]
PACKAGES = "execution", "gpu"
MAIN = """import sys

from gpu import run

if __name__ == "__main__":
    sys.exit(run.main())
"""


def write(folder: Path, groups: Iterable[list[Job]]) -> None:
    """What the jobs of one group share is stored once. Earlier jobs in the folder are dropped."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "jobs").is_dir():
        raise SystemExit(f"{folder} is neither empty nor a prepared folder")
    for name in ("jobs", *PACKAGES):
        shutil.rmtree(folder / name, ignore_errors=True)
        (folder / name).mkdir(parents=True)
    (folder / "__main__.py").unlink(missing_ok=True)
    for number, jobs in enumerate(groups):
        (folder / f"jobs/{number:06}.gz").write_bytes(gzip.compress(pickle.dumps(jobs), 6))
    for package in PACKAGES:
        for source in (TESTS / package).glob("*.py"):
            shutil.copy(source, folder / package)
    # Last, so that a folder whose preparation was cut short does not run.
    (folder / "__main__.py").write_text(MAIN)


def read(folder: Path) -> list[Job]:
    paths = sorted(folder.glob("jobs/*.gz"))
    return [job for path in paths for job in pickle.loads(gzip.decompress(path.read_bytes()))]
