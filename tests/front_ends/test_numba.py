"""Numba's ordinary path, from a decorator to the results, on a GPU or else on the mock driver."""

import ctypes
import importlib
import math
import os
import runpy
import sys

import numba
import numpy as np
import ptxc
import pytest
from hardware import HAS_GPU
from toolchain import BUILD, ROOT, run

PACKAGES = ["numba.cuda", "numba_cuda_mlir.cuda"]
MOCK = None if HAS_GPU else ctypes.CDLL(str(BUILD / "tests/libcuda.so.1"))
OURS = ptxc.compile("").splitlines()[0]
X = np.linspace(-2, 2, 64, dtype=np.float32)

# numba-cuda-mlir 0.6 cannot run these with any compiler.
only_numba_cuda = pytest.mark.parametrize("cuda", PACKAGES[:1], indirect=True)
pytestmark = pytest.mark.filterwarnings("ignore:.*(Grid size|Host array|driver version is older)")


@pytest.fixture(params=PACKAGES)
def cuda(request):
    ptxc.numba.enable()
    yield importlib.import_module(request.param)
    ptxc.numba.disable()


@pytest.fixture(autouse=True)
def linked(monkeypatch) -> list[str]:
    """Who made each piece of code that is linked into a cubin: "ptxc", "NVIDIA" or "LTO"."""
    makers = []

    def spy(linker):
        add_ptx, add_ltoir = linker.add_ptx, linker.add_ltoir

        def on_ptx(self, ptx, *arguments, **keywords):
            makers.append("ptxc" if bytes(ptx).startswith(OURS.encode()) else "NVIDIA")
            if MOCK:
                MOCK.mockAddSource(bytes(ptx))
            return add_ptx(self, ptx, *arguments, **keywords)

        def on_ltoir(self, *arguments, **keywords):
            makers.append("LTO")
            return add_ltoir(self, *arguments, **keywords)

        monkeypatch.setattr(linker, "add_ptx", on_ptx)
        monkeypatch.setattr(linker, "add_ltoir", on_ltoir)

    for name in "numba.cuda", "numba_cuda_mlir.numba_cuda":
        spy(importlib.import_module(f"{name}.cudadrv.driver")._Linker)
    return makers


def test_a_plain_kernel(cuda, linked):
    @cuda.jit
    def sigmoid(x, y):
        i = cuda.grid(1)
        if i < x.size:
            y[i] = 1 / (1 + math.exp(-x[i]))

    y = cuda.device_array_like(X)
    sigmoid[3, 32](cuda.to_device(X), y)
    assert linked == ["ptxc"]
    np.testing.assert_allclose(y.copy_to_host(), 1 / (1 + np.exp(-X)), rtol=1e-6)


def test_shared_memory_atomics_and_a_device_function(cuda, linked):
    @cuda.jit(device=True)
    def bin_of(value):
        return min(int((value + 2) * 2), 7)

    @cuda.jit("void(float32[::1], int32[::1])", fastmath=True, lineinfo=True)
    def histogram(x, counts):
        bins = cuda.shared.array(8, np.int32)
        thread = cuda.threadIdx.x
        if thread < 8:
            bins[thread] = 0
        cuda.syncthreads()
        cuda.atomic.add(bins, bin_of(x[cuda.grid(1)]), 1)
        cuda.syncthreads()
        if thread < 8:
            cuda.atomic.add(counts, thread, bins[thread])

    counts = np.zeros(8, np.int32)
    histogram[2, 32](X**3 / 4, counts)
    assert linked == ["ptxc"]
    assert list(counts) == list(np.histogram(X**3 / 4, 8, (-2, 2))[0])


@only_numba_cuda
def test_vectorize(cuda, linked):
    @numba.vectorize(["float32(float32, float32)"], target="cuda")
    def norm(a, b):
        return math.sqrt(a * a + b * b)

    np.testing.assert_allclose(norm(X, X + 1), np.hypot(X, X + 1), rtol=1e-6)
    assert set(linked) == {"ptxc"}


@only_numba_cuda
def test_guvectorize(cuda, linked):
    @numba.guvectorize(["void(float32[:], float32[:])"], "(n)->(n)", target="cuda")
    def running_sum(row, sums):
        total = np.float32(0)
        for i in range(row.size):
            total += row[i]
            sums[i] = total

    rows = X.reshape(8, 8)
    np.testing.assert_allclose(running_sum(rows), rows.cumsum(1), rtol=1e-6)
    assert set(linked) == {"ptxc"}


@only_numba_cuda
def test_reduce(cuda, linked):
    assert cuda.reduce(lambda a, b: a + b)(np.arange(256)) == 255 * 128
    assert set(linked) == {"ptxc"}


def test_a_kernel_that_links_cuda_source(cuda, linked):
    source = cuda.CUSource(
        'extern "C" __device__ int triple(int *y, int x) { *y = 3 * x; return 0; }'
    )
    triple = cuda.declare_device("triple", "int32(int32)", link=source)

    @cuda.jit("void(int32[::1])")
    def apply(x):
        x[0] = triple(x[0])

    assert linked.count("ptxc") == 1 and "LTO" not in linked
    if HAS_GPU:
        apply[1, 1](x := np.full(1, 5, np.int32))
        assert x[0] == 15


def add_one(x):
    x[0] += 1


