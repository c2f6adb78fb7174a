"""Runs ptxc's and llc's PTX for real kernels on the same generated arguments, and compares memory.

    python3 -m execution.real_kernels FOLDER --compiler build/ptxc

FOLDER holds IR modules and a manifest.tsv with the columns file, arch, ptx, link and tags.
docs/interpreter.md says which differences are allowed.
"""

import argparse
import csv
import functools
import hashlib
import itertools
import math
import pickle
import random
import re
import shutil
import statistics
import struct
import subprocess
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from execution import machine, native
from execution.machine import Buffer, Fault, Launch, Result, WithPointers

BUFFER_BYTES = 1 << 17
SHARED_BYTES = 96 << 10
REFERENCE_STEP_LIMIT = 4_000_000
STEP_LIMIT = 50 * REFERENCE_STEP_LIMIT
RUNS_PER_KERNEL = 3
RELAXED_FLOATS = re.compile(r"\b(fast|contract|afn|arcp|reassoc) |llvm\.fmuladd|@__nv_")
# For each struct format: the smallest normal value, and the relative and absolute error allowed.
# Two floats can read as a tiny double, so an absolute error for doubles would hide any in floats.
TOLERANCES = {
    "<d": (2.0**-1022, 1e-12, 0),
    "<f": (2.0**-126, 1e-4, 1e-4),
    "<2e": (2.0**-14, 4e-3, 4e-3),
}


class Refused(Exception):
    """A compiler gave no PTX."""


@dataclass(frozen=True)
class Module:
    name: str
    path: Path
    flags: tuple[str, str]
    needs_libdevice: bool


@dataclass(frozen=True)
class Layout:
    """An IR type: its scalars are (offset, name) pairs."""

    size: int
    alignment: int
    scalars: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Kernel:
    name: str
    parameters: tuple[Layout, ...]
    required_block: tuple[int, int, int] | None
    thread_limit: int


@dataclass(frozen=True)
class Recipe:
    """A guess at arguments that a kernel can run on."""

    contents: str  # of every buffer
    integer: int  # the value of the integer arguments
    block: tuple[int, int, int]
    blocks: int = 1
    growth: int = 0  # added to the integer for each argument before it, to give ranges a length
    hidden_pointer: int | None = None  # an offset in every struct, where unions and slices hide one


RECIPES = [
    Recipe("floats", 64, (32, 1, 1), 2),
    Recipe("small", 64, (64, 1, 1)),
    Recipe("doubles", 32, (32, 1, 1)),
    Recipe("bytes", 32, (32, 1, 1)),
    Recipe("floats", 16, (16, 16, 1)),
    Recipe("rising", 8, (32, 1, 1)),
    Recipe("small", 256, (256, 1, 1)),
    Recipe("longs", 8, (8, 1, 1)),
    Recipe("floats", 4, (4, 1, 1)),
    Recipe("floats", 128, (128, 1, 1)),
    Recipe("doubles", 8, (8, 8, 1)),
    Recipe("small", 4, (128, 1, 1)),
    Recipe("bytes", 2, (1, 1, 1)),
    Recipe("small", 1, (1, 1, 1)),
    Recipe("zeros", 32, (256, 1, 1)),
    Recipe("zeros", 1, (32, 1, 1)),
    Recipe("small", 0, (256, 1, 1)),
    Recipe("rising", 0, (32, 1, 1), growth=1),
    Recipe("bytes", 1, (128, 1, 1), growth=2),
    Recipe("floats", 8, (32, 1, 1), hidden_pointer=0),
    Recipe("floats", 8, (32, 1, 1), hidden_pointer=8),
]


@dataclass
class Reference:
    """A clean run of llc's PTX, and the same with other junk and other addresses."""

    recipe: Recipe
    result: Result
    repeated: Result


def read_manifest(folder: Path) -> Iterator[Module]:
    with open(folder / "manifest.tsv", newline="") as manifest:
        for row in csv.DictReader(manifest, delimiter="\t"):
            if "llc-wrong-data" not in row["tags"].split(","):
                flags = (f"-mcpu={row['arch']}", f"-mattr=+ptx{row['ptx']}")
                yield Module(row["file"], folder / row["file"], flags, row["link"] == "libdevice")


def output_of(*command: str | Path, stdin: bytes = b"") -> bytes:
    done = subprocess.run(command, input=stdin, capture_output=True)
    if done.returncode != 0:
        first_line = done.stderr.decode(errors="replace").partition("\n")[0]
        raise Refused(f"{Path(command[0]).name} (status {done.returncode}): {first_line}")
    return done.stdout


