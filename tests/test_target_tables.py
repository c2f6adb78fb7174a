"""Each row of NVPTX's tables: GPUs, register classes, legality, loads and stores, selection."""

import re
from itertools import product

import operations
import pytest
from kernels import FLUSHING, mnemonics
from operations import Type
from toolchain import ROOT, libdevice

LOWEST_VERSIONS = {
    "4.0": "50",
    "4.1": "52",
    "4.2": "53",
    "5.0": "60 61 62",
    "6.0": "70",
    "6.1": "72",
    "6.3": "75",
    "7.0": "80",
    "7.1": "86",
    "7.4": "87",
    "7.8": "89 90",
    "8.0": "90a",
    "8.6": "100 100a 101 101a",
    "8.7": "120 120a",
    "8.8": "100f 101f 103 103a 103f 120f 121 121a 121f",
    "9.0": "88 110 110a 110f",
    "9.4": "107 107a 107f",
}
LOWEST_VERSION = {gpu: version for version, gpus in LOWEST_VERSIONS.items() for gpu in gpus.split()}


def options(machine: str) -> list[str]:
    """For "80" or "80 7.1"."""
    gpu, *version = machine.split()
    return ["--arch", f"sm_{gpu}", *(word for number in version for word in ("--ptx", number))]


def has(ptx: str, mnemonic: str) -> bool:
    return any(re.fullmatch(mnemonic, word) for word in mnemonics(ptx))


def function(body: str, parameters: str, result: str, declarations: str = "") -> str:
    """`body` has instructions parted by semicolons; the last one gives %r."""
    lines = body.replace("; ", "\n")
    returned = "void" if result == "void" else re.sub(r"^\w+ext ", "", f"{result} %r")
    return f"{declarations}\ndefine {result} @f({parameters}) {{\n{lines}\nret {returned}\n}}\n"


@pytest.mark.parametrize("gpu", LOWEST_VERSION)
def test_a_gpu_gets_its_lowest_version(ptxc, assemble, gpu):
    ptx = ptxc(function("", "", "void"), *options(gpu))
    assert f".version {LOWEST_VERSION[gpu]}\n.target sm_{gpu}\n" in ptx
    if not gpu.startswith("101"):  # ptxas 13 knows this family only as sm_110.
        assemble(ptx)


REGISTER_CLASSES = {
    "Int1": (".pred", "i1", "b"),
    "Int16": (".b16", "i16 f16 bf16", "c h"),
    "Int32": (".b32", "i32 v2i16 v4i8 v2f16 v2bf16", "r"),
    "Int64": (".b64", "i64", "l N"),
    "Float32": (".f32", "f32", "f"),
    "Float64": (".f64", "f64", "d"),
    "Int128": (".b128", "i128", "q"),
}


def through_assembly(type: Type, letter: str, declared: str) -> str:
    call = f'%r = call {type} asm "mov{declared} $0, $1;", "={letter},{letter}"({type} %a)'
    return function(call, f"{type} %a", str(type))


@pytest.mark.parametrize("name", REGISTER_CLASSES)
def test_register_class(ptxc, assemble, name):
    declared, types, letters = REGISTER_CLASSES[name]
    for type, letter in product(map(Type, types.split()), letters.split()):
        assert f"is in {name}," in ptxc.run("--explain", "move", type.name).stdout
        ptx = ptxc(through_assembly(type, letter, declared))
        prefix = re.search(rf"mov{declared} (%[a-z]+)\d+, \1\d+;", ptx)[1]
        assert re.search(rf"\.reg {declared}\s+{prefix}<", ptx)
        assemble(ptx)


I128_USES = {
    "inline assembly": (through_assembly(Type("i128"), "q", ".b128"), "70", "62"),
    "atomic load": (
        function(
            '%r = load atomic i128, ptr %p syncscope("device") monotonic, align 16',
            "ptr %p",
            "i128",
        ),
        "70",
        "62",
    ),
    "atom": (
        function(
            '%r = atomicrmw xchg ptr %p, i128 %a syncscope("device") monotonic',
            "ptr %p, i128 %a",
            "i128",
        ),
        "90",
        "89",
    ),
}


@pytest.mark.parametrize("use", I128_USES)
def test_int128_has_thresholds(ptxc, assemble, use):
    source, first_gpu, older_gpu = I128_USES[use]
    ptx = ptxc(source, *options(first_gpu))
    assert ".version 8.3" in ptx and ".b128" in ptx
    assemble(ptx)
    ptxc.error(source, *options(f"{first_gpu} 8.2"), says="PTX 8.3")
    ptxc.error(source, *options(older_gpu), says=f"sm_{first_gpu}")


