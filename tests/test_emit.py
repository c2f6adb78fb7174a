"""PTX text: signatures, calls, aliases, the order of variables, and what is refused."""

import re
import struct

import pytest
from kernels import stored_by, storing
from toolchain import ROOT, bitcode_of, run, tool

# A parameter's type and attributes; its declaration in a device function and in a kernel.
SLOTS = [
    ("i1", ".b32 P", ".u8 P"),
    ("i16", ".b32 P", ".u16 P"),
    ("i24", ".b32 P", ".u32 P"),
    ("i48", ".b64 P", ".u64 P"),
    ("i128", ".align 16 .b8 P[16]", None),
    ("half", ".align 2 .b8 P[2]", None),
    ("float", ".b32 P", ".f32 P"),
    ("fp128", ".align 16 .b8 P[16]", None),
    ("ptr", ".b64 P", ".u64 .ptr .align 1 P"),
    ("ptr addrspace(1) align 16", ".b64 P", ".u64 .ptr .global .align 16 P"),
    ("<3 x float>", ".align 16 .b8 P[16]", None),
    ("<64 x float>", ".align 128 .b8 P[256]", None),
    ("<8 x i1>", ".align 1 .b8 P[1]", None),
    ("{i8, i32}", ".align 4 .b8 P[8]", None),
    ("{i8, i32} alignstack(16)", ".align 16 .b8 P[8]", None),
    ("ptr byval(double) align 2", ".align 8 .b8 P[8]", None),
    ("ptr byval([3 x i8]) align 16", ".align 16 .b8 P[3]", None),
    ("ptr byval([8 x i32]) align 16 alignstack(4)", ".align 16 .b8 P[32]", ".align 4 .b8 P[32]"),
    ("ptr byval(<4 x i32>) alignstack(4)", ".align 16 .b8 P[16]", ".align 4 .b8 P[16]"),
    ("ptr byval(double) align 2 alignstack(4)", ".align 4 .b8 P[8]", None),
]


@pytest.mark.parametrize(("parameter", "in_function", "in_kernel"), SLOTS)
def test_parameter_slot(ptxc, parameter, in_function, in_kernel):
    for convention, expected in ("", in_function), ("ptx_kernel", in_kernel or in_function):
        ptx = ptxc(f"define {convention} void @f({parameter} %a) {{ ret void }}")
        assert f"\t.param {expected.replace('P', '__param0')}\n" in ptx


@pytest.mark.parametrize(("passing", "expected"), [("signext", 0xFFFFFF80), ("zeroext", 0x80)])
def test_a_narrow_argument_is_extended_as_its_attribute_says(ptxc, passing, expected):
    callee = "define i32 @widened(i32 %a) noinline { ret i32 %a }\n"
    assert (
        stored_by(ptxc(callee + storing(f"%r = call i32 @widened(i8 {passing} -128)"))) == expected
    )


def test_a_call_with_another_signature_goes_through_a_prototype(ptxc, assemble):
    callee = "define i32 @f(i32 %a) noinline { ret i32 %a }\n"
    ptx = ptxc(callee + storing("%r = call i32 @f(i32 1, i64 2)"))
    assert ".callprototype (.param .b32 _) _ (.param .b32 _, .param .b64 _);" in ptx
    assert assemble(ptx)


def test_a_direct_call_takes_the_callees_alignment(ptxc, assemble):
    callee = "declare i32 @f(ptr byval(i32) align 16)\n"
    ptx = ptxc(callee + storing("%r = call i32 @f(ptr byval(i32) align 4 %out)"))
    assert ".param .align 16 .b8 __call_param0[4];" in ptx
    assert assemble(ptx)


