"""Calls libptxc and the libNVVM stand-in through ctypes, as a host program would."""

import ctypes
import functools
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint, c_void_p

import pytest
from toolchain import BUILD, ROOT, run, tool

SAXPY = ROOT / "examples/saxpy.ll"
STAND_IN = BUILD / "src/nvvm/libnvvm.so.4"
OK, BAD_INPUT, BAD_OPTION = range(3)
MODULE, LIBRARY, SPEC = range(3)
BROKEN = b"define void @f() {\n  %x = add i32 %nope, 1\n  ret void\n}\n"
CALLS_LIBDEVICE = b"""
declare float @__nv_expf(float)
define float @f(float %x) {
  %y = call float @__nv_expf(float %x)
  ret float %y
}
"""


@functools.cache
def load(path) -> ctypes.CDLL:
    if "__asan" in run(tool("nm"), "-D", path):
        pytest.skip("Python cannot load a library that is built with sanitizers")
    return ctypes.CDLL(str(path))


class Source(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("bytes", c_char_p), ("size", c_size_t), ("padding", c_size_t)]


class Diagnostic(ctypes.Structure):
    _fields_ = [
        *[(name, c_char_p) for name in ("severity", "file")],
        *[(name, c_uint) for name in ("line", "column")],
        *[(name, c_char_p) for name in ("message", "text", "colored_text")],
    ]


Finder = ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(Source))


class Job:
    """job.NAME(...) calls ptxc_NAME(job, ...)."""

    def __init__(self):
        self.library = load(BUILD / "libptxc.so")
        self.library.ptxc_create.restype = c_void_p
        self.library.ptxc_output.restype = c_char_p
        self.library.ptxc_get_diagnostic.restype = POINTER(Diagnostic)
        self.handle = c_void_p(self.library.ptxc_create())

    def __getattr__(self, name):
        return lambda *arguments: getattr(self.library, f"ptxc_{name}")(self.handle, *arguments)

    def add(self, text: bytes, role=MODULE) -> int:
        return self.add_source(role, byref(Source(b"given.ll", text, len(text))))

    def error(self) -> Diagnostic:
        assert not self.get_diagnostic(c_size_t(1))
        return self.get_diagnostic(c_size_t(0)).contents


def through_nvvm(module: bytes, *options: bytes, library=b"") -> tuple[str, str, str, str]:
    """The results of verifying and of compiling, by name; the PTX; and the log."""
    nvvm = load(STAND_IN)
    nvvm.nvvmGetErrorString.restype = c_char_p
    program = c_void_p()
    assert nvvm.nvvmCreateProgram(byref(program)) == 0
    if module:
        assert nvvm.nvvmAddModuleToProgram(program, module, c_size_t(len(module)), None) == 0
    if library:
        assert nvvm.nvvmLazyAddModuleToProgram(program, library, c_size_t(len(library)), b"") == 0
    answers = []
    for step in nvvm.nvvmVerifyProgram, nvvm.nvvmCompileProgram:
        result = step(program, len(options), (c_char_p * len(options))(*options))
        answers.append(nvvm.nvvmGetErrorString(result).decode().removeprefix("NVVM_"))
    for name in "nvvmGetCompiledResult", "nvvmGetProgramLog":
        size = c_size_t()
        assert getattr(nvvm, f"{name}Size")(program, byref(size)) == 0
        buffer = ctypes.create_string_buffer(size.value)
        assert getattr(nvvm, name)(program, buffer) == 0 and len(buffer.value) == size.value - 1
        answers.append(buffer.value.decode())
    assert nvvm.nvvmDestroyProgram(byref(program)) == 0 and not program
    return tuple(answers)
