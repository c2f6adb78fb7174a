"""Writes what Numba hands to libNVVM into the folder that is given, as KERNEL.PART.ll."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import complex128, cuda, float32, float64, int32, int64, uint8, void
from numba.cuda.cudadrv import nvvm

Array = Any
KERNELS: list[tuple[Callable, Any]] = []


def kernel(*parameters: Any) -> Callable:
    return lambda function: KERNELS.append((function, void(*parameters)))


@kernel(float32[:, ::1], float32, float32, float32, uint8[:, ::1])
def hillshade(heights: Array, cell: float, azimuth: float, zenith: float, shade: Array) -> None:
    x, y = cuda.grid(2)
    if not (0 < y < heights.shape[0] - 1 and 0 < x < heights.shape[1] - 1):
        return
    east = (heights[y, x + 1] - heights[y, x - 1]) / (2 * cell)
    south = (heights[y + 1, x] - heights[y - 1, x]) / (2 * cell)
    slope, aspect = math.atan(math.hypot(east, south)), math.atan2(south, -east)
    light = math.cos(zenith) * math.cos(slope)
    light += math.sin(zenith) * math.sin(slope) * math.cos(azimuth - aspect)
    shade[y, x] = int(255 * max(light, 0))


@kernel(uint8[:, :], float32[::1], float32[::1], int32[:, ::1])
def hough_lines(edges: Array, cosines: Array, sines: Array, votes: Array) -> None:
    x, y = cuda.grid(2)
    if y < edges.shape[0] and x < edges.shape[1] and edges[y, x]:
        angles, distances = votes.shape
        for angle in range(angles):
            distance = round(x * cosines[angle] + y * sines[angle]) + distances // 2
            if 0 <= distance < distances:
                cuda.atomic.add(votes, (angle, distance), 1)


@kernel(int32[::1], int32[::1], int32[::1], float32[::1])
def jaccard(starts: Array, items: Array, wanted: Array, similarities: Array) -> None:
    for user in range(cuda.grid(1), similarities.size, cuda.gridsize(1)):
        i, end, j, common = starts[user], starts[user + 1], 0, 0
        while i < end and j < len(wanted):
            if items[i] < wanted[j]:
                i += 1
            elif items[i] > wanted[j]:
                j += 1
            else:
                i, j, common = i + 1, j + 1, common + 1
        either = end - starts[user] + len(wanted) - common
        similarities[user] = common / either if either > 0 else 0.0


@kernel(float32[:, ::1], float32[::1], float32[::1], float32[::1])
def logistic_gradient(features: Array, labels: Array, weights: Array, gradient: Array) -> None:
    errors = cuda.shared.array(256, float32)
    samples, dimensions = features.shape
    thread, first = cuda.threadIdx.x, cuda.blockIdx.x * cuda.blockDim.x
    if first + thread < samples:
        score = float32(0)
        for d in range(dimensions):
            score += features[first + thread, d] * weights[d]
        errors[thread] = 1 / (1 + math.exp(-score)) - labels[first + thread]
    cuda.syncthreads()
    for d in range(thread, dimensions, cuda.blockDim.x):
        total = float32(0)
        for i in range(min(cuda.blockDim.x, samples - first)):
            total += errors[i] * features[first + i, d]
        cuda.atomic.add(gradient, d, total / samples)


@kernel(complex128[::1], float64[::1], complex128[::1])
def refine_roots(roots: Array, coefficients: Array, refined: Array) -> None:
    """One step of Durand and Kerner's method, for a monic polynomial."""
    i = cuda.grid(1)
    if i >= roots.size:
        return
    value, product = 1 + 0j, 1 + 0j
    for coefficient in coefficients:
        value = value * roots[i] + coefficient
    for j, other in enumerate(roots):
        if j != i:
            product *= roots[i] - other
    refined[i] = roots[i] - value / product if product != 0 else roots[i]


@kernel(float64[:, ::1], float64[:, ::1], float64, float64, int64, float64[:, ::1])
def route_runoff(
    rain: Array, demand: Array, capacity: float, recession: float, spin_up: int, flow: Array
) -> None:
    """Each catchment is a bucket of soil that spills into a chain of reservoirs."""
    basin = cuda.grid(1)
    if basin >= rain.shape[1]:
        return
    stores = cuda.local.array(3, float64)
    stores[:] = 0.0
    soil = capacity / 2
    for day in range(rain.shape[0]):
        soil = max(soil + rain[day, basin] - demand[day, basin] * soil / capacity, 0.0)
        water = max(soil - capacity, 0.0)
        soil -= water
        for k in range(len(stores)):
            stores[k] += water
            water = recession * stores[k]
            stores[k] -= water
        if day >= spin_up:
            flow[day - spin_up, basin] = water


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