UNDERALIGNED = "ptr byval([4 x i32]) align 16 alignstack(4)"
SUM = """define internal i32 @sum(PARAMETER %a) noinline {
  %v = load <4 x i32>, ptr %a, align 16
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %v)
  ret i32 %r
}
"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(
    ("attribute", "inlining", "parameter"),
    [
        ("", "alwaysinline", "ptr"),
        ("", "noinline", "ptr"),
        ("", "noinline", UNDERALIGNED),
        ('"nvvm.grid_constant"', "alwaysinline", "ptr"),
        ('"nvvm.grid_constant"', "noinline", "ptr"),
    ],
)
def test_a_kernels_argument_lies_where_alignstack_says_and_is_read_whole(
    ptxc, also_as_machine_code, level, attribute, inlining, parameter
):
    source = SUM.replace("PARAMETER", parameter).replace("noinline", inlining)
    source += f"""define ptx_kernel void @k(ptr %out, i32 %before, {UNDERALIGNED} {attribute} %a) {{
          %r = call i32 @sum({parameter} %a)
          store i32 %r, ptr %out
          ret void
        }}"""
    ptx = ptxc(source, level)
    assert ".param .align 4 .b8 __param2[16]" in ptx
    assert stored_by(ptx, "k", bytes(4), struct.pack("<4I", 1, 20, 300, 4000)) == 4321


def test_a_kernel_can_be_called(ptxc, assemble):
    ptx = ptxc("""
        define ptx_kernel void @k(ptr %out) {
          call ptx_kernel void @inner(ptr %out, i8 -3)
          ret void
        }
        define ptx_kernel void @inner(ptr %out, i8 %v) noinline {
          %w = zext i8 %v to i32
          store i32 %w, ptr %out
          ret void
        }""")
    assert (stored_by(ptx), stored_by(ptx, "inner", b"\7")) == (253, 7)
    assert assemble(ptx)


def test_an_alias_of_a_kernel_is_a_kernel(ptxc, assemble):
    ptx = ptxc("@other = alias void (ptr), ptr @k\n" + storing("%r = add i32 4, 5"))
    assert stored_by(ptx, "other") == stored_by(ptx) == 9
    assert assemble(ptx)


@pytest.mark.parametrize(
    ("alias", "target"), [("weak", "internal"), ("linkonce", ""), ("", "weak")]
)
def test_an_alias_that_the_linker_may_part_from_its_target_is_named(ptxc, assemble, alias, target):
    source = storing("""%called = call i32 @hook()
        %callee = load volatile ptr, ptr @held
        %again = call i32 %callee()
        %r = add i32 %called, %again""")
    ptx = ptxc(f"""{source}
        @held = global ptr @hook
        @hook = {alias} alias i32 (), ptr @usual
        define {target} i32 @usual() {{ ret i32 4 }}""")
    assert "held = hook;" in ptx and re.search(r"call\.uni \S+ hook,", ptx)
    assert stored_by(ptx) == 8
    assert assemble(ptx)


def test_an_alias_of_a_variable_is_its_address(ptxc, assemble):
    variables = """
        @pair = addrspace(1) global [2 x i32] [i32 1, i32 2]
        @second = alias i32, getelementptr (i32, ptr addrspace(1) @pair, i32 1)
    """
    ptx = ptxc(variables + storing("%r = load volatile i32, ptr addrspace(1) @second"))
    assert stored_by(ptx) == 2
    assert assemble(ptx)


def test_a_long_chain_of_variables_is_written_from_its_end(ptxc):
    count = 50_000
    chain = "".join(f"@v{n} = global ptr @v{n + 1}\n" for n in range(count))
    ptx = ptxc(chain + f"@v{count} = global ptr null")
    assert re.findall(r"\.u64 v(\d+)", ptx) == [str(n) for n in range(count, -1, -1)]


CYCLE = """source_filename = "one.cu"
@ring = internal global {ptr, ptr, i32} {ptr @ring, ptr @f, i32 1}
define weak ptr @f() noinline { ret ptr @ring }
define weak i32 @g() { ret i32 5 }
@plain = weak global i32 70
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}]
  [{i32, ptr, ptr} {i32 9, ptr @h, ptr null}]
