"""Arguments that are passed by value: where they lie, and when they are copied."""

import re

import pytest
from kernels import LEVELS, OPAQUE, accesses, define, outcome, words


@pytest.mark.parametrize(
    ("use", "is_copied"),
    [
        ("%w = load ptr, ptr %q; store i32 0, ptr %w", False),
        ("store ptr null, ptr %a; %w = load ptr, ptr %a; store ptr %w, ptr %out", False),
        ("store ptr null, ptr %q; %w = load ptr, ptr %a; store ptr %w, ptr %out", True),
        ("call void @opaque(ptr %a)", True),
    ],
)
def test_a_kernel_copies_its_argument_to_the_stack_only_if_it_must(ptxc, assemble, use, is_copied):
    head = "ptx_kernel void @k(ptr byval([4 x ptr]) align 8 %a, ptr %out, i32 %i)"
    ptx = ptxc(OPAQUE + define(head, f"%q = getelementptr ptr, ptr %a, i32 %i; {use}; ret void"))
    assert (".local" in ptx) == is_copied
    assert "st" not in accesses(ptx)
    assemble(ptx)


def test_a_kernel_parameter_keeps_a_great_alignment(ptxc, assemble):
    ptx = ptxc("""
        define void @f(ptr byval(i32) align 256 %s) { ret void }
        define ptx_kernel void @k(i8 %first, ptr byval(i32) align 256 %s) { ret void }""")
    assert re.findall(r"\.param \.align (\d+)", ptx) == ["128", "256"]
    assemble(ptx)


@pytest.mark.parametrize("level", LEVELS)
def test_a_by_value_argument_can_be_cast_to_the_parameter_space(ptxc, assemble, level):
    source = """
        define i32 @first(ptr %s) noinline {
          %x = load i32, ptr %s
          ret i32 %x
        }
        define ptx_kernel void @k(ptr %p, ptr byval([2 x i32]) %s) {
          %in_place = addrspacecast ptr %s to ptr addrspace(101)
          %second = getelementptr i32, ptr addrspace(101) %in_place, i32 1
          %x = call i32 @first(ptr %s)
          %y = load i32, ptr addrspace(101) %second
          %r = sub i32 %x, %y
          store i32 %r, ptr %p
          ret void
        }"""
    ptx = ptxc(source, level, "--arch", "sm_80")
    assert outcome(ptx, words(0), words(50, 8)) == words(42)
    assemble(ptx)


@pytest.mark.parametrize("level", LEVELS)
def test_a_by_value_argument_is_written_beside_a_cast_to_the_parameter_space(ptxc, level):
    source = """
        define ptx_kernel void @k(ptr %p, ptr byval(i32) %a, ptr byval([2 x i32]) %b, i32 %i) {
          %in_place = addrspacecast ptr %a to ptr addrspace(101)
          %x = load i32, ptr addrspace(101) %in_place
          %element = getelementptr i32, ptr %b, i32 %i
          store i32 %x, ptr %element
          %y = load i32, ptr %b
          store i32 %y, ptr %p
          ret void
        }"""
    assert outcome(ptxc(source, level), words(0), words(42), words(1, 2), words(0)) == words(42)
