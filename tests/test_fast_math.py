"""Fast-math forms are taken where the flags allow and they pay, and nowhere else."""

import math
import re
import struct
from collections import Counter
from random import Random

import pytest
from kernels import define, outcome

CODES = {"half": "e", "float": "f", "double": "d"}


def packed(element: str, numbers) -> bytes:
    if element == "bfloat":
        return b"".join(struct.pack("<f", number)[2:] for number in numbers)
    return struct.pack(f"<{len(numbers)}{CODES[element]}", *numbers)


def compiled(ptxc, element: str, lanes: int, body: str, *options, before: str = "") -> str:
    """The body makes %r and %s of %a, %b, %c and %d, all of the type T. They replace %a and %b."""
    type_ = f"<{lanes} x {element}>" if lanes > 1 else element
    size = len(packed(element, [0] * lanes))
    loads = "".join(
        f"%{name}.at = getelementptr i8, ptr %p, i32 {place * size};"
        f"%{name} = load T, ptr %{name}.at, align {size & -size};"
        for place, name in enumerate("abcd")
    )
    stores = f"store T %r, ptr %p; store T %s, ptr %b.at, align {size & -size}; ret void"
    text = re.sub(r"\bT\b", type_, f"entry:; {loads}{body}; {stores}")
    return ptxc(before + define("ptx_kernel void @k(ptr %p)", text), *options)


def arithmetic(ptx: str) -> dict[str, int]:
    return dict(Counter(re.findall(r"^\t(add|sub|mul|fma|max)\S*\.b?f\d", ptx, re.MULTILINE)))


def check(ptx: str, element: str, lanes: int, formula) -> None:
    """On small whole numbers, which no order of rounding changes."""
    random = Random(lanes)
    for _ in range(3):
        inputs = [
            [random.choice([-7.0, -3.0, 2.0, 5.0, 6.0]) for _ in range(lanes)] for _ in "abcd"
        ]
        r, s = zip(*map(formula, *inputs), strict=True)
        expected = packed(element, [*r, *s])
        found = outcome(ptx, packed(element, [x for each in inputs for x in each]))
        assert found[: len(expected)] == expected


TWO_USES = "%m = fmul F T %a, %b; %r = fsub F T %c, %m; %s = fsub F T %m, %d"


@pytest.mark.parametrize("arch", ["sm_52", "sm_75", "sm_80", "sm_100"])
@pytest.mark.parametrize("lanes", [1, 2, 3])
@pytest.mark.parametrize("element", ["half", "bfloat", "float", "double"])
def test_a_product_fuses_with_both_its_uses(ptxc, element, lanes, arch):
    ptx = compiled(ptxc, element, lanes, TWO_USES.replace("F", "contract"), "--arch", arch)
    assert set(arithmetic(ptx)) == {"fma"}
    check(ptx, element, lanes, lambda a, b, c, d: (c - a * b, a * b - d))


@pytest.mark.parametrize(("flags", "options"), [("", []), ("contract", ["--fmad=false"])])
def test_nothing_fuses_without_leave(ptxc, flags, options):
    ptx = compiled(ptxc, "float", 1, TWO_USES.replace("F", flags), *options)
    assert arithmetic(ptx) == {"mul": 1, "sub": 2}


def test_a_product_that_lives_on_is_not_repeated(ptxc):
    body = "%r = fmul contract T %a, %b; %s = fadd contract T %r, %c"
    assert arithmetic(compiled(ptxc, "float", 1, body)) == {"mul": 1, "add": 1}


def test_one_of_two_shared_products_fuses_across_blocks(ptxc, also_as_machine_code):
    body = """%x = fmul contract T %a, %a; %y = fmul contract T %b, %b; %r = fadd contract T %x, %y
        %is = fcmp olt T %c, 0.0; br i1 %is, label %then, label %join
        then:; %less = fsub contract T %x, %y; store volatile T %less, ptr %d.at; br label %join
        join:; %s = phi T [%d, %entry], [%less, %then]"""
    ptx = compiled(ptxc, "float", 1, body)
    assert arithmetic(ptx) == {"mul": 1, "fma": 2}
    check(ptx, "float", 1, lambda a, b, c, d: (a * a + b * b, a * a - b * b if c < 0 else d))


@pytest.mark.parametrize(("flags", "counts"), [("fast", {"fma": 4}), ("contract", None)])
def test_a_sum_of_products_becomes_one_chain(ptxc, flags, counts):
    body = """%w = fmul F T %a, %b; %x = fmul F T %b, %c; %y = fmul F T %c, %d; %z = fmul F T %a, %c
        %t = fsub F T %w, %x; %u = fadd F T %y, %z; %v = fsub F T %t, %u; %r = fsub F T %d, %v
        %s = freeze T %a"""
    ptx = compiled(ptxc, "float", 1, body.replace("F", flags))
    assert arithmetic(ptx) == counts if counts else "mul" in arithmetic(ptx)
    check(ptx, "float", 1, lambda a, b, c, d: (d - (a * b - b * c - c * d - a * c), a))


