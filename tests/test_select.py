"""Selection: the rules that cover several operations, and addresses."""

import re

import pytest
from kernels import FLUSHING

DECLARATIONS = """
@global = addrspace(1) global [64 x i32] zeroinitializer
@shared = addrspace(3) global [64 x i32] undef
"""


def function(signature: str, body: str, attributes: str = "") -> str:
    result, _, parameters = signature.partition(" (")
    lines = "\n".join(line.strip() for line in body.split(";"))
    return f"{DECLARATIONS}define {result} @f({parameters} {attributes} {{\n{lines}\n}}\n"


def binary(type_: str, body: str, attributes: str = "") -> str:
    """The body has %a, %b and %c, writes T for their type, and computes %r."""
    return function("T (T %a, T %b, T %c)", f"{body}; ret T %r", attributes).replace("T", type_)


def statements(ptx: str) -> list[str]:
    """The instructions, but for those that pass arguments and results."""
    found = re.findall(r"^\t([a-z@].*);$", ptx, re.MULTILINE)
    return [line for line in found if not re.match(r"(ld|st)\.param|ret$", line)]


def mnemonics(ptx: str) -> list[str]:
    return [line.split()[0] for line in statements(ptx)]


WIDEN = "%x = {0} i32 %a to i64; %y = {0} i32 %b to i64; %p = mul i64 %x, %y"
WIDE = "i64 (i32 %a, i32 %b, i64 %c)"
PAIR_TEST = (
    "%p = fcmp olt <2 x {0}> %a, %b; %x = extractelement <2 x i1> %p, i32 0;"
    "%y = extractelement <2 x i1> %p, i32 1; %r = xor i1 %x, %y; %z = zext i1 %r to i32; ret i32 %z"
)