def find_operation(name: str, type_name: str) -> operations.Operation:
    """`type_name` is "f32" or, for a conversion, "f64>f32"."""
    source, _, result = type_name.partition(">")
    type = Type(source)
    candidates = (
        operations.conversions(type, Type(result))
        if result
        else operations.arithmetic(type)
        + operations.library(type)
        + operations.library(type, "afn")
        + [
            operations.intrinsic("fabs", type, 1, "nnan"),
            operations.Operation("fneg nnan", (type,), type, f"fneg nnan {type} %a"),
        ]
    )
    return next(each for each in candidates if each.name == name.replace("_", " "))


# Operations, types, the machines to try, and mnemonics that each has or, after "!", lacks.
LEGALITY = [
    ("abs", "i16 i32 i64", "50", r"sad\.s{bits}"),
    ("smin smax", "i32 i64", "50", r"(min|max)\.s{bits}"),
    ("umin umax", "i32 i64", "50", r"(min|max)\.u{bits}"),
    ("ctpop ctlz bitreverse", "i32 i64", "50", r"(popc|clz|brev)\.b{bits}"),
    ("ctpop ctlz bitreverse", "i16 v2i16", "50", r"(popc|clz|brev)\.b32"),
    ("fshl fshr", "i32 i64", "50", r"shf\.[lr]\.wrap\.b32"),
    ("add sub", "i128 i256", "50 4.3", r"{name}\.cc\.s64 {name}c\.s64"),
    ("add sub", "i128", "50 4.2", r"!{name}\.cc\.s64"),
    ("sub smin smax umin umax", "i16 v2i16", "50, 90 8.0", r"(sub|min|max)\.[su]32 !.*x2"),
    ("abs add mul shl srem urem", "v2i16", "90 8.0", r"(sad|add|mul\.lo|shl|rem)\..16 !.*x2"),
    ("fadd fsub fmul fma fcmp_olt", "f16 v2f16", "53", r"(add|sub|mul|fma|setp)\.\w+\.{type}"),
    ("fadd fsub fmul fcmp_olt", "f16 v2f16", "52", r"(add|sub|mul|setp)\.\w+\.f32"),
    ("fma", "f16 v2f16", "52", r"cvt\.f64\.f16 cvt\.rn\.f16\.f64"),
    ("fneg_nnan", "f16 v2f16", "53 6.0", r"neg\.{type}"),
    ("fneg_nnan", "f16 v2f16", "53 5.0, 52 6.0", r"xor\.b\d+ !neg.*"),
    ("fneg fabs", "f16 bf16 v2f16 v2bf16 f32 f64", "90", r"(xor|and)\.b\d+ !neg.* !abs.*"),
    ("fma minnum maxnum", "bf16 v2bf16", "80", r"(fma\.rn|min|max)\.{type}"),
    ("fneg_nnan fabs_nnan", "bf16 v2bf16", "80", r"(neg|abs)\.{type}"),
    ("fma fneg_nnan fabs_nnan minnum maxnum", "bf16 v2bf16", "75 7.0", r"!.*bf16.*"),
    ("fadd fsub fmul fcmp_olt", "bf16 v2bf16", "90", r"(add|sub|mul|setp)\.\w+\.{type}"),
    ("fadd fsub fmul", "bf16 v2bf16", "80, 89", r"fma\.rn\.{type}"),
    ("fadd fsub fmul", "bf16 v2bf16", "75", r"(add|sub|mul)\.rn\.f32"),
    ("fcmp_olt", "bf16 v2bf16", "75, 89", r"setp\.lt\.f32"),
    ("ceil floor trunc rint nearbyint roundeven", "f16 f32 f64", "50", r"cvt\.r.i(\.{type}){{2}}"),
    ("ceil floor trunc rint nearbyint roundeven", "bf16 v2bf16", "90", r"cvt\.r.i\.bf16\.bf16"),
    ("ceil floor trunc rint nearbyint roundeven", "bf16", "89", r"cvt\.r.i\.f32\.f32"),
    ("round", "f32 f64", "50", r"cvt\.rzi\.{type}\.{type} !call.*"),
    ("fdiv sqrt", "f32 f64", "50", r"(div|sqrt)\.rn\.{type}"),
    ("fdiv sqrt", "f16 bf16 v2f16", "90", r"(div|sqrt)\.rn\.f32"),
    ("fabs_nnan minnum maxnum", "f32 f64", "50", r"(abs|min|max)\.{type}"),
    ("minnum maxnum", "f16 v2f16", "80", r"(min|max)\.{type}"),
    ("minnum maxnum", "f16 v2f16", "75 7.0", r"(min|max)\.f32"),
    ("minimum maximum", "f16 bf16 v2f16 v2bf16 f32", "80", r"(min|max)\.NaN\.{type}"),
    ("minimum maximum", "f16 bf16 v2f16 v2bf16 f32", "75 7.0", r"setp.* !.*NaN.*"),
    ("minimum maximum", "f64", "90", r"setp.* !.*NaN.*"),
    ("sin_afn cos_afn log2_afn", "f32", "50", r"(sin|cos|lg2)\.approx\.f32"),
    ("tanh_afn", "f32", "75 7.0", r"tanh\.approx\.f32"),
    ("exp2", "f32", "50", r"ex2\.approx\.f32"),
    ("exp2", "f16 v2f16", "75 7.0", r"ex2\.approx\.{type}"),
    ("exp2", "f16 v2f16 bf16", "75 6.5, 72 7.0", r"ex2\.approx\.f32"),
    ("sitofp uitofp", "i16>f16 i32>f32 i64>f64", "50", r"cvt\.rn\.{type}\.[su]{bits}"),
    ("fptosi fptoui", "f16>i16 f32>i32 f64>i64", "50", r"cvt\.rzi\.[su]{bits}\.f{bits}"),
    ("fptrunc", "f64>f32 f64>f16 f32>f16", "50", r"cvt\.rn\.{type}\.f(32|64)"),
    ("fpext", "f32>f64 f16>f64 f16>f32", "50", r"cvt\.{type}\.f(16|32)"),
    ("fptrunc", "f32>bf16", "80", r"cvt\.rn\.bf16\.f32"),
    ("fptrunc", "f32>bf16", "75 7.0", r"!.*bf16.*"),
    ("fpext", "bf16>f32", "80 7.1", r"cvt\.f32\.bf16"),
    ("fpext", "bf16>f32", "80 7.0", r"!.*bf16.*"),
    ("sitofp", "i32>bf16", "90", r"cvt\.rn\.bf16\.s32"),
    ("sitofp", "i32>bf16", "89", r"!cvt\.rn\.bf16\.s32"),
    ("fptrunc", "f64>bf16", "90", r"cvt\.rn\.bf16\.f64"),
    ("fptrunc", "f64>bf16", "89", r"cvt\.rn\.bf16\.f32"),
]