@pytest.mark.parametrize("lanes", [1, 2])
@pytest.mark.parametrize("element", ["half", "bfloat"])
@pytest.mark.parametrize(("flags", "fuses"), [("nnan nsz", True), ("nsz", False)])
def test_a_maximum_with_zero_is_relu(ptxc, assemble, element, lanes, flags, fuses):
    body = f"""%y = call T @llvm.fma(T %a, T %b, T %c); %s = freeze T %d
        %r = call {flags} T @llvm.maxnum(T %y, T zeroinitializer)"""
    ptx = compiled(ptxc, element, lanes, body, "--arch", "sm_80")
    assert (".relu" in ptx) == fuses == ("max" not in arithmetic(ptx))
    check(ptx, element, lanes, lambda a, b, c, d: (max(a * b + c, 0), d))
    assemble(ptx)


@pytest.mark.parametrize("lanes", [2, 3, 4])
def test_floats_go_in_pairs(ptxc, assemble, lanes):
    body = """%y = call T @llvm.fma(T %a, T %b, T %c); %r = fadd T %y, splat (float 0.5)
        %z = fsub T %c, %d; %s = fmul T %z, %a"""
    ptx = compiled(ptxc, "float", lanes, body, "--arch", "sm_100")
    assert Counter(re.findall(r"(\w+)\.rn\.f32x2", ptx)) == dict.fromkeys(
        ["fma", "add", "sub", "mul"], lanes // 2
    )
    check(ptx, "float", lanes, lambda a, b, c, d: (a * b + c + 0.5, (c - d) * a))
    assemble(ptx)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("bits", ["i32", "<2 x half>", "<4 x i8>"])
def test_the_bits_of_one_float_of_a_pair(ptxc, assemble, bits, level):
    body = f"""%a = load <2 x float>, ptr %p; %sum = fadd <2 x float> %a, %a
        %high = extractelement <2 x float> %sum, i32 1; %bits = bitcast float %high to {bits}
        store volatile {bits} %bits, ptr %p; ret void"""
    source = define("ptx_kernel void @k(ptr %p)", body)
    ptx = ptxc(source, level, "--arch", "sm_100")
    assert outcome(ptx, packed("float", [1, 3])) == packed("float", [6, 3])
    assemble(ptx)


def test_a_product_of_pairs_is_kept_from_a_sum_that_ptxas_would_fuse(ptxc):
    ptx = compiled(ptxc, "float", 2, TWO_USES.replace("F", ""), "--arch", "sm_100")
    assert re.findall(r"(mul|sub)\.rn\.(\w+)", ptx) == [("mul", "f32")] * 2 + [("sub", "f32x2")] * 2


def test_a_difference_from_negative_zero_is_a_negation(ptxc):
    ptx = compiled(ptxc, "float", 1, "%r = fsub T -0.0, %a; %s = fsub T 0.0, %b")
    assert arithmetic(ptx) == {"sub": 1}
    assert outcome(ptx, bytes(16))[:8] == packed("float", [-0.0, 0.0])
    check(ptx, "float", 1, lambda a, b, c, d: (-a, -b))


@pytest.mark.parametrize(("flags", "is_exact"), [("fast", False), ("afn arcp", True)])
def test_a_fast_quotient_of_doubles_is_within_an_ulp(ptxc, also_as_machine_code, flags, is_exact):
    body = f"%r = fdiv {flags} T %a, %b; %s = fdiv {flags} T splat (double 1.0), %c"
    ptx = compiled(ptxc, "double", 4, body)
    assert ("rcp.approx" not in ptx) == is_exact
    random = Random(1)
    numbers = [random.uniform(-2, 2) * 2.0 ** random.randint(-500, 500) for _ in range(16)]
    numbers[0], numbers[4] = 21, 7
    expected = [a / b for a, b in zip(numbers[:4] + [1] * 4, numbers[4:12], strict=True)]
    found = struct.unpack_from("<8d", outcome(ptx, packed("double", numbers)))
    assert found[0] == 3 and found == pytest.approx(expected, rel=2**-52, abs=0)


