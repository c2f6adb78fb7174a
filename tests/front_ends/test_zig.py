"""The commands for Zig, as the manual has them."""

import shutil
import sys

from pages import example, run_in_shell
from toolchain import ROOT


def test_zig_writes_ir_that_compiles(ptxc, assemble):
    shutil.copy(ROOT / "examples/zig/kernel.zig", ptxc.folder)
    zig = [sys.executable, "-m", "ziglang"]
    run_in_shell(example("docs/front-ends.md", "zig build-obj"), ptxc.folder, zig=zig)
    ptx = (ptxc.folder / "kernel.ptx").read_text()
    assert ".target sm_80" in ptx and ".entry double" in ptx and assemble(ptx)
