"""Allocas: where they lie, and which of them share memory."""

import re

import pytest
from kernels import LEVELS, OPAQUE, define, outcome, words
from toolchain import BUILD, PTXC, run


@pytest.mark.parametrize(("order", "frame"), [("SaEaSbEb", 100), ("SaSbEaEb", 160)])
def test_stack_slots_are_shared_by_lifetime(ptxc, order, frame):
    steps = {
        "S": "call void @llvm.lifetime.start.p0(ptr %{0}); call void @opaque(ptr %{0});",
        "E": "call void @llvm.lifetime.end.p0(ptr %{0});",
    }
    body = "".join(steps[step].format(name) for step, name in re.findall("(.)(.)", order))
    source = define("void @f()", f"%a = alloca [60 x i8]; %b = alloca [100 x i8]; {body} ret void")
    assert re.search(rf"\.local .*\[{frame}\];", ptxc(OPAQUE + source))


@pytest.mark.parametrize("level", LEVELS)
def test_lifetime_markers_on_an_argument_do_not_bound_the_callers_alloca(ptxc, level):
    source = """
        define void @put(ptr %to, i32 %x) noinline {
          store i32 %x, ptr %to
          ret void
        }
        define internal void @with_own_slot() {
          %own = alloca i32
          call void @put(ptr %own, i32 7)
          ret void
        }
        define internal void @with_lent_slot(ptr %lent) {
          call void @llvm.lifetime.start.p0(i64 4, ptr %lent)
          call void @put(ptr %lent, i32 8)
          call void @llvm.lifetime.end.p0(i64 4, ptr %lent)
          ret void
        }
        define ptx_kernel void @k(ptr %p) {
          %slot = alloca i32
          call void @put(ptr %slot, i32 42)
          call void @with_own_slot()
          %x = load i32, ptr %slot
          store i32 %x, ptr %p
          call void @with_lent_slot(ptr %slot)
          ret void
        }"""
    assert outcome(ptxc(source, level), words(0)) == words(42)


@pytest.mark.parametrize(
    ("parameter", "first_line"),
    [("ptr addrspace(1) byval(i32) %s", ""), ("", "%s = alloca i32, addrspace(1)")],
)
def test_the_stack_is_not_passed_off_as_global_memory(ptxc, parameter, first_line):
    source = f"""
        define void @f({parameter}) {{
          {first_line}
          store volatile i32 1, ptr addrspace(1) %s
          ret void
        }}"""
    ptxc.error(source, says="the stack has no addresses in space 1")


def test_an_alloca_after_dead_code_stays_dynamic_whatever_the_heap_holds(monkeypatch):
    """glibc fills new memory with ones here, which as an instruction would read as a constant."""
    monkeypatch.setenv("MALLOC_PERTURB_", "254")
    on_glibc = BUILD / "tests/starved"
    program = on_glibc if on_glibc.exists() else PTXC
    dead = " ".join(f"%dead{index} = add i64 %n, {index}" for index in range(20))
    source = f"""
        declare void @use(ptr)
        define void @f(i64 %n) {{
          {dead}
          %p = alloca i32, i64 %n
          call void @use(ptr %p)
          ret void
        }}"""
    assert "alloca.u64" in run(program, "-O0", "-", input=source)
