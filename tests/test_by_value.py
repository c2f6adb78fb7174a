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
    head = "ptx_kernel void @k(ptr byval([16 x ptr]) align 8 %a, ptr %out, i32 %i)"
    ptx = ptxc(OPAQUE + define(head, f"%q = getelementptr ptr, ptr %a, i32 %i; {use}; ret void"))
    assert (".local" in ptx) == is_copied
    assert "st" not in accesses(ptx)
    assemble(ptx)


@pytest.mark.parametrize(("index", "is_copied"), [(-1, True), (3, False), (20000, True)])
def test_a_guarded_read_outside_an_argument_assembles(ptxc, assemble, index, is_copied):
    body = f"""br i1 %is.inside, label %read, label %done
        read:; %at = getelementptr i32, ptr %a, i32 {index}; %r = load i32, ptr %at; ret i32 %r
        done:; ret i32 0"""
    ptx = ptxc(define("i32 @f(ptr byval([4 x i32]) %a, i1 %is.inside)", body))
    assert (".local" in ptx) == is_copied
    assemble(ptx)


@pytest.mark.parametrize("length", [8192, -1])
def test_a_guarded_copy_past_the_end_of_an_argument_assembles(ptxc, assemble, length):
    body = f"""br i1 %is.inside, label %copy, label %done
        copy:; call void @llvm.memcpy(ptr %to, ptr %a, i64 {length}, i1 false); br label %done
        done:; ret void"""
    assemble(ptxc(define("void @f(ptr byval([4 x i32]) %a, ptr %to, i1 %is.inside)", body)))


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


TWO_TABLES = (
    "ptx_kernel void @k(ptr %out, ptr byval([16 x i32]) align 4 %a, "
    "ptr byval([16 x i32]) align 4 %b, i32 %i)"
)
READ_CHOSEN = "%q = getelementptr i32, ptr %table, i32 %i; %r = load i32, ptr %q"


@pytest.mark.parametrize(
    ("body", "results", "is_copied"),
    [
        (f"%table = select i1 %odd, ptr %a, ptr %b; {READ_CHOSEN}", [202, 103], False),
        (f"%table = select i1 %odd, ptr %a, ptr %out; {READ_CHOSEN}", [2, 103], False),
        (
            f"""%first = select i1 %odd, ptr %a, ptr %b;
            %next = getelementptr i32, ptr %first, i32 1;
            %two = icmp eq i32 %i, 2; %table = select i1 %two, ptr %next, ptr %a; {READ_CHOSEN}""",
            [203, 103],
            False,
        ),
        (
            """%end = getelementptr i32, ptr %a, i32 %i; br label %loop; loop:;
            %at = phi ptr [%a, %entry], [%next, %loop]; %sum = phi i32 [0, %entry], [%r, %loop];
            %x = load i32, ptr %at; %r = add i32 %sum, %x;
            %next = getelementptr i32, ptr %at, i32 1;
            %is = icmp eq ptr %next, %end; br i1 %is, label %done, label %loop; done:""",
            [201, 303],
            False,
        ),
        (
            """%chosen = select i1 %odd, ptr %a, ptr %b;
            %at = getelementptr i32, ptr %chosen, i32 %i;
            store i32 7, ptr %at; %table = getelementptr i8, ptr %a, i32 0; """
            + READ_CHOSEN,
            [102, 7],
            True,
        ),
        (
            f"""%at = getelementptr i32, ptr %a, i32 %i; store i32 7, ptr %at;
            %table = select i1 %odd, ptr %a, ptr %b; {READ_CHOSEN}""",
            [202, 7],
            True,
        ),
    ],
)
@pytest.mark.parametrize("target", ["sm_60", "sm_80"])
def test_a_chosen_argument_is_read_where_it_lies(ptxc, target, body, results, is_copied):
    body = f"entry:; %odd = trunc i32 %i to i1; {body}; store i32 %r, ptr %out; ret void"
    ptx = ptxc(define(TWO_TABLES, body), "--arch", target)
    tables = words(*range(100, 116)), words(*range(200, 216))
    assert (".local" in ptx) == (is_copied or target == "sm_60")
    found = [outcome(ptx, words(0, 1, 2, 3), *tables, words(i))[:4] for i in (2, 3)]
    assert found == [words(result) for result in results]


@pytest.mark.parametrize(("slot", "is_copied"), [(4, True), (16, False)])
def test_a_chosen_argument_has_the_alignment_that_it_promises(ptxc, slot, is_copied):
    head = (
        f"ptx_kernel void @k(ptr %p, i32 %n, ptr byval([4 x i32]) align 16 alignstack({slot}) %a)"
    )
    body = """%is = icmp eq i32 %n, 0; %at = select i1 %is, ptr %a, ptr %p;
        %v = load <4 x i32>, ptr %at; store <4 x i32> %v, ptr %p; ret void"""
    ptx = ptxc(define(head, body), "--arch", "sm_80", "-mattr=+ptx80")
    assert outcome(ptx, bytes(16), words(0), words(1, 2, 3, 4)) == words(1, 2, 3, 4)
    assert ("cvta.param" in ptx) != is_copied