def libdevice() -> Path:
    ptxas = shutil.which("ptxas") or sys.exit("ptxas is not on PATH, so libdevice cannot be found")
    return Path(ptxas).resolve().parents[1] / "nvvm/libdevice/libdevice.10.bc"


def llc_ptx(module: Module, level: str) -> str:
    source = module.path.read_bytes()
    # llc takes pointer widths from this flag, whatever the module's datalayout says.
    short = ["-nvptx-short-ptr"] if re.search(rb'datalayout = "[^"]*p3:32', source) else []
    if module.needs_libdevice:
        link = ["llvm-link-22", "--only-needed", "--internalize", "-", libdevice()]
        source = output_of(*link, stdin=source)
    command = ["llc-22", level, "-mtriple=nvptx64-nvidia-cuda", *module.flags, *short]
    return output_of(*command, stdin=source).decode(errors="replace")


def ptxc_ptx(compiler: Path, module: Module) -> str:
    link = ["--link", libdevice()] if module.needs_libdevice else []
    command = [compiler.resolve(), "-O2", module.path, *module.flags, *link, "-o", "-"]
    return output_of(*command).decode(errors="replace")


def tokens_of(text: str) -> list[str]:
    """The tokens in reverse, so that pop() gives the next."""
    return re.findall(r'%?"[^"]*"|<\{|\}>|[-%\w.$]+|\S', text)[::-1]


def aggregate(members: list[Layout], is_packed: bool = False) -> Layout:
    size, alignment, scalars = 0, 1, []
    for member in members:
        if not is_packed:
            size += -size % member.alignment
            alignment = max(alignment, member.alignment)
        scalars += [(size + offset, name) for offset, name in member.scalars]
        size += member.size
    return Layout(size + -size % alignment, alignment, tuple(scalars))


