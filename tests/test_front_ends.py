"""Real front ends, compiling through ptxc. `./dev front-ends` installs most and runs these."""

import importlib.util
import os
import re
import shutil
import sys

import pytest
from pages import example, run_in_shell
from toolchain import BUILD, NEWEST_PTXAS, PTXC, ROOT, attempt, run, tool


def output_of(package: str, script: str, *arguments, **environment) -> str:
    if not importlib.util.find_spec(package):
        pytest.skip(f"{package} is not installed: run ./dev front-ends")
    return run(sys.executable, ROOT / script, *arguments, env=os.environ | environment)


def test_numba_compiles_through_the_stand_in(ptxc, assemble):
    stand_in = BUILD / "src/nvvm/libnvvm.so.4"
    ptx = output_of("numba_cuda", "examples/numba/numba_kernel.py", stand_in)
    assert ptx.splitlines()[0] == ptxc("").splitlines()[0]
    assert "shfl.sync.down" in ptx and "ex2" in ptx and assemble(ptx)


def through_triton(ptxc, *arguments) -> str:
    environment = {"PTXC": str(PTXC), "TRITON_CACHE_DIR": str(ptxc.folder)}
    ptx = output_of("triton", "examples/triton/triton_kernel.py", *arguments, **environment)
    assert ptx.splitlines()[0] == ptxc("").splitlines()[0]
    return ptx


def test_triton_compiles_through_the_command(ptxc, assemble):
    ptx = through_triton(ptxc)
    assert ".entry softmax" in ptx and ".loc" in ptx and assemble(ptx)


@pytest.mark.parametrize(
    ("gpu", "product"),
    [("sm_80", "mma.sync"), ("sm_90a", "wgmma.mma_async"), ("sm_100a", "tcgen05.mma")],
)
def test_tritons_matrix_product_keeps_the_tensor_cores_busy(ptxc, gpu, product):
    ptx = through_triton(ptxc, "matmul", gpu.strip("sm_a"))
    assert f".target {gpu}\n" in ptx and product in ptx and "cp.async" in ptx
    source = ptxc.write("matmul.ptx", ptx)
    done = attempt(tool(NEWEST_PTXAS), "-v", f"-arch={gpu}", source, "-o", os.devnull)
    assert done.returncode == 0 and " 0 bytes spill stores" in done.stderr, done.stderr
    assert not re.search(r"\(C\d+\)|performance|warning", done.stderr, re.IGNORECASE), done.stderr


def test_zig_writes_ir_that_compiles(ptxc, assemble):
    pytest.importorskip("ziglang", reason="Zig is not installed: run ./dev front-ends")
    shutil.copy(ROOT / "examples/zig/kernel.zig", ptxc.folder)
    zig = [sys.executable, "-m", "ziglang"]
    run_in_shell(example("docs/front-ends.md", "zig build-obj"), ptxc.folder, zig=zig)
    ptx = (ptxc.folder / "kernel.ptx").read_text()
    assert ".target sm_80" in ptx and ".entry double" in ptx and assemble(ptx)


def test_mlir_translates_to_ir_that_compiles(ptxc, assemble):
    translate = shutil.which("mlir-translate-22") or shutil.which("mlir-translate")
    if not translate:
        pytest.skip("MLIR is not installed")
    shutil.copy(ROOT / "examples/mlir/kernel.mlir", ptxc.folder)
    programs = {"mlir-translate": [translate]}
    run_in_shell(example("docs/front-ends.md", "mlir-translate"), ptxc.folder, **programs)
    ptx = (ptxc.folder / "kernel.ptx").read_text()
    assert ".entry double" in ptx and assemble(ptx)
