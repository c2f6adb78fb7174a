"""Triton, from a kernel's source to its cubin and its results."""

import math
import os
import re
import struct
import sys
from concurrent.futures import ThreadPoolExecutor

import ptxc
import pytest
import triton
import triton.language as tl
from execution import machine
from hardware import PLACE
from toolchain import NEWEST_PTXAS, ROOT, attempt, run, tool
from triton.backends.compiler import GPUTarget
from triton.language.extra import libdevice

OURS = ptxc.compile("").splitlines()[0]
RUNTIME = triton.knobs.runtime


@pytest.fixture(autouse=True)
def enabled(tmp_path, monkeypatch):
    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path / "cache"))
    ptxc.triton.enable()
    yield
    ptxc.triton.disable()
    RUNTIME.add_stages_inspection_hook = None


@triton.jit
def gelu(x):
    at = x + tl.arange(0, 128)
    value = tl.load(at)
    tl.store(at, value * libdevice.erf(value) + value)


def compiled(target=("cuda", 90, 32), **options) -> dict:
    source = triton.compiler.ASTSource(gelu, {"x": "*fp32"})
    return triton.compile(source, target=GPUTarget(*target), options=options).asm


def test_ptxc_gets_the_ir_before_libdevice_and_the_optimiser():
    code = compiled()
    assert re.search(r"^declare .*@__nv_erff", code["llir"], re.M)
    assert re.search(r"= (add|xor) i32 %\d+, 0,", code["llir"])
    assert code["ptx"].startswith(OURS) and "call" not in code["ptx"] and ".loc" in code["ptx"]
    assert ".target sm_90a\n" in code["ptx"] and code["cubin"].startswith(b"\x7fELF")


@triton.jit
def normalize(x, count):
    at = tl.arange(0, 256)
    value = libdevice.erf(tl.load(x + at, mask=at < count, other=0.0))
    tl.store(x + at, value / tl.sum(value), mask=at < count)


def test_a_kernel_with_a_mask_libdevice_and_a_reduction_computes_the_right_values():
    source = triton.compiler.ASTSource(normalize, {"x": "*fp32", "count": "i32"})
    kernel = triton.compile(source, target=GPUTarget("cuda", 80, 32), options={"ptx_version": 80})
    assert kernel.asm["ptx"].startswith(OURS)
    x = [index / 128 for index in range(256)]
    arguments = [machine.Buffer(struct.pack("<256f", *x)), struct.pack("<i", 200)]
    scratch = [bytes(8)] * 2  # Triton's own pointers, which this kernel does not use
    block = 32 * kernel.metadata.num_warps, 1, 1
    launch = machine.Launch(
        kernel.name, arguments + scratch, block=block, shared_bytes=kernel.metadata.shared
    )
    (outcome,) = machine.run(kernel.asm["ptx"], [launch], place=PLACE)
    total = sum(map(math.erf, x[:200]))
    expected = [math.erf(value) / total for value in x[:200]] + x[200:]
    assert struct.unpack("<256f", outcome.buffers[0]) == pytest.approx(expected, rel=1e-5)


def test_tritons_options_are_obeyed():
    def ptx(**options) -> str:
        return compiled(**options)["ptx"]

    assert ptx(enable_fp_fusion=True).count("fma") > ptx(enable_fp_fusion=False).count("fma")
    assert ".ftz" in ptx() and ptx().count(".ftz") > ptx(enable_reflect_ftz=False).count(".ftz")
    assert ".version 8.4\n" in ptx(ptx_version=84)


def test_variables_reach_the_cubin_only_when_they_are_asked_for(monkeypatch):
    assert b".debug_info" not in compiled()["cubin"]
    monkeypatch.setenv("LLVM_EXTRACT_DI_LOCAL_VARIABLES", "1")
    code = compiled()
    assert ".target sm_90a, debug" in code["ptx"] and b".debug_info" in code["cubin"]


