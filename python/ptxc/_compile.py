"""One job of libptxc, as one call."""

import ctypes
import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import _libdevice
from ._library import LIBRARY, MODULE, NO_MEMORY, OK, SPEC, Finder, Source, libptxc

Bytes = bytes | bytearray | memoryview
Input = str | Bytes | os.PathLike[str]

# Every compile shares it, so it lasts as long as the process.
_CACHE = libptxc.ptxc_create_cache(32 << 20)


class Error(Exception):
    """Bad input or a bad option. `str` gives the whole diagnostic, with its source line.

    `file` is None if no source is at fault. `line` and `column` count from 1, and are None where
    there is no text to point at, as in bitcode.
    """

    __module__ = "ptxc"

    def __init__(
        self,
        text: str,
        message: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(text)
        self.message = message or text
        self.file = file
        self.line = line
        self.column = column


def _check(job: int, status: int) -> None:
    if status == OK:
        return
    if status == NO_MEMORY:
        raise MemoryError("ptxc ran out of memory")
    found = libptxc.ptxc_get_diagnostic(job, 0).contents
    raise Error(
        found.text.decode().rstrip("\n"),
        found.message.decode(errors="replace"),
        os.fsdecode(found.file) if found.file else None,
        found.line or None,
        found.column or None,
    )


def _source(given: Input, name: str) -> Source:
    """Bytes are the contents, and anything else names a file."""
    if isinstance(given, Bytes):
        contents = bytes(given)
    else:
        name, contents = os.fspath(given), Path(given).read_bytes()
    return Source(os.fsencode(name), contents, len(contents))


def _add_sources(job: int, role: int, inputs: Input | Iterable[Input], name: str) -> None:
    if not isinstance(inputs, str | Bytes | os.PathLike):
        # An open file would pass for a list, with a module on each line.
        if isinstance(inputs, io.IOBase) or not isinstance(inputs, Iterable):
            raise TypeError(
                f"{name} must be a str, bytes, a path or a list of them, "
                f"not {type(inputs).__name__}"
            )
        for index, each in enumerate(inputs):
            _add_sources(job, role, each, f"{name}[{index}]")
        return
    if role == MODULE and isinstance(inputs, str):
        inputs = inputs.encode(errors="surrogateescape")
    _check(job, libptxc.ptxc_add_source(job, role, _source(inputs, name)))


def _set_option(job: int, name: str, value: str | float) -> None:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    _check(job, libptxc.ptxc_set_option(job, name.replace("_", "-").encode(), text.encode()))


class _LibdeviceFinder:
    """Keeps its source alive for libptxc, and its exception, which cannot pass through C."""

    def __init__(self, given: Input | None) -> None:
        self.given = given
        self.failure: BaseException | None = None

    def __call__(self, _context: None, found: Any) -> bool:
        try:
            libdevice = _libdevice.locate() if self.given is None else self.given
            if libdevice is None:
                return False
            if isinstance(libdevice, Bytes):
                self.source = _source(libdevice, "<libdevice>")
            else:
                self.source = _source(_libdevice.read(libdevice), os.fspath(libdevice))
            found[0] = self.source
        except BaseException as failure:
            self.failure = failure
        return self.failure is None


def compile(
    ir: Input | Iterable[Input],
    arch: str | None = None,
    *,
    name: str = "<ir>",
    link: Input | Iterable[Input] = (),
    spec: Input | Iterable[Input] = (),
    libdevice: Input | None = None,
    **options: str | float | None,
) -> str:
    """Compiles LLVM IR to PTX. Any number of threads may do so at once.

    Args:
        ir: A module as text, as bitcode or as a `Path`; or several, which are linked.
        arch: A GPU such as "sm_90". By default, the one that the module names.
        name: What diagnostics call `ir`, unless it is a file.
        link: Libraries that only the needed definitions are taken from: paths, or bytes.
        spec: YAML that is laid over the built-in spec: paths, or bytes.
        libdevice: Read only if the module needs it. By default it is searched for.
        options: Those of libptxc(3), with `_` for `-`, as in `ptx="8.4"` or `prec_div=False`.
            None leaves an option at its default.

    Raises:
        Error: The input or an option is bad.
        OSError: A file cannot be read.
    """
    job = libptxc.ptxc_create()
    if not job:
        raise MemoryError("ptxc ran out of memory")
    try:
        libptxc.ptxc_set_cache(job, _CACHE)
        for option, value in (options | {"arch": arch}).items():
            if value is not None:
                _set_option(job, option, value)
        _add_sources(job, SPEC, spec, "<spec>")
        _add_sources(job, MODULE, ir, name)
        _add_sources(job, LIBRARY, link, "<link>")
        finder = _LibdeviceFinder(libdevice)
        callback = Finder(finder)
        libptxc.ptxc_set_libdevice_finder(job, callback, None)
        status = libptxc.ptxc_compile(job)
        if finder.failure:
            raise finder.failure
        _check(job, status)
        size = ctypes.c_size_t()
        output = libptxc.ptxc_output(job, size)
        return ctypes.string_at(output, size.value).decode(errors="surrogateescape")
    finally:
        libptxc.ptxc_destroy(job)