@pytest.mark.parametrize("flags", ["fast", "afn arcp ninf"])
def test_a_fast_quotient_of_doubles_has_the_whole_range(ptxc, also_as_machine_code, flags):
    body = f"%r = fdiv {flags} T %a, %b; %s = fdiv {flags} T 1.0, %c"
    ptx = compiled(ptxc, "double", 1, body)
    cases = [(1.5e308, 1e308), (3e-310, -1e-310), (1e-20, 5e-324), (1.7e308, 1.0), (1e-308, 1.5)]
    cases += [(1e300, 2.0**-20), (7.0, -1.7e308), (1.0, 1.5e-308), (-0.0, 2.0), (0.0, -2.0)]
    for a, b in cases:
        c = b if math.isfinite(1 / b) else 1.0
        found = struct.unpack_from("<2d", outcome(ptx, packed("double", [a, b, c, 0])))
        assert found == pytest.approx((a / b, 1 / c), rel=2**-52, abs=5e-324)
        assert flags == "fast" or math.copysign(1, found[0]) == math.copysign(1, a / b)


def widened(name: str, narrow: str) -> str:
    down, up = ("fptrunc", "fpext") if narrow in ("half", "bfloat") else ("fptosi", "sitofp")
    return f"%{name}1 = {down} T %{name} to {narrow}; %{name}2 = {up} {narrow} %{name}1 to T"


@pytest.mark.parametrize(
    ("left", "right", "is_exact"),
    [
        ("half", "half", True),
        ("bfloat", "bfloat", False),
        ("i8", "i16", True),
        ("i16", "i16", False),
        ("i16", "0.75", True),
        ("i16", "1027.0", False),
        ("i8", "0x47E0000000000000", False),
    ],
)
def test_a_product_that_is_never_rounded_needs_no_leave(ptxc, left, right, is_exact):
    is_constant = right[0].isdigit()
    factor = f"%b2 = fadd T {right}, 0.0" if is_constant else widened("b", right)
    body = f"{widened('a', left)}; {factor}; %m = fmul T %a2, %b2; %r = fadd T %m, %c"
    ptx = compiled(ptxc, "float", 1, f"{body}; %s = freeze T %d")
    assert ("fma" in arithmetic(ptx)) == is_exact
    if is_exact:
        check(ptx, "float", 1, lambda a, b, c, d: (a * (0.75 if is_constant else b) + c, d))


def test_zero_times_a_natural_number_is_zero(ptxc):
    body = """%n = bitcast T %a to i32; %x = uitofp i32 %n to T; %r = fmul T %x, 0.0
        %y = sitofp i32 %n to T; %s = fmul T %y, 0.0"""
    ptx = compiled(ptxc, "float", 1, body)
    assert arithmetic(ptx) == {"mul": 1}
    assert outcome(ptx, packed("float", [-1] * 4))[:8] == packed("float", [0.0, -0.0])


FUNCTIONS = {
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "tanh": math.tanh,
    "exp": math.exp,
    "exp10": lambda x: 10**x,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_afn_approximates_an_intrinsic_and_its_library_function(ptxc, name):
    body = f"%r = call afn T @llvm.{name}.f32(T %a); %s = call afn T @__nv_{name}f(T %b)"
    ptx = compiled(
        ptxc, "float", 1, body, "--arch", "sm_80", before=f"declare float @__nv_{name}f(float)\n"
    )
    assert ".approx" in ptx and "call" not in ptx
    found = struct.unpack_from("<2f", outcome(ptx, packed("float", [0.75, 3.5, 0, 0])))
    assert found == pytest.approx(
        [FUNCTIONS[name](x) for x in (0.75, 3.5)], rel=1e-3 if name == "tanh" else 1e-5
    )


def test_a_library_function_is_called_without_afn(ptxc):
    own = define("float @__nv_expf(float %x) noinline", "%y = fadd float %x, 1.0; ret float %y")
    body = "%r = call nnan reassoc T @__nv_expf(T %a); %s = freeze T %b"
    check(compiled(ptxc, "float", 1, body, before=own), "float", 1, lambda a, b, c, d: (a + 1, b))


def test_an_approximation_that_the_gpu_lacks_stays_a_call(ptxc):
    own = define("internal float @__nv_tanhf(float %x)", "%y = fadd float %x, 1.0; ret float %y")
    body = "%r = call afn T @__nv_tanhf(T %a); %s = freeze T %b"
    ptx = compiled(ptxc, "float", 1, body, "--arch", "sm_70", before=own)
    check(ptx, "float", 1, lambda a, b, c, d: (a + 1, b))


def test_the_inverse_square_root_of_a_double(ptxc, also_as_machine_code):
    body = "%y = call afn T @llvm.sqrt(T %a); %r = fdiv afn T 1.0, %y; %s = freeze T %b"
    ptx = compiled(ptxc, "double", 1, body)
    assert "rsqrt.approx.f64" in ptx
    (found,) = struct.unpack_from("<d", outcome(ptx, packed("double", [3e200, 0, 0, 0])))
    assert found == pytest.approx(3e200**-0.5, rel=2**-51, abs=0)
