"""Takes the examples out of the README and the docs, so that tests run them as they are written."""

import os
import re
import shlex
from pathlib import Path

from toolchain import PTXC, ROOT, run


def example(page: str, holding: str) -> str:
    """The one block of code on the page that holds this text."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)
    (block,) = (block for block in blocks if holding in block)
    return block


def run_in_shell(script: str, folder: Path, given: str = "", **programs: list) -> str:
    """Each of `programs` is put on PATH under its name, and so is ptxc."""
    commands = folder / "bin"
    commands.mkdir()
    for name, words in ({"ptxc": [PTXC]} | programs).items():
        (commands / name).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        (commands / name).chmod(0o755)
    environment = os.environ | {"PATH": f"{commands}{os.pathsep}{os.environ['PATH']}"}
    return run("sh", "-ec", script, cwd=folder, env=environment, input=given)
