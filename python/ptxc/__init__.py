"""A fast compiler from LLVM IR to NVIDIA's PTX."""

from . import numba, triton
from ._compile import Error, compile
from ._library import version as _version

__all__ = ["Error", "compile", "numba", "triton"]
__version__ = _version()
