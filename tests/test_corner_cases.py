"""Valid IR that generated programs do not reach: rare attributes, conventions and extremes."""

import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from toolchain import BUILD, PTXC, llvm_tool, run

LEVELS = ["-O0", "-O2"]
FLUSHING = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def outcome(ptx: str, data: bytes, *arguments: bytes) -> bytes:
    """What one thread of @k leaves in the buffer that is its first argument."""
    (result,) = machine.run(ptx, [Launch("k", [Buffer(data), *arguments])])
    if isinstance(result, machine.Fault):
        raise result
    return result.buffers[0]


@pytest.mark.parametrize("level", LEVELS)
def test_assembly_without_memory_attributes_may_touch_memory(ptxc, level):
    source = """
        define ptx_kernel void @k(ptr %p) {
          %slot = alloca i32
          store i32 5, ptr %slot
          %five = load i32, ptr %slot
          store i32 %five, ptr %p
          %unused = call i32 asm "atom.add.u32 $0, [$1], 1;", "=r,l"(ptr %p)
          %six = load i32, ptr %p
          %twelve = add i32 %six, %six
          store i32 %twelve, ptr %p
          ret void
        }"""
    assert outcome(ptxc(source, level), words(0)) == words(12)


@pytest.mark.parametrize("attributes", ["memory(none)", "readnone", "readonly"])
def test_unused_assembly_that_writes_nothing_is_dropped(ptxc, attributes):
    source = f"""
        define ptx_kernel void @k() {{
          %unused = call i32 asm "brev.b32 $0, 1;", "=r"() {attributes}
          ret void
        }}"""
    assert "brev" not in ptxc(source)


@pytest.mark.parametrize("callee", ["inner", "other_name"])
def test_a_called_kernel_takes_pointers_to_any_space(ptxc, assemble, callee):
    ptx = ptxc(f"""
        @tile = internal addrspace(3) global i32 undef
        @other_name = internal alias void (ptr, ptr), ptr @inner
        define ptx_kernel void @inner(ptr noalias %to, ptr noalias readonly %from) {{
          %x = load i32, ptr %from
          %y = add i32 %x, 1
          store i32 %y, ptr %to
          ret void
        }}
        define ptx_kernel void @k(ptr %p) {{
          %slot = alloca i32
          store i32 40, ptr %slot
          %tile = addrspacecast ptr addrspace(3) @tile to ptr
          call void @{callee}(ptr %tile, ptr %slot)
          call void @{callee}(ptr %p, ptr %tile)
          ret void
        }}""")
    assert outcome(ptx, words(0)) == words(42)
    assemble(ptx)


@pytest.mark.parametrize(
    ("caller", "callee", "division"),
    [('"unsafe-fp-math"="true"', "", "div.rn.f32"), ("", '"unsafe-fp-math"="true"', "div.approx")],
)
def test_unsafe_math_stays_with_its_own_function_when_inlined(ptxc, caller, callee, division):
    ptx = ptxc(f"""
        define internal float @ratio(float %a, float %b) {callee} {{
          %r = fdiv float %a, %b
          ret float %r
        }}
        define float @f(float %a, float %b) {caller} {{
          %r = call float @ratio(float %a, float %b)
          ret float %r
        }}""")
    assert "call" not in ptx
    assert division in ptx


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


@pytest.mark.parametrize(
    ("type_", "expression"),
    [
        ("bfloat", "@llvm.powi.bf16.i32(bfloat %x, i32 1)"),
        ("float", "@llvm.powi.f32.i32(float %x, i32 1)"),
        ("float", "@llvm.canonicalize.f32(float %x)"),
        ("float", "@llvm.maximum.f32(float %x, float 0.0)"),
    ],
)
def test_expansions_keep_the_subnormals_of_an_inlined_function(ptxc, type_, expression):
    ptx = ptxc(f"""
        define internal void @exact(ptr %p) {{
          %x = load {type_}, ptr %p
          %r = call {type_} {expression}
          store {type_} %r, ptr %p
          ret void
        }}
        define ptx_kernel void @k(ptr %p) {FLUSHING} {{
          call void @exact(ptr %p)
          ret void
        }}""")
    assert outcome(ptx, words(2)) == words(2)


def test_an_atomic_loop_keeps_the_subnormals_of_an_inlined_function(ptxc):
    ptx = ptxc(f"""
        define internal void @exact(ptr %p) {{
          %old = atomicrmw fmax ptr %p, float -1.0 monotonic
          ret void
        }}
        define ptx_kernel void @k(ptr %p) {FLUSHING} {{
          call void @exact(ptr %p)
          ret void
        }}""")
    assert outcome(ptx, words(2)) == words(2)


def test_a_kernel_parameter_keeps_a_great_alignment(ptxc, assemble):
    ptx = ptxc("""
        define void @f(ptr byval(i32) align 256 %s) { ret void }
        define ptx_kernel void @k(i8 %first, ptr byval(i32) align 256 %s) { ret void }""")
    assert re.findall(r"\.param \.align (\d+)", ptx) == ["128", "256"]
    assemble(ptx)


@pytest.mark.parametrize("level", LEVELS)
def test_a_by_value_argument_can_be_cast_to_the_parameter_space(ptxc, assemble, level):
    source = """
        define i32 @first(ptr %s) noinline {
          %x = load i32, ptr %s
          ret i32 %x
        }
        define ptx_kernel void @k(ptr %p, ptr byval([2 x i32]) %s) {
          %in_place = addrspacecast ptr %s to ptr addrspace(101)
          %second = getelementptr i32, ptr addrspace(101) %in_place, i32 1
          %x = call i32 @first(ptr %s)
          %y = load i32, ptr addrspace(101) %second
          %r = sub i32 %x, %y
          store i32 %r, ptr %p
          ret void
        }"""
    ptx = ptxc(source, level, "--arch", "sm_80")
    assert outcome(ptx, words(0), words(50, 8)) == words(42)
    assemble(ptx)


