"""Inline assembly: its constraints and operands, and what it may do to memory."""

import re

import pytest
from kernels import LEVELS, define, outcome, stored_by, storing, words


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
        'call void asm "st.u32 $0, $1;", "=*rm,mr"(ptr elementtype(i32) %p, i32 6)\n'
        '%six = call i32 asm "ld.u32 $0, $1;", "=r,*imr"(ptr elementtype(i32) %p)\n'
        "%r = add i32 %n, %six",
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
        ('call void asm "", "=*r"(ptr elementtype(i32) null)', r"constraint '=\*r'"),
        ('call void asm "", "m"(i64 1)', "constraint 'm'"),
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


def assembly(text: str, constraints: str = "", arguments: str = "") -> str:
    call = f'call void asm sideeffect "{text}", "{constraints}"({arguments})'
    return f"@g = addrspace(1) global i32 0\ndefine void @f(ptr %p) {{\n{call}\nret void\n}}"


@pytest.mark.parametrize(
    ("text", "constraints", "arguments", "expected"),
    [
        ("// $$ ${0} $0x ${0:c} ${0:n}", "n", "i32 -5", "// $ -5 -5x -5 5"),
        ("// $0", "l", "ptr %p", "// %rd1"),
        ("// $0", "*m", "ptr elementtype(i32) %p", "// [%rd1]"),
        ("// $0", "i", "ptr addrspace(1) @g", "// g"),
        ("${:comment} ${:uid} $(a$|b$)", "", "", "// 0 a"),
    ],
)
def test_inline_assembly_operands(ptxc, text, constraints, arguments, expected):
    assert f"\t{expected}\n" in ptxc(assembly(text, constraints, arguments))


@pytest.mark.parametrize(("modifier", "says"), [("q", "modifier 'q'"), ("n", "needs an immediate")])
def test_a_modifier_must_suit_its_operand(ptxc, modifier, says):
    ptxc.error(assembly(f"${{0:{modifier}}}", "l", "ptr %p"), at="3", says=says)


def test_inline_assembly_has_text_of_any_length_around_its_operands(ptxc):
    runs = ["x" * length for length in [*range(20), 255, 256, 257, 70000]]
    for last in runs[:20]:
        ptx = ptxc(assembly("// " + "$0".join([*runs, last]), "n", "i32 7"))
        assert "\t// " + "7".join([*runs, last]) + "\n" in ptx


def test_a_tied_input_survives_when_it_is_read_again(ptxc):
    body = """%a = load volatile i32, ptr %out
        %b = add i32 %a, 5
        %c = call i32 asm "add.s32 $0, $0, 100;", "=r,0"(i32 %b)
        %d = call i32 asm "add.s32 $0, $0, $2;", "=r,0,r"(i32 %c, i32 %b)
        %r = add i32 %d, %b"""
    assert stored_by(ptxc(storing(body))) == 115


def test_assembly_in_a_loop_may_write_before_it_reads(ptxc):
    body = """entry:
        br label %loop
        loop:
        %x = phi i32 [1, %entry], [%r, %loop]
        %r = call i32 asm "mov.b32 $0, 1; add.s32 $0, $0, $1; add.s32 $0, $0, $1;", "=r,r"(i32 %x)
        %again = icmp ult i32 %r, 20
        br i1 %again, label %loop, label %done
        done:"""
    assert stored_by(ptxc(storing(body))) == 31
