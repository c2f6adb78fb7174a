"""Calls the kernels of a shared library, in a process of its own so that a crash is survivable."""

import ctypes
import pickle
import signal
import sys

ALIGNMENT = 256
SECONDS_ALLOWED = 60


def aligned_copy(data: bytes) -> ctypes.Array:
    room = ctypes.create_string_buffer(len(data) + ALIGNMENT)
    copy = (ctypes.c_char * len(data)).from_buffer(room, -ctypes.addressof(room) % ALIGNMENT)
    copy.raw = data
    return copy


def main() -> None:
    signal.alarm(SECONDS_ALLOWED)
    library = ctypes.CDLL(sys.argv[1])
    current_row = ctypes.c_int32.in_dll(library, "host_current_row")
    results = []
    for kernel, row_count, inputs, outputs in pickle.load(sys.stdin.buffer):
        buffers = aligned_copy(inputs), aligned_copy(outputs)
        function = library[kernel]
        for row in range(row_count):
            current_row.value = row
            function(*buffers)
        results.append(buffers[1].raw)
    pickle.dump(results, sys.stdout.buffer)


if __name__ == "__main__":
    main()
