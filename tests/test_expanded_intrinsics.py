"""Generic intrinsics that front ends seldom write for a GPU, and the reader spells out."""

import struct

import pytest
from kernels import LEVELS, outcome, words

FORMATS = {"i1": "B", "i8": "b", "i16": "h", "i32": "i", "i64": "q"}
FORMATS |= {"half": "e", "float": "f", "double": "d"}
SLOT = 64
INFINITY = float("inf")


def typed(element: str, value) -> tuple[str, bytes]:
    """The IR type of a number or a list of them, and its bytes in memory."""
    lanes = value if isinstance(value, list) else [value]
    name = f"<{len(lanes)} x {element}>" if lanes is value else element
    if element == "i1":
        return name, bytes([sum(bit << place for place, bit in enumerate(lanes))])
    return name, struct.pack(f"<{len(lanes)}{FORMATS[element]}", *lanes)


def mask(bits: str):
    return "i1", [int(bit) for bit in bits]


def i32(*lanes: int):
    return "i32", list(lanes) if len(lanes) > 1 else lanes[0]


def f32(*lanes: float):
    return "float", list(lanes) if len(lanes) > 1 else lanes[0]


def rounded(mode: str, source: str, numbers: list, result: str, wanted: list):
    return "fptrunc.round", [(source, numbers), f'metadata !"round.{mode}"'], (result, wanted)


# Just over one, a tie, too large and too small for a half; and their negatives.
AWKWARD = [1 + 2**-12, 1 + 2**-11, 1e6, 2**-30, -1 - 2**-12, -1 - 2**-11, -1e6, -(2**-30)]
NEXT, LEAST, MOST = 1 + 2**-10, 2**-24, 65504

