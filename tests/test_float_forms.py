"""Float operations that promise more than PTX's plainest forms: a NaN's bits, and fences."""

import re

import pytest
from execution import machine
from execution.machine import Buffer, Launch

# The bits of the whole and of the fraction, and the name in an intrinsic.
FORMATS = {
    "half": (16, 10, "f16"),
    "bfloat": (16, 7, "bf16"),
    "float": (32, 23, "f32"),
    "double": (64, 52, "f64"),
}
FLUSHING = '"denormal-fp-math"="preserve-sign,preserve-sign"'
SLOT = 32

each_format = pytest.mark.parametrize("element", FORMATS)


def spelt(text: str, element: str, lanes: int) -> str:
    """T stands for the type, S for its name in an intrinsic, and I for the integer of its width."""
    bits, _, suffix = FORMATS[element]
    type_ = f"<{lanes} x {element}>" if lanes > 1 else element
    words = {"T": type_, "S": f"v{lanes}" * (lanes > 1) + suffix, "I": f"i{bits * lanes}"}
    return re.sub(r"\b[TSI]\b", lambda found: words[found[0]], text).replace(";", "\n")


def kernel(bodies: list[str], operands: str, attributes: str = "") -> str:
    """Each body loads the operands afresh, and its %r goes to a slot of its own."""
    lines = []
    for index, body in enumerate(bodies):
        loads = "".join(
            f"%at{name} = getelementptr i8, ptr %IN, i32 {SLOT * place};"
            f"%{name} = load volatile T, ptr %at{name};"
            for place, name in enumerate(operands)
        )
        text = f"{loads}{body}; %to = getelementptr i8, ptr %OUT, i32 {SLOT * index};"
        text += "store T %r, ptr %to;"
        lines.append(re.sub(r"%[a-z]+|[a-z]+(?=:)", rf"\g<0>{index}", text))
    return f"""define internal T @same(T %x) noinline {{ ret T %x }}
        define ptx_kernel void @k(ptr %IN, ptr %OUT, i1 %YES) {attributes} {{
        {"".join(lines)} ret void }}"""


def results(ptx: str, size: int, count: int, inputs: list[list[bytes]]) -> list[list[bytes]]:
    operands = [Buffer(b"".join(value.ljust(SLOT, b"\0") for value in each)) for each in inputs]
    launches = [Launch("k", [each, Buffer(bytes(SLOT * count)), b"\1"]) for each in operands]
    outputs = [each.buffers[1] for each in machine.run(ptx, launches)]
    return [[each[SLOT * index :][:size] for index in range(count)] for each in outputs]


NEGATE, SIZE = "fneg T %a", "call T @llvm.fabs.S(T %a)"

# Each body, and the sign that it gives a value of that sign.
SIGN_CHANGES = {
    f"%r = {NEGATE}": lambda sign: not sign,
    f"%r = {SIZE}": lambda sign: False,
    f"%s = {SIZE}; %r = fneg T %s": lambda sign: True,
    f"%n = {NEGATE}; %r = call T @llvm.copysign.S(T %n, T %a)": lambda sign: sign,
    f"%n = {NEGATE}; %r = call T @llvm.copysign.S(T %a, T %n)": lambda sign: not sign,
    # With one value for both operands, ptxas would make an `or` of copysign and the negation.
    "%s = call T @llvm.copysign.S(T %a, T %a); %r = fneg T %s": lambda sign: not sign,
    "%f = freeze T %a; %s = call T @llvm.copysign.S(T %a, T %f); %r = fneg T %s": (
        lambda sign: not sign
    ),
    "%f = call T @llvm.arithmetic.fence.S(T %a); %r = fneg T %f": lambda sign: not sign,
    f"%n = {NEGATE}; %r = select i1 %YES, T %n, T %a": lambda sign: not sign,
    f"%n = {NEGATE}; %r = call T @same(T %n)": lambda sign: not sign,
    f"%n = {NEGATE}; %r = call T @llvm.arithmetic.fence.S(T %n)": lambda sign: not sign,
    f"%s = {SIZE}; %i = bitcast T %s to I; %r = bitcast I %i to T": lambda sign: False,
    f"%n = {NEGATE}; %w = insertvalue {{T}} poison, T %n, 0; %r = extractvalue {{T}} %w, 0": (
        lambda sign: not sign
    ),
    """br label %before; before: br label %loop
       loop: %r = phi T [%a, %before], [%n, %loop]; %again = phi i1 [%YES, %before], [0, %loop]
       %n = fneg T %r; br i1 %again, label %loop, label %after; after:""": lambda sign: not sign,
}


