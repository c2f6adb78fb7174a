"""Runs launches on a real GPU, through the CUDA driver API, which is loaded at run time."""

import ctypes
import functools
import multiprocessing
import os
import tempfile
import unittest
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p

from execution.machine import Fault, Launch, Result, parameters_of

TIMEOUT_S = 60
JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE = 5, 6
MAX_DYNAMIC_SHARED_SIZE = 8


class NoGpu(unittest.SkipTest):
    """There is no driver or no device. pytest takes this as a skip."""


def run(ptx: str, launches: list[Launch]) -> list[Result | Fault]:
    """Like machine.run, but every instruction count is zero.

    A fault spoils the driver's state for the whole process, so the launches run in a child, and
    those after a fault in another.
    """
    processes = multiprocessing.get_context("spawn")
    outcomes: list[Result | Fault] = []
    while len(outcomes) < len(launches):
        receiver, sender = processes.Pipe(duplex=False)
        child = processes.Process(target=_serve, args=(ptx, launches[len(outcomes) :], sender))
        child.start()
        sender.close()
        try:
            while len(outcomes) < len(launches):
                outcomes.append(_receive(receiver))
                if isinstance(outcomes[-1], Fault):
                    break
        finally:
            child.kill()
            child.join()
            receiver.close()
    return outcomes


def seconds_per_launch(ptx: str, launch: Launch, repeats: int) -> float:
    """By the GPU's own clock, after one launch to warm up. Every argument is a buffer or bytes."""
    _open_device()
    module, kernel = _load_module(ptx), c_void_p()
    _call("cuModuleGetFunction", byref(kernel), module, launch.kernel.encode())
    values = [
        ctypes.create_string_buffer(each) if isinstance(each, bytes) else _upload(each.data)
        for each in launch.arguments
    ]
    pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
    shape = [c_uint(each) for each in (*launch.grid, *launch.block, launch.shared_bytes)]
    events, milliseconds = (c_void_p(), c_void_p()), ctypes.c_float()
    for event, launches in zip(events, (1, repeats), strict=True):
        _call("cuEventCreate", byref(event), 0)
        for _ in range(launches):
            _call("cuLaunchKernel", kernel, *shape, None, pointers, None)
        _call("cuEventRecord", event, None)
    _call("cuCtxSynchronize")
    _call("cuEventElapsedTime", byref(milliseconds), *events)
    for address in (value for value in values if isinstance(value, c_uint64)):
        _call("cuMemFree_v2", address)
    _call("cuModuleUnload", module)
    return milliseconds.value / 1e3 / repeats


def _receive(receiver) -> Result | Fault:
    if not receiver.poll(TIMEOUT_S):
        return Fault(f"the GPU gave no answer in {TIMEOUT_S} s")
    try:
        outcome = receiver.recv()
    except EOFError:
        return Fault("the process that drives the GPU died")
    if isinstance(outcome, NoGpu):
        raise outcome
    return outcome


def _serve(ptx: str, launches: list[Launch], sender) -> None:
    try:
        _open_device()
        for launch in launches:
            sender.send(_run_launch(ptx, launch))
    except (Fault, NoGpu) as problem:
        sender.send(problem)


@functools.cache
def _driver() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise NoGpu(f"no GPU: {error}") from None


def _call(function: str, *arguments) -> None:
    status = getattr(_driver(), function)(*arguments)
    if status != 0:
        name = c_char_p()
        _driver().cuGetErrorName(status, byref(name))
        raise Fault(f"{function}: {name.value.decode() if name.value else status}")


def _open_device() -> None:
    device, context = c_int(), c_void_p()
    try:
        _call("cuInit", 0)
        _call("cuDeviceGet", byref(device), 0)
    except Fault as fault:
        raise NoGpu(f"no GPU: {fault}") from None
    _call("cuDevicePrimaryCtxRetain", byref(context), device)
    _call("cuCtxSetCurrent", context)


def _load_module(ptx: str) -> c_void_p:
    module, log = c_void_p(), ctypes.create_string_buffer(4096)
    options = (c_int * 2)(JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE)
    values = (c_void_p * 2)(ctypes.addressof(log), len(log))
    try:
        _call("cuModuleLoadDataEx", byref(module), ptx.encode(), len(options), options, values)
    except Fault as fault:
        raise Fault(f"{fault}\n{log.value.decode(errors='replace')}") from None
    return module


def _upload(data: bytes) -> c_uint64:
    address = c_uint64()
    _call("cuMemAlloc_v2", byref(address), c_size_t(max(len(data), 1)))
    _call("cuMemcpyHtoD_v2", address, bytes(data), c_size_t(len(data)))
    return address


def _download_and_free(address: c_uint64, size: int) -> bytes:
    data = ctypes.create_string_buffer(size)
    _call("cuMemcpyDtoH_v2", data, address, c_size_t(size))
    _call("cuMemFree_v2", address)
    return data.raw


def _run_launch(ptx: str, launch: Launch) -> Result:
    # Loading the module again is what resets its variables.
    module, kernel = _load_module(ptx), c_void_p()
    _call("cuModuleGetFunction", byref(kernel), module, launch.kernel.encode())
    _call("cuFuncSetAttribute", kernel, MAX_DYNAMIC_SHARED_SIZE, launch.shared_bytes)
    values, allocations = [], []
    for parameter in parameters_of(launch):
        data = bytearray(parameter.data)
        for offset, buffer in parameter.pointers.items():
            address = _upload(buffer.data)
            data[offset : offset + 8] = bytes(address)
            allocations.append((address, len(buffer.data)))
        values.append(ctypes.create_string_buffer(bytes(data)))
    pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
    shape = map(c_uint, (*launch.grid, *launch.block, launch.shared_bytes))

    # The driver writes a kernel's printf to the C library's standard output.
    with tempfile.TemporaryFile() as output:
        os.dup2(output.fileno(), 1)
        _call("cuLaunchKernel", kernel, *shape, None, pointers, None)
        _call("cuCtxSynchronize")
        ctypes.CDLL(None).fflush(None)
        output.seek(0)
        printed = output.read().decode(errors="replace")
    buffers = [_download_and_free(address, size) for address, size in allocations]
    _call("cuModuleUnload", module)
    return Result(buffers, 0, printed)
