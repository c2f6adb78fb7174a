"""The declarations of ptxc.h, for ctypes."""

import ctypes
import functools
import hashlib
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint, c_void_p
from importlib import resources

FOLDER = resources.files("ptxc")

OK, NO_MEMORY = 0, 3
MODULE, LIBRARY, SPEC = 0, 1, 2


class Source(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("bytes", c_char_p), ("size", c_size_t), ("padding", c_size_t)]


class Diagnostic(ctypes.Structure):
    _fields_ = [
        ("severity", c_char_p),
        ("file", c_char_p),
        ("line", c_uint),
        ("column", c_uint),
        ("message", c_char_p),
        ("text", c_char_p),
    ]


Finder = ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(Source))

libptxc = ctypes.CDLL(str(FOLDER / "libptxc.so"))
libptxc.ptxc_version.restype = c_char_p
libptxc.ptxc_create.restype = c_void_p
libptxc.ptxc_destroy.argtypes = [c_void_p]
libptxc.ptxc_set_option.argtypes = [c_void_p, c_char_p, c_char_p]
libptxc.ptxc_add_source.argtypes = [c_void_p, c_int, POINTER(Source)]
libptxc.ptxc_set_libdevice_finder.argtypes = [c_void_p, Finder, c_void_p]
libptxc.ptxc_create_cache.argtypes = [c_size_t]
libptxc.ptxc_create_cache.restype = c_void_p
libptxc.ptxc_set_cache.argtypes = [c_void_p, c_void_p]
libptxc.ptxc_compile.argtypes = [c_void_p]
libptxc.ptxc_output.argtypes = [c_void_p, POINTER(c_size_t)]
libptxc.ptxc_output.restype = c_void_p
libptxc.ptxc_get_diagnostic.argtypes = [c_void_p, c_size_t]
libptxc.ptxc_get_diagnostic.restype = POINTER(Diagnostic)


def version() -> str:
    text: bytes = libptxc.ptxc_version()
    return text.decode()


@functools.cache
def fingerprint() -> str:
    """For a front end's cache key. It tells apart two builds that have one version."""
    digest = hashlib.sha256((FOLDER / "libptxc.so").read_bytes()).hexdigest()
    return f"ptxc-{version()}-{digest[:16]}"
