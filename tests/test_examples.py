"""The examples, and the code in the README and the docs, run as they are written."""

import os
import re
import shutil
import struct

import pytest
from execution import machine
from pages import example, run_in_shell
from toolchain import PTXC, ROOT, attempt, bitcode_of, libdevice, llvm_tool, run, tool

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


def test_the_commands_in_the_readme(ptxc):
    kernel = (EXAMPLES / "saxpy.ll").read_text()
    ptxc.write("kernel.ll", kernel)
    ptxc.write("a.ll", kernel)
    ptxc.write("b.bc", bitcode_of("define void @b() { ret void }"))
    shown = run_in_shell(example("README.md", "ptxc kernel.ll"), ptxc.folder, given=kernel)
    assert ".version 8.4" in shown and "// kernel.ll:" in shown
    assert (ptxc.folder / "kernel.ptx").read_text() == ptxc(kernel)
    assert re.search(r"sm_90.*saxpy\(.* b\(", (ptxc.folder / "out.ptx").read_text(), re.S)


def test_the_commands_for_clang(tmp_path):
    shutil.copy(EXAMPLES / "makefile/sigmoid.cu", tmp_path / "kernel.cu")
    libdevice()
    clang = [llvm_tool("clang"), "-nocudainc", "-nocudalib"]
    run_in_shell(example("docs/front-ends.md", "kernel.cu "), tmp_path, clang=clang)
    assert b"sigmoid" in (tmp_path / "kernel.cubin").read_bytes()


def test_the_launch_on_the_page_of_the_interpreter(ptxc):
    names = vars(machine) | {"machine": machine, "struct": struct}
    names["ptx"] = ptxc((ROOT / "benchmarks/scale.ll").read_text())
    names["data"] = struct.pack("<32f", *range(32))
    exec(example("docs/interpreter.md", "Launch("), names)
    assert names["outcome"].buffers == [struct.pack("<32f", *range(0, 64, 2))]


def test_the_makefile_builds_a_cubin(tmp_path):
    shutil.copytree(EXAMPLES / "makefile", tmp_path, dirs_exist_ok=True)
    make = [tool("make"), "-C", tmp_path, f"PTXC={PTXC}", f"CLANG={llvm_tool('clang')}"]
    library = libdevice()
    run(*make)
    assert b"sigmoid" in (tmp_path / "sigmoid.cubin").read_bytes()
    assert library.name in (tmp_path / "sigmoid.d").read_text()
    run(*make, "--question")


def test_the_golden_check_notices_a_change(ptxc):
    (ptxc.folder / "kernels").mkdir()
    (ptxc.folder / "examples").symlink_to(EXAMPLES)
    module = ptxc.write("kernels/saxpy.ll", (EXAMPLES / "saxpy.ll").read_text())
    run_in_shell(example("docs/front-ends.md", "--record"), ptxc.folder)
    module.write_text(module.read_text().replace("contract ", ""))
    check = EXAMPLES / "golden/check.sh", module.parent, "--arch=sm_90"
    done = attempt(*check, env=os.environ | {"PTXC": str(PTXC)})
    assert done.returncode == 1 and re.search(r"^-\s+fma", done.stdout, re.M)


def test_mlir_translates_to_ir_that_compiles(ptxc, assemble):
    translate = shutil.which("mlir-translate-22") or shutil.which("mlir-translate")
    if not translate:
        pytest.skip("MLIR is not installed")
    shutil.copy(ROOT / "examples/mlir/kernel.mlir", ptxc.folder)
    programs = {"mlir-translate": [translate]}
    run_in_shell(example("docs/front-ends.md", "mlir-translate"), ptxc.folder, **programs)
    ptx = (ptxc.folder / "kernel.ptx").read_text()
    assert ".entry double" in ptx and assemble(ptx)
