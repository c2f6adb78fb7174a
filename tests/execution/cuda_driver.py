"""The CUDA driver API, loaded at run time. gpu_session.py keeps it in a process of its own."""

import ctypes
import os
import re
import tempfile
from contextlib import ExitStack
from ctypes import POINTER, byref, c_char_p, c_float, c_int, c_size_t, c_uint, c_uint64, c_void_p
from dataclasses import dataclass
from enum import IntEnum

from execution.machine import Fault, Launch, NoGpu, Result, parameters_of

# tests/test_gpu.py holds these three tables to cuda.h.
TYPES = {
    "int": c_int,
    "unsigned": c_uint,
    "size_t": c_size_t,
    "CUdeviceptr": c_uint64,
    "int *": POINTER(c_int),
    "float *": POINTER(c_float),
    "size_t *": POINTER(c_size_t),
    "CUdeviceptr *": POINTER(c_uint64),
    "CUjit_option *": POINTER(c_int),
    "const char **": POINTER(c_char_p),
    **dict.fromkeys(("char *", "const char *"), c_char_p),
    **dict.fromkeys(
        ("CUresult", "CUdevice", "CUlimit", "CUdevice_attribute", "CUfunction_attribute"), c_int
    ),
    **dict.fromkeys(
        ("void *", "const void *", "CUcontext", "CUmodule", "CUfunction", "CUstream", "CUevent"),
        c_void_p,
    ),
    **dict.fromkeys(
        ("void **", "CUcontext *", "CUmodule *", "CUfunction *", "CUevent *"), POINTER(c_void_p)
    ),
}
# A name without its _v2 is an older function that takes 32-bit addresses. The exception is
# cuEventElapsedTime, whose two versions take the same, and whose second needs CUDA 12.8.
PARAMETERS = {
    "cuInit": "unsigned",
    "cuGetErrorName": "CUresult, const char **",
    "cuDriverGetVersion": "int *",
    "cuDeviceGet": "int *, int",
    "cuDeviceGetName": "char *, int, CUdevice",
    "cuDeviceGetAttribute": "int *, CUdevice_attribute, CUdevice",
    "cuDevicePrimaryCtxRetain": "CUcontext *, CUdevice",
    "cuCtxSetCurrent": "CUcontext",
    "cuCtxSetLimit": "CUlimit, size_t",
    "cuCtxSynchronize": "",
    "cuModuleLoadDataEx": "CUmodule *, const void *, unsigned, CUjit_option *, void **",
    "cuModuleUnload": "CUmodule",
    "cuModuleGetFunction": "CUfunction *, CUmodule, const char *",
    "cuFuncSetAttribute": "CUfunction, CUfunction_attribute, int",
    "cuMemGetInfo_v2": "size_t *, size_t *",
    "cuMemAlloc_v2": "CUdeviceptr *, size_t",
    "cuMemFree_v2": "CUdeviceptr",
    "cuMemcpyHtoD_v2": "CUdeviceptr, const void *, size_t",
    "cuMemcpyDtoH_v2": "void *, CUdeviceptr, size_t",
    "cuLaunchKernel": f"CUfunction, {'unsigned, ' * 7}CUstream, void **, void **",
    "cuEventCreate": "CUevent *, unsigned",
    "cuEventRecord": "CUevent, CUstream",
    "cuEventElapsedTime": "float *, CUevent, CUevent",
    "cuEventDestroy_v2": "CUevent",
}


class CU(IntEnum):
    LIMIT_STACK_SIZE = 0
    JIT_ERROR_LOG_BUFFER = 5
    JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6
    FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8
    DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16
    DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39
    DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75
    DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76


LOG_SIZE = 4096
HEADER = re.compile(r"^\.(?:version|target|address_size) .*", re.MULTILINE)


@dataclass(frozen=True)
class Description:
    name: str
    architecture: int
    # 13000 for CUDA 13.0.
    driver_version: int
    free_bytes: int
    # Each of these has a stack of its own.
    resident_threads: int

    def __str__(self) -> str:
        version = f"{self.driver_version // 1000}.{self.driver_version % 1000 // 10}"
        return f"{self.name} (sm_{self.architecture}), with the driver of CUDA {version}"


def header_of(ptx: str) -> str:
    return "\n".join(HEADER.findall(ptx))


