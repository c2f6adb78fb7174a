"""An elementwise atomic access is one of each lane, so it needs only a lane's alignment."""

import struct

import pytest
from kernels import LEVELS, outcome

FORMATS = {"i8": "b", "i16": "h", "i32": "i", "i64": "q", "ptr": "q"}
FORMATS |= {"half": "e", "float": "f", "double": "d"}
OLD, OPERAND = [5, -3, 7, 0, 9, 1, -8, 2], [1, 4, -2, 6, 3, 3, -9, 11]
SLOT = 128
UPDATES = {"add": int.__add__, "max": max, "fadd": int.__add__, "fmin": min}
UPDATES |= {"xchg": lambda old, operand: operand}
CASES = [(name, element) for name in ("add", "max") for element in ("i8", "i16", "i32", "i64")]
CASES += [(name, element) for name in ("fadd", "fmin") for element in ("half", "float", "double")]
CASES += [("xchg", "ptr"), ("xchg", "half")]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("update", "element"), CASES)
@pytest.mark.parametrize(("count", "is_aligned"), [(1, True), (8, True), (8, False)])
def test_each_lane_is_loaded_updated_and_stored(ptxc, level, update, element, count, is_aligned):
    size = struct.calcsize(FORMATS[element])
    start, align = (0, size * count) if is_aligned else (size, size)
    vector, ending = f"<{count} x {element}>", f'syncscope("device") monotonic, align {align}'
    source = f"""define ptx_kernel void @k(ptr %p) {{
        %target = getelementptr i8, ptr %p, i32 {start}
        %other = getelementptr i8, ptr %target, i32 {SLOT}
        %operand = load atomic elementwise {vector}, ptr %other {ending}
        %old = atomicrmw elementwise {update} ptr %target, {vector} %operand {ending}
        store atomic volatile elementwise {vector} %old, ptr %other {ending}
        ret void
    }}"""

    def memory(*vectors) -> bytes:
        lanes = (struct.pack(f"<{count}{FORMATS[element]}", *each[:count]) for each in vectors)
        return b"".join((b"\xee" * start + data).ljust(SLOT, b"\xee") for data in lanes)

    wanted = memory(list(map(UPDATES[update], OLD, OPERAND)), OLD)
    for text in source, ptxc(source, level, "--emit", "ir"):
        assert outcome(ptxc(text, level), memory(OLD, OPERAND)) == wanted


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("count", "element"), [(2, "i8"), (4, "i8"), (2, "i16"), (2, "i32")])
@pytest.mark.parametrize(
    "update", ["add", "sub", "max", "nand", "uinc_wrap", "udec_wrap", "usub_cond"]
)
def test_a_whole_vector_of_integers_is_updated_as_its_lanes_are(
    ptxc, level, update, count, element
):
    vector = f"<{count} x {element}>"
    source = f"""define ptx_kernel void @k(ptr %p) {{
        %other = getelementptr i8, ptr %p, i32 8
        %operand = load {vector}, ptr %other
        %old = atomicrmw elementwise {update} ptr %p, {vector} %operand monotonic
        store {vector} %old, ptr %other
        ret void
    }}"""
    data = bytes.fromhex("ff80ff7f000000ff 01ff02000500fe01")
    whole = outcome(ptxc(source.replace("elementwise", ""), level), data)
    assert whole == outcome(ptxc(source, level), data) != data


def test_halves_are_added_in_pairs(ptxc):
    ptx = ptxc("""define void @f(ptr addrspace(1) %p, <4 x half> %v) {
        atomicrmw elementwise fadd ptr addrspace(1) %p, <4 x half> %v monotonic, align 4
        ret void
    }""")
    assert ptx.count("add.noftz.f16x2") == 2