def check_mnemonics(ptx: str, expected: str):
    for mnemonic in expected.split():
        assert has(ptx, mnemonic.lstrip("!")) != mnemonic.startswith("!"), f"{mnemonic}\n{ptx}"


@pytest.mark.parametrize("row", LEGALITY, ids=lambda row: "; ".join(row[:3]))
def test_legality(ptxc, row):
    names, types, machines, expected = row
    for name, type_name, machine in product(names.split(), types.split(), machines.split(", ")):
        type = Type(type_name.split(">")[-1])
        spelling = type.element + "x2" * (type.lanes == 2)
        ptx = ptxc(operations.module([find_operation(name, type_name)]), *options(machine))
        check_mnemonics(ptx, expected.format(name=name, bits=type.bits, type=spelling))


LIBCALLS = [
    ("sin cos tanh log2 exp log pow", "f32", "75 7.0", "__nv_{name}f"),
    ("sin cos tanh log2 exp exp2 log pow", "f64", "75", "__nv_{name}"),
    ("tanh_afn", "f32", "75 6.5", "__nv_tanhf"),
    ("frem", "f32 f64", "75", "__ptxc_frem_{type}"),
]


@pytest.mark.parametrize("row", LIBCALLS, ids=lambda row: "; ".join(row[:3]))
def test_libcall(ptxc, row):
    names, types, machine, routine = row
    linked = ["--link", libdevice()] if routine.startswith("__nv") else []
    for name, type in product(names.split(), types.split()):
        source = operations.module([find_operation(name, type)])
        assert routine.format(name=name, type=type) in ptxc(
            source, "-O0", *linked, *options(machine)
        )


