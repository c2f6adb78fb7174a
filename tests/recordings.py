"""Outputs that are kept in files beside their inputs. `./dev golden` writes them afresh."""

import os
import re
import shlex
from pathlib import Path


def options_of(module: Path) -> list[str]:
    """From a first line such as `; ptxc --arch sm_90 -O0`."""
    found = re.match(r"; ptxc (-.*)", module.read_text())
    return shlex.split(found[1]) if found else []


def check_recording(recording: Path, output: str) -> None:
    if os.environ.get("PTXC_REFRESH_GOLDEN"):
        recording.write_text(output)
    assert output == recording.read_text(), "if the change is meant, run ./dev golden"
