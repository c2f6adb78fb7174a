"""Who may include whom, and the other rules that keep the tree's shape."""

import re
from graphlib import TopologicalSorter

import pytest
from toolchain import ROOT

SOURCE = ROOT / "src"
FOUNDATION = {"base", "ir", "spec"}
MIDDLE_END = {"analysis", "debug", "rewrite"}
STAGES = {"read", "opt", "legalize", "select", "emit", "print"}
DRIVER = "driver"
MAY_INCLUDE = {
    "base": set(),
    "ir": {"base"},
    "spec": {"base", "ir"},
    "analysis": FOUNDATION,
    "debug": FOUNDATION | {"analysis"},
    "rewrite": FOUNDATION | {"analysis", "debug"},
    "read": FOUNDATION | {"debug"},
    "opt": FOUNDATION | MIDDLE_END,
    "legalize": FOUNDATION | MIDDLE_END,
    "select": FOUNDATION | {"analysis"},
    "emit": FOUNDATION | {"analysis", "debug"},
    "print": FOUNDATION | {"analysis"},
    DRIVER: FOUNDATION | MIDDLE_END | STAGES,
    "api": FOUNDATION | {DRIVER},
    "cli": set(),
    "launch": {"cli"},
    "nvvm": set(),
}
CLIENTS = {"api", "cli", "nvvm"}
POSIX = re.compile(r"unistd|fcntl|pthread|dirent|dlfcn|spawn|ftw|sys/")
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


def test_no_folder_is_in_a_cycle():
    """A subfolder counts as a folder of its own, but for the readers under read/read.c."""
    folders = TopologicalSorter()
    for file, header in includes('"(.*)"'):
        user, used = (path.rpartition("/")[0] or DRIVER for path in (file, header))
        if user != used and file != "read/read.c":
            folders.add(user, used)
    assert {"base", "analysis", "opt", "read/text"} <= set(folders.static_order())


def sources_in(layer: str) -> dict[str, str]:
    return {file: (SOURCE / file).read_text() for file in FILES if layer_of(file) == layer}


def test_an_analysis_changes_nothing():
    """It is given no function or body that it could change, and has nothing to build with."""
    changeable = re.compile(
        r"(?<!const )\b(Function|Body|Instruction|Block|Edge) \*|ir/(builder|fold)"
    )
    assert [file for file, text in sources_in("analysis").items() if changeable.search(text)] == []


def test_each_pass_is_one_file_and_knows_no_other():
    passes = re.findall(r"^bool (\w+)\(", (SOURCE / "opt/passes.h").read_text(), re.M)
    table = (SOURCE / "compile.c").read_text()
    files = sources_in("opt")
    del files["opt/passes.h"]
    named = {file: [name for name in passes if f"{name}(" in text] for file, text in files.items()}
    assert sorted(named.values()) == sorted([name] for name in passes)
    assert [name for name in passes if f" {name}," not in table] == []


def test_the_compiler_does_not_know_its_public_interface():
    assert {layer_of(file) for file, _ in includes(r"<(ptxc\.h)>")} == CLIENTS


def test_only_the_commands_threads_and_memory_use_posix():
    users = {file for file, header in includes("<(.*)>") if POSIX.match(header)}
    others = {file for file in users if layer_of(file) not in ("cli", "launch")}
    assert others == {"base/chunk_pool.c", "base/thread.h", "driver/workers.c", "nvvm/nvvm.c"}


@pytest.mark.parametrize("layer", sorted(MAY_INCLUDE))
def test_each_header_opens_with_its_purpose(layer):
    headers = [file for file in FILES if file.endswith(".h") and layer_of(file) == layer]
    assert headers
    assert [file for file in headers if not (SOURCE / file).read_text().startswith("/* ")] == []
