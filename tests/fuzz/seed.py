"""Fills a fuzz target's corpus from the project's own tests. usage: seed.py TARGET FOLDER"""

import ast
import hashlib
import itertools
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from debug import modules as debug_modules  # noqa: E402
from debug import programs  # noqa: E402

DEFINITION = re.compile(rb"^define [^@]*(@[^(]+)\(.*?^}\n", re.MULTILINE | re.DOTALL)


def strings_in_tests(pattern: str) -> Iterator[bytes]:
    for path in ROOT.glob("tests/test_*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            is_string = isinstance(node, ast.Constant) and isinstance(node.value, str)
            if is_string and re.search(pattern, node.value, re.MULTILINE):
                yield node.value.encode(errors="replace")


def one_function_each(module: bytes) -> Iterator[bytes]:
    """With the functions that it needs. A small module is quick, and each change to it counts."""
    definitions = {found[1]: found[0] for found in DEFINITION.finditer(module)}
    rest = re.sub(rb"(?m)^(;.*)?\n", b"", DEFINITION.sub(b"", module))
    for text in list(definitions.values()) or [b""]:
        text += rest
        while needed := [
            body for name, body in definitions.items() if name in text and body not in text
        ]:
            text += b"".join(needed)
        yield text


def modules() -> Iterator[bytes]:
    for folder in "tests", "examples", "benchmarks", "src":
        for path in (ROOT / folder).rglob("*.ll"):
            if not path.name.endswith(".out.ll"):
                yield from one_function_each(path.read_bytes())
    yield from strings_in_tests(r"^(define |declare |@\S+ = )")


def as_bitcode(texts: Iterable[bytes]) -> Iterator[bytes]:
    assemblers = [path for name in ("llvm-as-22", "llvm-as") if (path := shutil.which(name))]
    for text in texts:
        for assembler in assemblers or sys.exit("the bitcode seeds need llvm-as"):
            yield subprocess.run([assembler], input=text, capture_output=True).stdout


def bitcode() -> Iterator[bytes]:
    """The tests of the passes add little here, and llvm-as is slow to start."""
    paths = [path for path in ROOT.glob("tests/**/*.ll") if "passes" not in path.parts]
    yield from as_bitcode(path.read_bytes() for path in paths)
    yield from as_bitcode(strings_in_tests(r"^(define |declare |@\S+ = )"))


def debug() -> Iterator[bytes]:
    texts = [debug_modules.RECORDS, debug_modules.with_calls(debug_modules.RECORDS)]
    for options in ("-O0",), debug_modules.RAW, ("-O2",):
        texts.append(debug_modules.shapes_module(*options))
        texts += [debug_modules.c_module(programs.program(seed), *options) for seed in range(4)]
    texts.append(debug_modules.shapes_module("-O2", clang="clang-14"))
    seeds = [*map(str.encode, texts), *(each for each in modules() if b"!DI" in each)]
    return itertools.chain(seeds, as_bitcode(seeds))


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
        "debug": debug,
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