@pytest.mark.parametrize("level", LEVELS)
def test_a_by_value_argument_is_written_beside_a_cast_to_the_parameter_space(ptxc, level):
    source = """
        define ptx_kernel void @k(ptr %p, ptr byval(i32) %a, ptr byval([2 x i32]) %b, i32 %i) {
          %in_place = addrspacecast ptr %a to ptr addrspace(101)
          %x = load i32, ptr addrspace(101) %in_place
          %element = getelementptr i32, ptr %b, i32 %i
          store i32 %x, ptr %element
          %y = load i32, ptr %b
          store i32 %y, ptr %p
          ret void
        }"""
    assert outcome(ptxc(source, level), words(0), words(42), words(1, 2), words(0)) == words(42)


@pytest.mark.parametrize("level", LEVELS)
def test_lifetime_markers_on_an_argument_do_not_bound_the_callers_alloca(ptxc, level):
    source = """
        define void @put(ptr %to, i32 %x) noinline {
          store i32 %x, ptr %to
          ret void
        }
        define internal void @with_own_slot() {
          %own = alloca i32
          call void @put(ptr %own, i32 7)
          ret void
        }
        define internal void @with_lent_slot(ptr %lent) {
          call void @llvm.lifetime.start.p0(i64 4, ptr %lent)
          call void @put(ptr %lent, i32 8)
          call void @llvm.lifetime.end.p0(i64 4, ptr %lent)
          ret void
        }
        define ptx_kernel void @k(ptr %p) {
          %slot = alloca i32
          call void @put(ptr %slot, i32 42)
          call void @with_own_slot()
          %x = load i32, ptr %slot
          store i32 %x, ptr %p
          call void @with_lent_slot(ptr %slot)
          ret void
        }"""
    assert outcome(ptxc(source, level), words(0)) == words(42)


@pytest.mark.parametrize(
    ("parameter", "first_line"),
    [("ptr addrspace(1) byval(i32) %s", ""), ("", "%s = alloca i32, addrspace(1)")],
)
def test_the_stack_is_not_passed_off_as_global_memory(ptxc, parameter, first_line):
    source = f"""
        define void @f({parameter}) {{
          {first_line}
          store volatile i32 1, ptr addrspace(1) %s
          ret void
        }}"""
    ptxc.error(source, says="the stack has no addresses in space 1")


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
        path = ptxc.write("host.ll", source)
        run(llvm_tool("llvm-as"), path)
        source = path.with_suffix(".bc").read_bytes()
    assert outcome(ptxc(source), bytes(96)) == bytes(80) + words(7, 0, 0, 0)


@pytest.mark.unsanitized
def test_lanes_that_need_no_instruction_still_meet_a_limit(ptxc):
    cases = " ".join(f"i32 {2 * case}, label %join" for case in range(5000))
    entries = ", ".join(["[%v, %entry]"] * 5001)
    source = f"""
        define void @f(ptr %p, i32 %n) {{
        entry:
          %v = load <16384 x i32>, ptr %p
          switch i32 %n, label %join [{cases}]
        join:
          %r = phi <16384 x i32> {entries}
          store <16384 x i32> %r, ptr %p
          ret void
        }}"""
    ptxc.error(source, "-O0", says="limit of 67108864 operands")


@pytest.mark.parametrize("count", [2, 4])
@pytest.mark.parametrize(
    ("vector", "size"), [("<1 x i8>", 1), ("<2 x i8>", 2), ("<1 x half>", 2), ("<1 x i32>", 4)]
)
def test_neighbouring_short_vectors_are_merged(ptxc, vector, size, count):
    lines = [f"%at{index} = getelementptr {vector}, ptr %p, i32 {index}" for index in range(count)]
    aligns = [size * count] + [size] * (count - 1)
    for index, align in enumerate(aligns):
        lines.append(f"%v{index} = load {vector}, ptr %at{index}, align {align}")
    for index, align in enumerate(aligns):
        lines.append(f"store {vector} %v{count - 1 - index}, ptr %at{index}, align {align}")
    ptx = ptxc("\n".join(["define ptx_kernel void @k(ptr %p) {", *lines, "ret void }"]))
    members = [bytes(range(size * index, size * index + size)) for index in range(count)]
    assert ptx.count("ld.global") == ptx.count("st.global") == 1
    assert outcome(ptx, b"".join(members)) == b"".join(reversed(members))


def test_an_alloca_after_dead_code_stays_dynamic_whatever_the_heap_holds(monkeypatch):
    """glibc fills new memory with ones here, which as an instruction would read as a constant."""
    monkeypatch.setenv("MALLOC_PERTURB_", "254")
    on_glibc = BUILD / "tests/starved"
    program = on_glibc if on_glibc.exists() else PTXC
    dead = " ".join(f"%dead{index} = add i64 %n, {index}" for index in range(20))
    source = f"""
        declare void @use(ptr)
        define void @f(i64 %n) {{
          {dead}
          %p = alloca i32, i64 %n
          call void @use(ptr %p)
          ret void
        }}"""
    assert "alloca.u64" in run(program, "-O0", "-", input=source)