def extension_in_register(bits: int) -> tuple[str, str, str]:
    return f"%t = trunc i64 %a to i{bits}; %r = sext i{bits} %t to i64", "i64 %a", "i64"


# Instructions, parameters, the result's type, and a pattern that the PTX holds.
FORMS = {
    "sign extension from i8": (*extension_in_register(8), r"cvt\.s64\.s8"),
    "sign extension from i16": (*extension_in_register(16), r"cvt\.s64\.s16"),
    "sign extension from i32": (*extension_in_register(32), r"cvt\.s64\.s32"),
    "sign extension from i1": (*extension_in_register(1), r"selp\.b64|shr\.s64|bfe\.s64"),
    "f16 constant": (
        "%r = fadd half %a, 1.5",
        "half %a",
        "half",
        r"mov\.b16 %rs\d+, (0x3E00|15872)",
    ),
    "bf16 constant": (
        "%r = fadd bfloat %a, 1.5",
        "bfloat %a",
        "bfloat",
        r"mov\.b16 %rs\d+, (0x3FC0|16320)",
    ),
    "f32 constant": ("%r = fadd float %a, 1.5", "float %a", "float", r"add\.rn\.f32 .*0f3FC00000"),
    "f64 constant": ("%r = fadd double %a, 1.5", "double %a", "double", r"add.*0d3FF80{12}"),
    "readcyclecounter": ("%r = call i64 @llvm.readcyclecounter()", "", "i64", "%clock64"),
    "readsteadycounter": ("%r = call i64 @llvm.readsteadycounter()", "", "i64", "%globaltimer"),
    "trap": ("call void @llvm.trap()", "", "void", "trap;"),
    "contract": ("%r = fadd contract float %a, %b", "float %a, float %b", "float", r"add\.f32"),
}
DECLARATIONS = """declare i64 @llvm.readcyclecounter()
declare i64 @llvm.readsteadycounter()
declare void @llvm.trap()"""

PAIRS = "<2 x half> %a, <2 x half> %b"
BYTES = "<4 x i8> %a, <4 x i8> %b, i8 %c, i32 %i"
WORDS = "i32 %a, i32 %b, i32 %c, i64 %d"

FUSIONS = {
    "both halves": (
        "%s = fadd <2 x half> %a, %b; %x = extractelement <2 x half> %s, i32 0; "
        "%y = extractelement <2 x half> %s, i32 1; %r = fsub half %x, %y",
        PAIRS,
        "half",
        r"mov\.b32 \{(%rs\d+), (%rs\d+)\}.*\s+sub.* \1, \2;",
    ),
    "v4i8 build": ("%r = add <4 x i8> %a, %b", BYTES, "<4 x i8>", r"prmt\.b32"),
    "v4i8 shuffle": (
        "%r = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 1, i32 4, i32 7, i32 2>",
        BYTES,
        "<4 x i8>",
        r"prmt\.b32 .*, (10049|0x2741);",
    ),
    "v4i8 insert": (
        "%r = insertelement <4 x i8> %a, i8 %c, i32 %i",
        BYTES,
        "<4 x i8>",
        r"bfi\.b32",
    ),
    "v4i8 extract": ("%r = extractelement <4 x i8> %a, i32 %i", BYTES, "i8", r"bfe\.u32"),
    "shift and mask": (
        "%s = lshr i32 %a, 4; %r = and i32 %s, 63",
        WORDS,
        "i32",
        r"bfe\.u32.*4, 6;",
    ),
    "mask and shift": (
        "%s = and i32 %a, 1008; %r = lshr i32 %s, 4",
        WORDS,
        "i32",
        r"bfe\.u32.*4, 6;",
    ),
    "left then right": (
        "%s = shl i32 %a, 22; %r = ashr i32 %s, 26",
        WORDS,
        "i32",
        r"bfe\.s32.*4, 6;",
    ),
    "cvta": (
        "%r = addrspacecast ptr addrspace(3) %a to ptr",
        "ptr addrspace(3) %a",
        "ptr",
        r"cvta\.shared",
    ),
    "mov.b128": (
        '%r = call i128 asm "// $0 $1", "=q,q"(i128 %a)',
        "i128 %a",
        "i128",
        r"(?s)mov\.b128 %rq\d+, \{.*mov\.b128 \{",
    ),
    "signext": ("%r = trunc i32 %a to i8", WORDS, "signext i8", r"cvt\.s32\.s8|ld\.param\.s8"),
    "zeroext": ("%r = trunc i32 %a to i8", WORDS, "zeroext i8", r"and\.b32 .*255|ld\.param\.u8"),
}