def test_debug_keeps_the_variables_in_the_cubin(cuda, linked):
    @cuda.jit("void(int32[::1])", debug=True, opt=False)
    def square(x):
        kept_for_cuda_gdb = x[0] * x[0]
        x[0] = kept_for_cuda_gdb

    (kernel,) = square.overloads.values()
    is_mlir = cuda.__name__ != "numba.cuda"
    cubin = kernel.metadata["cubin"] if is_mlir else kernel.library.get_cubin().code
    assert set(linked) == {"ptxc"}
    # The host looks this variable up after each launch, though this kernel never writes it.
    assert (b"_error_code\0" if is_mlir else b"__errcode__\0") in cubin
    assert b".debug_info" in cubin and b"kept_for_cuda_gdb\0" in cubin


@pytest.mark.parametrize("signature", [(), ("void(int32[::1])",)])
def test_lto_that_is_asked_for_goes_to_nvidia(cuda, linked, signature):
    kernel = cuda.jit(*signature, lto=True)(add_one)
    if not signature:
        kernel.compile("void(int32[::1])")
    assert linked == ["LTO"]


def test_a_kernel_that_was_decorated_earlier(cuda, linked):
    ptxc.numba.disable()
    kernel = cuda.jit(add_one)
    ptxc.numba.enable()
    kernel[1, 1](x := np.zeros(1, np.int32))
    assert (linked, x[0]) == (["ptxc"], 1)


def test_disable_gives_back_nvidias_compiler_and_defaults(cuda, linked):
    ptxc.numba.enable()
    kernel = cuda.jit(add_one)
    ptxc.numba.disable()
    kernel.compile("void(int32[::1])")
    cuda.jit("void(int32[::1])", lto=False)(add_one)
    assert linked == ["LTO" if cuda.__name__ == "numba.cuda" else "NVIDIA", "NVIDIA"]


def test_the_disk_cache_keeps_the_compilers_apart(cuda, linked, tmp_path):
    (tmp_path / "cached.py").write_text("def clear(x):\n    x[0] = 0\n")
    function = runpy.run_path(tmp_path / "cached.py")["clear"]

    def compiles(**options) -> list[str]:
        linked.clear()
        cuda.jit("void(int32[::1])", cache=True, **options)(function)
        return linked

    assert compiles() == ["ptxc"]
    assert compiles(lto=True) == ["LTO"]
    assert compiles() == []
    ptxc.numba.disable()
    kernel = cuda.jit("void(int32[::1])", cache=True)(function)
    assert OURS not in kernel.inspect_asm(kernel.signatures[0])
    ptxc.numba.enable()
    assert compiles() == []


@pytest.mark.parametrize("gpu", [(8, 0), (10, 0)])
def test_compile_ptx(cuda, assemble, gpu):
    ptx, _ = cuda.compile_ptx(add_one, "void(int32[::1])", cc=gpu)
    assert ptx.startswith(OURS) and f".target sm_{gpu[0]}0" in ptx and assemble(ptx)


def test_a_version_that_lacks_a_name_is_an_error_and_changes_nothing(monkeypatch):
    from numba import cuda

    jit = cuda.jit
    monkeypatch.delattr("numba_cuda_mlir.mlir_optimization._call_llvm70_capi")
    with pytest.raises(ptxc.Error, match="needs numba_cuda_mlir.*_call_llvm70_capi"):
        ptxc.numba.enable()
    assert cuda.jit is jit


def test_the_example(cuda, linked, capsys):
    runpy.run_path(ROOT / "examples/numba/numba_kernel.py")
    assert linked == ["ptxc"]
    assert float(capsys.readouterr().out) == pytest.approx(np.exp(np.linspace(0, 1, 1000)).sum())


def test_the_stand_in_can_be_preloaded_instead():
    script = f"""
import ctypes
ctypes.CDLL("{ptxc.__path__[0]}/nvvm/libnvvm.so.4", mode=ctypes.RTLD_GLOBAL)
from numba import cuda
print(cuda.compile_ptx(lambda: None, "void()", cc=(8, 0))[0])
"""
    assert run(sys.executable, "-c", script).startswith(OURS)


@pytest.mark.parametrize("package", PACKAGES)
def test_enabling_first_imports_nothing_and_leaves_lto_to_nvidia(package):
    script = f"""
import sys, ptxc
ptxc.numba.enable()
assert not {{"numba", "numba_cuda_mlir"}} & set(sys.modules)
{f"import ctypes; ctypes.CDLL({MOCK._name!r})" if MOCK else ""}
import {package} as cuda
assert not hasattr(getattr(cuda.jit, "__wrapped__", None), "__wrapped__")
def clear(x):
    x[0] = 0
print(cuda.compile_ptx(clear, "void(int32[::1])", cc=(8, 0))[0])
assert cuda.compile(clear, "void(int32[::1])", cc=(8, 0), output="ltoir")[0][:4] == b"\\xedCN\\x7f"
"""
    assert run(sys.executable, "-c", script).startswith(OURS)


def test_the_simulator_is_left_alone():
    script = "import ptxc; ptxc.numba.enable(); from numba import cuda; "
    script += "cuda.jit(lambda: print('hi'))[1, 2]()"
    printed = run(sys.executable, "-c", script, env=os.environ | {"NUMBA_ENABLE_CUDASIM": "1"})
    assert printed.count("hi") == 2
