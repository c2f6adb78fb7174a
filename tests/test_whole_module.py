"""What is inferred from a whole module holds however a function or a variable is reached."""

import pytest
from kernels import LEVELS, stored_by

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
