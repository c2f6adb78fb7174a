"""Who may include whom, and the other rules that keep the tree's shape."""

import re

import pytest
from toolchain import ROOT

SOURCE = ROOT / "src"
FOUNDATION = {"base", "ir", "spec"}
STAGES = {"read", "opt", "legalize", "select", "emit"}
DRIVER = "driver"
MAY_INCLUDE = {
    "base": set(),
    "ir": {"base"},
    "spec": {"base", "ir"},
    **dict.fromkeys(STAGES, FOUNDATION),
    DRIVER: FOUNDATION | STAGES,
    "api": FOUNDATION | {DRIVER},
    "cli": set(),
    "nvvm": set(),
}
CLIENTS = {"api", "cli", "nvvm"}
POSIX = re.compile(r"unistd|fcntl|pthread|dirent|dlfcn|sys/")
FILES = sorted(str(path.relative_to(SOURCE)) for path in SOURCE.rglob("*.[ch]"))


def layer_of(path: str) -> str:
    """The files directly in src/ are the driver's."""
    return path.partition("/")[0] if "/" in path else DRIVER


def includes(pattern: str) -> list[tuple[str, str]]:
    return [
        (file, header)
        for file in FILES
        for header in re.findall(f"^#include {pattern}", (SOURCE / file).read_text(), re.M)
    ]


def test_a_layer_includes_only_those_below_it():
    allowed = {layer: {layer, *below} for layer, below in MAY_INCLUDE.items()}
    pairs = includes('"(.*)"')
    assert [pair for pair in pairs if layer_of(pair[1]) not in allowed[layer_of(pair[0])]] == []


def test_the_compiler_does_not_know_its_public_interface():
    assert {layer_of(file) for file, _ in includes(r"<(ptxc\.h)>")} == CLIENTS


def test_only_the_command_threads_and_memory_use_posix():
    users = {file for file, header in includes("<(.*)>") if POSIX.match(header)}
    others = {file for file in users if layer_of(file) != "cli"}
    assert others == {"base/chunk_pool.c", "driver/workers.c"}


@pytest.mark.parametrize("layer", sorted(MAY_INCLUDE))
def test_each_header_opens_with_its_purpose(layer):
    headers = [file for file in FILES if file.endswith(".h") and layer_of(file) == layer]
    assert headers
    assert [file for file in headers if not (SOURCE / file).read_text().startswith("/* ")] == []