# The name, the arguments and the result. A string is written as it stands; others are loaded.
CALLS = [
    ("smul.fix", [i32(-3, 3, 1 << 30, 5), i32(1, 2, 2, -4), "i32 1"], i32(-2, 3, 1 << 30, -10)),
    ("umul.fix", [i32(-1), i32(-1), "i32 32"], i32(-2)),
    ("smul.fix", [("i64", -3 << 40), ("i64", 5 << 40), "i32 40"], ("i64", -15 << 40)),
    ("smul.fix.sat", [("i8", [99, -99, 6]), ("i8", [99, 99, 6]), "i32 2"], ("i8", [127, -128, 9])),
    ("umul.fix.sat", [("i16", [999, 12]), ("i16", [999, 4]), "i32 3"], ("i16", [-1, 6])),
    ("sdiv.fix", [i32(6, -3, 3, -6), i32(4, 4, 4, -4), "i32 1"], i32(3, -2, 1, 3)),
    ("udiv.fix", [i32(1), i32(-1), "i32 32"], i32(1)),
    ("sdiv.fix", [("i64", -3), ("i64", 2), "i32 40"], ("i64", -3 << 39)),
    ("sdiv.fix.sat", [("i8", [-128, 99]), ("i8", [-1, -1]), "i32 7"], ("i8", [127, -128])),
    ("udiv.fix.sat", [("i8", [100, 3]), ("i8", [1, 2]), "i32 4"], ("i8", [-1, 24])),
    ("clmul", [i32(3, 5, -1, 7), i32(3, 6, 3, 1 << 30)], i32(5, 30, 1, -1 << 30)),
    rounded("upward", "float", AWKWARD, "half", [NEXT, NEXT, INFINITY, LEAST, -1, -1, -MOST, -0.0]),
    rounded("downward", "float", AWKWARD, "half", [1, 1, MOST, 0, -NEXT, -NEXT, -INFINITY, -LEAST]),
    rounded("towardzero", "double", AWKWARD, "half", [1, 1, MOST, 0, -1, -1, -MOST, -0.0]),
    rounded("tonearest", "float", AWKWARD[:4], "half", [1, 1, INFINITY, 0]),
    rounded("tonearestaway", "float", AWKWARD[4:], "half", [-1, -NEXT, -INFINITY, -0.0]),
    rounded("towardzero", "double", [2 - 2**-40, INFINITY], "float", [2 - 2**-23, INFINITY]),
    rounded("upward", "double", [2**-200, 3], "float", [2**-149, 3]),
    ("experimental.cttz.elts", [mask("00101000"), "i1 false"], ("i64", 2)),
    ("experimental.cttz.elts", [mask("0000"), "i1 false"], ("i8", 4)),
    ("experimental.get.vector.length", [("i64", 1 << 40), "i32 8", "i1 false"], i32(8)),
    ("experimental.get.vector.length", [("i8", 3), "i32 256", "i1 false"], i32(3)),
    ("experimental.vector.compress", [i32(1, 2, 3, 4), mask("0101"), i32(5, 6, 7, 8)],
     i32(2, 4, 7, 8)),
    ("experimental.vector.extract.last.active", [i32(1, 2, 3, 4), mask("0110"), i32(9)], i32(3)),
    ("experimental.vector.extract.last.active", [i32(1, 2, 3, 4), mask("0000"), i32(9)], i32(9)),
    ("experimental.vector.match", [i32(1, 2, 3, 4, 1, 2, 3, 4), i32(4, 1), mask("11110111")],
     mask("10010001")),
    ("vector.partial.reduce.add", [i32(10, 20), i32(1, 2, 3, 4)], i32(14, 26)),
    ("vector.partial.reduce.fadd", [f32(10, 20), f32(1, 2, 3, 4)], f32(14, 26)),
    ("matrix.transpose", [i32(1, 2, 3, 4, 5, 6), "i32 2, i32 3"], i32(1, 3, 5, 2, 4, 6)),
    ("matrix.multiply", [i32(1, 2, 3, 4, 5, 6), i32(1, 10, 100), "i32 2, i32 3, i32 1"],
     i32(531, 642)),
    ("matrix.multiply", [f32(1, 2, 3, 4), f32(5, 6, 7, 8), "i32 2, i32 2, i32 2"],
     f32(23, 34, 31, 46)),
    ("vp.add", [i32(1, 2), i32(3, 4), mask("11"), i32(2)], i32(4, 6)),
    ("vp.abs", [i32(-1, 2), "i1 false", mask("11"), i32(2)], i32(1, 2)),
    ("vp.sdiv", [i32(8, -9), i32(2, 3), mask("11"), i32(2)], i32(4, -3)),
    ("vp.trunc", [i32(257, 2), mask("11"), i32(2)], ("i8", [1, 2])),
    ("vp.roundtozero", [f32(1.5, -2.5), mask("11"), i32(2)], f32(1, -2)),
    ("vp.lrint", [f32(1.5, -2.5), mask("11"), i32(2)], i32(2, -2)),
    ("vp.fma", [f32(1, 2), f32(3, 4), f32(5, 6), mask("11"), i32(2)], f32(8, 14)),
    ("vp.icmp", [i32(*range(-4, 4)), i32(*[1] * 8), 'metadata !"slt"', mask("1" * 8), i32(8)],
     mask("11111000")),
    ("vp.merge", [mask("1011"), i32(1, 2, 3, 4), i32(5, 6, 7, 8), i32(3)], i32(1, 6, 3, 8)),
    ("vp.select", [mask("10"), i32(1, 2), i32(5, 6), i32(2)], i32(1, 6)),
    ("vp.reduce.add", [i32(100), i32(1, 2, 4, 8), mask("1011"), i32(3)], i32(105)),
    ("vp.reduce.mul", [i32(7), i32(2, 3, 5, 11), mask("1011"), i32(3)], i32(70)),
    ("vp.reduce.smin", [i32(7), i32(5, 1, 4, 0), mask("1011"), i32(3)], i32(4)),
    ("vp.reduce.fadd", [f32(-0.0), f32(1, 2), mask("11"), i32(0)], f32(-0.0)),
    ("vp.reduce.fmax", [f32(1), f32(9, 2), mask("01"), i32(2)], f32(2)),
    ("vp.cttz.elts", [i32(1, 0, 0, 1), "i1 false", mask("0111"), i32(2)], i32(2)),
    ("experimental.vp.reverse", [i32(1, 2, 3, 4), mask("1111"), i32(4)], i32(4, 3, 2, 1)),
    ("type.test", ['ptr %p, metadata !"class"'], ("i1", 1)),
    ("public.type.test", ['ptr %p, metadata !"class"'], ("i1", 1)),
    ("allow.sanitize.address", [], ("i1", 0)),
]  # fmt: skip


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("name", "arguments", "result"), CALLS, ids=[row[0] for row in CALLS])
def test_an_intrinsic_computes(ptxc, name, arguments, result, level):
    data, lines, operands = b"", [], []
    for index, argument in enumerate(arguments):
        if isinstance(argument, str):
            operands.append(argument)
            continue
        kind, content = typed(*argument)
        lines.append(f"%p{index} = getelementptr i8, ptr %p, i32 {len(data)}")
        lines.append(f"%a{index} = load {kind}, ptr %p{index}, align 8")
        operands.append(f"{kind} %a{index}")
        data += content.ljust(SLOT, b"\0")
    kind, wanted = typed(*result)
    lines.append(f"%r = call {kind} @llvm.{name}({', '.join(operands)})")
    lines.append(f"store {kind} %r, ptr %p, align 8")
    source = "define ptx_kernel void @k(ptr %p) {\n" + "\n".join(lines) + "\nret void }"
    assert outcome(ptxc(source, level), data + b"\xff" * SLOT)[: len(wanted)] == wanted


