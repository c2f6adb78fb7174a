"""The generic addresses in a recursive function's frame, which ptxas may lose."""

import struct

import pytest
from kernels import LEVELS, outcome

SLOT_BYTES = 8


def passing_on(count: int) -> str:
    """Each of two nested calls stores the address of every slot in its half of the table."""
    slots = "".join(f"%slot{n} = alloca [2 x i32]\n" for n in range(count))
    stores = "".join(
        f"%entry{n} = getelementptr ptr, ptr %table, i32 {n}\n"
        f"store volatile ptr %slot{n}, ptr %entry{n}\n"
        for n in range(count)
    )
    return f"""define internal void @pass_on(ptr %table, i32 %depth) noinline {{
          {slots}
          {stores}
          %is_inner = icmp eq i32 %depth, 0
          br label %loop
        loop:
          store volatile i32 1, ptr %slot1
          store volatile ptr %slot2, ptr %entry2
          br i1 %is_inner, label %latch, label %recurse
        recurse:
          %rest = getelementptr ptr, ptr %table, i32 {count}
          call void @pass_on(ptr %rest, i32 0)
          br label %latch
        latch:
          %flag = load volatile i32, ptr %slot1
          %again = icmp eq i32 %flag, 0
          br i1 %again, label %loop, label %end
        end:
          ret void
        }}
        define ptx_kernel void @k(ptr %table, i32 %depth) {{
          call void @pass_on(ptr %table, i32 %depth)
          ret void
        }}"""


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("count", [12, 24, 40])
def test_the_slots_lie_side_by_side(ptxc, also_as_machine_code, count, level):
    ptx = ptxc(passing_on(count), level, "--arch", "sm_90")
    table = outcome(ptx, bytes(2 * 8 * count), struct.pack("<i", 1))
    for call in range(2):
        addresses = sorted(struct.unpack_from(f"<{count}Q", table, call * 8 * count))
        assert [each - addresses[0] for each in addresses] == [SLOT_BYTES * n for n in range(count)]