define internal void @h() { ret void }
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("one.cu", "two.cu"),
        ("i32 1", "i32 2"),
        ("ptr @f,", "ptr @g,"),
        ("weak i32", "i32"),
        ("i32 5", "i32 6"),
        ("i32 70", "i32 71"),
    ],
)
def test_cycles_in_modules_with_the_same_symbols_link(ptxc, assemble, old, new):
    ptxc.write("a.cubin", assemble(ptxc(CYCLE)))
    ptxc.write("b.cubin", assemble(ptxc(CYCLE.replace(old, new))))
    run(tool("nvlink"), "-arch=sm_75", "a.cubin", "b.cubin", "-o", "both.cubin", cwd=ptxc.folder)


def test_the_name_in_a_cycle_outlasts_a_comment_and_a_change_of_syntax(ptxc):
    ptx = ptxc(CYCLE)
    assert ptxc("; A ring.\n" + CYCLE) == ptx
    assert ptxc(bitcode_of(CYCLE)) == ptx


NARROW_ADDRESS = "@a = global i8 0\n@b = global i32 ptrtoint (ptr @a to i32)"


def test_the_version_is_the_lowest_that_serves(ptxc):
    assert ".version 6.3\n" in ptxc("@a = global i8 0")
    assert ".version 7.1\n" in ptxc(NARROW_ADDRESS)
    large = "define ptx_kernel void @k(ptr byval([5000 x i8]) %a) { ret void }"
    assert ".version 8.1\n" in ptxc(large)


def test_unreachable_does_not_fall_through(ptxc):
    ptx = ptxc("declare void @g()\ndefine void @f() {\ncall void @g()\nunreachable\n}")
    assert ptx.endswith("\texit;\n}\n")


def test_registers_are_numbered_through_every_carry(ptxc):
    count = 10020
    steps = "".join(f"%v{n + 1} = mul i32 %v{n}, %v{n}\n" for n in range(count))
    ptx = ptxc(f"define i32 @f(i32 %v0) {{\n{steps}ret i32 %v{count}\n}}", "-O0")
    expected = [f"%r{n + 1}, %r{n}, %r{n}" for n in range(1, count + 1)]
    assert re.findall(r"mul\.lo\.s32 (.*);", ptx) == expected
    assert f".reg .b32 %r<{count + 2}>;" in ptx


def test_a_body_is_the_same_wherever_its_buffer_ends(ptxc):
    """Long names make the text outgrow the guess at its size, at another place in each function."""
    name = "n" * 700
    step = f"""store volatile <4 x i32> %v, ptr addrspace(1) @{name}
               call void @{name}f(i64 -9223372036854775807, <4 x i32> %v)
               call void asm sideeffect "// $0 $1", "i,l"(ptr addrspace(1) @{name}, ptr %p)\n"""
    source = f"@{name} = addrspace(1) global [4 x i32] zeroinitializer\n"
    source += f"declare void @{name}f(i64, <4 x i32>)\n"
    for number in range(60):
        source += f"""define void @f{number}(<4 x i32> %v, ptr %p) {{
            call void asm sideeffect "// pad{"x" * 41 * number}", ""()
            {step * 12} ret void }}\n"""
    bodies = re.findall(r"^\{\n.*?^\}\n", re.sub("padx*", "", ptxc(source)), re.M | re.S)
    assert len(bodies) == 60
    assert len(set(bodies)) == 1
    assert bodies[0].count(name) == 3 * 12


