"""A bitcode library's function gets its symbol only when something reaches it, by any route."""

import struct

import pytest
from archives import KERNEL, archive, bitcode, result_for_4
from kernels import outcome

ADD_37 = "{ %y = add i32 %x, 37 ret i32 %y }"
CALLS = "define i32 @first(i32 %x) { %y = call i32 @second(i32 %x) ret i32 %y }\n"
THROUGH_TABLE = """define i32 @first(i32 %x) {
  %f = load ptr, ptr @table
  %y = call i32 %f(i32 %x)
  ret i32 %y
}
"""
DECLARED = "declare i32 @second(i32)\n"
SECOND = f"define i32 @second(i32 %x) {ADD_37}\n"
OTHER_SECOND = "define i32 @second(i32 %x) { ret i32 0 }\n"
# Its body comes before the others, which are found by their number.
UNWANTED = "define i32 @unwanted() { ret i32 0 }\ndeclare void @unwanted_too()\n"

LIBRARIES = {
    "a call": [UNWANTED + SECOND + CALLS],
    "a private function": [UNWANTED + CALLS + SECOND.replace("define", "define private")],
    "an unnamed function": [(UNWANTED + SECOND + CALLS).replace("@second", "@0")],
    "an alias": [f"@second = alias i32 (i32), ptr @f\n{CALLS}define i32 @f(i32 %x) {ADD_37}"],
    "an initialiser": ["@table = constant ptr @second\n" + UNWANTED + SECOND + THROUGH_TABLE],
    "an intrinsic": [
        "declare i32 @llvm.umax.i32(i32, i32)\n"
        "define i32 @first(i32 %x) { %y = call i32 @llvm.umax.i32(i32 %x, i32 41) ret i32 %y }"
    ],
    "a later library": [CALLS + DECLARED, UNWANTED + SECOND],
    "an earlier library, which wins": [UNWANTED + SECOND, CALLS + OTHER_SECOND],
    "a later archive": [CALLS + DECLARED, (SECOND,)],
    "an earlier archive": [(SECOND,), CALLS + DECLARED],
}


def link_options(ptxc, libraries) -> list:
    """A tuple stands for an archive."""
    files = [archive(*text) if isinstance(text, tuple) else bitcode(text) for text in libraries]
    return [word for n, file in enumerate(files) for word in ("--link", ptxc.write(f"{n}.a", file))]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("route", LIBRARIES)
def test_a_function_is_reached_through(ptxc, route, level):
    assert result_for_4(ptxc(KERNEL, level, *link_options(ptxc, LIBRARIES[route]))) == 41


@pytest.mark.parametrize("declaration", ["", "declare float @__nv_logf(float)"])
def test_a_routine_is_found_after_its_library_was_read(ptxc, declaration):
    library = """
        define float @__nv_logf(float %x) { %y = call float @answer() ret float %y }
        define internal float @answer() { ret float 42.0 }"""
    source = f"""{declaration}
        define float @f(float %x) {{ %y = call float @llvm.log.f32(float %x) ret float %y }}"""
    assert "0f42280000" in ptxc(source, *link_options(ptxc, [library]))


CALLED_BACK = """
@shared = internal addrspace(3) global float undef
@scale = internal global float 1.0
define internal float @fetch(ptr %p) noinline {
  %v = load volatile float, ptr %p
  ret float %v
}
define linkonce_odr float @read(ptr %p) {
  %v = call float @fetch(ptr %p)
  ret float %v
}
define linkonce_odr void @rescale() {
  store float 3.0, ptr @scale
  ret void
}
define ptx_kernel void @k(ptr %p) {
  store volatile float 2.0, ptr addrspace(3) @shared
  %two = call float @read(ptr addrspacecast (ptr addrspace(3) @shared to ptr))
  %log = call float @llvm.log.f32(float %two)
  store volatile float %log, ptr %p
  ret void
}
define ptx_kernel void @unrelated(ptr %p) {
  %v = load float, ptr @scale
  store float %v, ptr %p
  ret void
}"""
CALLS_BACK = """
@answer = global float 42.0
declare float @read(ptr)
declare void @rescale()
define float @__nv_logf(float %x) {
  call void @rescale()
  %y = call float @read(ptr @answer)
  ret float %y
}"""


@pytest.mark.parametrize("library", [CALLS_BACK, (CALLS_BACK,)], ids=["bitcode", "archive"])
def test_a_routine_may_call_back_into_the_input(ptxc, library):
    """Only legalisation calls it, when much has been inferred from the other calls."""
    ptx = ptxc(CALLED_BACK, *link_options(ptxc, [library]))
    assert outcome(ptx, bytes(4)) == struct.pack("<f", 42.0)
    assert "0f3F800000" not in ptx[ptx.index(".entry unrelated") :].partition("\n}")[0]