@each_format
@pytest.mark.parametrize(
    ("lanes", "level", "arch"), [(1, "-O0", "sm_75"), (1, "-O2", "sm_90"), (3, "-O2", "sm_90")]
)
def test_a_change_of_sign_changes_no_other_bit(
    ptxc, also_as_machine_code, element, lanes, level, arch
):
    bits, fraction, _ = FORMATS[element]
    infinity = 2 ** (bits - 1) - 2**fraction
    signalling, quiet, subnormal = infinity + 0x15, infinity + 2 ** (fraction - 1) + 0x2A, 3
    cases = [(sign, size) for sign in (False, True) for size in (signalling, quiet, subnormal)]

    def encoded(sign: bool, size: int) -> bytes:
        return (sign << bits - 1 | size).to_bytes(bits // 8, "little") * lanes

    source = spelt(kernel(list(SIGN_CHANGES), "a", FLUSHING), element, lanes)
    ptx = ptxc(source, level, "--arch", arch)
    found = results(ptx, bits * lanes // 8, len(SIGN_CHANGES), [[encoded(*each)] for each in cases])
    assert found == [
        [encoded(change(sign), size) for change in SIGN_CHANGES.values()] for sign, size in cases
    ]


@each_format
@pytest.mark.parametrize(
    ("body", "mnemonic"),
    [
        (f"%n = {NEGATE}; %r = fmul T %n, %b", "neg"),
        (f"%n = {SIZE}; %c = fcmp olt T %n, %b; %r = select i1 %c, T %a, T %b", "abs"),
        (f"%n = {NEGATE}; %s = select i1 %YES, T %n, T %b; %r = fadd T %s, %b", "neg"),
        ("%r = fneg nnan T %a", "neg"),
        ("%p = fmul T %a, %b; %r = fneg T %p", "neg"),
        ("%p = fmul T %a, %b; store T %p, ptr %IN; %r = fneg T %p", "xor"),
        (f"%n = {NEGATE}; %s = call T @llvm.copysign.S(T 1.0, T %n); %r = fadd T %s, %b", "xor"),
    ],
)
def test_the_modifier_stays_where_no_nan_is_seen(ptxc, element, body, mnemonic):
    ptx = ptxc(spelt(kernel([body], "ab"), element, 1), "--arch", "sm_90")
    assert re.findall(r"\t(neg|abs|xor)\.", ptx) == [mnemonic]


@pytest.mark.parametrize(("form", "mnemonic"), [("", "neg"), (".xorsign.abs", "xor")])
def test_a_minimum_that_multiplies_signs_sees_that_of_a_nan(ptxc, form, mnemonic):
    body = f"%n = {NEGATE}; %r = call T @llvm.nvvm.fmin{form}.f(T %n, T %b)"
    ptx = ptxc(spelt(kernel([body], "ab"), "float", 1), "--arch", "sm_90")
    assert re.findall(r"\t(neg|xor)\.", ptx) == [mnemonic]


def test_both_signs_of_a_pair_change_at_once(ptxc):
    ptx = ptxc(spelt(kernel([f"%r = {NEGATE}"], "a"), "half", 2))
    assert re.findall(r"xor\.\w+", ptx) == ["xor.b32"]


PRODUCT = "%p = fmul fast T %a, %a"
FENCED_SUM = "%f = call T @llvm.arithmetic.fence.S(T %q); %r = fadd fast T %f, %b"
FENCED = [
    f"%q = fmul fast T %a, %a; {FENCED_SUM}",
    f"%n = fneg fast T %a; %p = fmul fast T %n, %a; %q = fneg fast T %p; {FENCED_SUM}",
    f"{PRODUCT}; %q = call T @same(T %p); {FENCED_SUM}",
    f"{PRODUCT}; %m = alloca T; store T %p, ptr %m; %q = load T, ptr %m; {FENCED_SUM}",
    f"{PRODUCT}; %q = freeze T %p; {FENCED_SUM}",
]


@each_format
@pytest.mark.parametrize(
    ("lanes", "options"), [(1, "-O0"), (1, "-O2"), (3, "-O2"), (2, "-fp-contract=fast")]
)
def test_a_product_is_rounded_at_a_fence(ptxc, also_as_machine_code, element, lanes, options):
    bits, fraction, _ = FORMATS[element]
    one = 2 ** (bits - 2) - 2**fraction
    # (1 + e)^2 rounds to 1 + 2e. Fused with the sum, it would leave e^2.
    step = 2 ** (fraction - (fraction + 3) // 2)
    a, b = one + step, 2 ** (bits - 1) + one + 2 * step
    inputs = [each.to_bytes(bits // 8, "little") * lanes for each in (a, b)]
    unfenced = f"{PRODUCT}; %r = fadd fast T %p, %b"
    source = spelt(kernel([unfenced, *FENCED], "ab"), element, lanes)
    size = bits * lanes // 8
    [[fused, *fenced]] = results(
        ptxc(source, options, "--arch", "sm_90"), size, 1 + len(FENCED), [inputs]
    )
    assert any(fused)
    assert fenced == [bytes(size)] * len(FENCED)


def test_no_sum_is_reassociated_through_a_fence(ptxc):
    body = f"{PRODUCT}; %o = fmul fast T %a, %b; %q = fadd fast T %p, %o; {FENCED_SUM}"
    ptx = ptxc(spelt(kernel([body], "ab"), "float", 1))
    assert re.findall(r"\t(mul|fma|add)[.a-z]*\.f32", ptx) == ["mul", "fma", "add"]
