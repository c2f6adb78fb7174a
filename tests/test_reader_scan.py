"""The scanners find what a regular expression does, with vector instructions and without."""

import random
import re

import pytest
from toolchain import ROOT, run, tool

NAME = re.compile(rb"[-$._a-zA-Z0-9]*")
DIGITS = re.compile(rb"[0-9]{1,8}(?![0-9])")
PIECE = re.compile(rb'"[^"]*"|;[^\r\n]*|/\*.*?\*/|["{}=@]|/\*', re.DOTALL)


def digits(text: bytes, start: int) -> list[int]:
    """The value and the end of a run of up to eight."""
    found = DIGITS.match(text, start)
    return [int(found[0]), found.end()] if found else [-1]


def body(text: bytes, start: int) -> list[int]:
    """The end of the group, twice, and how many signs '=' and '@' it has."""
    seen = dict.fromkeys([b"{", b"}", b"=", b"@"], 0)
    end = -1
    for piece in PIECE.finditer(text, start):
        if piece[0] in (b'"', b"/*"):
            break
        if piece[0] in seen:
            seen[piece[0]] += 1
        if seen[b"{"] == seen[b"}"]:
            end = piece.end()
            break
    return [end, end, seen[b"="], seen[b"@"]]


# A compiler, its flags, and any emulator. On aarch64 the vectors are NEON's and char is unsigned.
BUILDS = {
    "native": ("cc", [], []),
    "portable": ("cc", ["-DPTXC_PORTABLE_SCAN"], []),
    "aarch64": ("aarch64-linux-gnu-gcc", ["-O2", "-static"], ["qemu-aarch64"]),
}


@pytest.mark.parametrize("build", BUILDS)
def test_scanners(tmp_path, build):
    compiler, flags, emulator = BUILDS[build]
    program, source = tmp_path / "scan", ROOT / "src"
    parts = [source / f"base/{name}.c" for name in ("arena", "array", "chunk_pool", "failure")]
    parts += [source / "read/text/scan.c", ROOT / "tests/reader/scan.c"]
    strict = ["-std=c17", "-Wall", "-Wextra", "-Werror"]
    run(tool(compiler), *strict, "-iquote", source, *flags, *parts, "-o", program)

    chance = random.Random(1)
    marks = [b"{", b"}", b"}", b"=", b"@", b'"', b";", b"\n", b"\r", b"/*", b"*/", b"a-b." * 9]
    text = b"{" + b"=" * 5000 + b"}" + bytes(range(256))
    text += b"".join(
        b"9081726354"[:length] + bytes([byte]) for length in (4, 10) for byte in range(256)
    )
    text += b"".join(chance.choice([*marks, chance.randbytes(3)]) for _ in range(2000)) + b"{ ="
    (tmp_path / "text").write_bytes(text)
    with (tmp_path / "text").open("rb") as stream:
        lines = run(*map(tool, emulator), program, stdin=stream).splitlines()
    assert [[int(word) for word in line.split()] for line in lines] == [
        [
            NAME.match(text, start).end(),
            *digits(text, start),
            *(body(text, start) if byte == ord("{") else []),
        ]
        for start, byte in enumerate(text)
    ]