def read_type(tokens: list[str], named_types: dict[str, str]) -> Layout:
    token = tokens.pop()
    if token in named_types:
        return read_type(tokens_of(named_types[token]), named_types)
    if token in ("[", "<"):
        count, _ = int(tokens.pop()), tokens.pop()
        array = aggregate([read_type(tokens, named_types)] * count)
        if tokens.pop() == "]":
            return array
        size = 1 << (array.size - 1).bit_length()
        return Layout(size, size, array.scalars)
    if token in ("{", "<{"):
        members = []
        while tokens[-1] not in ("}", "}>"):
            members.append(read_type(tokens, named_types))
            if tokens[-1] == ",":
                tokens.pop()
        return aggregate(members, is_packed=tokens.pop() == "}>")
    if tokens and tokens[-1] == "addrspace":
        del tokens[-4:]
    sizes = {"ptr": 8, "double": 8, "float": 4, "half": 2, "bfloat": 2, "fp128": 16}
    size = sizes.get(token) or 1 << ((int(token[1:]) - 1) // 8).bit_length()
    return Layout(size, min(size, 16), ((0, token),))


def read_parameters(text: str, named_types: dict[str, str]) -> tuple[Layout, ...]:
    """`text` follows the parenthesis that opens a function's parameters."""
    tokens, parameters = tokens_of(text), []
    while tokens[-1] != ")":
        layout, depth = read_type(tokens, named_types), 0
        while depth or tokens[-1] not in (",", ")"):
            token = tokens.pop()
            depth += (token == "(") - (token == ")")
            if token == "byval":
                tokens.pop()
                layout = read_type(tokens, named_types)
                tokens.pop()
        parameters.append(layout)
        if tokens[-1] == ",":
            tokens.pop()
    return tuple(parameters)


def extent_of(directive: str, header: str) -> tuple[int, int, int] | None:
    found = re.search(rf"\.{directive}\s+([\d, ]+)", header)
    return (*map(int, found[1].split(",")), 1, 1)[:3] if found else None


def find_kernels(module: Module, ptx: str) -> list[Kernel]:
    """PTX has the launch bounds, but only the IR tells pointers, integers and floats apart."""
    ir = output_of("opt-22", "-S", "-disable-verify", module.path).decode(errors="replace")
    named_types = dict(re.findall(r"^(%.*?) = type (.*)", ir, re.M))
    signatures = dict(re.findall(r'^define [^@]*@"?([^("]+)"?\((.*)', ir, re.M))
    kernels = []
    for name, header in re.findall(r"\.entry ([\w$]+)\(([^{;]*)\{", ptx):
        if name not in signatures:  # made by the compiler, to run global constructors
            continue
        parameters = read_parameters(signatures[name], named_types)
        limit = math.prod(extent_of("maxntid", header) or [0])
        kernels.append(Kernel(name, parameters, extent_of("reqntid", header), limit))
    return kernels


@functools.cache
def buffer_of(contents: str, number: int) -> Buffer:
    generator = random.Random(f"{contents} {number}")
    if contents in ("bytes", "zeros"):
        return Buffer((generator.randbytes if contents == "bytes" else bytes)(BUFFER_BYTES))
    code, value_at = {
        "floats": ("f", lambda _: generator.uniform(0.25, 2)),
        "doubles": ("d", lambda _: generator.uniform(0.25, 2)),
        "small": ("i", lambda _: generator.randrange(8)),
        "longs": ("q", lambda _: generator.randrange(8)),
        "rising": ("i", lambda index: index),
    }[contents]
    count = BUFFER_BYTES // struct.calcsize(code)
    return Buffer(struct.pack(f"<{count}{code}", *map(value_at, range(count))))


def scalar_bytes(name: str, recipe: Recipe, argument: int, offset: int) -> bytes:
    value = 0.75 + (offset + 4 * argument) % 64 / 32
    if name in ("half", "float", "double"):
        return struct.pack({"half": "<e", "float": "<f", "double": "<d"}[name], value)
    if name == "bfloat":
        return struct.pack("<f", value)[2:]
    bits = 128 if name == "fp128" else int(name[1:])
    integer = recipe.integer + argument * recipe.growth
    return (integer % (1 << bits)).to_bytes((bits + 7) // 8, "little")


def launch_of(kernel: Kernel, recipe: Recipe) -> Launch:
    arguments, numbers = [], itertools.cycle(range(8))
    for layout in kernel.parameters:
        data, pointers = bytearray(layout.size), {}
        for offset, name in layout.scalars:
            is_hidden = offset == recipe.hidden_pointer and layout.size >= max(16, offset + 8)
            if name == "ptr" or is_hidden:
                pointers[offset] = buffer_of(recipe.contents, next(numbers))
            else:
                value = scalar_bytes(name, recipe, len(arguments), offset)
                data[offset : offset + len(value)] = value
        arguments.append(WithPointers(bytes(data), pointers))
    # A kernel with a launch bound is as a rule written for a block of just that size.
    block = recipe.block
    if kernel.thread_limit and math.prod(block) != kernel.thread_limit:
        block = (kernel.thread_limit, 1, 1)
    grid = (recipe.blocks, 1, 1)
    return Launch(kernel.name, arguments, grid, kernel.required_block or block, SHARED_BYTES)


def has_effect(launch: Launch, result: Result) -> bool:
    before = [buffer.data for value in launch.arguments for buffer in value.pointers.values()]
    return bool(result.printed) or result.buffers != before


def find_references(ptx: str, kernel: Kernel) -> list[Reference] | str:
    """Runs that finish and change memory, or else the commonest reason that there are none."""
    references, reasons = [], Counter()
    for recipe in RECIPES:
        launch = launch_of(kernel, recipe)
        [result] = machine.run(ptx, [launch], REFERENCE_STEP_LIMIT)
        if isinstance(result, machine.Unsupported) and not references:
            return "unsupported: " + str(result).split(": ", 1)[-1].split(" (thread")[0]
        if isinstance(result, Fault):
            reasons[re.sub(r"line \d+: ", "", str(result)).split(":")[0].split(" (")[0]] += 1
        elif not has_effect(launch, result):
            reasons["changes no buffer"] += 1
        else:
            [repeated] = machine.run(ptx, [launch], REFERENCE_STEP_LIMIT, seed=1)
            if isinstance(repeated, Fault) or repeated.instructions != result.instructions:
                reasons["its path depends on junk or on addresses"] += 1
                continue
            references.append(Reference(recipe, result, repeated))
            if len(references) == RUNS_PER_KERNEL:
                break
    return references or reasons.most_common(1)[0][0]


def reference_side(module: Module) -> dict[Kernel, list[Reference] | str]:
    """Cached by all that it depends on: the module, this file and the interpreter's sources."""
    here = Path(__file__).resolve()
    inputs = [module.path, here, *sorted(here.parents[1].glob("interpreter/*.[ch]"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).digest()

    def compressed() -> bytes:
        ptx = llc_ptx(module, "-O3")
        side = {kernel: find_references(ptx, kernel) for kernel in find_kernels(module, ptx)}
        return zlib.compress(pickle.dumps(side), 1)

    return pickle.loads(zlib.decompress(native.cached((module.flags, digest), compressed)))


def is_close(expected: bytes, actual: bytes, offset: int) -> bool:
    """Whether the word at the offset is a rounding away, read as floats of some format.

    Subnormals and NaNs are never close, since that is what small integers look like.
    """
    for layout, (smallest, relative, absolute) in TOLERANCES.items():
        start = offset - offset % struct.calcsize(layout)
        pairs = zip(
            *(struct.unpack_from(layout, data, start) for data in (expected, actual)), strict=True
        )
        if all(
            left == right
            or (
                not any(0 < abs(value) < smallest for value in (left, right))
                and math.isclose(left, right, rel_tol=relative, abs_tol=absolute)
            )
            for left, right in pairs
        ):
            return True
    return False


def compare(reference: Reference, outcome: Result | Fault, is_relaxed: bool) -> tuple[str, str]:
    """A verdict (identical, close or wrong) and for the last the first difference."""
    if isinstance(outcome, Fault):
        return "wrong", str(outcome)
    expected, repeated = reference.result, reference.repeated
    if expected.printed == repeated.printed != outcome.printed:
        return "wrong", f"printed {outcome.printed[:200]!r}, not {expected.printed[:200]!r}"
    verdict = "identical"
    buffers = zip(expected.buffers, repeated.buffers, outcome.buffers, strict=True)
    for number, (first, second, actual) in enumerate(buffers):
        for offset in range(0, len(first) if actual != first else 0, 4):
            word = slice(offset, offset + 4)
            # A word that differs between llc's own two runs holds junk or an address.
            if actual[word] == first[word] or first[word] != second[word]:
                continue
            if not (is_relaxed and is_close(first, actual, offset)):
                got, wanted = actual[word][::-1].hex(), first[word][::-1].hex()
                return "wrong", f"buffer {number} at {offset} has 0x{got}, not 0x{wanted}"
            verdict = "close"
    return verdict, ""


class Report:
    def __init__(self, is_verbose: bool):
        self.is_verbose = is_verbose
        self.counts: Counter[str] = Counter()
        self.ratios: list[float] = []

    def add(self, verdict: str, subject: str, detail: str) -> None:
        self.counts[verdict] += 1
        if self.is_verbose or verdict in ("wrong", "refused"):
            print(f"{verdict}: {subject}: {detail}", flush=True)

    def summary(self) -> str:
        counts = self.counts
        covered = counts["identical"] + counts["close"] + counts["wrong"]
        ratio = statistics.geometric_mean(self.ratios) if self.ratios else math.nan
        return (
            f"{covered} of {covered + counts['not covered']} kernels covered: "
            f"{counts['identical']} identical, {counts['close']} within the float tolerance, "
            f"{counts['wrong']} wrong\n"
            f"modules refused: {counts['refused']}; by llc: {counts['no reference']}\n"
            f"executed instructions against llc -O3, geometric mean: {ratio:.3f}"
        )


def check_module(module: Module, compiler: Path | None, report: Report) -> None:
    try:
        side = reference_side(module)
    except Refused as refusal:
        return report.add("no reference", module.name, str(refusal))
    try:
        ptx = ptxc_ptx(compiler, module) if compiler else llc_ptx(module, "-O0")
    except Refused as refusal:
        return report.add("refused", module.name, str(refusal))
    is_relaxed = bool(RELAXED_FLOATS.search(module.path.read_text(errors="replace")))
    for kernel, references in side.items():
        subject = f"{module.name} {kernel.name[:80]}"
        if isinstance(references, str):
            report.add("not covered", subject, references)
            continue
        launches = [launch_of(kernel, reference.recipe) for reference in references]
        verdict, detail, executed = "identical", "", 0
        for reference, outcome in zip(
            references, machine.run(ptx, launches, STEP_LIMIT), strict=True
        ):
            found, difference = compare(reference, outcome, is_relaxed)
            verdict = verdict if found == "identical" else found
            if found == "wrong":
                detail = f"{reference.recipe}: {difference}"
                break
            executed += outcome.instructions
        else:
            ratio = executed / sum(reference.result.instructions for reference in references)
            report.ratios.append(ratio)
            detail = f"{ratio:.2f} times llc's instructions"
        report.add(verdict, subject, detail)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--compiler", type=Path, help="the ptxc to check")
    subject.add_argument("--llc-O0", action="store_true", help="check the method, on llc -O0")
    parser.add_argument("--only", default="", help="a regular expression on the modules' names")
    parser.add_argument("--verbose", action="store_true", help="print a line for every kernel")
    options = parser.parse_args()
    if machine.default_place() != machine.INTERPRETER:
        parser.error("guessed arguments need the interpreter's checks: unset PTXC_RUN_ON")
    report = Report(options.verbose)
    for module in read_manifest(options.folder):
        if re.search(options.only, module.name):
            check_module(module, options.compiler, report)
    print(report.summary())
    return 1 if report.counts["wrong"] or report.counts["refused"] else 0


if __name__ == "__main__":
    sys.exit(main())
