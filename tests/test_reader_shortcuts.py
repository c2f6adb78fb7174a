"""The text reader guesses and remembers spellings. A wrong guess or near miss changes nothing."""

import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch


def as_read(ptxc, body: str, before: str = "") -> list[str]:
    """The instructions, without the names of their results."""
    lines = "".join(f"  {line}\n" for line in body.strip().splitlines())
    source = f"{before}\ndefine void @f(ptr %p, i32 %i, i64 %l) {{\n{lines}  ret void\n}}\n"
    printed = ptxc(source, "--emit", "ir", "--stop-after", "read")
    return re.findall(r"(?m)^  (?:%\S+ = )?(.*)", printed)[:-1]


def test_numbers_of_every_width(ptxc):
    numbers = [9, 10, 9999, 10000, 99, 99999999, 100000000, 1, 1000]
    sources = ["i", *numbers[:-1]]
    numbered = "\n".join(f"%{n} = add i32 %{m}, {n}" for n, m in zip(numbers, sources, strict=True))
    assert as_read(ptxc, numbered) == as_read(ptxc, re.sub(r"%(\d)", r"%v\1", numbered))


def test_a_narrow_name_with_a_sign_where_the_last_one_ended(ptxc):
    body = "%100000 = add i32 %i, 1\n%1 = or = add i32 %i, 1"
    ptxc.error(f"define void @f(i32 %i) {{\n{body}\nret void\n}}", at="3", says="expected a type")


# Each line starts as the one before it does.
NEAR_MISSES = {
    "constants": """
        store float 1.000000e+0, ptr %p
        store float 1.000000e+01, ptr %p
        store double 1.000000e+01, ptr %p
        store <2 x i8> splat (i8 1), ptr %p
        store <4 x i8> splat (i8 1), ptr %p
        store ptr @variable_one, ptr %p
        store ptr @variable_one_more, ptr %p
        store ptr getelementptr (i8, ptr @variable_one, i64 1), ptr %p
        store ptr getelementptr (i8, ptr @variable_one, i64 12), ptr %p
        store ptr getelementptr (i8, ptr @variable_one_more, i64 12), ptr %p""",
    "types": """
        load volatile { i32, i32 }, ptr %p
        load volatile { i32, i32 }*, ptr %p
        load volatile { i32, i32 } addrspace(3)*, ptr %p
        load volatile { i32, i32, i8 }, ptr %p
        load volatile ptr addrspace(1), ptr %p
        load volatile ptr addrspace(10), ptr %p
        load volatile i16, ptr %p
        load volatile i160, ptr %p""",
    "callees": """
        call void @function_with_a_long_name()
        call void @function_with_a_long_name_too()
        call void asm sideeffect "mov.u32 %r0, $0;", "r"(i32 %i)
        call void asm sideeffect "mov.u32 %r0, $0;", "r,r"(i32 %i, i32 %i)
        call void asm sideeffect "mov.u32 %r0, $0;", "X"(i32 %i)
        call void asm sideeffect "mov.u32 %r0, $0;", "X"(i64 %l)
        call void asm sideeffect "mov.u32 %r0, $0;", "X"(i32 1)""",
}
DECLARATIONS = """
@variable_one = global i8 0
@variable_one_more = global i8 0
declare void @function_with_a_long_name()
declare void @function_with_a_long_name_too()
"""


@pytest.mark.parametrize("kind", NEAR_MISSES)
def test_a_line_means_the_same_after_one_like_it(ptxc, kind):
    lines = [line.strip() for line in NEAR_MISSES[kind].strip().splitlines()]
    alone = {line: as_read(ptxc, line, DECLARATIONS)[0] for line in lines}
    mixed = [*lines, *reversed(lines), *sorted(lines * 2)]
    assert as_read(ptxc, "\n".join(mixed), DECLARATIONS) == [alone[line] for line in mixed]


@pytest.mark.parametrize(
    ("type_", "expected"),
    [
        ("i8 addrspace(3)*", "ptr addrspace(3)"),
        ("i8 addrspace(3)**", "ptr"),
        ("i8* addrspace(3)*", "ptr addrspace(3)"),
        ("ptr addrspace(3)*", "ptr"),
        ("ptr addrspace(1) addrspace(3)*", "ptr addrspace(3)"),
        ("%pointer addrspace(3)*", "ptr addrspace(3)"),
    ],
)
def test_which_pointer_an_address_space_belongs_to(ptxc, type_, expected):
    for spelling in (type_, type_.replace("*", " *")):
        [load] = as_read(ptxc, f"load volatile {spelling}, ptr %p", "%pointer = type ptr")
        assert load.startswith(f"load volatile {expected}, "), spelling


def test_a_remembered_constant_is_checked_against_its_type(ptxc):
    body = "store float 1.000000e+00, ptr %p\nstore i128 1.000000e+00, ptr %p"
    ptxc.error(f"define void @f(ptr %p) {{\n{body}\nret void\n}}", at="3", says="type i128")


def test_an_index_is_signed_at_its_own_width(ptxc):
    assert as_read(ptxc, "getelementptr i32, ptr %p, i8 255") == as_read(
        ptxc, "getelementptr i8, ptr %p, i64 -4"
    )


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_an_address_becomes_a_vector_at_its_first_vector_of_indices(ptxc, level):
    source = """define ptx_kernel void @k(ptr %out, i32 %n) {
      %at = getelementptr { i8, [3 x [2 x i8]] }, ptr %out, i32 %n, i32 1, <2 x i8> <i8 2, i8 -1>,
                          i32 %n
      %first = extractelement <2 x ptr> %at, i32 0
      %second = extractelement <2 x ptr> %at, i32 1
      store i8 1, ptr %first
      store i8 2, ptr %second
      ret void
    }"""
    launch = Launch("k", [Buffer(bytes(14)), struct.pack("<i", 1)])
    [result] = machine.run(ptxc(source, level), [launch])
    assert {at: byte for at, byte in enumerate(result.buffers[0]) if byte} == {13: 1, 7: 2}


def test_the_same_assembly_with_too_few_operands(ptxc):
    calls = [("r,r", "i32 1, i32 2"), ("r", "i32 1")]
    body = "".join(f'call void asm "op $1;", "{c}"({a})\n' for c, a in calls)
    ptxc.error(f"define void @f() {{\n{body}ret void\n}}", at="3", says=r"uses \$1")


def test_a_name_that_goes_on_past_the_one_before(ptxc):
    functions = "".join(
        f"define internal i32 @{name}() {{ ret i32 {value} }}\n"
        for name, value in [("f", 1), ("f2", 20), ("f23", 300)]
    )
    ptx = ptxc(
        functions
        + """define i32 @sum() {
        %a = call i32 @f()
        %b = call i32 @f2()
        %c = call i32 @f2()
        %d = call i32 @f23()
        %ab = add i32 %a, %b
        %cd = add i32 %c, %d
        %all = add i32 %ab, %cd
        ret i32 %all
    }"""
    )
    assert "341;" in ptx
