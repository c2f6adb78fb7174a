"""Prints the PTX of a Numba kernel, compiled by ptxc's libNVVM stand-in. Needs no GPU.

usage: python numba_kernel.py PREFIX/lib/ptxc/nvvm/libnvvm.so.4
"""

import ctypes
import math
import sys

# Numba uses the libnvvm.so.4 that the process has already loaded.
ctypes.CDLL(sys.argv[1], mode=ctypes.RTLD_GLOBAL)

from numba import cuda, float32, void  # noqa: E402


def warp_sum_of_exponentials(values, sums):
    index = cuda.grid(1)
    total = math.exp(values[index]) if index < values.size else float32(0)
    for distance in (16, 8, 4, 2, 1):
        total += cuda.shfl_down_sync(0xFFFFFFFF, total, distance)
    if cuda.laneid == 0:
        cuda.atomic.add(sums, 0, total)


ptx, _ = cuda.compile_ptx(warp_sum_of_exponentials, void(float32[::1], float32[::1]), cc=(8, 0))
print(ptx)
