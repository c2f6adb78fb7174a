"""Jobs for modules whose own comments say what their kernel `test(ptr in, ptr out)` computes.

    ; IN: i32 1 -2, f32 0.5      the contents of `in`
    ; OUT: i32 7                 what the kernel leaves in `out`, whose bytes start as 0xa5
    ; THREADS: 32                the size of its one block, if that is not 1
    ; FLAGS: -O0                 more options for ptxc

A manifest.tsv in the folder or the one above may give each `file` its `arch` and `ptx`.
"""

import csv
import re
import struct
import subprocess
from pathlib import Path

from execution.machine import Buffer, Launch

from gpu.jobs import Expectation, Job, Settled, Status, Verdict

FLOAT_FORMATS = {"f16": "<e", "f32": "<f", "f64": "<d"}
# For a GPU or a driver that is too old for a module's own target.
FALLBACK_TARGETS = ["-mcpu=sm_90", "-mattr=+ptx80"], ["-mcpu=sm_75", "-mattr=+ptx78"]


def jobs_of(folder: Path, ptxc: str) -> list[Job]:
    folder = folder.resolve()
    targets = _targets(folder / "manifest.tsv") or _targets(folder.parent / "manifest.tsv")
    paths = sorted(folder.rglob("*.ll"))
    if not paths:
        raise SystemExit(f"{folder} has no .ll files")
    return [
        _job(str(path.relative_to(folder.parent)), path, targets.get(path, []), ptxc)
        for path in paths
    ]


def _targets(manifest: Path) -> dict[Path, list[str]]:
    lines = manifest.read_text().splitlines() if manifest.exists() else []
    return {
        manifest.parent / row["file"]: [f"-mcpu={row['arch']}", f"-mattr=+ptx{row['ptx']}"]
        for row in csv.DictReader(lines, delimiter="\t")
    }


def _job(name: str, path: Path, target: list[str], ptxc: str) -> Job:
    text = path.read_text(errors="replace")

    def directives(word: str) -> list[str]:
        return re.findall(rf"^; {word}: *(.*?) *$", text, re.MULTILINE)

    expected = _encode(directives("OUT"))
    if not expected:
        return Settled(name, Verdict(Status.LEFT_OUT, "the module has no OUT comment"))
    command = [ptxc, *" ".join(directives("FLAGS")).split(), str(path), "-o", "-"]
    attempts = [
        subprocess.run([*command, *each], capture_output=True, text=True, errors="replace")
        for each in (target, *FALLBACK_TARGETS)
    ]
    if attempts[0].returncode:
        return Settled(name, Verdict(Status.FAILED, f"ptxc: {attempts[0].stderr.strip()}"))
    codes = [each.stdout for each in attempts if not each.returncode]
    buffers = [Buffer(_encode(directives("IN")) or b"\0"), Buffer(b"\xa5" * len(expected))]
    block = (int((directives("THREADS") or ["1"])[0]), 1, 1)
    return Expectation(name, codes, Launch("test", [*buffers], block=block), expected)


def _encode(lines: list[str]) -> bytes:
    data = b""
    for kind, *values in (group.split() for line in lines for group in line.split(",")):
        for value in values:
            if kind in FLOAT_FORMATS:
                data += struct.pack(FLOAT_FORMATS[kind], float(value))
            else:
                bits = int(kind[1:])
                data += (int(value, 0) % 2**bits).to_bytes(bits // 8, "little")
    return data
