"""Finds NVIDIA's libdevice."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path


def _toolkits() -> Iterator[Path]:
    for variable in "CUDA_HOME", "CUDA_PATH":
        if folder := os.environ.get(variable):
            yield Path(folder)
    # NVIDIA's wheels: nvidia/cu13 sorts before CUDA 12's nvidia/cuda_nvcc.
    for folder in sys.path:
        yield from sorted(Path(folder).glob("nvidia/cu*"))
    if ptxas := shutil.which("ptxas"):
        yield Path(ptxas).resolve().parents[1]
    yield from map(Path, (sys.prefix, "/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"))


def locate() -> Path | None:
    if (named := os.environ.get("PTXC_LIBDEVICE")) is not None:
        return Path(named) if named else None
    paths = (toolkit / "nvvm/libdevice/libdevice.10.bc" for toolkit in _toolkits())
    return next((path for path in paths if os.access(path, os.R_OK)), None)