CASES = {
    "mad": (binary("i32", "%p = mul i32 %a, %b; %r = add i32 %c, %p"), ["mad.lo.s32"]),
    "mad of a product with two uses": (
        binary("i32", "%p = mul i32 %a, %b; %s = add i32 %p, %c; %r = xor i32 %s, %p"),
        ["mul.lo.s32", "add.s32", "xor.b32"],
    ),
    "mul.wide": (function(WIDE, WIDEN.format("sext") + "; ret i64 %p"), ["mul.wide.s32"]),
    "mad.wide": (
        function(WIDE, WIDEN.format("zext") + "; %r = add i64 %p, %c; ret i64 %r"),
        ["mad.wide.u32"],
    ),
    "no mad.wide by a constant": (
        function(
            WIDE, "%x = zext i32 %a to i64; %p = shl i64 %x, 2; %r = add i64 %p, %c; ret i64 %r"
        ),
        ["mul.wide.u32", "add.s64"],
    ),
    "mul.hi": (
        function(
            "i32 (i32 %a, i32 %b)",
            WIDEN.format("zext") + "; %h = lshr i64 %p, 32; %r = trunc i64 %h to i32; ret i32 %r",
        ),
        ["mul.hi.u32"],
    ),
    "not": (binary("i64", "%r = xor i64 %a, -1"), ["not.b64"]),
    "neg": (binary("i32", "%r = sub i32 0, %a"), ["neg.s32"]),
    "bfe from shift and mask": (
        binary("i32", "%s = lshr i32 %a, 5; %r = and i32 %s, 127"),
        ["bfe.u32"],
    ),
    "bfe from mask and shift": (
        binary("i32", "%s = and i32 %a, 4064; %r = lshr i32 %s, 5"),
        ["bfe.u32"],
    ),
    "bfe from two shifts": (binary("i32", "%s = shl i32 %a, 5; %r = ashr i32 %s, 9"), ["bfe.s32"]),
    "shift of i64 by a constant": (binary("i64", "%r = shl i64 %a, 7"), ["shl.b64"]),
    "shift of i64 by an i64": (binary("i64", "%r = ashr i64 %a, %b"), ["cvt.u32.u64", "shr.s64"]),
    "shift of i64 by an i32": (
        function(WIDE, "%n = zext i32 %a to i64; %r = lshr i64 %c, %n; ret i64 %r"),
        ["shr.u64"],
    ),
    "funnel shift": (
        binary("i32", "%r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %c)"),
        ["shf.l.wrap.b32"],
    ),
    "fma under contract": (
        binary("float", "%p = fmul contract T %a, %b; %r = fadd contract T %c, %p"),
        ["fma.rn.f32"],
    ),
    "two fma under reassoc": (
        binary(
            "float",
            "%p = fmul fast T %a, %a; %q = fmul fast T %b, %b; %s = fadd fast T %p, %q;"
            "%r = fadd fast T %s, %c",
        ),
        ["fma.rn.f32", "fma.rn.f32"],
    ),
    "no fma without contract": (
        binary("float", "%p = fmul T %a, %b; %r = fadd contract T %p, %c"),
        ["mul.rn.f32", "add.f32"],
    ),
    "ftz": (binary("float", "%r = fadd T %a, %b", FLUSHING), ["add.rn.ftz.f32"]),
    "no ftz on f64": (binary("double", "%r = fadd T %a, %b", FLUSHING), ["add.rn.f64"]),
    "div": (binary("float", "%r = fdiv T %a, %b"), ["div.rn.f32"]),
    "div.approx": (binary("float", "%r = fdiv afn T %a, %b"), ["div.approx.f32"]),
    "rcp": (binary("double", "%r = fdiv T 1.0, %b"), ["rcp.rn.f64"]),
    "rcp.approx": (binary("float", "%r = fdiv afn T 1.0, %b"), ["rcp.approx.f32"]),
    "sqrt": (binary("float", "%r = call T @llvm.sqrt.f32(T %a)"), ["sqrt.rn.f32"]),
    "sqrt.approx": (binary("float", "%r = call afn T @llvm.sqrt.f32(T %a)"), ["sqrt.approx.f32"]),
    "rsqrt.approx": (
        binary("float", "%s = call afn T @llvm.sqrt.f32(T %a); %r = fdiv afn T 1.0, %s"),
        ["rsqrt.approx.f32"],
    ),
    "a 16-bit float constant goes through a register": (
        binary("half", "%r = fadd T %a, 1.0"),
        ["mov.b16", "add.rn.f16"],
    ),
    "setp.f16x2": (
        function("i32 (<2 x half> %a, <2 x half> %b)", PAIR_TEST.format("half")),
        ["setp.lt.f16x2", "xor.pred", "selp.b32"],
    ),
    "setp.bf16x2": (
        function("i32 (<2 x bfloat> %a, <2 x bfloat> %b)", PAIR_TEST.format("bfloat")),
        ["setp.lt.bf16x2", "xor.pred", "selp.b32"],
    ),
    "both halves of a pair": (
        function(
            "half (<2 x half> %a, <2 x half> %b)",
            "%s = fadd <2 x half> %a, %b; %x = extractelement <2 x half> %s, i32 0;"
            "%y = extractelement <2 x half> %s, i32 1; %r = fmul half %x, %y; ret half %r",
        ),
        ["add.rn.f16x2", "mov.b32", "mul.rn.f16"],
    ),
    "two floats to a pair": (
        function(
            "<2 x half> (<2 x float> %a)",
            "%r = fptrunc <2 x float> %a to <2 x half>; ret <2 x half> %r",
        ),
        ["cvt.rn.f16x2.f32"],
    ),
    "v4i8 shuffle": (
        binary("<4 x i8>", "%r = shufflevector T %a, T %b, <4 x i32> <i32 7, i32 0, i32 5, i32 2>"),
        ["prmt.b32"],
    ),
    "a bitcast within a class": (
        binary(
            "i32",
            "%x = bitcast i32 %a to <2 x half>; %y = fneg nnan <2 x half> %x;"
            "%r = bitcast <2 x half> %y to i32",
        ),
        ["neg.f16x2"],
    ),
    "cvta.to": (
        function(
            "ptr addrspace(1) (ptr %a)",
            "%r = addrspacecast ptr %a to ptr addrspace(1); ret ptr addrspace(1) %r",
        ),
        ["cvta.to.global.u64"],
    ),
    "i128 to and from two i64": (
        binary("i128", '%r = call T asm "mov.b128 $0, $1\\3B", "=q,q"(T %a)'),
        ["mov.b128", "mov.b128", "mov.b128"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_instructions(ptxc, assemble, name):
    source, expected = CASES[name]
    ptx = ptxc(source, "--arch", "sm_90", "--ptx", "8.3")
    assert mnemonics(ptx) == expected
    assert assemble(ptx, "-O0")


# The base, the offset, and the operand that the access should have.
ADDRESSES = {
    "symbol": ("@global", 0, r"\[global\]"),
    "symbol+imm": ("@global", 12, r"\[global\+12\]"),
    "register": ("%p", 0, r"\[%rd1\]"),
    "register+imm": ("%p", 12, r"\[%rd1\+12\]"),
    "register-imm": ("%p", -(2**31), r"\[%rd1\+-2147483648\]"),
    "an offset past 32 bits": ("%p", 2**31, r"\[%rd\d\]"),
    "a constant": ("null", 16, r"\[%rd\d(\+16)?\]"),
}
ACCESSES = {
    "ld.global.b32": "%r = load i32, P %q",
    "ld.global.nc.b32": "%r = load i32, P %q, !invariant.load !{}",
    "ldu.global.b32": "%r = call i32 @llvm.nvvm.ldu.global.i.i32.p1(P %q, i32 4)",
    "ld.volatile.global.b32": "%r = load volatile i32, P %q",
    "ld.acquire.sys.global.b32": "%r = load atomic i32, P %q acquire, align 4",
    "st.global.b32": "store i32 %v, P %q; %r = add i32 0, 0",
    "st.global.v2.b32": (
        "%w = insertelement <2 x i32> zeroinitializer, i32 %v, i32 0; store <2 x i32> %w, P %q;"
        "%r = add i32 0, 0"
    ),
    "atom.relaxed.sys.global.add.u32": "%r = atomicrmw add P %q, i32 %v monotonic",
}


@pytest.mark.parametrize("mode", ADDRESSES)
@pytest.mark.parametrize("mnemonic", ACCESSES)
def test_addressing_mode(ptxc, mnemonic, mode):
    base, offset, operand = ADDRESSES[mode]
    body = f"%q = getelementptr i8, P {base}, i64 {offset}; {ACCESSES[mnemonic]}; ret i32 %r"
    ptx = ptxc(function("i32 (P %p, i32 %v)", body).replace("P ", "ptr addrspace(1) "), "-O0")
    assert re.search(rf"{re.escape(mnemonic)} .*{operand}", ptx), ptx


ELEMENTS = {"i8": "u8", "i16": "b16", "i32": "b32", "i64": "b64", "float": "f32", "double": "f64"}
LOADS = {
    "ld.global": "load {0}, ptr addrspace(1) %from",
    "ld.global.nc": "load {0}, ptr addrspace(1) %from, !invariant.load !{{}}",
    "ld.volatile.global": "load volatile {0}, ptr addrspace(1) %from",
    "ldu.global": "call {0} @llvm.nvvm.ldu.global.{1}.p1(ptr addrspace(1) %from, i32 {2})",
}


@pytest.mark.parametrize("load", LOADS)
def test_every_element_and_lane_count_is_one_access(ptxc, assemble, load):
    source, expected = "", []
    for element, spelling in ELEMENTS.items():
        for lanes in 1, 2, 4, 8:
            bits = int(spelling[1:])
            if bits * lanes > 256 or (lanes == 8 and bits != 32):
                continue
            if load == "ldu.global" and bits * lanes > 128:
                continue
            type_ = f"<{lanes} x {element}>" if lanes > 1 else element
            short = ("f" if spelling[0] == "f" else "i", f"v{lanes}" * (lanes > 1))
            loaded = LOADS[load].format(type_, "{0}.{1}{0}{2}".format(*short, bits), 32)
            source += f"""define void @f{len(expected)}(
                ptr addrspace(1) %from, ptr addrspace(1) %to) {{
                %v = {loaded}
                store {type_} %v, ptr addrspace(1) %to
                ret void
            }}\n"""
            expected.append(bits * lanes)
    ptx = ptxc(source, "--arch", "sm_100", "--ptx", "8.8")
    for instruction in load, "st.global":
        found = re.findall(rf"\t{instruction}(?:\.v(\d))?\.[ubf](\d+) ", ptx)
        assert [int(lanes or 1) * int(bits) for lanes, bits in found] == expected
    assert assemble(ptx, "-O0")


def test_a_32_bit_address_takes_an_offset(ptxc):
    body = "%q = getelementptr i32, P %p, i32 3; %r = load i32, P %q; ret i32 %r"
    source = function("i32 (P %p)", body).replace("P ", "ptr addrspace(3) ")
    ptx = ptxc('target datalayout = "e-p3:32:32"\n' + source)
    assert statements(ptx) == ["ld.shared.b32 %r2, [%r1+12]"]


def test_a_symbol_does_not_fold_into_a_generic_access(ptxc):
    body = "%r = load i32, ptr addrspacecast (ptr addrspace(3) @shared to ptr); ret i32 %r"
    assert mnemonics(ptxc(function("i32 ()", body), "-O0")) == [
        "mov.u64",
        "cvta.shared.u64",
        "ld.b32",
    ]


def test_an_offset_folds_at_every_use_and_across_blocks(ptxc):
    body = """%q = getelementptr i8, ptr %p, i64 8; store volatile i32 0, ptr %q;
        br i1 %c, label %more, label %done; more:; store volatile i32 1, ptr %q; br label %done;
        done:; ret void"""
    ptx = ptxc(function("void (ptr %p, i1 %c)", body))
    assert len(re.findall(r"\[%rd1\+8\]", ptx)) == 2
    assert "add.s64" not in ptx
