"""Makes ptxc the compiler behind numba-cuda and numba-cuda-mlir, in place of libNVVM."""

import dataclasses
import importlib.util
import sys
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from . import _libdevice
from ._compile import Error
from ._imports import ImportWatcher
from ._library import fingerprint
from ._patches import Patches, Wrapper, find
from ._stand_in import CompilationUnit

__all__ = ["disable", "enable"]

Original = Callable[..., Any]

_patches = Patches()

# numba-cuda records its own default as lto=True, so the user's is recorded as another true value.
_EXPLICIT = 1
# Whether the kernel that numba-cuda is compiling asked for LTO; None outside a kernel.
_asked_for_lto: ContextVar[bool | None] = ContextVar("asked_for_lto", default=None)


def _compilation_unit(original: Original, options: Mapping[str, object]) -> Any:
    if "gen-lto" in options and _asked_for_lto.get() is False:
        raise Error("ptxc cannot turn off link-time optimisation in this version of numba-cuda")
    if "gen-lto" in options or _asked_for_lto.get():
        return original(options)
    return CompilationUnit(options)


def _cache_key(original: Original, *arguments: Any) -> Any:
    key = original(*arguments)
    return key if _asked_for_lto.get() else (*key, fingerprint())


def _jit(original: Original, func_or_sig: Any = None, *arguments: Any, **options: Any) -> Any:
    if not options.get("lto"):
        return original(func_or_sig, *arguments, **options)
    if func_or_sig is None:  # numba-cuda's own decorator would drop the option
        return lambda function: _jit(original, function, *arguments, **options)
    return original(func_or_sig, *arguments, **options | {"lto": _EXPLICIT})


def _compile_kernel(original: Original, dispatcher: Any, *arguments: Any, **keywords: Any) -> Any:
    lto = dispatcher.targetoptions.get("lto")
    token = _asked_for_lto.set(bool(lto) and lto is not True)
    try:
        return original(dispatcher, *arguments, **keywords)
    finally:
        _asked_for_lto.reset(token)


def _lower_to_ir(original: Original, *arguments: Any, **options: Any) -> Any:
    if "lto" in options:
        options["lto"] = bool(_asked_for_lto.get())
    return original(*arguments, **options)


def _link_plan(original: Original, *arguments: Any, **keywords: Any) -> Any:
    """numba-cuda-mlir turns LTO on for a kernel that links CUDA source."""
    plan = original(*arguments, **keywords)
    if plan.requested_lto or plan.has_ltoir_link_items or plan.compile_output != "ptx":
        return plan
    return dataclasses.replace(plan, compile_new_inputs_as_ltoir=False)


def _through_llvm_7(
    original: Original,
    module: Any,
    options: Mapping[str, Any],
    gen_lto: bool = False,
    gen_llvmir: bool = False,
) -> Any:
    """Below sm_100, numba-cuda-mlir calls libNVVM from C++, unless it is asked for the IR."""
    if gen_lto or gen_llvmir or options.get("lto"):
        return original(module, options, gen_lto=gen_lto, gen_llvmir=gen_llvmir)
    chip = options.get("chip") or find("numba_cuda_mlir.tools:get_gpu_compute_capability")()
    libdevice = find("numba_cuda_mlir.numba_cuda.cudadrv.libs:get_libdevice")
    unit = CompilationUnit(
        {"arch": chip.replace("sm_", "compute_"), "opt": options.get("opt_level", 2)}
    )
    unit.add_module(original(module, options, gen_llvmir=True))
    unit.lazy_add_module(_libdevice.read(libdevice()))
    return unit.compile()


_FOR_NUMBA_CUDA: dict[str, Wrapper] = {
    "numba.cuda:jit": _jit,
    "numba.cuda.dispatcher:CUDADispatcher.compile": _compile_kernel,
    "numba.cuda.dispatcher:compile_cuda": _lower_to_ir,
    "numba.cuda.cudadrv.nvvm:CompilationUnit": _compilation_unit,
    "numba.cuda.core.caching:Cache._index_key": _cache_key,
}
_FOR_MLIR: dict[str, Wrapper] = {
    "numba_cuda_mlir.mlir_optimization:CompilationUnit": _compilation_unit,
    "numba_cuda_mlir.mlir_optimization:_call_llvm70_capi": _through_llvm_7,
    "numba_cuda_mlir.mlir_lowering:resolve_link_plan": _link_plan,
    "numba_cuda_mlir.numba_cuda.core.caching:Cache._index_key": _cache_key,
}


def _patch(*packages: str) -> None:
    wrappers: dict[str, Wrapper] = {}
    if "numba.cuda" in packages and not find("numba.cuda.core.config:ENABLE_CUDASIM"):
        wrappers |= _FOR_NUMBA_CUDA
    if "numba_cuda_mlir" in packages:
        wrappers |= _FOR_MLIR
    _patches.apply(wrappers)


# Importing either takes a second, and a program seldom uses both.
_PACKAGES = {"numba.cuda", "numba_cuda_mlir"}
_watcher = ImportWatcher(_PACKAGES, _patch)


def enable() -> None:
    """From now on ptxc compiles every kernel, unless it has `lto=True`.

    Raises:
        Error: Neither package is installed, or one is of a version that ptxc cannot serve. For a
            package that is not yet imported, the import raises that.
    """
    if _watcher in sys.meta_path:
        return
    if not any(map(importlib.util.find_spec, ("numba_cuda", "numba_cuda_mlir"))):
        raise Error("ptxc.numba needs numba-cuda or numba-cuda-mlir, and neither is installed")
    _patch(*_PACKAGES & sys.modules.keys())
    sys.meta_path.insert(0, _watcher)


def disable() -> None:
    """Undoes `enable`. Kernels that are already compiled stay as they are."""
    if _watcher in sys.meta_path:
        sys.meta_path.remove(_watcher)
    _patches.undo()