def test_the_cache_keeps_the_compilers_apart():
    ours = compiled()
    ptxc.triton.disable()
    assert RUNTIME.add_stages_inspection_hook is None
    theirs = compiled()
    assert "LLVM NVPTX" in theirs["ptx"] and "@__nv_erff(" not in theirs["llir"]
    ptxc.triton.enable()
    assert compiled()["ptx"] == ours["ptx"]


def hook_that_signs(signature: str, earlier=None):
    def hook(*arguments):
        key = earlier(*arguments) if earlier else ("", "")
        if not arguments:
            return key[0] + signature, key[1] + signature
        stages = arguments[1]
        make_ptx = stages["ptx"]
        stages["ptx"] = lambda *inputs: f"{make_ptx(*inputs)}// {signature}\n"

    return hook


def test_an_earlier_hook_is_kept_with_its_key():
    for signature in "one", "two":
        ptxc.triton.disable()
        hook = RUNTIME.add_stages_inspection_hook = hook_that_signs(signature)
        ptxc.triton.enable()
        ptxc.triton.enable()
        ptx = compiled()["ptx"]
        assert ptx.startswith(OURS) and ptx.endswith(f"// {signature}\n")
    ptxc.triton.disable()
    assert RUNTIME.add_stages_inspection_hook is hook


def test_a_later_hook_outlives_disable():
    RUNTIME.add_stages_inspection_hook = hook_that_signs(
        "later", RUNTIME.add_stages_inspection_hook
    )
    assert compiled()["ptx"].startswith(OURS)
    ptxc.triton.disable()
    ptx = compiled()["ptx"]
    assert "LLVM NVPTX" in ptx and ptx.endswith("// later\n")


def test_enabling_again_recovers_from_a_hook_that_replaced_ptxcs():
    RUNTIME.add_stages_inspection_hook = hook_that_signs("rude")
    ptxc.triton.enable()
    ptx = compiled()["ptx"]
    assert ptx.startswith(OURS) and ptx.endswith("// rude\n")


def test_another_back_end_keeps_llvm_while_ptxc_compiles():
    with ThreadPoolExecutor() as pool:
        amd, nvidia = pool.map(compiled, [("hip", "gfx942", 64), ("cuda", 80, 32)])
    assert "call float @__ocml" not in amd["llir"] and amd["hsaco"]
    assert nvidia["ptx"].startswith(OURS)


def test_a_version_that_lacks_a_name_is_an_error_and_changes_nothing(monkeypatch):
    ptxc.triton.disable()
    monkeypatch.delattr(triton.backends.nvidia.compiler.llvm, "optimize_module")
    with pytest.raises(ptxc.Error, match="needs triton.*llvm.optimize_module"):
        ptxc.triton.enable()
    assert RUNTIME.add_stages_inspection_hook is None


def test_a_version_whose_cache_ignores_the_hook_is_an_error(monkeypatch):
    ptxc.triton.disable()
    monkeypatch.setattr(triton, "__version__", "3.6.0")
    with pytest.raises(ptxc.Error, match="3.7 or later"):
        ptxc.triton.enable()


def from_the_example(*arguments) -> str:
    ptx = run(sys.executable, ROOT / "examples/triton/triton_kernel.py", *arguments)
    assert ptx.startswith(OURS)
    return ptx


def test_the_example():
    assert ".entry softmax" in from_the_example()


@pytest.mark.parametrize(
    ("gpu", "product"),
    [("sm_80", "mma.sync"), ("sm_90a", "wgmma.mma_async"), ("sm_100a", "tcgen05.mma")],
)
def test_the_matrix_product_keeps_the_tensor_cores_busy(tmp_path, gpu, product):
    ptx = from_the_example("matmul", gpu.strip("sm_a"))
    assert f".target {gpu}\n" in ptx and product in ptx and "cp.async" in ptx
    (source := tmp_path / "matmul.ptx").write_text(ptx)
    done = attempt(tool(NEWEST_PTXAS), "-v", f"-arch={gpu}", source, "-o", os.devnull)
    assert done.returncode == 0 and " 0 bytes spill stores" in done.stderr, done.stderr
    assert not re.search(r"\(C\d+\)|performance|warning", done.stderr, re.IGNORECASE), done.stderr
