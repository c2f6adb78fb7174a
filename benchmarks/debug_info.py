"""Compares ptxc's debug information with llc's: the variables that it locates, and its cost."""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import modules
from modules import PTXC

RUNS = 9
ENTRY = re.compile(r"(0x[0-9a-f]+):( +)(\w+)")
ATTRIBUTE = re.compile(r" +DW_AT_(\w+)\t\((.*)")
Variable = tuple[str, str, str, str]  # its function, name, line and type


@dataclass
class Entry:
    tag: str
    parent: "Entry | None"
    attributes: dict[str, str] = field(default_factory=dict)


def read_entries(dump: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    path: list[Entry] = []
    for line in dump.splitlines():
        if found := ENTRY.match(line):
            del path[len(found[2]) // 2 :]
            path.append(Entry(found[3], path[-1] if path else None))
            entries[found[1]] = path[-1]
        elif (found := ATTRIBUTE.match(line)) and path:
            path[-1].attributes[found[1]] = found[2]
    return entries


def located_variables(dump: str) -> set[Variable]:
    entries = read_entries(dump)

    def inherited(entry: Entry | None, name: str) -> str:
        while entry and name not in entry.attributes:
            origin = entry.attributes.get("abstract_origin") or entry.attributes.get(
                "specification"
            )
            entry = entries[origin[:10]] if origin else None
        return re.sub(r"^0x\w+ ", "", entry.attributes[name]) if entry else ""

    def function_of(entry: Entry | None) -> str:
        while entry and entry.tag not in ("DW_TAG_subprogram", "DW_TAG_inlined_subroutine"):
            entry = entry.parent
        return inherited(entry, "name")

    return {
        (function_of(e), inherited(e, "name"), inherited(e, "decl_line"), inherited(e, "type"))
        for e in entries.values()
        if e.tag in ("DW_TAG_variable", "DW_TAG_formal_parameter")
        and e.attributes.keys() & {"location", "const_value"}
    }


def time_afresh(command: list[str]) -> float:
    """The command ends in its output's path."""
    Path(command[-1]).unlink(missing_ok=True)
    return modules.cpu_seconds(command)


def assemble(command: list[str], gpu: str) -> tuple[set[Variable], str]:
    """The variables in the cubin of the command's output, and what ptxas says."""
    ptx, cubin = command[-1], f"{command[-1]}.cubin"
    ptxas = subprocess.run(
        ["ptxas", "-g", "-c", f"-arch={gpu}", ptx, "-o", cubin], capture_output=True, text=True
    )
    if ptxas.returncode:
        raise ValueError(f"ptxas refuses the PTX of {Path(command[0]).name}")
    dump = subprocess.run(
        [modules.llvm_tool("llvm-dwarfdump"), cubin], capture_output=True, errors="replace"
    )
    return located_variables(dump.stdout), ptxas.stderr


def compare(paths: list[Path], level: str, arguments: argparse.Namespace, folder: str) -> None:
    print(f"\n{level:24}{'llc locates':>12}{'ptxc too':>10}{'and more':>10}", end="")
    print(f"{'llc, ms':>10}{'ptxc, ms':>10}{'llc/ptxc':>10}")
    rows = []
    for path in paths:
        options = [level, *modules.target_options(arguments.arch), str(path)]
        commands = [
            [compiler, *options, "-o", f"{folder}/{Path(compiler).name}.ptx"]
            for compiler in (str(PTXC), modules.llvm_tool("llc"))
        ]
        try:
            our_time, time = modules.least_times(
                [partial(time_afresh, each) for each in commands], RUNS
            )
            (ours, said), (theirs, _) = (assemble(command, arguments.arch) for command in commands)
        except ValueError as refusal:
            print(f"{path.stem[-24:]:24}  left out: {refusal}")
            continue
        rows.append((len(theirs), len(theirs & ours), len(ours - theirs), time, our_time))
        print_row(path.stem, *rows[-1])
        print(said, end="")
        for variable in sorted(theirs - ours) if arguments.verbose else ():
            print("    only llc locates", *variable)
    if not rows:
        sys.exit("nothing was measured")
    print_row("total", *map(sum, zip(*rows, strict=True)))


def print_row(name: str, theirs: float, both: float, more: float, llc: float, ptxc: float) -> None:
    counts = f"{theirs:12}{both:10}{more:10}"
    print(f"{name[-24:]:24}{counts}{llc * 1e3:10.1f}{ptxc * 1e3:10.2f}{llc / ptxc:9.1f}x")


def own_modules() -> list[Path]:
    options = "-O0", "-g", "-nocudainc", "-nocudalib"
    return [modules.module_from(path, f"{path.stem}-g", *options) for path in modules.KERNELS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, nargs="?", help="of .ll files (default: benchmarks/kernels at -O0 -g)"
    )
    parser.add_argument("--arch", default="sm_90", metavar="GPU")
    parser.add_argument("-O", dest="levels", action="append", help="0 or 2 (default: both)")
    parser.add_argument("-v", dest="verbose", action="store_true", help="list what is missing")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.rglob("*.ll")) if arguments.folder else own_modules()
    paths = [path for path in paths if b"FullDebug" in path.read_bytes()]
    with tempfile.TemporaryDirectory() as folder:
        for level in arguments.levels or "02":
            compare(paths, f"-O{level}", arguments, folder)


if __name__ == "__main__":
    main()
