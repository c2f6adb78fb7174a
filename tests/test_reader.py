"""The text reader accepts each spelling of LLVM IR, and gives it the meaning that LLVM does."""

import re

import pytest
from kernels import LEVELS, after, outcome, words
from toolchain import bitcode_of, llvm_tool, run

PARAMETERS = "ptr %p, i32 %i, float %x, <4 x i32> %v"


def function(body: str, before: str = "") -> str:
    return f"{before}\ndefine void @f({PARAMETERS}) {{\n{body}\nret void\n}}\n"


def as_read(ptxc, source: str, *options) -> str:
    return after(ptxc, "read", source, *options)


KERNEL = """\
target triple = "nvptx64-nvidia-cuda"
%pair = type { i32, float }
@table = addrspace(1) global [2 x i32] [i32 1, i32 2], align 4
define ptx_kernel void @scale(ptr %p, float %a) #0 {
entry:
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %q = getelementptr %pair, ptr %p, i32 %i, i32 1
  br label %loop
loop:
  %x = phi float [ %a, %entry ], [ %y, %loop ]
  %y = fmul float %x, 2.500000e+00
  %c = fcmp olt float %y, 1.000000e+02
  br i1 %c, label %loop, label %end, !llvm.loop !0
end:
  store float %y, ptr %q, align 4
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
attributes #0 = { nounwind "nvvm.maxntid"="64" }
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
"""


def renamed(names: list[str]) -> str:
    old = ["p", "a", "entry", "i", "q", "loop", "x", "y", "c", "end"]
    new = dict(zip(old, names, strict=True))
    text = re.sub(r"%(\w+)\b", lambda found: "%" + new.get(found[1], found[1]), KERNEL)
    return re.sub(r"(?m)^(\w+):", lambda found: new[found[1]] + ":", text)


