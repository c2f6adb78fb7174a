"""A file that is not LLVM IR gets a message that says what it is, and what to do."""

import pytest
from toolchain import ROOT, in_toolkit, run

SAXPY = (ROOT / "examples/saxpy.ll").read_text()


def test_ptx_and_what_is_made_of_it(ptxc, assemble):
    ptx = ptxc(SAXPY)
    ptxc.error(ptx, at="3:1", says="^this is PTX.*ptxas")
    ptxc.error("/* __global__ */ .version 8.0", at="1:18", says="^this is PTX")
    cubin = ptxc.write("k.cubin", assemble(ptx))
    ptxc.error(cubin.read_bytes(), says="^this is a cubin.*ptxc-launch")
    image = "--image3=kind=elf,sm=75,file=k.cubin"
    run(in_toolkit("bin/fatbinary"), "--create=k.fatbin", image, cwd=ptxc.folder)
    ptxc.error((ptxc.folder / "k.fatbin").read_bytes(), says="^this is a fat binary.*driver")


def test_nvccs_lto_container(ptxc):
    ptxc.error(bytes.fromhex("ed434e7f") + bytes(60), says="^this is nvcc's LTO IR.*nvJitLink")


def test_an_archive_that_is_not_linked(ptxc):
    ptxc.error(b"!<arch>\n", says="^this is an archive.*--link")


@pytest.mark.parametrize(
    ("source", "at"),
    [
        ("__global__ void k() {}", "1:1"),
        ("// A kernel.\n#include <cuda_runtime.h>\n", "2:1"),
        ('/* a */\n\n  extern "C" __device__ int f();', "3:3"),
        ("int main() { k<<<1, 1>>>(); }", "1:1"),
    ],
)
def test_cuda_source(ptxc, source, at):
    ptxc.error(source, at=at, says="^this is CUDA source.*ptxc-launch clang")


def test_cuda_source_by_its_name_as_a_library(ptxc):
    ptxc.write("k.ll", SAXPY)
    done = ptxc.run("k.ll", "--link", ptxc.write("lib.cu", "int f();").name)
    assert done.returncode == 1 and done.stderr.startswith("lib.cu:1:1: error: this is CUDA source")


@pytest.mark.parametrize(
    "start",
    [
        "",
        "/* .version */",
        "\n; a comment",
        'source_filename = "k.cu"',
        'target triple = "nvptx64"',
        'module asm ""',
        "attributes #0 = { nounwind }",
        "declare void @f()",
        "@g = global i8 0",
        "%t = type {}",
        "!0 = !{}",
        "$c = comdat any",
    ],
)
def test_ir_that_speaks_of_cuda_is_ir(ptxc, start):
    assert ".func __global__(" in ptxc(f"{start}\ndefine void @__global__() {{ ret void }}")
