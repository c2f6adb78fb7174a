"""Writes what Numba hands to libNVVM into the folder that is given, as KERNEL.PART.ll."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import cuda, float32, float64, int32, int64, uint8, void
from numba.cuda.cudadrv import nvvm

Array = Any
KERNELS: list[tuple[Callable, Any]] = []


def kernel(*parameters: Any) -> Callable:
    return lambda function: KERNELS.append((function, void(*parameters)))


@kernel(float32[:, ::1], float32[:, ::1], int32[::1])
def assign_clusters(points: Array, centres: Array, labels: Array) -> None:
    for i in range(cuda.grid(1), points.shape[0], cuda.gridsize(1)):
        best, least = 0, math.inf
        for c in range(centres.shape[0]):
            distance = 0.0
            for d in range(points.shape[1]):
                distance += (points[i, d] - centres[c, d]) ** 2
            if distance < least:
                best, least = c, distance
        labels[i] = best


@kernel(uint8[:, ::1], uint8[:, ::1])
def life(cells: Array, following: Array) -> None:
    x, y = cuda.grid(2)
    rows, columns = cells.shape
    if y < rows and x < columns:
        alive = 0
        for dy in (-1, 0, 1):
            for dx in (-1, 0, 1):
                alive += cells[(y + dy) % rows, (x + dx) % columns] & 1
        following[y, x] = alive == 3 or (alive == 4 and cells[y, x] & 1 == 1)


@kernel(float64[:], int64, float64[:])
def rolling_z_score(prices: Array, window: int, scores: Array) -> None:
    i = cuda.grid(1)
    if i >= prices.size:
        return
    count, mean, squares = 0, 0.0, 0.0
    for price in prices[max(0, i - window) : i + 1]:
        if not math.isnan(price):
            count += 1
            step = price - mean
            mean += step / count
            squares += step * (price - mean)
    scores[i] = (prices[i] - mean) / math.sqrt(squares / count) if squares > 0 else 0.0


@kernel(float32[::1], float32, float32[::1])
def american_put(spots: Array, strike: float, values: Array) -> None:
    i = cuda.grid(1)
    if i >= spots.size:
        return
    tree = cuda.local.array(9, float32)
    for j in range(9):
        tree[j] = max(strike - spots[i] * 1.05 ** (2 * j - 8), 0)
    for step in range(7, -1, -1):
        for j in range(step + 1):
            held = 0.49 * tree[j] + 0.5 * tree[j + 1]
            tree[j] = max(held, strike - spots[i] * 1.05 ** (2 * j - step))
    values[i] = tree[0]


@kernel(float64[::1], float64[::1], int32[::1])
def pair_angles(latitudes: Array, longitudes: Array, histogram: Array) -> None:
    bins = cuda.shared.array(32, int32)
    for b in range(cuda.threadIdx.x, 32, cuda.blockDim.x):
        bins[b] = 0
    cuda.syncthreads()
    i = cuda.grid(1)
    for j in range(i + 1, min(i + 17, latitudes.size)):
        north = math.sin((latitudes[j] - latitudes[i]) / 2) ** 2
        east = math.sin((longitudes[j] - longitudes[i]) / 2) ** 2
        chord = north + math.cos(latitudes[i]) * math.cos(latitudes[j]) * east
        cuda.atomic.add(bins, int(chord * 31) & 31, 1)
    cuda.syncthreads()
    for b in range(cuda.threadIdx.x, 32, cuda.blockDim.x):
        cuda.atomic.add(histogram, b, bins[b])


def main() -> None:
    modules: list[str] = []

    def keep(texts: list[str], **_: Any) -> bytes:
        modules[:] = map(nvvm.llvm_replace, texts)
        return b""

    nvvm.compile_ir = keep
    for function, signature in KERNELS:
        cuda.compile_ptx(function, signature, cc=(8, 0))
        for index, text in enumerate(modules):
            Path(sys.argv[1], f"{function.__name__}.{index}.ll").write_text(text)


if __name__ == "__main__":
    main()