@pytest.mark.parametrize("name", FORMS | FUSIONS)
def test_selection(ptxc, assemble, name):
    *parts, expected = (FORMS | FUSIONS)[name]
    ptx = ptxc(function(*parts, DECLARATIONS), *options("90"))
    assert re.search(expected, ptx)
    assemble(ptx)


def test_a_cast_between_pointer_widths_converts(ptxc, assemble):
    source = 'target datalayout = "e-p3:32:32-i64:64"'
    source += function(*FUSIONS["cvta"][:3])
    ptx = ptxc(source)
    check_mnemonics(ptx, r"cvt\.u64\.u32 cvta\.shared\.u64")
    assemble(ptx)


def accesses(ptx: str, instruction: str) -> list[str]:
    """What follows the instruction's name, at each use of it."""
    return [
        word[len(instruction) :] for word in mnemonics(ptx) if word.startswith(instruction + ".")
    ]


def copy(type: Type, align: int, space: int = 1) -> str:
    pointer = f"ptr addrspace({space})"
    body = f"%v = load {type}, {pointer} %p, align {align}; "
    body += f"store {type} %v, {pointer} %q, align {align}"
    return function(body, f"{pointer} %p, {pointer} %q", "void")


SPLITS = [
    ("v4f64", 32, "80", [".v2.f64"] * 2),
    ("v8f16", 16, "80", [".v4.b32"]),
    ("v16i8", 16, "80", [".v4.b32"]),
    ("v3f32", 16, "80", [".v2.f32", ".f32"]),
    ("v4f32", 8, "80", [".v2.f32"] * 2),
    ("v2f16", 2, "80", [".b16"] * 2),
    ("v4i8", 1, "80", [".u8"] * 4),
    ("i64", 1, "80", [".u8"] * 8),
    ("i1", 1, "80", [".u8"]),
    ("v8i1", 1, "80", [".u8"]),
    ("v8i32", 32, "100 8.8", [".v8.b32"]),
    ("v4i64", 32, "100 8.8", [".v4.b64"]),
    ("v8i32", 32, "100 8.7", [".v4.b32"] * 2),
    ("v8i32", 32, "90 8.8", [".v4.b32"] * 2),
]


@pytest.mark.parametrize(("type", "align", "machine", "pieces"), SPLITS, ids=str)
def test_splitting(ptxc, assemble, type, align, machine, pieces):
    ptx = ptxc(copy(Type(type), align), *options(machine))
    assert accesses(ptx, "ld.global") == accesses(ptx, "st.global") == pieces
    assemble(ptx)


def test_only_global_memory_has_256_bit_accesses(ptxc):
    ptx = ptxc(copy(Type("v8i32"), 32, space=3), *options("100 8.8"))
    assert accesses(ptx, "ld.shared") == [".v4.b32"] * 2


# Types, and how an access of each is spelt. Narrow lanes travel packed where they fill a word.
SHAPES = {
    **{"i8": ".u8", "v2i8": ".v2.u8", "v4i8": ".b32"},
    **{"i16": ".b16", "v2i16": ".b32", "v4i16": ".v2.b32"},
    **{"f16": ".b16", "v2f16": ".b32", "bf16": ".b16", "v2bf16": ".b32"},
    **{"i32": ".b32", "v2i32": ".v2.b32", "v4i32": ".v4.b32"},
    **{"f32": ".f32", "v2f32": ".v2.f32", "v4f32": ".v4.f32"},
    **{"i64": ".b64", "v2i64": ".v2.b64", "f64": ".f64", "v2f64": ".v2.f64"},
}
ADDRESSES = {
    "[symbol]": ("@g", 0, r"\[g\]"),
    "[symbol+imm]": ("@g", 32, r"\[g\+32\]"),
    "[register]": ("%p", 0, r"\[{register}\d+\]"),
    "[register+imm]": ("%p", 32, r"\[{register}\d+\+32\]"),
}
GLOBAL = "ptr addrspace(1)"
ACCESSES = {
    "ld.global": f"%r = load TYPE, {GLOBAL} %at, align 16",
    "st.global": f"store TYPE %v, {GLOBAL} %at, align 16",
    "ld.global.nc": f"%r = load TYPE, {GLOBAL} %at, align 16, !invariant.load !{{}}",
    "ldu.global": f"%r = call TYPE @llvm.nvvm.ldu.global.SUFFIX.p1({GLOBAL} %at, i32 16)",
}


