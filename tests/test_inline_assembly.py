"""Inline assembly: its constraints, and what it may do to memory."""

import re

import pytest
from kernels import LEVELS, define, outcome, words


@pytest.mark.parametrize("level", LEVELS)
def test_assembly_without_memory_attributes_may_touch_memory(ptxc, level):
    source = """
        define ptx_kernel void @k(ptr %p) {
          %slot = alloca i32
          store i32 5, ptr %slot
          %five = load i32, ptr %slot
          store i32 %five, ptr %p
          %unused = call i32 asm "atom.add.u32 $0, [$1], 1;", "=r,l"(ptr %p)
          %six = load i32, ptr %p
          %twelve = add i32 %six, %six
          store i32 %twelve, ptr %p
          ret void
        }"""
    assert outcome(ptxc(source, level), words(0)) == words(12)


@pytest.mark.parametrize("attributes", ["memory(none)", "readnone", "readonly"])
def test_unused_assembly_that_writes_nothing_is_dropped(ptxc, attributes):
    source = f"""
        define ptx_kernel void @k() {{
          %unused = call i32 asm "brev.b32 $0, 1;", "=r"() {attributes}
          ret void
        }}"""
    assert "brev" not in ptxc(source)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "body",
    [
        '%r = call i32 asm "add.u32 $0, $1, $2;", "=X,X,X"(i32 %n, i32 6)',
        '%r = call i32 asm "add.u32 $0, $1, $2;", "=r|m,0|r,r|i"(i32 %n, i32 6)',
        'call void asm sideeffect "st.u32 [$0], $1;", "X,X"(ptr %p, i32 6)\n'
        "%six = load i32, ptr %p\n%r = add i32 %n, %six",
    ],
)
def test_a_constraint_may_leave_a_choice(ptxc, body, level):
    source = f"""
        define ptx_kernel void @k(ptr %p, i32 %n) {{
          {body}
          store i32 %r, ptr %p
          ret void
        }}"""
    assert outcome(ptxc(source, level), words(0), words(3)) == words(9)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ('call void asm "", "X"(i256 1)', "no constraint takes an operand of type i256"),
        ('callbr void asm "", "!i"() to label %a [label %a]; a:', "callbr with indirect targets"),
    ],
)
def test_what_has_no_translation_is_refused(ptxc, body, says):
    ptxc.error(define("void @f()", f"{body}; ret void"), at="2", says=says)


@pytest.mark.parametrize(
    "narrowing",
    ["%word = ptrtoint {0} to i32", "%long = ptrtoint {0} to i64; %word = trunc i64 %long to i32"],
)
def test_a_shared_address_gets_its_offset_after_it_is_narrowed(ptxc, narrowing):
    body = f"""%row = getelementptr i32, ptr addrspace(3) @tile, i32 %i;
        %at = getelementptr i32, ptr addrspace(3) %row, i32 -2; store i32 7, ptr addrspace(3) %at;
        {narrowing.format("ptr addrspace(3) %at")};
        %r = call i32 asm sideeffect "ld.shared.b32 $0, [$1]\\3B", "=r,r,~{{memory}}"(i32 %word);
        store i32 %r, ptr %p; ret void"""
    tile = "@tile = addrspace(3) global [8 x i32] undef\n"
    ptx = ptxc(tile + define("ptx_kernel void @k(ptr %p, i32 %i)", body))
    assert re.search(r"add\.s32 (%r\d+), %r\d+, -8;\s+ld\.shared\.b32 %r\d+, \[\1\]", ptx)
    assert outcome(ptx, words(0), words(5)) == words(7)
