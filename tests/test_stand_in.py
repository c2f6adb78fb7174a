"""The libNVVM stand-in, as a host program sees it."""

import re
from ctypes import byref, c_int

import pytest
from hosts import BROKEN, CALLS_LIBDEVICE, SAXPY, STAND_IN, load, through_nvvm
from toolchain import libdevice


@pytest.mark.parametrize("end", [b"", b"\0"])
def test_the_stand_in_takes_libnvvms_options(ptxc, end):
    options = b"-arch=compute_90a", b"-opt=3", b"-ftz=1", b"-fma=0", b"-generate-line-info"
    ptx = ptxc(SAXPY.read_text(), "--arch=sm_90a", "--ftz", "--fmad=false")
    assert through_nvvm(SAXPY.read_bytes() + end, *options) == ("SUCCESS", "SUCCESS", ptx, "")


def test_the_stand_in_is_precise_unless_an_option_says_otherwise():
    module = b"""define float @f(float %x) {
      %root = call fast float @llvm.sqrt.f32(float %x)
      %inverse = fdiv fast float 1.0, %root
      ret float %inverse
    }"""
    assert re.findall(r"\t(\S+)\.f32 %f\d+, %", through_nvvm(module)[2]) == ["sqrt.rn", "rcp.rn"]
    assert "rsqrt.approx" in through_nvvm(module, b"-prec-div=0", b"-prec-sqrt=0")[2]


def test_the_stand_in_links_libdevice_lazily(assemble):
    _, result, ptx, _ = through_nvvm(CALLS_LIBDEVICE, library=libdevice().read_bytes())
    assert result == "SUCCESS" and "ex2" in ptx and "__nv_sinf" not in ptx and assemble(ptx)


def test_the_stand_in_reports_as_libnvvm_does():
    verified, compiled, ptx, log = through_nvvm(BROKEN)
    assert (verified, compiled, ptx) == ("ERROR_INVALID_IR", "ERROR_COMPILATION", "")
    assert log.startswith("<unnamed>:2:16: error: ")
    assert through_nvvm(b"")[1] == "ERROR_NO_MODULE_IN_PROGRAM"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (b"-gen-lto", "lto=False"),
        (b"-arch=compute_1", "unknown GPU"),
        (b"-ftz=2", "not '2'"),
        (b"-opt=4", "not '4'"),
        (b"-maxreg=many", "takes a number"),
        (b"-jump-table-density=102", "from 0 to 101"),
        (b"-Ofast-compile=warp", "does not have the option"),
        (b"-arch=compute_120 -ptx-version-target=86", "sm_120 needs PTX 8.7"),
    ],
)
def test_the_stand_in_refuses_an_option(options, says):
    _, compiled, _, log = through_nvvm(SAXPY.read_bytes(), *options.split())
    assert compiled == "ERROR_INVALID_OPTION" and says in log


def switch(step: int) -> bytes:
    """Sixteen cases that lie so far apart."""
    cases = " ".join(f"i32 {n * step}, label %b{n}" for n in range(16))
    blocks = "".join(f"b{n}: store volatile i32 {n}, ptr %p\nbr label %end\n" for n in range(16))
    head = f"define ptx_kernel void @k(i32 %x, ptr %p) {{ switch i32 %x, label %end [{cases}]"
    return f"{head}\n{blocks}end: ret void }}".encode()


@pytest.mark.parametrize(
    ("step", "density", "has_table"),
    [(1, 100, True), (1, 101, False), (2, 50, True), (2, 60, False), (50, 0, True), (50, 9, False)],
)
def test_the_density_decides_on_a_jump_table(assemble, step, density, has_table):
    ptx = through_nvvm(switch(step), b"-jump-table-density=%d" % density)[2]
    assert ("brx.idx" in ptx) == has_table and assemble(ptx)


def test_a_limit_on_registers_is_for_kernels_without_bounds(assemble):
    bounds = ["", '"nvvm.maxnreg"="64"', '"nvvm.maxntid"="128"', '"nvvm.minctasm"="2"']
    kernels = [f"define ptx_kernel void @k{n}() {b} {{ ret void }}" for n, b in enumerate(bounds)]
    module = "\n".join([*kernels, "define void @f() { ret void }"]).encode()
    ptx = through_nvvm(module, b"-maxreg=40")[2]
    limits = [re.findall(r"\.maxnreg (\d+)", part) for part in ptx.split(".visible")[1:]]
    assert limits == [["40"], ["64"], [], ["40"], []] and assemble(ptx)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("-opt=0", "-O0"),
        ("-opt=1 -nvvm-latest -split-compile=2", "-O2"),
        ("-opt=2 -Ofast-compile=max -split-compile-extended=0", "-O2"),
        ("-arch=compute_107f", "--arch=sm_107f"),
        ("-arch=compute_100 -ptx-version-target=94", "--arch=sm_100 --ptx=9.4"),
        ("-ptx-version-target=101", "--ptx=10.1"),
        ("-maxreg=32", "--max-registers=32"),
        ("-jump-table-density=101", "--jump-table-density=101"),
    ],
)
def test_an_option_of_the_stand_in_means_one_of_the_command(ptxc, theirs, ours):
    module = SAXPY.read_bytes() + switch(1)
    ptx = ptxc(module, "--arch=sm_75", "--fmad", *ours.split())
    assert through_nvvm(module, *theirs.encode().split())[2] == ptx


def test_the_stand_in_gives_an_llvm_version_for_the_gpus_that_it_has():
    nvvm, major = load(STAND_IN), c_int()
    assert nvvm.nvvmLLVMVersion(b"compute_107a", byref(major)) == 0 and major.value == 22
    invalid_input = 4
    for arch in b"compute_999", b"sm_80", b"", None:
        assert nvvm.nvvmLLVMVersion(arch, byref(major)) == invalid_input


def test_the_version_serves_inline_assembly(assemble):
    module = b'define void @f() { call void asm sideeffect "fence.acquire.gpu;", ""() ret void }'
    ptx = through_nvvm(module, b"-arch=compute_90")[2]
    assert ".version 8.6\n" in ptx and assemble(ptx)
