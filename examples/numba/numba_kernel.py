"""Sums exponentials with a Numba kernel that ptxc compiles. Needs a GPU."""

import math

import numpy as np
import ptxc
from numba import cuda, float32

ptxc.numba.enable()


@cuda.jit
def sum_of_exponentials(values, sums):
    index = cuda.grid(1)
    total = math.exp(values[index]) if index < values.size else float32(0)
    for distance in (16, 8, 4, 2, 1):
        total += cuda.shfl_down_sync(0xFFFFFFFF, total, distance)
    if cuda.laneid == 0:
        cuda.atomic.add(sums, 0, total)


values = cuda.to_device(np.linspace(0, 1, 1000, dtype=np.float32))
sums = cuda.to_device(np.zeros(1, np.float32))
sum_of_exponentials.forall(values.size, 128)(values, sums)
print(sums.copy_to_host()[0])
