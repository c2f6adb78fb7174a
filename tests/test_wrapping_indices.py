"""An index that wraps in a narrow type does so in the machine code too."""

import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(("narrow", "wide"), [("i16", "i64"), ("i16", "i32"), ("i8", "i64")])
def test_a_sum_wraps_before_it_is_extended(ptxc, also_as_machine_code, level, narrow, wide):
    module = f"""
        define ptx_kernel void @k(ptr addrspace(1) %p) {{
          %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
          %row = getelementptr [96 x i8], ptr addrspace(1) %p, i32 %block
          %x = load {narrow}, ptr addrspace(1) %row
          %sum = add {narrow} %x, 100
          %index = zext {narrow} %sum to {wide}
          %table = getelementptr i8, ptr addrspace(1) %row, i32 4
          %at = getelementptr i8, ptr addrspace(1) %table, {wide} %index
          %found = load i8, ptr addrspace(1) %at
          store i8 %found, ptr addrspace(1) %row
          %is_inside = icmp uge ptr addrspace(1) %at, %table
          store i1 %is_inside, ptr addrspace(1) %table
          ret void
        }}"""
    row = Buffer(struct.pack("<hxx4B", -97, 10, 11, 12, 13))
    [result] = machine.run(ptxc(module, level), [Launch("k", [row])])
    assert result.buffers == [bytes([13, 255, 0, 0, 1, 11, 12, 13])]
