"""What the wheel installs, and the other way in: pip, from a git URL."""

import sys
from pathlib import Path

import ptxc
from toolchain import PTXC, ROOT, run, tool

SAXPY = ROOT / "examples/saxpy.ll"
PACKAGE = Path(ptxc.__path__[0])


def test_the_wheel_holds_the_commands_and_needs_only_the_c_library():
    assert PACKAGE.is_relative_to(sys.prefix) and (PACKAGE / "py.typed").exists()
    assert Path(sys.prefix, "share/man/man1/ptxc.1").exists()
    commands = [Path(sys.prefix, "bin", name) for name in ("ptxc", "ptxc-launch")]
    assert commands[0].resolve() == PTXC
    for path in *commands, PACKAGE / "libptxc.so", PACKAGE / "nvvm/libnvvm.so.4":
        assert "yaml" not in run(tool("readelf"), "--dynamic", "--dyn-syms", path)
    assert ".entry saxpy" in ptxc.compile(SAXPY, spec=b"format: 1\n")


def test_pip_installs_the_last_commit(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path)
    quickly = "--config-settings=setup-args=-Doptimization=0"
    run(tmp_path / "bin/pip", "install", quickly, f"git+{ROOT.as_uri()}", timeout=1200)
    script = "import ptxc, sys; print(ptxc.compile(sys.stdin.read()), end='')"
    ptx = run(tmp_path / "bin/python", "-c", script, input=SAXPY.read_text(), cwd=tmp_path)
    assert ".entry saxpy" in ptx and ptx == run(tmp_path / "bin/ptxc", SAXPY, "-o", "-")
    assert "usage" in run(tmp_path / "bin/ptxc-launch", "--help").lower()
