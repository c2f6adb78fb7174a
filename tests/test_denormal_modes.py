"""A function's denormal mode says apart what happens to subnormal results and operands."""

import pytest
from kernels import FLUSHING, LEVELS, mapped, outcome, words

NEGATIVE = 0x80000000
TINY, FOUR, LEAST_NORMAL, HALF = 0x00400000, 0x40800000, 0x00800000, 0x3F000000
KEPT, SIGNED_ZERO, POSITIVE_ZERO = NEGATIVE | 0x01000000, NEGATIVE, 0

# What four times a negative subnormal gives, and whether a subnormal result is flushed.
MODES = {
    '"denormal-fp-math"="preserve-sign"': (SIGNED_ZERO, True),
    '"denormal-fp-math-f32"="preserve-sign,preserve-sign"': (SIGNED_ZERO, True),
    '"denormal-fp-math-f32"="preserve-sign,ieee"': (KEPT, False),
    '"denormal-fp-math-f32"="preserve-sign,dynamic"': (KEPT, False),
    '"denormal-fp-math-f32"="ieee,preserve-sign"': (SIGNED_ZERO, False),
    '"denormal-fp-math"="positive-zero,positive-zero"': (POSITIVE_ZERO, False),
    '"denormal-fp-math"="dynamic"': (KEPT, False),
    '"denormal-fp-math-f32"="ieee" "denormal-fp-math"="preserve-sign"': (KEPT, False),
    '"denormal-fp-math"="ieee" "denormal-fp-math-f32"="preserve-sign"': (SIGNED_ZERO, True),
    "denormal_fpenv(preservesign)": (SIGNED_ZERO, True),
    "denormal_fpenv(preservesign|ieee)": (KEPT, False),
    "denormal_fpenv(ieee | preservesign)": (SIGNED_ZERO, False),
    "denormal_fpenv(preservesign, float: ieee)": (KEPT, False),
    "denormal_fpenv(dynamic, float:preservesign|preservesign)": (SIGNED_ZERO, True),
    "denormal_fpenv(float: preservesign|positivezero)": (POSITIVE_ZERO, False),
}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("mode", MODES)
def test_a_product(ptxc, mode, level):
    product, flushes_results = MODES[mode]
    rows = [
        (NEGATIVE | TINY, FOUR),
        (FOUR, NEGATIVE | TINY),
        (LEAST_NORMAL, HALF),
        (NEGATIVE, FOUR),
    ]
    body, reprint = "%r = fmul float %a, %b", level == "-O0"
    found = mapped(ptxc, [level], ["float"] * 2, "float", body, rows, mode, reprint)
    assert found == [product, product, 0 if flushes_results else TINY, NEGATIVE]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("result", "body", "wanted"),
    [
        ("i8", "%c = fcmp oeq float %a, 0.0 %r = zext i1 %c to i8", 1),
        ("double", "%r = fpext float %a to double", 0),
        ("float", "%r = call float @llvm.ceil(float %a)", 0),
        ("float", "%r = fadd float f0x00400000, f0x00400000", 0),
        ("<2 x float>", "%v = load <2 x float>, ptr %row %r = fadd <2 x float> %v, %v", 0),
        ("float", "%r = fneg float %a", NEGATIVE | TINY),
        ("i8", "%c = call i1 @llvm.is.fpclass(float %a, i32 128) %r = zext i1 %c to i8", 1),
    ],
)
def test_only_arithmetic_flushes_its_operands(ptxc, result, body, wanted, level):
    mode = "denormal_fpenv(ieee|preservesign)"
    assert mapped(ptxc, [level], ["float"], result, body, [(TINY,)], mode) == [wanted]


@pytest.mark.parametrize("expression", ["fneg float %x", "call float @llvm.fabs.f32(float %x)"])
def test_a_change_of_sign_never_flushes(ptxc, expression):
    ptx = ptxc(f"""
        define ptx_kernel void @k(ptr %p) {FLUSHING} {{
          %x = load float, ptr %p
          %r = {expression}
          store float %r, ptr %p
          ret void
        }}""")
    assert outcome(ptx, words(0x80000001)) == words(1)


@pytest.mark.parametrize("arch", ["sm_75", "sm_80"])
@pytest.mark.parametrize(("name", "sign"), [("minimum", NEGATIVE), ("maximum", 0)])
def test_an_extreme_of_zero_and_a_subnormal_of_the_other_sign(ptxc, name, sign, arch):
    other = sign ^ NEGATIVE | TINY
    body, rows = f"%r = call float @llvm.{name}(float %a, float %b)", [(sign, other), (other, sign)]
    found = mapped(ptxc, ["--arch", arch], ["float"] * 2, "float", body, rows, FLUSHING)
    assert found == [sign, sign]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "body",
    [
        "%r = call float @llvm.ldexp(float %a, i32 100)",
        "%both = call {float, i32} @llvm.frexp(float %a) %r = extractvalue {float, i32} %both, 0",
        "%r = frem float %a, 1.0",
    ],
)
def test_what_no_instruction_does_flushes_its_operand_too(ptxc, body, level):
    found = mapped(ptxc, [level], ["float"], "float", body, [(NEGATIVE | TINY,)], FLUSHING)
    assert found == [NEGATIVE]