MASK = "<4 x i1> <i1 1, i1 0, i1 1, i1 1>"
VECTOR = "<4 x i32> <i32 10, i32 20, i32 30, i32 40>"
POINTERS = "%v = getelementptr i32, ptr %p, <4 x i32> <i32 5, i32 999, i32 5, i32 1>\n"
ATOMIC = ".element.unordered.atomic"

# Each starts from the words 0 to 7, with %q at the second and %n equal to 3.
EFFECTS = {
    f"call void @llvm.memset{ATOMIC}(ptr align 4 %q, i8 -1, i32 8, i32 4)":
        [0, -1, -1, 3, 4, 5, 6, 7],
    f"call void @llvm.memcpy{ATOMIC}(ptr align 4 %p, ptr align 4 %q, i32 4, i32 4)":
        [1, 1, 2, 3, 4, 5, 6, 7],
    "%size = mul i32 %n, 4\n"
    f"call void @llvm.memmove{ATOMIC}(ptr align 4 %q, ptr align 4 %p, i32 %size, i32 2)":
        [0, 0, 1, 2, 4, 5, 6, 7],
    "call void @llvm.experimental.memset.pattern(ptr %q, i64 38654705672, i64 3, i1 false)":
        [0, 8, 9, 8, 9, 8, 9, 7],
    "call void @llvm.experimental.memset.pattern(ptr %q, i64 -1, i64 0, i1 false)":
        [0, 1, 2, 3, 4, 5, 6, 7],
    "%r = call ptr @llvm.load.relative(ptr %q, i32 12)\nstore i32 9, ptr %r":
        [0, 1, 9, 3, 4, 5, 6, 7],
    "%r = call <4 x i32> @llvm.matrix.column.major.load(ptr %q, i32 %n, i1 false, i32 2, i32 2)\n"
    "store <4 x i32> %r, ptr %p":
        [1, 2, 4, 5, 4, 5, 6, 7],
    f"call void @llvm.matrix.column.major.store({VECTOR}, ptr %q, i64 4, i1 true, i32 2, i32 2)":
        [0, 10, 20, 3, 4, 30, 40, 7],
    f"call void @llvm.vp.store({VECTOR}, ptr align 4 %q, {MASK}, i32 %n)":
        [0, 10, 2, 30, 4, 5, 6, 7],
    f"%r = call <4 x i32> @llvm.vp.load(ptr align 4 %q, {MASK}, i32 %n)\n"
    f"call void @llvm.experimental.vp.strided.store(<4 x i32> %r, ptr %q, i32 12, {MASK}, i32 %n)":
        [0, 1, 2, 3, 4, 5, 6, 3],
    f"{POINTERS}%r = call <4 x i32> @llvm.vp.gather(<4 x ptr> %v, {MASK}, i32 4)\n"
    f"call void @llvm.vp.store(<4 x i32> %r, ptr %p, {MASK}, i32 4)":
        [5, 1, 5, 1, 4, 5, 6, 7],
    f"{POINTERS}call void @llvm.experimental.vector.histogram.add(<4 x ptr> %v, i32 %n, {MASK})":
        [0, 4, 2, 3, 4, 11, 6, 7],
    "%d = load <4 x i32>, ptr %p\n"
    f"%r = call <4 x i32> @llvm.vp.udiv({VECTOR}, <4 x i32> %d, <4 x i1> <i1 0, i1 1, i1 1, i1 1>,"
    " i32 %n)\n%x = extractelement <4 x i32> %r, i32 2\nstore i32 %x, ptr %p":
        [15, 1, 2, 3, 4, 5, 6, 7],
}  # fmt: skip