class Device:
    """The first GPU. Once a kernel has faulted, every later call in the process fails."""

    def __init__(self, stack_bytes: int):
        self.device, self.module, context = c_int(), c_void_p(), c_void_p()
        try:
            self.library = ctypes.CDLL("libcuda.so.1")
            for name, parameters in PARAMETERS.items():
                types = [TYPES[each] for each in parameters.split(", ") if each]
                getattr(self.library, name).argtypes = types
            self._call("cuInit", 0)
            self._call("cuDeviceGet", byref(self.device), 0)
            self._call("cuDevicePrimaryCtxRetain", byref(context), self.device)
            self._call("cuCtxSetCurrent", context)
            # The driver makes room for what it can measure, but not for recursion or `alloca`.
            self._call("cuCtxSetLimit", CU.LIMIT_STACK_SIZE, stack_bytes)
        except (OSError, AttributeError, Fault) as problem:
            raise NoGpu(f"no GPU: {problem}") from None

    def describe(self) -> Description:
        name, version = ctypes.create_string_buffer(256), c_int()
        free, total = c_size_t(), c_size_t()
        self._call("cuDeviceGetName", name, len(name), self.device)
        self._call("cuDriverGetVersion", byref(version))
        self._call("cuMemGetInfo_v2", byref(free), byref(total))
        major = self._attribute(CU.DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
        minor = self._attribute(CU.DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
        threads = self._attribute(CU.DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)
        threads *= self._attribute(CU.DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)
        return Description(
            name.value.decode(), 10 * major + minor, version.value, free.value, threads
        )

    def obstacle(self, header: str) -> str | None:
        """Why no module that starts like this can run here.

        The driver is asked with an empty kernel, so no table of GPUs and versions can be wrong.
        """
        if ".address_size 64" not in header:
            return "32-bit addresses"
        try:
            self._call("cuModuleUnload", self._load(f"{header}\n.visible .entry k() {{ ret; }}\n"))
        except Fault as refusal:
            return " ".join(f"{header} ({refusal})".split())
        return None

    def load(self, ptx: str) -> None:
        """Replaces the module that `run` uses. Its variables have their initial values."""
        if self.module:
            self._call("cuModuleUnload", self.module)
            self.module = c_void_p()
        self.module = self._load(ptx)

    def run(self, launch: Launch) -> Result:
        """The instruction count is zero."""
        with ExitStack() as resources:
            kernel = self._kernel(self.module, launch)
            values, buffers = self._upload(launch, resources)
            # The driver writes a kernel's printf to the C library's standard output.
            output = resources.enter_context(tempfile.TemporaryFile())
            os.dup2(output.fileno(), 1)
            self._launch(kernel, launch, values)
            self._call("cuCtxSynchronize")
            ctypes.CDLL(None).fflush(None)
            output.seek(0)
            contents = [self._download(address, size) for address, size in buffers]
            return Result(contents, 0, output.read().decode(errors="replace"))

    def time(self, codes: list[str], launch: Launch, rounds: int, repeats: int) -> list[float]:
        """For each module, the seconds that one launch takes in the best round, by the GPU's clock.

        The modules take turns, so that a change of clock speed favours none of them.
        """
        with ExitStack() as resources:
            kernels, events = [], (c_void_p(), c_void_p())
            for code in codes:
                module = self._load(code)
                resources.callback(self.library.cuModuleUnload, module)
                kernels.append(self._kernel(module, launch))
            for event in events:
                self._call("cuEventCreate", byref(event), 0)
                resources.callback(self.library.cuEventDestroy_v2, event)
            values, _ = self._upload(launch, resources)

            def seconds(kernel: c_void_p) -> float:
                # The first launch warms up, and keeps the GPU busy while the others are queued.
                for event, count in zip(events, (1, repeats), strict=True):
                    self._launch(kernel, launch, values, count)
                    self._call("cuEventRecord", event, None)
                self._call("cuCtxSynchronize")
                milliseconds = c_float()
                self._call("cuEventElapsedTime", byref(milliseconds), *events)
                return milliseconds.value / 1e3 / repeats

            times = [[seconds(kernel) for kernel in kernels] for _ in range(rounds)]
            return [min(each) for each in zip(*times, strict=True)]

    def _call(self, function: str, *arguments: object) -> None:
        if status := getattr(self.library, function)(*arguments):
            name = c_char_p()
            self.library.cuGetErrorName(status, byref(name))
            raise Fault(f"{function}: {name.value.decode() if name.value else status}")

    def _attribute(self, attribute: CU) -> int:
        value = c_int()
        self._call("cuDeviceGetAttribute", byref(value), attribute, self.device)
        return value.value

    def _load(self, ptx: str) -> c_void_p:
        module, log = c_void_p(), ctypes.create_string_buffer(LOG_SIZE)
        options = (c_int * 2)(CU.JIT_ERROR_LOG_BUFFER, CU.JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
        values = (c_void_p * 2)(ctypes.addressof(log), len(log))
        try:
            self._call("cuModuleLoadDataEx", byref(module), ptx.encode(), 2, options, values)
        except Fault as fault:
            raise Fault(f"{fault}\n{log.value.decode(errors='replace')}".strip()) from None
        return module

    def _kernel(self, module: c_void_p, launch: Launch) -> c_void_p:
        kernel = c_void_p()
        self._call("cuModuleGetFunction", byref(kernel), module, launch.kernel.encode())
        if launch.shared_bytes:  # More than 48 KiB has to be asked for.
            attribute = CU.FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
            self._call("cuFuncSetAttribute", kernel, attribute, launch.shared_bytes)
        return kernel

    def _upload(
        self, launch: Launch, resources: ExitStack
    ) -> tuple[list[ctypes.Array], list[tuple[int, int]]]:
        """The value of each parameter, and the address and size of each buffer."""
        values, buffers = [], []
        for parameter in parameters_of(launch):
            value = bytearray(parameter.data)
            for offset, buffer in parameter.pointers.items():
                address, size = c_uint64(), len(buffer.data)
                self._call("cuMemAlloc_v2", byref(address), max(size, 1))
                resources.callback(self.library.cuMemFree_v2, address)
                self._call("cuMemcpyHtoD_v2", address, bytes(buffer.data), size)
                value[offset : offset + 8] = bytes(address)
                buffers.append((address.value, size))
            values.append(ctypes.create_string_buffer(bytes(value)))
        return values, buffers

    def _download(self, address: int, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        self._call("cuMemcpyDtoH_v2", data, address, size)
        return data.raw

    def _launch(
        self, kernel: c_void_p, launch: Launch, values: list[ctypes.Array], count: int = 1
    ) -> None:
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        shape = (*launch.grid, *launch.block, launch.shared_bytes)
        for _ in range(count):
            self._call("cuLaunchKernel", kernel, *shape, None, pointers, None)