NUMBERED = renamed([str(number) for number in range(10)])
LAYOUTS = {
    "one line": KERNEL.replace("\n", " "),
    "a token on each line": KERNEL.replace(" ", "\n"),
    "carriage returns alone": KERNEL.replace("\n", " ; note\r"),
    "no spaces by marks": re.sub(r" *([,=\[\]{}]) *", r"\1", KERNEL),
    "comments": KERNEL.replace(", ", '/* } " @x */,/**/').replace("\n", ';{ " @y = \n'),
    "numbers": NUMBERED,
    "numbers left out": re.sub(r"(?m)^(\d+:|  %\d+ =)| %[01](?=[,)] (float %|#))", "", NUMBERED),
    "numbers with gaps": renamed([str(7**power) for power in range(10)]),
    "quoted names": renamed([f'"{{ \\22 {number};"' for number in range(10)]),
    "escapes in names": KERNEL.replace("%y =", '%"\\79" =').replace("@scale", '@"sc\\61le"'),
    "odd names": renamed(["-", "$", ".", "_a", "a-b.c$", "i32", "x", "add", "A", "-1"]),
    "type defined last": KERNEL.replace("%pair = type { i32, float }", "")
    + "%pair = type { %0, float }\n%0 = type i32",
    "undeclared intrinsic": KERNEL.replace("declare", ";"),
    "convention by number": KERNEL.replace("ptx_kernel", "cc 71"),
    "attributes in place": KERNEL.replace(") #0", ') "nvvm.maxntid"="64"'),
    "metadata in place": KERNEL.replace("loop !0", 'loop !{!{!"llvm.loop.unroll.count", i32 1}}'),
    "annotations": KERNEL.replace("ptx_kernel", "").replace(") #0", ")")
    + '!nvvm.annotations = !{!2}\n!2 = !{ptr @scale, !"kernel", i32 1, !"maxntidx", i32 64}',
    "typed pointers": KERNEL.replace("ptr %p,", "%pair* %p,", 1).replace(", ptr %", ", float* %"),
    "unknown attributes": KERNEL.replace("ptr %p, float", "ptr shiny(a: (b)) %p, float")
    .replace("nounwind", 'novel(1, "}") "key"')
    .replace("align 4\n  ret", "align 4, !novel !1\n  ret"),
    "what means nothing to PTX": 'source_filename = "a"\n$scale = comdat any\n'
    + KERNEL.replace("#0 {", '#0 section "s" comdat align 8 prefix {i8} {i8 1} !k !{} {').replace(
        "  store", "  #dbg_value(float %y, !1, !DIExpression(), !1)\n  store"
    )
    + '^0 = module: (path: "", hash: (0, 0, 0, 0, 0))\nuselistorder ptr @scale, { 1, 0 }',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_changes_nothing(ptxc, layout):
    plain = ptxc(KERNEL)
    assert ".maxntid 64" in plain and "nounroll" in plain
    assert ptxc(LAYOUTS[layout]) == plain


OLD_AND_NEW = {
    "byval": (
        "%s = type { %s*, i64, void (%s)*, [2 x %s]* }\ndeclare void @g(%s* byval align 8)\n"
        "define void @f(%s* %p) { call void @g(%s* byval align 8 %p) ret void }",
        "declare void @g(ptr byval([4 x i64]) align 8)\n"
        "define void @f(ptr %p) { call void @g(ptr byval([4 x i64]) align 8 %p) ret void }",
    ),
    "memcpy": (
        function("call void @llvm.memcpy.p0i8.p0i8.i64(i8* %p, i8* null, i64 16, i32 8, i1 0)"),
        function("call void @llvm.memcpy(ptr align 8 %p, ptr align 8 null, i64 16, i1 0)"),
    ),
    "masked store": (
        function("call void @llvm.masked.store(<4 x i32> %v, ptr %p, i32 8, <4 x i1> undef)"),
        function("call void @llvm.masked.store(<4 x i32> %v, ptr align 8 %p, <4 x i1> undef)"),
    ),
    "reduction": (
        function("%r = call i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32> %v)\n"
                 "store i32 %r, ptr %p"),
        function("%r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %v)\nstore i32 %r, ptr %p"),
    ),
    "lifetime": (
        function("%a = alloca i32\ncall void @llvm.lifetime.start.p0i8(i64 4, i8* %a)"),
        function("%a = alloca i32, align 4\ncall void @llvm.lifetime.start.p0(ptr %a)"),
    ),
    "constrained": (
        function('%r = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, '
                 'metadata !"round.dynamic", metadata !"fpexcept.strict")\nstore float %r, ptr %p'),
        function("%r = fadd float %x, %x\nstore float %r, ptr %p"),
    ),
    "invoke": (
        "declare i32 @g()\ndefine i32 @f() personality ptr @g {\n"
        "%r = invoke i32 @g() to label %ok unwind label %pad\nok: ret i32 %r\n"
        "pad: %n = phi i32 [ 1, %0 ]\n%e = landingpad {ptr, i32} cleanup catch ptr null\n"
        "resume {ptr, i32} %e }",
        "declare i32 @g()\ndefine i32 @f() { %r = call i32 @g() ret i32 %r }",
    ),
    "callee's attributes": (
        function("call void @g(i8 1)", "declare void @g(i8 signext)"),
        function("call void @g(i8 signext 1)", "declare void @g(i8 signext)"),
    ),
    "a void call takes no number": (
        "declare i32 @g()\ndefine i32 @f(i32 %i) { call void @g()\n%1 = add i32 %i, 1 ret i32 %1 }",
        "declare i32 @g()\ndefine i32 @f(i32 %i) { call i32 @g()\n%2 = add i32 %i, 1 ret i32 %2 }",
    ),
    "numbered convention": (
        "define cc71 void @k() { call cc1023 void @g() ret void }\ndeclare cc 1023 void @g()",
        "define ptx_kernel void @k() { call void @g() ret void }\ndeclare void @g()",
    ),
    "arithmetic in an initialiser": (
        "@a = global i32 xor (i32 mul (i32 3, i32 4), i32 1)\n"
        "@b = global i128 add (i128 sext (i8 -2 to i128), i128 1)\n"
        "@c = global float fadd (float 1.0, float sitofp (i32 2 to float))\n"
        "@d = global i1 icmp slt (i8 -1, i8 0)\n"
        "@e = global i8 shl (i8 ptrtoint (ptr getelementptr (i32, ptr null, i32 1) to i8), i8 2)",
        "@a = global i32 13\n@b = global i128 -1\n@c = global float 3.0\n@d = global i1 true\n"
        "@e = global i8 16",
    ),
    "denormals": (
        'define float @f(float %x) "denormal-fp-math-f32"="preserve-sign" '
        "{ %y = fadd float %x, %x ret float %y }",
        "define float @f(float %x) denormal_fpenv(ieee, float: preservesign) "
        "{ %y = fadd float %x, %x ret float %y }",
    ),
    "grid constant": (
        "define ptx_kernel void @k(ptr byval(i32) %p) "
        '{ call void asm "", "l"(ptr %p) ret void }\n'
        '!nvvm.annotations = !{!0}\n!0 = !{void (i32*)* @k, !"grid_constant", !1}\n!1 = !{i32 1}',
        'define ptx_kernel void @k(ptr byval(i32) "nvvm.grid_constant" %p) '
        '{ call void asm "", "l"(ptr %p) ret void }',
    ),
    "spaces in types and alignments": (
        function("%a = load ptr addrspace(1), ptr %p, align 8\nstore i32 1, ptr addrspace(1) %a"),
        function("%a=load ptr\taddrspace (01),ptr%p ,align\n8\nstore i32 1,ptr addrspace(1 )%a"),
    ),
    "types that start alike": (
        function("\n".join(f"store volatile {{ i32, i32, i{bits} }} zeroinitializer, ptr %p"
                           for bits in [8, 16, 64, 16, 8, 8])),
        function("\n".join(f"store volatile %t{bits} zeroinitializer, ptr %p"
                           for bits in [8, 16, 64, 16, 8, 8]),
                 "".join(f"%t{bits} = type {{i32, i32, i{bits}}}\n" for bits in [8, 16, 64])),
    ),
    "free constraints that repeat": (
        function('call void asm "// $0", "X"(i32 %i)\ncall void asm "// $0", "X"(ptr %p)'),
        function('call void asm "// $0", "r"(i32 %i)\ncall void asm "// $0", "l"(ptr %p)'),
    ),
    "alias": (
        "define void @f() { ret void }\n@a = alias i8, bitcast (void ()* @f to i8*)",
        "define void @f() { ret void }\n@a = alias void (), ptr @f",
    ),
    "blocks out of order": (
        "define i32 @f(i32 %i) { br label %a\nb: %z = bitcast i32 %y to i32\nret i32 %z\n"
        "a: %y = add i32 %i, 1\nbr label %b }",
        "define i32 @f(i32 %i) { %y = add i32 %i, 1\nret i32 %y }",
    ),
    "another machine's layout": (
        'target datalayout = "e-m:e-i64:32"\ntarget triple = "x86_64-linux"\n'
        "%unused = type { x86_fp80 }\n@g = global {i8, i64} {i8 1, i64 2}",
        "@g = global {i8, i64} {i8 1, i64 2}",
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", OLD_AND_NEW)
def test_spellings_agree(ptxc, case):
    old, new = OLD_AND_NEW[case]
    assert ptxc(old, "--arch", "sm_80") == ptxc(new, "--arch", "sm_80")


def test_own_layout_counts(ptxc):
    source = 'target datalayout = "e-p3:32:32-i64:32"\n' + function(
        "%q = getelementptr {i8, i64}, ptr %p, i32 0, i32 1\nstore i8 0, ptr %q"
    )
    assert "ptr %a0, i64 4" in as_read(ptxc, source)


@pytest.mark.parametrize(
    ("name", "space"), [("A", 5), ("G", 1), ("P", 0), ("shared", 3), ("All", 7), ("flat", 0)]
)
def test_the_layout_names_address_spaces(ptxc, name, space):
    def source(spelling) -> str:
        layout = "e-p(flat):64:64-p3(shared):32:32-pu7(All):64:64-pe8:64:64-A5-G1"
        pointer = f"ptr addrspace({spelling})"
        body = f"%a = load {pointer}, ptr %p\nstore i8 0, {pointer} %a"
        return function(body, f'target datalayout = "{layout}"')

    named = source(f'"{name}"')
    assert as_read(ptxc, named) == as_read(ptxc, source(space)) == as_read(ptxc, bitcode_of(named))
    ptxc.error(source('"other"'), says="names no address space")


def test_nonnull_is_a_flag_and_an_attribute(ptxc):
    body = """%q = addrspacecast nonnull ptr %p to ptr addrspace(3)
        call nonnull align 4 ptr @g(ptr addrspace(3) nonnull align 4 %q)"""
    source = function(body, "declare noundef nonnull ptr @g(ptr addrspace(3) nonnull)")
    assert ptxc(source) == ptxc(source.replace("nonnull", ""))


def test_module_assembly_may_have_properties_and_several_lines(ptxc):
    source = 'module asm(target_features: "+a,(b", target_cpu: "c")\n"// one"\n"// two"\n'
    assert "// one\n// two\n// three\n" in ptxc(source + 'module asm "// three"')


A, B = "<4 x i32> <i32 1, i32 2, i32 3, i32 4>", "<4 x i32> <i32 5, i32 6, i32 7, i32 8>"
NESTED = "{i32, [2 x i32]} {i32 1, [2 x i32] [i32 2, i32 3]}"


def call(result: str, intrinsic: str) -> tuple[str, str]:
    return result, f"call {result} @llvm.{intrinsic}"


COMPUTATIONS = [
    call("{i32, i1}", "sadd.with.overflow.i32(i32 2147483647, i32 1)"),
    call("{i32, i1}", "usub.with.overflow.i32(i32 1, i32 2)"),
    call("{i32, i1}", "umul.with.overflow.i32(i32 65536, i32 65535)"),
    call("{float, float}", "modf.f32(float -2.5)"),
    call("{float, float}", "modf.f32(float -2.0)"),
    call("{float, float}", "modf.f32(float 0xFFF0000000000000)"),
    call("{float, float}", "sincos.f32(float 0.5)"),
    call("{float, i32}", "frexp.f32.i32(float 12.0)"),
    call("i64", "lround.i64.f32(float -2.5)"),
    call("i64", "llrint.i64.f32(float 2.5)"),
    call("i1", "is.fpclass.f32(float -0.0, i32 32)"),
    call("i32", "expect.i32(i32 9, i32 1)"),
    call("float", "vector.reduce.fadd.v2f32(float 1.0, <2 x float> splat (float 2.0))"),
    call("<2 x i32>", f"vector.extract.v2i32.v4i32({A}, i64 2)"),
    call("<4 x i32>", f"vector.insert.v4i32.v2i32({A}, <2 x i32> splat (i32 9), i64 2)"),
    call("<4 x i32>", f"vector.reverse.v4i32({A})"),
    call("<4 x i32>", f"vector.splice.v4i32({A}, {B}, i32 -1)"),
    call("<4 x i32>", f"vector.splice.v4i32({A}, {B}, i32 1)"),
    call("<8 x i32>", f"vector.interleave2.v8i32({A}, {B})"),
    call("{<2 x i32>, <2 x i32>}", f"vector.deinterleave2.v4i32({A})"),
    call("<4 x i32>", "stepvector.v4i32()"),
    call("<8 x i1>", "get.active.lane.mask.v8i1.i32(i32 4, i32 7)"),
    ("i32", f"extractvalue {NESTED}, 1, 1"),
    ("{i32, [2 x i32]}", f"insertvalue {NESTED}, i32 7, 1, 0"),
    ("<4 x ptr>", f"getelementptr {{i8, [3 x i16]}}, ptr null, {A}, i32 1, i8 -1"),
]


def test_what_is_read_computes_the_same(ptxc):
    size = 32 * len(COMPUTATIONS)
    source = (
        "declare i64 @write(i32, ptr, i64)\ndefine i32 @main() {\n"
        f"%out = alloca [{size} x i8], align 32\n"
        f"call void @llvm.memset.p0.i64(ptr %out, i8 0, i64 {size}, i1 false)\n"
        + "".join(
            f"%r{index} = {text}\n%p{index} = getelementptr i8, ptr %out, i64 {32 * index}\n"
            f"store {result} %r{index}, ptr %p{index}\n"
            for index, (result, text) in enumerate(COMPUTATIONS)
        )
        + f"call i64 @write(i32 1, ptr %out, i64 {size})\nret i32 0\n}}\n"
    )

    def results(name: str, text: str) -> list[str]:
        with ptxc.write(f"{name}.out", "").open("r+b") as output:
            run(llvm_tool("lli"), ptxc.write(f"{name}.ll", text), stdout=output)
            output.seek(0)
            return [output.read(32).hex() for _ in COMPUTATIONS]

    read = re.sub(r"(?m)^target .*", "", as_read(ptxc, source))
    assert results("read", read) == results("original", source)


def test_hints_reach_the_output(ptxc):
    source = function(
        "%g = addrspacecast ptr %p to ptr addrspace(1)\n"
        "%l = load i32, ptr addrspace(1) %g, !invariant.load !{}\n"
        "%t = call range(i32 0, 32) i32 @llvm.nvvm.read.ptx.sreg.tid.x()\n"
        "%m = and i32 %t, 31\n%s = add i32 %l, %m\nstore i32 %s, ptr %p"
    )
    ptx = ptxc(source)
    assert "ld.global.nc" in ptx and "and." not in ptx


DEBUG = """\
define void @f(ptr %p) !dbg !3 {
  store volatile i32 1, ptr %p, !dbg !6
  store volatile i32 2, ptr %p, !dbg !DILocation(line: 21, column: 2, scope: !5, inlinedAt: !6)
  ret void
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "main.c", directory: "/src")
!2 = !DIFile(filename: "/include/helper.h", directory: "/src")
!3 = distinct !DISubprogram(name: "f", file: !1, flags: DIFlagA | DIFlagB, unit: !0)
!4 = distinct !DISubprogram(name: "helper", file: !2, unit: !0)
!5 = distinct !DILexicalBlock(scope: !4)
!6 = !DILocation(line: 7, column: 3, scope: !3)
"""


def test_lines(ptxc):
    ptx = ptxc(DEBUG)
    files = {path: number for number, path in re.findall(r'\.file\s+(\d+) "(.*)"', ptx)}
    assert re.search(rf"\.loc\s+{files['/src/main.c']} 7 3", ptx)
    assert re.search(rf"\.loc\s+{files['/include/helper.h']} 21 2", ptx)
    assert ".loc" not in ptxc(DEBUG.replace("LineTablesOnly", "NoDebug"))


@pytest.mark.parametrize(
    "old, new", [("scope: !4", "scope: !5"), ("scope: !3", "scope: !3, inlinedAt: !6")]
)
def test_cycle_in_lines(ptxc, old, new):
    ptxc.error(DEBUG.replace(old, new), says="lies inside itself")


def test_used_keeps_a_private_variable(ptxc):
    variable = "@kept = internal addrspace(1) global i32 1\n"
    used = "@llvm.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @kept]"
    assert "kept" in ptxc(variable + used)
    assert "kept" not in ptxc(variable)


@pytest.mark.parametrize("is_bitcode", [False, True])
def test_a_module_may_embed_its_own_bitcode(ptxc, is_bitcode):
    """As clang writes it under -fembed-bitcode."""
    size = 70000
    filling = "b" * size
    source = f"""
        @kept = internal global i32 1
        @llvm.embedded.module = private constant [{size} x i8] c"{filling}", section ".llvmbc"
        @llvm.cmdline = private addrspace(1) constant [1 x i8] c"c", section ".llvmcmd"
        @llvm.compiler.used = appending global [3 x ptr] [ptr @llvm.embedded.module,
          ptr addrspacecast (ptr addrspace(1) @llvm.cmdline to ptr), ptr @kept]"""
    ptx = ptxc(bitcode_of(source) if is_bitcode else source)
    assert "kept" in ptx and "llvm" not in ptx
    ptxc.error(source + "@g = global ptr @llvm.embedded.module", says="has no address")


@pytest.mark.parametrize("level", LEVELS)
def test_byte_types_hold_numbers_and_pointers(ptxc, level):
    source = """
        define ptx_kernel void @k(ptr %p) {
          %raw = bitcast ptr %p to b64
          br label %b1
        b1:
          %halves = bitcast b64 %raw to <2 x b32>
          %again = bitcast <2 x b32> %halves to ptr
          %bytes = load b32, ptr %again
          %number = bitcast b32 %bytes to i32
          %more = add i32 %number, 256
          store i32 %more, ptr %again
          store b8 7, ptr %again
          ret void
        }"""
    assert outcome(ptxc(source, level), words(0x1FF)) == words(0x207)


@pytest.mark.parametrize("is_bitcode", [False, True])
@pytest.mark.parametrize("long_double", ["x86_fp80", "ppc_fp128"])
def test_a_struct_may_hold_the_long_double_of_its_host(ptxc, long_double, is_bitcode):
    source = f"""
        define ptx_kernel void @k(ptr %p) {{
          %q = getelementptr {{i8, {long_double}, i32}}, ptr %p, i32 1, i32 2
          store i32 7, ptr %q
          ret void
        }}"""
    if is_bitcode:
        source = bitcode_of(source)
    assert outcome(ptxc(source), bytes(96)) == bytes(80) + words(7, 0, 0, 0)