def kernel(body: str) -> str:
    return f"""
        define ptx_kernel void @k(ptr %p) {{
          %q = getelementptr i32, ptr %p, i32 1
          %third = getelementptr i32, ptr %p, i32 3
          %n = load i32, ptr %third
          {body}
          ret void
        }}"""


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("body", EFFECTS)
def test_a_call_changes_memory(ptxc, body, level):
    assert outcome(ptxc(kernel(body), level), words(*range(8))) == words(*EFFECTS[body])


REFUSED = {
    "call i32 @llvm.smul.fix(i32 1, i32 1, i32 33)": "cannot be called as",
    "call i32 @llvm.sdiv.fix(i32 1, i32 1, i32 %n)": "cannot be called as",
    "call i8192 @llvm.umul.fix(i8192 1, i8192 1, i32 1)": "limit of 4096 bits",
    'call half @llvm.fptrunc.round(float 1.0, metadata !"round.odd")': "no rounding mode",
    f"call <4 x i32> @llvm.matrix.transpose({VECTOR}, i32 3, i32 2)": "cannot be called as",
    f"call <4 x i32> @llvm.vp.add({VECTOR}, {VECTOR}, i32 4)": "cannot be called as",
    f"call void @llvm.memcpy{ATOMIC}(ptr %p, ptr %q, i32 8, i32 8)": "at most 4 bytes",
    "call void @llvm.experimental.memset.pattern(ptr %p, i64 1, i32 %n, i1 0)": "constant count",
}


@pytest.mark.parametrize("body", REFUSED)
def test_what_has_no_translation_is_refused(ptxc, body):
    ptxc.error(kernel(body), at="6", says=REFUSED[body])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("flags", "name", "start", "expected"),
    [
        ("fast", "fmul", "undef", 24),
        ("fast", "fadd", "5.0", 10),
        ("", "fadd", "5.0", 15),
        ("fast", "v2.fadd", "5.0", 15),
    ],
)
def test_an_old_fast_reduction_ignores_its_start(ptxc, level, flags, name, start, expected):
    callee = f"@llvm.experimental.vector.reduce.{name}.f32.v4f32"
    source = f"""declare float {callee}(float, <4 x float>)
        define ptx_kernel void @k(ptr %p) {{
          %lanes = load <4 x float>, ptr %p
          %r = call {flags} float {callee}(float {start}, <4 x float> %lanes)
          store float %r, ptr %p
          ret void
        }}"""
    found = outcome(ptxc(source, level), struct.pack("<4f", 1, 2, 3, 4))
    assert found[:4] == struct.pack("<f", expected)
