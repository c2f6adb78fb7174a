"""Finds and reads NVIDIA's libdevice. Either takes longer than a compile, so each is done once."""

import functools
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

# By the places that were searched.
_found: dict[tuple[str | None, ...], Path] = {}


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
    places = (*map(os.environ.get, ("CUDA_HOME", "CUDA_PATH", "PATH")), *sys.path)
    if places in _found and os.access(_found[places], os.R_OK):
        return _found[places]
    for toolkit in _toolkits():
        if os.access(path := toolkit / "nvvm/libdevice/libdevice.10.bc", os.R_OK):
            _found[places] = path
            return path
    return None


@functools.lru_cache(maxsize=2)
def _read(path: str, *_version: int) -> bytes:
    return Path(path).read_bytes()


def read(path: str | os.PathLike[str]) -> bytes:
    """A file that has changed is read again."""
    status = os.stat(path)
    return _read(os.fspath(path), status.st_dev, status.st_ino, status.st_size, status.st_ctime_ns)
