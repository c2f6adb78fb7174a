"""What is inferred from a whole module holds however a function or a variable is reached."""

import struct

import pytest
from kernels import LEVELS, outcome, stored_by
from toolchain import libdevice

CALLED_KERNEL = """
@table = internal constant ptr @inner
@outer_table = internal constant ptr @table
define void @inner(ptr %p) {{
  {update}
  ret void
}}
define ptx_kernel void @k(ptr %out) {{
  %slot = alloca i32
  store i32 35, ptr %slot
  {call}
  %r = load i32, ptr %slot
  store i32 %r, ptr %out
  ret void
}}
!nvvm.annotations = !{{!0}}
!0 = !{{ptr @inner, !"kernel", i32 1}}"""


@pytest.mark.parametrize(
    "address",
    ["%f = load ptr, ptr @table", "%t = load ptr, ptr @outer_table\n%f = load ptr, ptr %t"],
    ids=["one table", "two tables"],
)
def test_a_kernel_that_is_called_through_a_table_takes_any_pointer(ptxc, address):
    call = f"{address}\ncall void %f(ptr %slot)"
    assert stored_by(ptxc(CALLED_KERNEL.format(update="store i32 42, ptr %p", call=call))) == 42


@pytest.mark.parametrize("level", LEVELS)
def test_a_called_kernel_updates_the_stack_of_its_caller(ptxc, level):
    source = CALLED_KERNEL.format(
        update="atomicrmw add ptr %p, i32 7 monotonic", call="call void @inner(ptr %slot)"
    )
    assert stored_by(ptxc(source, level)) == 42


AVAILABLE_POWER = """
@two = global double 2.0
declare double @__nv_floor(double)
define available_externally double @__nv_pow(double %x, double %y) {{
  %square = fmul double %x, %x
  ret double %square
}}
define ptx_kernel void @k(ptr %p) {{
  %x = load double, ptr %p
  %two = load double, ptr @two
  {body}
  store double %r, ptr %p
  ret void
}}"""
POWERS = {
    "alone": "%r = call double @__nv_pow(double %x, double %two)",
    "after another function": """%whole = call double @__nv_floor(double %x)
        %r = call double @__nv_pow(double %whole, double %two)""",
    "as a routine": "%r = call double @llvm.pow.f64(double %x, double %two)",
}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("use", POWERS)
def test_libdevice_defines_what_is_available_externally(ptxc, monkeypatch, use, level):
    """It is not given with --link, so it is read only when one of its names is met."""
    monkeypatch.setenv("CUDA_HOME", str(libdevice().parents[2]))
    ptx = ptxc(AVAILABLE_POWER.format(body=POWERS[use]), level)
    assert ".extern" not in ptx
    assert outcome(ptx, struct.pack("<d", 4)) == struct.pack("<d", 16)


def long_function() -> str:
    """Returns 0. It has too many stores for a load to be forwarded past them once it is inlined."""
    stores = "".join(
        f"%i{n} = add i32 %x, {n}\n%p{n} = getelementptr i32, ptr %array, i32 %i{n}\n"
        f"store i32 {n}, ptr %p{n}\n"
        for n in range(500)
    )
    return f"""define internal i32 @long(i32 %x) memory(none) {{
      %array = alloca [1024 x i32]
      {stores}
      %first = load i32, ptr %p0
      ret i32 %first
    }}"""


@pytest.mark.parametrize("shown", [[], ["--stop-after", "dse"], ["--passes", "dse,gvn"]], ids=str)
def test_a_store_stays_while_a_load_may_need_it(ptxc, shown):
    source = f"""@kept = internal global i32 0
        {long_function()}
        define ptx_kernel void @k(ptr %out, i32 %x) {{
          store i32 %x, ptr @kept
          %zero = call i32 @long(i32 %x)
          %again = load i32, ptr @kept
          %r = add i32 %again, %zero
          store i32 %r, ptr %out
          ret void
        }}"""
    if shown:
        source = ptxc(source, "--emit", "ir", *shown)
    assert stored_by(ptxc(source), "k", struct.pack("<i", 42)) == 42
