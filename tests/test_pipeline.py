"""The table of passes as a whole, and the options that name its rows."""

import re

import pytest
from kernels import accesses, after, define
from toolchain import passes_in_table

# Those of the first release, in the order in which they ran.
RELEASED_NAMES = "read reflect inline promote simplify by-value addresses merge stack legalize"

# Work for most passes, in a function that has no alloca.
BODY = """%q = getelementptr i8, ptr %p, i64 4; %a = load i32, ptr %p, align 8;
    %c = icmp slt i32 %a, %x; br i1 %c, label %less, label %more;
    less:; br label %join; more:; br label %join;
    join:; %least = phi i32 [%a, %less], [%x, %more]; %b = load i32, ptr %p, align 8;
    %byte = and i32 %least, 255; %is.small = icmp ult i32 %byte, 256;
    %r = select i1 %is.small, i32 %least, i32 0; store i32 %r, ptr %p, align 8;
    store i32 %b, ptr %q; ret void"""
KERNEL = "ptx_kernel void @k(ptr %p, i32 %x)"


@pytest.mark.parametrize(
    "dead", ["%dead = alloca i32", "%dead = alloca i32; store i32 0, ptr %dead"]
)
def test_a_dead_alloca_changes_nothing(ptxc, dead):
    ptx = ptxc(define(KERNEL, BODY))
    assert accesses(ptx) == ["ld.global", "st.global.v2"]
    assert "min.s32" in ptx and "setp" not in ptx
    assert ptxc(define(KERNEL, f"{dead}; {BODY}")) == ptx


@pytest.mark.parametrize("name", RELEASED_NAMES.split())
def test_a_released_name_still_stops_the_pipeline(ptxc, name):
    names, text = RELEASED_NAMES.split(), after(ptxc, name, define(KERNEL, BODY))
    assert ("store <2 x i32>" in text) == (names.index(name) >= names.index("merge"))
    assert ("addrspace(1)" in text) == (names.index(name) >= names.index("addresses"))


def test_promote_means_its_last_run(ptxc):
    """Only that one follows the copy of an argument."""
    body = "store i32 1, ptr %a; %r = load volatile i32, ptr %p; store i32 %r, ptr %a; ret void"
    source = define("ptx_kernel void @k(ptr byval(i32) %a, ptr %p)", body)
    assert "store" in after(ptxc, "simplify", source)
    assert "alloca" in after(ptxc, "by-value", source)
    assert not re.search("alloca|store", after(ptxc, "promote", source))


def test_a_pass_in_a_group_means_its_last_round(ptxc):
    """The branch becomes a select late in the first round, and a minimum in the second."""
    source = define(KERNEL, BODY)
    assert "llvm.smin" not in ptxc(source, "--passes", "gvn")
    assert "llvm.smin" in after(ptxc, "gvn", source)


def test_time_lists_each_pass_once(ptxc):
    done = ptxc.run(ptxc.write("in.ll", define(KERNEL, BODY)), "--time")
    listed = re.findall(r"^ +\d+\.\d{3} ms  (\S+)$", done.stderr, re.MULTILINE)
    assert listed == ["index", *passes_in_table(), "select", "emit", "module", "total"]


@pytest.mark.parametrize("kind", ["i1", "i8", "i32"])
def test_a_needless_operand_makes_no_call(ptxc, kind):
    body = f"""%r = frem float %x, %y; %i = fptoui float %r to {kind}; %none = and {kind} %i, 0;
        store {kind} %none, ptr %p; ret void"""
    assert "call" not in ptxc(define("ptx_kernel void @k(ptr %p, float %x, float %y)", body))