def test_explanations_name_the_line_and_the_rule(ptxc, assemble):
    source = (
        "define i32 @f(i32 %a) {\n  %r = mul i32 %a, %a ; \u00e9 */ \x0c exit;\r\n  ret i32 %r\n}"
    )
    ptx = ptxc(source, "--explain")
    found = re.search(r"// in.ll:2: %r = mul i32 .*\n\tmul.lo.s32 .*; // (\S+):(\d+)\n", ptx)
    rules = next((ROOT / "specs/nvptx").glob(found[1].split("/")[-1])).read_text().splitlines()
    assert rules[int(found[2]) - 1] == '  - match: "(mul a b)"'
    assert re.sub(r"\t// .*\n| // .*", "", ptx) == ptxc(source)
    assert assemble(ptx)


EMPTY_KERNEL = "define ptx_kernel void @k() {} {{ ret void }}"
CALLED_KERNEL = """define ptx_kernel void @k(ptr byval([9 x i32]) "nvvm.grid_constant" %a,
                                             i32 %i, ptr %out) noinline {
  %p = getelementptr i32, ptr %a, i32 %i
  %v = load i32, ptr %p
  store i32 %v, ptr %out
  ret void
}
define void @f(ptr %p) {
  call ptx_kernel void @k(ptr byval([9 x i32]) %p, i32 1, ptr %p)
  ret void
}"""

REFUSED = {
    "shared initialiser": ("@s = addrspace(3) global i32 1", [], "1", "has an initialiser"),
    "shared address": (
        "@s = addrspace(3) global i32 undef\n@p = global ptr addrspace(3) @s",
        [],
        "2",
        "address of the shared variable 's'",
    ),
    "local variable": ("@l = addrspace(5) global i32 0", [], "1", "address space 5"),
    "narrow address": (NARROW_ADDRESS, ["--ptx", "7.0"], "2", "narrow or unaligned.*PTX 7.1"),
    "128 bits in the system's scope": (
        "define i128 @f(ptr %p) {\n%r = load atomic i128, ptr %p acquire, align 16\nret i128 %r }",
        ["--ptx", "8.3"],
        "2",
        "load of i128 needs PTX 8.4",
    ),
    "kernel result": ("define ptx_kernel i32 @k() { ret i32 0 }", [], "1", "cannot return a value"),
    "large parameters": (
        "define ptx_kernel void @k(ptr byval([5000 x i8]) %a) { ret void }",
        ["--ptx", "8.0"],
        "1",
        "4352 bytes.*PTX 8.1",
    ),
    "huge parameters": (
        "define ptx_kernel void @k(ptr byval([40000 x i8]) %a) { ret void }",
        [],
        "1",
        "limit of 32764",
    ),
    "blocks as clusters on an old GPU": (
        EMPTY_KERNEL.format('"nvvm.blocksareclusters"'),
        [],
        "1",
        "needs sm_90",
    ),
    "blocks as clusters with no sizes": (
        EMPTY_KERNEL.format('"nvvm.blocksareclusters"'),
        ["--arch", "sm_90"],
        "1",
        "needs nvvm.reqntid",
    ),
    "call of another module's kernel": (
        "declare ptx_kernel void @k()\ndefine void @f() {\ncall ptx_kernel void @k()\nret void\n}",
        [],
        "3",
        "only be called in the module",
    ),
    "call of a kernel that takes a parameter's address": (
        CALLED_KERNEL,
        ["-O0"],
        "1",
        "cannot also be called",
    ),
    "offset from a function in an initialiser": (
        "@tagged = global ptr getelementptr (i8, ptr @f, i32 1)\ndeclare void @f()",
        [],
        "1",
        "adds an offset to the function 'f'",
    ),
    "intrinsic on an old GPU": (
        "define i32 @f() {\n%r = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()\nret i32 %r\n}",
        [],
        "2",
        "clusterid.x.* needs sm_90",
    ),
}


def test_optimised_kernel_that_is_called_copies_its_parameter(ptxc):
    assert "cvta.param" not in ptxc(CALLED_KERNEL)


@pytest.mark.parametrize("name", REFUSED)
def test_refused(ptxc, name):
    source, options, line, message = REFUSED[name]
    ptxc.error(source, *options, at=line, says=message)
