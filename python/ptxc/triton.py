"""Makes ptxc the compiler behind Triton, in place of LLVM's optimiser and NVPTX back end."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from ._compile import Error, compile
from ._library import fingerprint
from ._patches import Patches, find

__all__ = ["disable", "enable"]

Stage = Callable[[Any, dict[str, Any]], Any]

_KNOBS = "triton.knobs:runtime"
_NVIDIA = "triton.backends.nvidia.compiler"

_patches = Patches()
# Other threads, and other back ends, still need LLVM.
_is_lowering: ContextVar[bool] = ContextVar("is_lowering", default=False)


def _unless_lowering(original: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    return None if _is_lowering.get() else original(*arguments, **keywords)


class _Hook:
    """Triton calls it with no arguments for its cache keys, and with them to change its stages."""

    def __init__(self) -> None:
        self.previous = find(f"{_KNOBS}.add_stages_inspection_hook")
        self.gpu_name = find(f"{_NVIDIA}:sm_arch_from_capability")
        self.ptx_version = find(f"{_NVIDIA}:get_ptx_version_from_options")
        self.knobs = find("triton:knobs")

    def __call__(self, *arguments: Any) -> Any:
        # A hook that was set after this one may still call it once it is disabled.
        is_enabled = self is _hook
        if arguments:
            if is_enabled:
                self.replace_stages(*arguments)
            return self.previous(*arguments) if self.previous else None
        key, digest = self.previous() if self.previous else ("", "")
        ours = fingerprint() if is_enabled else ""
        return f"{key}{ours}", f"{digest}{ours}"

    def replace_stages(self, backend: Any, stages: dict[str, Stage], options: Any, *_: Any) -> None:
        if backend.target.backend != "cuda":
            return
        lower = stages["llir"]

        def make_llir(module: Any, metadata: dict[str, Any]) -> Any:
            token = _is_lowering.set(True)
            try:
                return lower(module, metadata)
            finally:
                _is_lowering.reset(token)

        def make_ptx(module: str, metadata: dict[str, Any]) -> str:
            ptx = self.compile(module, backend.target.arch, options)
            (metadata["name"],) = re.findall(r"^\.visible \.entry ([\w$]+)", ptx, re.MULTILINE)
            if self.knobs.nvidia.dump_nvptx:
                print(ptx)
            return ptx

        stages.update(llir=make_llir, ptx=make_ptx)

    def compile(self, module: str, capability: int, options: Any) -> str:
        libraries = {name: Path(path) for name, path in options.extern_libs}
        libdevice = libraries.pop("libdevice", None)
        major, minor = divmod(self.ptx_version(options, capability), 10)
        return compile(
            module,
            self.gpu_name(capability),
            name="<llir>",
            link=libraries.values(),
            libdevice=libdevice,
            ptx=f"{major}.{minor}",
            fmad=options.enable_fp_fusion,
            debug_target=self.knobs.compilation.dump_ir_extract_di_local_variables,
        )


_hook: _Hook | None = None


def enable() -> None:
    """From now on ptxc compiles every kernel for an NVIDIA GPU.

    A hook that is already in `triton.knobs.runtime.add_stages_inspection_hook` stays, and is given
    ptxc's stages.

    Raises:
        Error: Triton is not installed, or is of a version that ptxc cannot serve.
    """
    global _hook
    if _hook and find(_KNOBS).add_stages_inspection_hook is _hook:
        return
    disable()
    version = find("triton:__version__")
    # Triton 3.6 has the hook but leaves it out of its cache key, and so would serve LLVM's code.
    if [int(number) for number in version.split(".")[:2]] < [3, 7]:
        raise Error(f"ptxc.triton needs Triton 3.7 or later, and this is {version}")
    hook = _Hook()
    steps = "link_extern_libs", "optimize_module"
    _patches.apply({f"{_NVIDIA}:llvm.{step}": _unless_lowering for step in steps})
    find(_KNOBS).add_stages_inspection_hook = _hook = hook


def disable() -> None:
    """Undoes `enable`."""
    global _hook
    if _hook and find(_KNOBS).add_stages_inspection_hook is _hook:
        find(_KNOBS).add_stages_inspection_hook = _hook.previous
    _hook = None
    _patches.undo()
