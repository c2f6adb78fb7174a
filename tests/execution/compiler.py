"""The compiler under test, the configurations it runs in, and the tools that vet what it writes."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from execution.case import Case, module_text
from execution.native import LLC

OPT = "opt-22"
DEFAULT_PATH = os.environ.get("PTXC") or str(Path(__file__).resolve().parents[2] / "build/ptxc")
SECONDS_ALLOWED = 60
COMMON_LAYOUT = "i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
# "short" has 32-bit pointers to shared, constant and local memory.
POINTER_LAYOUTS = {
    "64": "p6:32:32",
    "short": "p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32",
    "32": "p:32:32-p6:32:32-p7:32:32",
}


class Rejected(Exception):
    """A tool would not take its input. The arguments are the kind of failure and its message."""


@dataclass(frozen=True)
class Configuration:
    level: int
    architecture: int
    pointers: str

    def __str__(self) -> str:
        return f"O{self.level}-sm_{self.architecture}-{self.pointers}"

    @classmethod
    def parse(cls, text: str) -> "Configuration":
        level, architecture, pointers = text.split("-")
        if pointers not in POINTER_LAYOUTS:
            raise ValueError(text)
        return cls(int(level.removeprefix("O")), int(architecture.removeprefix("sm_")), pointers)

    @property
    def options(self) -> list[str]:
        version = 88 if self.architecture >= 100 else 84
        return [f"-O{self.level}", f"-mcpu=sm_{self.architecture}", f"-mattr=+ptx{version}"]

    @property
    def can_be_assembled(self) -> bool:
        """ptxas 13 has dropped the older GPUs and 32-bit addresses."""
        return self.architecture >= 75 and self.pointers != "32"

    def module(self, cases: list[Case]) -> str:
        machine, pointer_bits = ("nvptx", 32) if self.pointers == "32" else ("nvptx64", 64)
        return (
            f'target datalayout = "e-{POINTER_LAYOUTS[self.pointers]}-{COMMON_LAYOUT}"\n'
            f'target triple = "{machine}-nvidia-cuda"\n\n{module_text(cases, pointer_bits)}'
        )


@dataclass(frozen=True)
class Compiler:
    """ptxc by its path, or "llc", which serves to check the generators and the interpreter."""

    path: str = DEFAULT_PATH

    @property
    def program(self) -> str:
        return LLC if self.path == "llc" else self.path

    def compile(self, module: str, configuration: Configuration, *options: str) -> str:
        command = [self.program, *configuration.options, *options, "-", "-o", "-"]
        if self.path == "llc":
            command += ["-nvptx-short-ptr"] * (configuration.pointers == "short")
        return run_tool("refusal", command, module)

    def verify(self, module: str, configuration: Configuration) -> None:
        emitted = self.compile(module, configuration, "--emit", "ir")
        run_tool("invalid IR", [OPT, "-passes=verify", "-disable-output"], emitted)


def assemble(ptx: str, configuration: Configuration) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "cases.ptx")
        source.write_text(ptx)
        target = f"-arch=sm_{configuration.architecture}"
        run_tool("invalid PTX", ["ptxas", "-O0", target, source, "-o", f"{folder}/cases.cubin"], "")


def run_tool(kind: str, command: list, given: str) -> str:
    try:
        done = subprocess.run(
            command,
            input=given,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS_ALLOWED,
        )
    except subprocess.TimeoutExpired:
        raise Rejected("hang", f"{command[0]} ran for {SECONDS_ALLOWED} seconds") from None
    message = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[:4])
    if done.returncode < 0:
        raise Rejected("crash", f"{message}\nended by signal {-done.returncode}".strip())
    if done.returncode != 0:
        raise Rejected(kind, message or f"exit status {done.returncode}")
    return done.stdout
