"""fmaximumnum and fminimumnum: any NaN loses to a number, and -0 is below +0."""

import pytest
from kernels import LEVELS, mapped

# The width, and the bits of one and of infinity.
TYPES = {
    "half": (16, 0x3C00, 0x7C00),
    "bfloat": (16, 0x3F80, 0x7F80),
    "float": (32, 0x3F800000, 0x7F800000),
    "double": (64, 0x3FF << 52, 0x7FF << 52),
}
BODIES = {
    "atomicrmw": """atomicrmw NAME ptr %row, TYPE %b monotonic
        %r = load volatile TYPE, ptr %row""",
    "elementwise": """%v = insertelement <2 x TYPE> zeroinitializer, TYPE %b, i32 0
        atomicrmw elementwise NAME ptr %row, <2 x TYPE> %v monotonic
        %r = load volatile TYPE, ptr %row""",
    "reduction": """%half = insertelement <2 x TYPE> poison, TYPE %a, i32 0
        %v = insertelement <2 x TYPE> %half, TYPE %b, i32 1
        %r = call TYPE @llvm.vector.reduce.NAME(<2 x TYPE> %v)""",
}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("form", BODIES)
@pytest.mark.parametrize("type_", TYPES)
@pytest.mark.parametrize("name", ["fmaximumnum", "fminimumnum"])
def test_edge_values(ptxc, name, type_, form, level):
    width, one, infinity = TYPES[type_]
    sign, signalling, quiet = 1 << width - 1, infinity + 1, infinity | infinity >> 1
    wanted = {(one, nan): one for nan in (signalling, quiet)}
    for low, high in (sign, 0), (sign | infinity, one):
        wanted[low, high] = high if name == "fmaximumnum" else low
    wanted |= {(b, a): result for (a, b), result in wanted.items()}
    body = BODIES[form].replace("NAME", name).replace("TYPE", type_)
    found = mapped(ptxc, [level], [type_] * 2, type_, body, list(wanted), reprint=level == "-O0")
    assert found == list(wanted.values())
