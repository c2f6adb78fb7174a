"""Times each feature, through each way in, beside its peer, on a small and a large input."""

import argparse
import importlib
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from types import ModuleType

import modules
from modules import BUILD, HERE, PTXC, Timer, in_toolkit, llvm_tool

GPU = "sm_80"
TARGET = modules.target_options(GPU)
STAND_IN = BUILD / "src/nvvm/libnvvm.so.4"
SMALL_KERNEL = HERE / "kernels/nbody.cu"
SECONDS_FOR_RUNS = 1.5
EMPTY_SPEC = "format: 1\n"
MATHEMATICS = """acos acosh asin asinh atan atanh cbrt cos cosh cospi erf erfc erfcinv erfcx erfinv
    exp exp10 exp2 expm1 j0 j1 lgamma log log10 log1p log2 normcdf normcdfinv rcbrt sin sinh sinpi
    tan tanh tgamma y0 y1"""

Command = list[str | Path]


@dataclass
class Row:
    way_in: str
    feature: str
    peer: str
    ours: Timer
    theirs: Timer


def cpu(*commands: Command) -> Timer:
    return lambda: sum(map(modules.cpu_seconds, commands))


def wall(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def written(name: str, text: str) -> Path:
    Path(name).write_text(text)
    return Path(name)


def bitcode(module: Path) -> Path:
    subprocess.run([llvm_tool("llvm-as"), module, "-o", f"{module.stem}.bc"], check=True)
    return Path(f"{module.stem}.bc")


def kernels_like(sample: Path, variants: list[dict[str, str]]) -> Path:
    """A copy of the sample's kernel for each set of replacements. libNVVM reads the result."""
    head, body, tail = re.split(r"(?ms)(^declare float.*^}|^define.*^})", sample.read_text())
    annotation = re.findall(r"(?m)^!0 = (.*)", tail)[0]
    name = re.findall(r"@\w+", annotation)[0]
    parts = [head, "!nvvmir.version = !{!0}", "!0 = !{i32 2, i32 0}"]
    for number, replacements in enumerate(variants, 1):
        text = f"{body}\n!{number} = {annotation}".replace(name, f"{name}{number}")
        for old, new in replacements.items():
            text = text.replace(old, new)
        parts.append(text)
    listed = ", ".join(f"!{number + 1}" for number in range(len(variants)))
    return written(
        f"many-{sample.name}", "\n".join([*parts, f"!nvvm.annotations = !{{{listed}}}\n"])
    )


def plain_kernels(is_large: bool) -> Path:
    return kernels_like(HERE / "scale.ll", [{}] * 500) if is_large else HERE / "scale.ll"


def mathematical_kernels(is_large: bool) -> Path:
    variants = [
        {
            "powf": name + suffix,
            "(float, float)": "(float)",
            ", float %exponent)": ")",
            "float": real,
        }
        for name in MATHEMATICS.split()
        for suffix, real in (("f", "float"), ("", "double"))
    ]
    return kernels_like(HERE / "power.ll", variants) if is_large else HERE / "power.ll"


def ptxc(*arguments: str | Path) -> Command:
    return [PTXC, *TARGET, *arguments, "-o", "ours.out"]


def llvm(name: str, *arguments: str | Path) -> Command:
    """Writes a file that has the tool's name."""
    return [llvm_tool(name), *([] if name == "llvm-link" else TARGET), *arguments, "-o", name]


def compiled_by_llvm(module: str | Path) -> list[Command]:
    return [llvm("opt", "-O3", module), llvm("llc", "-O3", "opt")]


def command_rows(is_large: bool) -> Iterator[Row]:
    def module(name: str, *options: str) -> Path:
        if is_large:
            return modules.cub_module("float", name, *options)
        options = "-O3", "-nocudainc", "-nocudalib", *options
        return modules.module_from(SMALL_KERNEL, f"{SMALL_KERNEL.stem}-O3{name}", *options)

    def beside_llc(feature: str, source: Path, *options: str | Path, level: str = "-O3") -> Row:
        ours, theirs = ptxc(level, source, *options), llvm("llc", level, source)
        return Row("command", feature, "llc", cpu(ours), cpu(theirs))

    text, raw = module(""), module("-raw", "-Xclang", "-disable-llvm-passes")
    yield beside_llc("text", text)
    yield beside_llc("bitcode", bitcode(text))
    yield Row("command", "unoptimised", "opt, llc", cpu(ptxc(raw)), cpu(*compiled_by_llvm(raw)))
    yield beside_llc("`-O0`", raw, level="-O0")
    yield beside_llc("`-g`", module("-g", "-g", "--cuda-noopt-device-debug"))
    yield beside_llc("`--explain`", text, "--explain")
    yield beside_llc("`--spec`", text, "--spec", written("spec.yaml", EMPTY_SPEC))
    printed = cpu(llvm("opt", "-O3", "-S", raw))
    yield Row("command", "`--emit ir`", "opt", cpu(ptxc(raw, "--emit=ir")), printed)

    calls, archive = mathematical_kernels(is_large), Path("library.a")
    archive.unlink(missing_ok=True)
    subprocess.run([llvm_tool("llvm-ar"), "rc", archive, bitcode(text), libdevice()], check=True)
    for feature, library in ("libdevice", libdevice()), ("an archive", archive):
        link = llvm("llvm-link", "--only-needed", "--internalize", calls, library)
        ours = cpu(ptxc(calls, "--link", library))
        theirs = cpu(link, *compiled_by_llvm("llvm-link"))
        yield Row("command", feature, "llvm-link, opt, llc", ours, theirs)

    copies = [
        written(f"copy{number}.ll", re.sub(r"(?<=[@$]_)Z", f"Y{number}", text.read_text()))
        for number in range(12 if is_large else 1)
    ]
    one, two = (partial(wall, cpu(ptxc(*copies, "-j", threads))) for threads in "12")
    yield Row("command", "`-j 2`, wall time", "`-j 1`", two, one)


@cache
def libdevice() -> Path:
    return in_toolkit("nvvm/libdevice/libdevice.10.bc") or sys.exit("this needs libdevice")


@cache
def python_module() -> ModuleType:
    """The checkout's, with this build's library."""
    shutil.copytree(HERE.parent / "python/ptxc", "site/ptxc")
    Path("site/ptxc/libptxc.so").symlink_to(BUILD / "libptxc.so")
    sys.path.insert(0, os.path.abspath("site"))
    return importlib.import_module("ptxc")


def latency(library: Path, *inputs: Path) -> float:
    return float(subprocess.check_output([BUILD / "benchmarks/latency", library, *inputs])) / 1e6


def in_python(module: Path, **options: object) -> float:
    work = partial(python_module().compile, module.read_text(), GPU, **options)
    return sorted(wall(work) for _ in range(11))[5]


def library_rows(is_large: bool) -> Iterator[Row]:
    libnvvm = in_toolkit("nvvm/lib64/libnvvm.so.4", "lib/libnvvm.so.4")
    if not libnvvm:
        sys.exit("this needs libNVVM")
    plain, calls = plain_kernels(is_large), mathematical_kernels(is_large)
    cases = {
        "text": [plain],
        "libdevice, unused": [plain, libdevice()],
        "libdevice": [calls, libdevice()],
    }
    peers = {name: cache(partial(latency, libnvvm, *inputs)) for name, inputs in cases.items()}
    for name, inputs in cases.items():
        ours = cache(partial(latency, STAND_IN, *inputs))
        yield Row("libptxc, stand-in", name, "libNVVM", ours, peers[name])
    for name in "text", "libdevice":
        yield Row("Python", name, "libNVVM", partial(in_python, cases[name][0]), peers[name])
    with_spec = partial(in_python, plain, spec=EMPTY_SPEC.encode())
    yield Row("Python", "a spec", "libNVVM", with_spec, peers["text"])


def launcher_rows(is_large: bool) -> Iterator[Row]:
    source: Command = [SMALL_KERNEL, "-nocudainc", "-nocudalib"]
    if is_large:
        source = [HERE / "cub.cu", *modules.cub_options("float")]
    clang: Command = [llvm_tool("clang++"), "-O3", "-w", "-S", f"--offload-arch={GPU}", *source]
    clang += ["--cuda-device-only", "--cuda-feature=+ptx78", "-o", "clang.ptx"]
    yield Row("launcher", "CUDA to PTX", "clang", cpu([BUILD / "ptxc-launch", *clang]), cpu(clang))


def figure(number: float) -> str:
    """With two significant digits at least."""
    return f"{number:,.{max(0, 1 - math.floor(math.log10(number)))}f}"


WAYS_IN = {"command": command_rows, "libraries": library_rows, "launcher": launcher_rows}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench-features", description=__doc__)
    parser.add_argument("--only", action="append", choices=WAYS_IN, help="only these ways in")
    parser.add_argument("--small", action="store_true", help="leave out the large inputs")
    parser.add_argument("--runs", type=int, default=9, help="at most (default: 9)")
    arguments = parser.parse_args()
    sizes = {"Small": False} if arguments.small else {"Small": False, "Large": True}
    table: dict[tuple[str, ...], list[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["PTXC_LIBDEVICE"] = str(libdevice())
        for name in arguments.only or WAYS_IN:
            for row in (row for is_large in sizes.values() for row in WAYS_IN[name](is_large)):
                ours, theirs = modules.least_times(
                    [row.ours, row.theirs], arguments.runs, SECONDS_FOR_RUNS
                )
                cells = table.setdefault((row.way_in, row.feature, row.peer), [])
                cells += [figure(ours * 1e3), figure(theirs / ours)]
    heads = [head for size in sizes for head in (f"{size}, ms", "Times as fast")]
    print("| Way in | Feature | Peer |", " | ".join(heads), "|")
    print("|---|---|---|" + "--:|" * len(heads))
    for names, cells in table.items():
        print("|", " | ".join([*names, *cells]), "|")


if __name__ == "__main__":
    main()
