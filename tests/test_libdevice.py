"""NVIDIA's libdevice: all of it compiles, and the mathematics that goes to it is accurate."""

import math
import random
import re
import struct
from fractions import Fraction

import pytest
from execution import exact, machine
from execution.ir_types import BFLOAT, DOUBLE, FLOAT, HALF, Float, Vector
from toolchain import libdevice

THREADS = 48

# The reference, the range of each argument, and the error in ulps that CUDA's programming guide
# allows for float and for double.
FUNCTIONS = {
    "sin": (math.sin, [(-1e9, 1e9)], 2, 2),
    "cos": (math.cos, [(-1e9, 1e9)], 2, 2),
    "tan": (math.tan, [(-1e9, 1e9)], 4, 2),
    "asin": (math.asin, [(-1, 1)], 2, 2),
    "acos": (math.acos, [(-1, 1)], 2, 2),
    "atan": (math.atan, [(-1e3, 1e3)], 2, 2),
    "atan2": (math.atan2, [(-1e3, 1e3), (-1e3, 1e3)], 3, 2),
    "sinh": (math.sinh, [(-80, 80)], 3, 2),
    "cosh": (math.cosh, [(-80, 80)], 2, 1),
    "tanh": (math.tanh, [(-20, 20)], 2, 1),
    "exp": (math.exp, [(-100, 80)], 2, 1),
    "exp2": (lambda x: 2.0**x, [(-140, 120)], 2, 1),
    "exp10": (lambda x: 10.0**x, [(-40, 35)], 2, 1),
    "log": (math.log, [(0, 1e4)], 1, 1),
    "log2": (math.log2, [(0, 1e4)], 1, 1),
    "log10": (math.log10, [(0, 1e4)], 2, 1),
    "pow": (math.pow, [(0, 50), (-5, 5)], 4, 2),
}

SCALARS = HALF, BFLOAT, FLOAT, DOUBLE
TYPES = *SCALARS, Vector(2, HALF), Vector(2, BFLOAT), Vector(4, FLOAT), Vector(2, DOUBLE)


@pytest.fixture
def linked(ptxc):
    library = libdevice()
    return lambda text, *options: ptxc(text, "--link", library, *options)


def kernel(name: str, callee: str, type_, count: int = 1) -> str:
    """Each thread replaces its element of the first buffer by the callee's result."""
    parameters = ", ".join(f"ptr %buffer{n}" for n in range(count))
    arguments = ", ".join(f"{type_} %argument{n}" for n in range(count))
    loads = "".join(
        f"%place{n} = getelementptr {type_}, ptr %buffer{n}, i32 %thread\n"
        f"%argument{n} = load {type_}, ptr %place{n}\n"
        for n in range(count)
    )
    return f"""
        declare {type_} @{callee}({arguments})
        define ptx_kernel void @{name}({parameters}) {{
          %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
          {loads}
          %result = call {type_} @{callee}({arguments})
          store {type_} %result, ptr %place0
          ret void
        }}"""


def layout(element: Float, count: int) -> str:
    return f"<{count}" + {16: "H", 32: "I", 64: "Q"}[element.bits]