def access_function(instruction: str, type: Type, base: str, offset: int) -> str:
    suffix = f"{'f' if type.is_float else 'i'}.{type.name}"
    access = ACCESSES[instruction].replace("TYPE", str(type)).replace("SUFFIX", suffix)
    return function(
        f"%at = getelementptr i8, {GLOBAL} {base}, i32 {offset}; {access}",
        f"{GLOBAL} %p, {type} %v",
        str(type) if "%r" in access else "void",
        f"declare {type} @llvm.nvvm.ldu.global.{suffix}.p1({GLOBAL}, i32)",
    ).replace("@f(", f"@f_{type.name}(")


@pytest.mark.parametrize("width", [32, 64])
@pytest.mark.parametrize("mode", ADDRESSES)
@pytest.mark.parametrize("instruction", ACCESSES)
def test_access_matrix(ptxc, assemble, instruction, mode, width):
    base, offset, address = ADDRESSES[mode]
    source = f'target triple = "nvptx{"64" * (width == 64)}-nvidia-cuda"\n'
    source += "@g = addrspace(1) global [64 x i8] zeroinitializer, align 16\n"
    source += "".join(access_function(instruction, Type(name), base, offset) for name in SHAPES)
    ptx = ptxc(source, *options("80"))
    assert accesses(ptx, instruction) == list(SHAPES.values())
    address = address.format(register="%rd" if width == 64 else "%r")
    assert len(re.findall(rf"{instruction}\S+\s.*{address}", ptx)) == len(SHAPES)
    if width == 64:  # ptxas 13 has no 32-bit addresses.
        assemble(ptx)


@pytest.mark.parametrize("name", SHAPES)
def test_parameter_and_result_accesses(ptxc, assemble, name):
    type = Type(name)
    body = f"%r = call {type} @g({type} %a)"
    ptx = ptxc(function(body, f"{type} %a", str(type), f"declare {type} @g({type})"))
    if name in ("i8", "i16"):  # These travel in 32 bits.
        assert accesses(ptx, "st.param") == [".b32"] * 2
    else:
        assert accesses(ptx, "ld.param") == accesses(ptx, "st.param") == [SHAPES[name]] * 2
    assemble(ptx)


# A load, what is done with its value %v, and the mnemonics that the PTX has and lacks.
LOADS = {
    "generic": ("load i32, ptr %p", r"ld\.b32"),
    "shared": ("load i32, ptr addrspace(3) %p", r"ld\.shared\.b32"),
    "const": ("load i32, ptr addrspace(4) %p", r"ld\.const\.b32"),
    "local": ("load i32, ptr addrspace(5) %p", r"ld\.local\.b32"),
    "shared::cluster": ("load i32, ptr addrspace(7) %p", r"ld\.shared::cluster\.b32"),
    "volatile": (f"load volatile i32, {GLOBAL} %p", r"ld\.volatile\.global\.b32"),
    "ordering": (
        f"load atomic i32, {GLOBAL} %p acquire, align 4",
        r"ld\.acquire\.sys\.global\.b32",
    ),
    "scope": (
        'load atomic i32, ptr %p syncscope("block") monotonic, align 4',
        r"ld\.relaxed\.cta\.b32",
    ),
    "local volatile": ("load volatile i32, ptr addrspace(5) %p", r"ld\.local\.b32"),
    "local ordering": ("load atomic i32, ptr addrspace(5) %p acquire, align 4", r"ld\.local\.b32"),
    "local atomic": (
        "atomicrmw add ptr addrspace(5) %p, i32 1 monotonic",
        r"ld\.local\.b32 add\.s32 st\.local\.b32 !atom.*",
    ),
}


@pytest.mark.parametrize("name", LOADS)
def test_qualifier(ptxc, assemble, name):
    instruction, expected = LOADS[name]
    pointer = re.search(r"ptr.*? ?%p", instruction)[0]
    ptx = ptxc(function(f"%r = {instruction}", pointer, "i32"), *options("90"))
    check_mnemonics(ptx, expected)
    assemble(ptx)


def test_an_i8_loads_into_a_16_bit_register(ptxc):
    assert re.search(r"ld\.global\.u8\s+%rs\d+", ptxc(copy(Type("i8"), 1)))


