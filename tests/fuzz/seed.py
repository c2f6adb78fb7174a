"""Fills a fuzz target's corpus from the project's own tests. usage: seed.py TARGET FOLDER"""

import ast
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def strings_in_tests(pattern: str) -> Iterator[bytes]:
    for path in ROOT.glob("tests/test_*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            is_string = isinstance(node, ast.Constant) and isinstance(node.value, str)
            if is_string and re.search(pattern, node.value, re.MULTILINE):
                yield node.value.encode(errors="replace")


def modules() -> Iterator[bytes]:
    for folder in "tests", "examples", "benchmarks", "src":
        yield from (path.read_bytes() for path in (ROOT / folder).rglob("*.ll"))
    yield from strings_in_tests(r"^(define |declare |@\S+ = )")


def bitcode() -> Iterator[bytes]:
    assemblers = [path for name in ("llvm-as-22", "llvm-as") if (path := shutil.which(name))]
    for assembler in assemblers or sys.exit("the bitcode seeds need llvm-as"):
        for module in modules():
            yield subprocess.run([assembler], input=module, capture_output=True).stdout


def archives() -> Iterator[bytes]:
    """Of bitcode and of objects, with the names that archive.c asks for."""
    sources = ["int g = 1;", "extern int g; int h(void); int f(void) { return g + h(); }"]
    with tempfile.TemporaryDirectory() as folder:
        for flags in "-emit-llvm", "-fembed-bitcode", "-fembed-bitcode -m32":
            paths = [Path(folder, name) for name in ("g.o", "a member with a long name.o")]
            for source, path in zip(sources, paths, strict=True):
                command = ["clang", "-Oz", *flags.split(), "-xc", "-c", "-", "-o", path]
                subprocess.run(command, input=source, text=True, check=True)
                yield path.read_bytes()
            for form in "gnu", "bsd":
                archive = Path(folder, f"{form}{flags}.a")
                subprocess.run(["llvm-ar", f"--format={form}", "rc", archive, *paths], check=True)
                yield archive.read_bytes()


def jobs() -> Iterator[bytes]:
    source = ROOT / "examples/makefile/sigmoid.cu"
    for flags in ["-c"], ["-fcolor-diagnostics", '-DTEXT="$\\\n"', "-no-such-option"]:
        command = ["clang", "-###", "-nocudainc", "-nocudalib", *flags, source]
        yield subprocess.run(command, capture_output=True).stderr


def specs() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in (ROOT / "specs").rglob("*.yaml"))
    yield from strings_in_tests(r"^\w+:( [\[{]|$)")


def main() -> None:
    seeds = {
        "text": modules,
        "pipeline": modules,
        "bitcode": bitcode,
        "archive": archives,
        "spec": specs,
        "jobs": jobs,
    }[sys.argv[1]]
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds():
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main()
