"""The command of ./dev release, beside the one that has the system's C library."""

import pytest
from toolchain import BUILD, PTXC, ROOT, run, tool

ORDINARY = BUILD / "ptxc"
pytestmark = pytest.mark.skipif(PTXC == ORDINARY, reason="./dev test-release runs these")


def test_it_is_static_and_has_nothing_of_glibc():
    segments = run(tool("readelf"), "--program-headers", PTXC)
    assert "LOAD" in segments and "INTERP" not in segments and "DYNAMIC" not in segments
    assert b"GLIBC" not in PTXC.read_bytes()


def test_its_built_in_spec_is_the_same():
    """The loader sorts with qsort, and musl's does not keep the order of equal items."""
    ours, theirs = (folder / "src/spec/built_in.c" for folder in (PTXC.parent, BUILD))
    assert ours.read_bytes() == theirs.read_bytes()


@pytest.mark.parametrize("options", ["-O0 --explain", "-O2 -j3", "--emit ir"])
def test_it_writes_the_same_bytes(options):
    modules = sorted(ROOT.glob("tests/golden/**/*.ll"))
    assert modules
    for module in modules:
        arguments = [module, "--arch", "sm_90a", *options.split(), "-o", "-"]
        assert run(PTXC, *arguments) == run(ORDINARY, *arguments), module
