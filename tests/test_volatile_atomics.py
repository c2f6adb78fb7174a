"""Each volatile atomic access is made, in order, and still acquires and releases."""

import re

import pytest
from execution import machine
from execution.machine import Buffer, Launch

ACCESSES = r"\t(ld\.volatile|st\.volatile|fence\.\w+|membar|atom)\b"


def function(type_: str, space: int, *accesses: str) -> str:
    body = "\n".join(accesses).replace("T", type_).replace("P", f"ptr addrspace({space}) %p")
    return f"define void @f(ptr addrspace({space}) %p, {type_} %v) {{\n{body}\nret void }}"


def load(order: str) -> str:
    return f"load atomic volatile T, P {order}, align 16"


def store(order: str) -> str:
    return f"store atomic volatile T %v, P {order}, align 16"


@pytest.mark.parametrize("space", [1, 3, 7])
@pytest.mark.parametrize("type_", ["i8", "half", "i32", "double", "ptr", "i128"])
def test_unused_loads_and_overwritten_stores_are_volatile(ptxc, assemble, type_, space):
    accesses = [load("unordered"), store("monotonic"), store("monotonic"), load("monotonic")]
    ptx = ptxc(function(type_, space, *accesses), "--arch", "sm_90")
    assert re.findall(ACCESSES, ptx) == ["ld.volatile", "st.volatile", "st.volatile", "ld.volatile"]
    assert assemble(ptx)


@pytest.mark.parametrize("arch", ["sm_60", "sm_70"])
@pytest.mark.parametrize(
    ("access", "expected"),
    [
        (load("acquire"), "ld.volatile fence.acq_rel"),
        (load("seq_cst"), "fence.sc ld.volatile fence.acq_rel"),
        (store("release"), "fence.acq_rel st.volatile"),
        (store("seq_cst"), "fence.sc st.volatile"),
        (load('syncscope("singlethread") seq_cst'), "ld.volatile"),
    ],
)
def test_fences_give_the_order(ptxc, arch, access, expected):
    if arch == "sm_60":
        expected = re.sub(r"fence\.\w+", "membar", expected)
    assert (
        re.findall(ACCESSES, ptxc(function("i32", 1, access), "--arch", arch)) == expected.split()
    )


def test_a_fence_has_the_scope_of_its_access(ptxc):
    assert "fence.acq_rel.cta;" in ptxc(function("i32", 3, load('syncscope("block") acquire')))


def test_a_generic_access_is_volatile_on_the_stack_too(ptxc):
    ptx = ptxc(function("i32", 0, load("monotonic")))
    assert re.findall(r"\tld\.(?!param)\w+", ptx) == ["\tld.volatile"] * 2


def test_updates_that_change_nothing_are_made(ptxc):
    updates = [
        "atomicrmw volatile or P, T 0 monotonic",
        "cmpxchg volatile P, T 1, T 1 acquire acquire",
    ]
    assert re.findall(ACCESSES, ptxc(function("i32", 1, *updates))) == ["atom", "atom"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_values_arrive(ptxc, also_as_machine_code, level):
    source = """define ptx_kernel void @k(ptr %p) {
          %slot = alloca i16
          %x = load atomic volatile i16, ptr %p acquire, align 2
          store atomic volatile i16 %x, ptr %slot release, align 2
          %old = atomicrmw volatile add ptr %slot, i16 256 seq_cst
          %y = load atomic volatile i16, ptr %slot seq_cst, align 2
          store atomic volatile i16 %y, ptr %p seq_cst, align 2
          ret void
        }"""
    (result,) = machine.run(ptxc(source, level), [Launch("k", [Buffer(bytes([1, 2, 3, 4]))])])
    assert result.buffers == [bytes([1, 3, 3, 4])]
