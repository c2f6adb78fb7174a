"""The examples, and the code in the README, run as they are written."""

import os
import re
import shutil

from toolchain import PTXC, ROOT, attempt, libdevice, llvm_tool, run, tool

EXAMPLES = ROOT / "examples"
README = ROOT / "README.md"


def test_the_readme_shows_what_ptxc_writes(ptxc, assemble):
    blocks = dict(re.findall(r"```(llvm|ptx)\n(.*?)```", README.read_text(), re.S))
    assert blocks["llvm"] in (EXAMPLES / "saxpy.ll").read_text()
    ptx = ptxc((EXAMPLES / "saxpy.ll").read_text())
    kernel = ptx[ptx.index(".visible .entry") :]
    if os.environ.get("PTXC_REFRESH_GOLDEN"):
        README.write_text(README.read_text().replace(blocks["ptx"], kernel))
    else:
        assert blocks["ptx"] == kernel, "if the change is meant, run ./dev golden"
    assert assemble(ptx)


def test_the_makefile_builds_a_cubin(tmp_path):
    shutil.copytree(EXAMPLES / "makefile", tmp_path, dirs_exist_ok=True)
    make = [tool("make"), "-C", tmp_path, f"PTXC={PTXC}", f"CLANG={llvm_tool('clang')}"]
    library = libdevice()
    run(*make)
    assert b"sigmoid" in (tmp_path / "sigmoid.cubin").read_bytes()
    assert library.name in (tmp_path / "sigmoid.d").read_text()
    run(*make, "--question")


def test_the_golden_check_notices_a_change(ptxc):
    check = EXAMPLES / "golden/check.sh"
    environment = os.environ | {"PTXC": str(PTXC)}
    module = ptxc.write("saxpy.ll", (EXAMPLES / "saxpy.ll").read_text())
    run(check, "--record", ptxc.folder, "--arch=sm_90", env=environment)
    run(check, ptxc.folder, "--arch=sm_90", env=environment)
    module.write_text(module.read_text().replace("contract ", ""))
    done = attempt(check, ptxc.folder, "--arch=sm_90", env=environment)
    assert done.returncode == 1 and re.search(r"^-\s+fma", done.stdout, re.M)
