"""Where the front ends' kernels run: on the GPU if there is one."""

import sys

from execution import machine
from toolchain import attempt

# Another process asks, so that this one may still load the mock driver.
PROBE = "import ctypes; exit(ctypes.CDLL('libcuda.so.1').cuInit(0))"
HAS_GPU = attempt(sys.executable, "-c", PROBE).returncode == 0
PLACE = machine.GPU if HAS_GPU else machine.INTERPRETER