@pytest.mark.parametrize("instruction", ["ld.global", "ld.global.nc", "ldu.global"])
def test_an_extension_and_a_mask_fold_into_a_load(ptxc, instruction):
    load = ACCESSES[instruction].replace("TYPE", "i8").replace("SUFFIX", "i.i8").replace("%r", "%v")
    declaration = f"declare i8 @llvm.nvvm.ldu.global.i.i8.p1({GLOBAL}, i32)"
    for after, spelling in [
        ("%r = sext i8 %v to i32", ".s8"),
        ("%w = zext i8 %v to i32; %r = and i32 %w, 255", ".u8"),
    ]:
        ptx = ptxc(function(f"{load}; {after}", f"{GLOBAL} %at", "i32", declaration))
        assert accesses(ptx, instruction) == [spelling]
        check_mnemonics(ptx, r"!cvt\..* !and\..*")


def thresholds() -> list[tuple[int, str]]:
    """Each GPU and version at which an action may change, and those just before them."""
    target = (ROOT / "specs/nvptx/target.yaml").read_text()
    legality = (ROOT / "specs/nvptx/legality.yaml").read_text()
    versions = re.findall(r"\d\.\d", re.search(r"versions: \[.*?\]", target, re.DOTALL)[0])
    gpus = sorted(int(gpu) for gpu in LOWEST_VERSION if gpu.isdigit())
    found = {(gpus[-1], versions[-1])}
    for name, needs in re.findall(r"^  (\w+): \{(.*)\}$", target, re.MULTILINE):
        if not re.search(rf"\b{name}\b", legality):
            continue
        gpu = int(re.search(r"sm_(\d+)|$", needs)[1] or gpus[0])
        version = max(re.search(r"\d\.\d|$", needs)[0], LOWEST_VERSION[str(gpu)])
        older_gpu = gpus[max(gpus.index(gpu) - 1, 0)]
        found |= {
            (gpu, version),
            (older_gpu, version),
            (gpu, versions[versions.index(version) - 1]),
        }
    return sorted(pair for pair in found if pair[1] >= LOWEST_VERSION[str(pair[0])])


def test_every_operation_on_every_type_at_every_threshold(ptxc, assemble):
    """What ptxas has accepted for one machine is not assembled again for a later one."""
    every = operations.every_operation(
        "i1 i8 i16 i32 i64 i128 f16 bf16 f32 f64 v2i16 v4i8 v2f16 v2bf16 v2f32"
    )
    for name in ["i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64", "v2f16", "v2bf16"]:
        every += operations.atomics(Type(name))
    for name in ["f16", "bf16", "f32", "f64", "v2f16", "v2bf16"]:
        every += operations.library(Type(name)) + operations.library(Type(name), "afn")
    source, accepted = operations.module(every), {}
    for gpu, version in thresholds():
        machine = ["-O0", "--link", libdevice(), *options(f"{gpu} {version}")]
        bodies = dict(
            re.findall(r"\.func (\w+)\([^;]*?^\{(.*?)^\}", ptxc(source, *machine), re.M | re.S)
        )
        fresh = [each for each in every if accepted.get(bodies[each.symbol], "9.9") > version]
        accepted |= {bodies[each.symbol]: version for each in fresh}
        assemble(ptxc(operations.module(fresh), *machine), "-O0")


@pytest.mark.parametrize(
    ("machine", "flags", "attributes"),
    [
        ("50 6.3", "fast", ""),
        ("80", "fast", FLUSHING),
        ("90 8.0", "", FLUSHING),
        ("90", "fast", ""),
    ],
)
def test_fast_and_flushing_forms_assemble(ptxc, assemble, machine, flags, attributes):
    every = operations.every_operation("i1 i16 i32 i64 f16 bf16 f32 f64 v2f16 v2bf16")
    for type in map(Type, ["f16", "bf16", "f32", "f64", "v2f16", "v2bf16"]):
        every += operations.intrinsics({2: "minimumnum maximumnum"}, type)
        every += operations.intrinsics(
            {1: "sin cos log2 exp2"} if type.bits < 64 else {}, type, "afn"
        )
    source = operations.module(
        [each for each in every if any(type.is_float for type in (*each.operands, each.result))]
    )
    source = re.sub(r"= (call|f(add|sub|mul|div|neg|cmp)) ", rf"\g<0>{flags} ", source)
    assemble(ptxc(source.replace(") {", f") {attributes} {{"), *options(machine)), "-O0")
