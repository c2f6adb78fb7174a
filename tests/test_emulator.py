"""The adapter that runs launches as machine code."""

import struct

import pytest
from execution import emulator, machine
from execution.machine import Buffer, Launch, WithPointers

# Thread N of the grid adds `step` to word N of the buffer that the first argument points at.
ADD = """
define ptx_kernel void @k({i64, ptr} %pair, i32 %step) {
  %words = extractvalue {i64, ptr} %pair, 1
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr [50 x i32], ptr %words, i32 %block, i32 %thread
  %old = load i32, ptr %at
  %new = add i32 %old, %step
  store i32 %new, ptr %at
  ret void
}
"""


def add_to(words: int, blocks: int) -> Launch:
    buffer = Buffer(struct.pack(f"<{words}I", *range(words)))
    arguments = [WithPointers(bytes(16), {8: buffer}), struct.pack("<I", 7)]
    return Launch("k", arguments, grid=(blocks, 1, 1), block=(50, 1, 1))


def test_buffers_come_back_whole_and_a_fault_spares_the_next_launch(ptxc, also_as_machine_code):
    past, partial, whole = machine.run(ptxc(ADD), [add_to(149, 3), add_to(400, 1), add_to(150, 3)])
    assert isinstance(past, machine.Fault) and not isinstance(past, machine.Unsupported)
    assert partial.buffers == [struct.pack("<400I", *range(7, 57), *range(50, 400))]
    assert whole.buffers == [struct.pack("<150I", *range(7, 157))]


def test_modules_that_are_prepared_together_keep_their_own_code(ptxc, monkeypatch):
    modules = [ptxc(ADD.replace("= add", f"= {operation}")) for operation in ("add", "mul", "xor")]
    emulator.prepare(modules)
    monkeypatch.delattr(emulator._yardstick()[0], "listing")
    results = [machine.run(ptx, [add_to(50, 1)], place=machine.EMULATOR) for ptx in modules]
    words = [struct.unpack("<50I", result.buffers[0])[9] for [result] in results]
    assert words == [9 + 7, 9 * 7, 9 ^ 7]


def test_code_for_a_newer_gpu_is_unsupported(ptxc):
    ptx = ptxc(ADD, "--arch", "sm_100")
    [outcome] = machine.run(ptx, [add_to(50, 1)], place=machine.EMULATOR)
    assert isinstance(outcome, machine.Unsupported) and "sm_100" in str(outcome)


def test_a_misspelt_place_is_an_error(monkeypatch):
    monkeypatch.setenv("PTXC_RUN_ON", "sass")
    with pytest.raises(ValueError, match="interpreter, emulator, gpu"):
        machine.run("", [])
