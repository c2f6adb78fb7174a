"""What a kernel's launch bounds say of its threads. See also tests/passes/gvn/launch_bounds.ll."""

import itertools

import pytest
from execution import machine
from kernels import define, words

REGISTERS = [f"{register}.{axis}" for register in ("ntid", "tid") for axis in "xyz"]


@pytest.mark.parametrize(
    ("bounds", "block", "read"),
    [
        ('"nvvm.reqntid"="4"', (4, 1, 1), ["tid.x"]),
        ('"nvvm.reqntid"="3,1,2"', (3, 1, 2), ["tid.x", "tid.z"]),
        ('"nvvm.reqntid"="2,5"', (2, 5, 1), ["tid.x", "tid.y"]),
        ('"nvvm.maxntid"="4,2"', (1, 8, 1), REGISTERS),
    ],
)
def test_a_required_block_size_is_a_constant(ptxc, bounds, block, read):
    """Each thread writes its registers, below 16, to a row of its own."""
    lines = [f"%{name} = call i32 @llvm.nvvm.read.ptx.sreg.{name}()" for name in REGISTERS]
    for place, name in enumerate(REGISTERS):
        lines += [
            f"%at{place} = getelementptr [8 x [4 x [6 x i32]]], ptr %p, "
            f"i32 %tid.z, i32 %tid.y, i32 %tid.x, i32 {place}",
            f"%low{place} = and i32 %{name}, 15; store i32 %low{place}, ptr %at{place}",
        ]
    ptx = ptxc(define(f"ptx_kernel void @k(ptr %p) {bounds}", ";".join([*lines, "ret void"])))
    assert [name for name in REGISTERS if f"%{name}" in ptx] == read
    (result,) = machine.run(ptx, [machine.Launch("k", [machine.Buffer(bytes(1536))], block=block)])
    for x, y, z in itertools.product(*map(range, block)):
        start = 24 * (x + 4 * y + 32 * z)
        assert result.buffers[0][start : start + 24] == words(*block, x, y, z)


@pytest.mark.parametrize(
    "attributes", ["#0 #1", '"nvvm.maxntid"="64" #1', '#1 "nvvm.maxntid"="64"']
)
def test_bounds_from_several_groups_all_hold(ptxc, attributes):
    source = f"""define ptx_kernel void @both() {attributes} {{ ret void }}
        define ptx_kernel void @one() #1 {{ ret void }}
        attributes #0 = {{ "nvvm.maxntid"="64" }}
        attributes #1 = {{ "nvvm.maxnreg"="32" }}"""
    _, both, one = ptxc(source).split(".entry")
    assert ".maxntid 64" in both and ".maxnreg 32" in both
    assert ".maxntid" not in one and ".maxnreg 32" in one