def launch(name: str, type_, columns: list[list[int]]) -> machine.Launch:
    """A column has the bit patterns of one argument, for every lane of every thread."""
    count = len(columns[0])
    buffers = [machine.Buffer(struct.pack(layout(type_.element, count), *c)) for c in columns]
    return machine.Launch(name, buffers, block=(count // type_.lanes, 1, 1))


def patterns_of(result: machine.Result | machine.Fault, element: Float) -> tuple[int, ...]:
    assert isinstance(result, machine.Result), result
    data = result.buffers[0]
    return struct.unpack(layout(element, len(data) * 8 // element.bits), data)


def encoded(element: Float, number: float) -> int:
    return exact.encode(element, Fraction(number) if number and math.isfinite(number) else number)


def draw(chance: random.Random, element: Float, low: float, high: float) -> int:
    """Small magnitudes are as likely as large ones."""
    while True:
        pattern = encoded(element, chance.uniform(low, high) / max(high, 30) ** chance.random())
        if 0 < pattern & ~element.sign < element.infinity:
            return pattern


def ulps_between(element: Float, first: int, second: int) -> int:
    def rank(pattern: int) -> int:
        return -(pattern ^ element.sign) if pattern & element.sign else pattern

    return abs(rank(first) - rank(second))


def apply(ptx: str, element: Float, *columns: list[float]) -> list[float]:
    patterns = [[encoded(element, number) for number in column] for column in columns]
    [result] = machine.run(ptx, [launch("k", element, patterns)])
    return [float(exact.decode(element, pattern)) for pattern in patterns_of(result, element)]


@pytest.mark.parametrize("options", [["--arch", "sm_90"], ["-O0", "--ftz=true"]], ids=" ".join)
def test_every_function_compiles_and_assembles(ptxc, assemble, options):
    ptx = ptxc(libdevice().read_bytes(), *options)
    assert len(set(re.findall(r"\.func .*(__nv_\w+)\(", ptx))) > 300
    assert ".extern" not in ptx
    assemble(ptx, "-O0")


@pytest.mark.parametrize(
    ("type_", "level"),
    [*[(type_, "-O2") for type_ in TYPES], (FLOAT, "-O0"), (DOUBLE, "-O0")],
    ids=str,
)
def test_intrinsics_are_accurate(linked, type_, level):
    element, chance = type_.element, random.Random(0)
    module, inputs = "", {}
    for name, (_, ranges, _, _) in FUNCTIONS.items():
        module += kernel(f"of_{name}", f"llvm.{name}.{type_.mangled}", type_, len(ranges))
        count = THREADS * type_.lanes
        inputs[name] = [[draw(chance, element, *ends) for _ in range(count)] for ends in ranges]
    launches = [launch(f"of_{name}", type_, columns) for name, columns in inputs.items()]
    results = machine.run(linked(module, level), launches)
    for (name, columns), result in zip(inputs.items(), results, strict=True):
        reference, _, for_float, for_double = FUNCTIONS[name]
        # The reference for doubles may itself be an ulp out.
        allowed = {FLOAT: for_float, DOUBLE: for_double + 1}.get(element, 1)
        for found, *patterns in zip(patterns_of(result, element), *columns, strict=True):
            arguments = [float(exact.decode(element, pattern)) for pattern in patterns]
            wanted = encoded(element, reference(*arguments))
            assert ulps_between(element, found, wanted) <= allowed, (name, arguments)


@pytest.mark.parametrize("element", SCALARS, ids=str)
@pytest.mark.parametrize(
    ("name", "columns", "wanted"),
    [
        ("sin", [[-0.0, math.inf, math.nan]], "[-0.0, nan, nan]"),
        ("exp", [[-math.inf, 0.0, 1000.0, math.nan]], "[0.0, 1.0, inf, nan]"),
        ("log", [[0.0, -1.0, 1.0, math.inf]], "[-inf, nan, 0.0, inf]"),
        ("pow", [[math.nan, -2.0, -2.0, -0.0], [0.0, 3.0, 0.5, -1.0]], "[1.0, -8.0, nan, -inf]"),
    ],
    ids=["sin", "exp", "log", "pow"],
)
def test_special_values(linked, element, name, columns, wanted):
    ptx = linked(kernel("k", f"llvm.{name}.{element.mangled}", element, len(columns)))
    assert str(apply(ptx, element, *columns)) == wanted


FLUSHES = '\n!llvm.module.flags = !{!0}\n!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}'
PRECISE = FLUSHES.replace("ftz", "prec-sqrt")


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(
    ("flag", "options", "ceiling"),
    [("", [], 1), ("", ["--ftz=true"], 0), (FLUSHES, [], 0), (FLUSHES, ["--ftz=false"], 1)],
    ids=["default", "option", "module flag", "option over flag"],
)
def test_flushing_reaches_libdevice(linked, level, flag, options, ceiling):
    ptx = linked(kernel("k", "__nv_ceilf", FLOAT) + flag, level, *options)
    assert "reflect" not in ptx
    assert apply(ptx, FLOAT, [1e-40, 0.5]) == [ceiling, 1]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_module_flag_only_answers_questions(linked, level):
    ptx = linked(kernel("k", "__nv_log2f", FLOAT) + FLUSHES, level)
    assert apply(ptx, FLOAT, [2.0**-130]) == [-130]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("is_found", [False, True], ids=["linked", "found"])
def test_a_void_function_that_is_declared_with_a_result_is_called_directly(ptxc, level, is_found):
    source = """declare ptr @__nv_sincospif(float, ptr, ptr)
        define ptx_kernel void @k(ptr %sine, ptr %cosine) {
          %1 = call ptr @__nv_sincospif(float 0.5, ptr %sine, ptr %cosine)
          %2 = call float @__nv_fabsf(float 0.5)
          call void @result_ignored()
          ret void
        }
        declare float @__nv_fabsf(float)
        define i32 @result_ignored() noinline {
          ret i32 1
        }"""
    library = libdevice()
    ptx = ptxc(source, level, *([] if is_found else ["--link", library]))
    assert "callprototype" not in ptx
    [result] = machine.run(ptx, [machine.Launch("k", [machine.Buffer(bytes(4))] * 2)])
    assert [struct.unpack("<f", data)[0] for data in result.buffers] == [1, 0]


@pytest.mark.parametrize(
    ("flag", "options", "rounding"),
    [
        ("", [], "approx"),
        ("", ["--prec-sqrt=true"], "rn"),
        (PRECISE, [], "rn"),
        (PRECISE, ["--prec-sqrt=false"], "approx"),
    ],
    ids=["default", "option", "module flag", "option over flag"],
)
def test_the_precision_of_square_roots_reaches_libdevice(linked, flag, options, rounding):
    ptx = linked(kernel("k", "__nv_sqrtf", FLOAT) + flag, *options)
    assert re.findall(r"sqrt\.(\w+)\.f32", ptx) == [rounding]


@pytest.mark.parametrize(("value", "is_rounded"), [("true", True), ("false", False)])
def test_the_precision_of_division_reaches_libdevice(linked, value, is_rounded):
    ptx = linked(kernel("k", "__nv_y1f", FLOAT), f"--prec-div={value}")
    assert bool(re.search(r"(div|rcp)\.rn\.f32", ptx)) == is_rounded


def test_libdevice_asks_for_the_gpu(linked):
    module = kernel("k", "__nv_fast_tanhf", FLOAT)
    assert "tanh.approx" in linked(module, "--arch", "sm_80")
    assert "tanh.approx" not in linked(module, "--arch", "sm_70")


@pytest.mark.parametrize("callee", ["__nv_sin", "llvm.sin.f64"])
def test_without_libdevice(ptxc, monkeypatch, callee):
    monkeypatch.setenv("PTXC_LIBDEVICE", "")
    says = "__nv_sin needs libdevice, which was not found: set CUDA_HOME, or pass --link"
    ptxc.error(kernel("k", callee, DOUBLE), says=says)


def test_a_routine_that_the_input_defines_gets_its_callees_result(ptxc):
    """The kernel ignores what @twice returns, but the routine for llvm.sin needs it."""
    ptx = ptxc("""
        define internal float @twice(float %x) noinline {
          store volatile float %x, ptr null
          %r = fadd float %x, %x
          ret float %r
        }
        define linkonce_odr float @__nv_sinf(float %x) {
          %r = call float @twice(float %x)
          ret float %r
        }
        define ptx_kernel void @k(ptr %p, float %x) {
          call float @twice(float %x)
          %s = call float @llvm.sin.f32(float %x)
          store float %s, ptr %p
          ret void
        }""")
    assert "add.rn.f32" in ptx
