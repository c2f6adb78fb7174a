"""Drives the libNVVM stand-in, which knows libNVVM's options."""

import ctypes
import functools
from collections.abc import Mapping
from ctypes import byref, c_char_p, c_size_t, c_void_p

from ._compile import Error
from ._library import FOLDER


@functools.cache
def _library() -> ctypes.CDLL:
    """It has libNVVM's name, and a search by name finds whichever was loaded first. So it is loaded
    only for a compile, by when Numba has asked NVIDIA's library for its version."""
    return ctypes.CDLL(str(FOLDER / "nvvm" / "libnvvm.so.4"))


def _spelled(name: str, value: object) -> bytes:
    option = "-" + name.replace("_", "-")
    if value is not None:
        option += f"={int(value) if isinstance(value, bool) else value}"
    return option.encode()


def _text(program: c_void_p, getter: str) -> bytes:
    size = c_size_t()
    _library()[getter + "Size"](program, byref(size))
    buffer = ctypes.create_string_buffer(size.value)
    _library()[getter](program, buffer)
    return buffer.value


class CompilationUnit:
    """Takes the place of Numba's class of this name."""

    def __init__(self, options: Mapping[str, object]) -> None:
        self._options = [_spelled(*option) for option in options.items()]
        self._sources: list[tuple[str, bytes]] = []

    def add_module(self, module: bytes) -> None:
        self._sources.append(("nvvmAddModuleToProgram", module))

    def lazy_add_module(self, module: bytes) -> None:
        self._sources.append(("nvvmLazyAddModuleToProgram", module))

    def verify(self) -> None:
        """A compile verifies, so this would only read the modules twice."""

    def compile(self) -> bytes:
        nvvm, program = _library(), c_void_p()
        if nvvm.nvvmCreateProgram(byref(program)):
            raise MemoryError("ptxc ran out of memory")
        options = (c_char_p * len(self._options))(*self._options)
        try:
            if any(
                nvvm[add](program, module, c_size_t(len(module)), None)
                for add, module in self._sources
            ) or nvvm.nvvmCompileProgram(program, len(options), options):
                raise Error(_text(program, "nvvmGetProgramLog").decode(errors="replace").rstrip())
            return _text(program, "nvvmGetCompiledResult")
        finally:
            nvvm.nvvmDestroyProgram(byref(program))
