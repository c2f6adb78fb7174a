"""A small and a large kernel for numba-cuda and numba-cuda-mlir, compiled as a launch would."""

import importlib
import math
from typing import Any

import numpy as np

Array = Any


def small(package: str) -> None:
    cuda = importlib.import_module(package)

    @cuda.jit("void(float32, float32[::1], float32[::1])")
    def saxpy(a: float, x: Array, y: Array) -> None:
        i = cuda.grid(1)
        if i < x.size:
            y[i] += a * x[i]


def large(package: str) -> None:
    cuda = importlib.import_module(package)

    @cuda.jit(device=True)
    def accelerate(bodies: Array, state: Array, time: float, slope: Array) -> None:
        for axis in range(3):
            slope[axis] = state[axis + 3]
            slope[axis + 3] = 0.0
        for body in range(bodies.shape[0]):
            angle = bodies[body, 1] * time + bodies[body, 2]
            x = bodies[body, 0] * math.cos(angle) - state[0]
            y = bodies[body, 0] * math.sin(angle) - state[1]
            pull = bodies[body, 3] * math.pow(x * x + y * y + state[2] * state[2], -1.5)
            slope[3] += pull * x
            slope[4] += pull * y
            slope[5] -= pull * state[2]
        drag = math.exp(-math.hypot(state[0], state[1])) * math.log1p(abs(state[2]))
        for axis in range(3):
            slope[axis + 3] -= drag * state[axis + 3]

    @cuda.jit("void(float64[:, :], float64[:, :], float64, int64, int32[:])")
    def orbits(bodies: Array, probes: Array, step: float, steps: int, bins: Array) -> None:
        """Fourth-order Runge-Kutta, and a histogram of where the probes end."""
        state = cuda.local.array(6, np.float64)
        trial = cuda.local.array(6, np.float64)
        slopes = cuda.local.array((4, 6), np.float64)
        for probe in range(cuda.grid(1), probes.shape[0], cuda.gridsize(1)):
            for i in range(6):
                state[i] = probes[probe, i]
            for turn in range(steps):
                accelerate(bodies, state, turn * step, slopes[0])
                for i in range(6):
                    trial[i] = state[i] + step / 2 * slopes[0, i]
                accelerate(bodies, trial, (turn + 0.5) * step, slopes[1])
                for i in range(6):
                    trial[i] = state[i] + step / 2 * slopes[1, i]
                accelerate(bodies, trial, (turn + 0.5) * step, slopes[2])
                for i in range(6):
                    trial[i] = state[i] + step * slopes[2, i]
                accelerate(bodies, trial, (turn + 1.0) * step, slopes[3])
                for i in range(6):
                    ends, middles = slopes[0, i] + slopes[3, i], slopes[1, i] + slopes[2, i]
                    state[i] += step / 6 * (ends + 2 * middles)
            for i in range(6):
                probes[probe, i] = state[i]
            turns = math.atan2(state[1], state[0]) / (2 * math.pi) + 0.5
            cuda.atomic.add(bins, int(turns * bins.size) % bins.size, 1)
