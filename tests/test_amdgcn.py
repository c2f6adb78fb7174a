"""The legaliser on a second machine, which it knows only through specs/amdgcn."""

import random
import re
import struct

import operations
import pytest
from operations import OPERAND_BYTES, Type
from toolchain import llvm_tool, run

CLASSES = {
    "VReg_1": "i1",
    "SReg_32": "i32",
    "VGPR_32": "f32",
    "SReg_64": "i64 v2i32",
    "VReg_64": "f64 v2f32",
    "SGPR_96": "v3i32",
    "VReg_96": "v3f32",
    "SGPR_128": "v4i32 v2i64 v2f64",
    "VReg_128": "v4f32",
    **{f"SGPR_{32 * lanes}": f"v{lanes}i32" for lanes in (5, 7, 9, 10, 11, 12)},
    **{f"VReg_{32 * lanes}": f"v{lanes}f32" for lanes in (5, 7, 9, 10, 11, 12)},
    "SGPR_192": "v6i32 v3i64",
    "VReg_192": "v6f32 v3f64",
    "SGPR_256": "v8i32 v4i64",
    "VReg_256": "v8f32 v4f64",
    "SGPR_512": "v16i32 v8i64",
    "VReg_512": "v16f32 v8f64",
    "SGPR_1024": "v16i64",
    "VReg_1024": "v32i32 v32f32 v16f64",
}
SHORT_ELEMENTS = ["i16", "f16", "bf16"]
SHORT_VECTORS = {2: "SReg_32", 4: "SReg_64", 8: "SGPR_128", 16: "SGPR_256", 32: "SGPR_512"}
SHORT_CLASS = {"gfx700": None, "gfx900": "SReg_32", "gfx1100": "VGPR_16"}

TYPE_GROUPS = [
    "i1 i8 i16 i24 i32 i64 i128 f16 bf16 f32 f64",
    "v2i8 v2i16 v2f16 v2i64 v2f64",
    "v3i16 v3i32 v3f32",
    "v13i32",
]


def classes_on(gpu: str) -> dict[str, str]:
    found = {type: name for name, types in CLASSES.items() for type in types.split()}
    for element in SHORT_ELEMENTS if SHORT_CLASS[gpu] else []:
        found[element] = SHORT_CLASS[gpu]
        found |= {f"v{lanes}{element}": name for lanes, name in SHORT_VECTORS.items()}
    return found


@pytest.mark.parametrize("gpu", SHORT_CLASS)
def test_register_classes(ptxc, gpu):
    expected = classes_on(gpu)
    for type in [*classes_on("gfx900"), "i8", "i128", "v13i32", "v4i8", "v3f16"]:
        report = ptxc.run("--target", "amdgcn", "--arch", gpu, "--explain", "move", type).stdout
        assert re.search(r"is in (\w+)|no register class", report)[1] == expected.get(type)


def test_it_writes_no_assembly(ptxc):
    ptxc.write("in.ll", "define void @f() {\n  ret void\n}\n")
    done = ptxc.run("--target", "amdgcn", "in.ll", "-o", "-")
    assert done.returncode != 0 and done.stdout == ""
    assert "--emit ir" in done.stderr


def legalise(ptxc, source: str, gpu: str) -> str:
    return ptxc(source, "--target", "amdgcn", "--arch", gpu, "--emit", "ir")


TYPE = r"<\d+ x \w+>|\bi\d+\b|\b(?:half|bfloat|float|double|fp128)\b"


def computed_types(ir: str) -> set[str]:
    """The types in instructions. Memory may be narrower than a register, so the type that is loaded
    or stored, and the one step between it and a register, do not count."""
    types = set()
    for body in re.findall(r"^define .*?^}", ir, re.MULTILINE | re.DOTALL):
        in_memory = set(re.findall(r"(%[\w.]+) = load ", body))
        in_memory |= set(re.findall(r"store (?:<.*?>|\w+) (%[\w.]+)", body))
        for value, operation, rest in re.findall(r"^ +(%[\w.]+) = (\w+) (.*)", body, re.MULTILINE):
            named = re.findall(TYPE, rest)
            if operation in ("load", "alloca", "getelementptr"):
                named = []
            elif operation == "trunc" and value in in_memory:
                named = named[:1]
            elif operation in ("zext", "sext") and rest.split()[-3] in in_memory:
                named = named[1:]
            types.update(named)
    return types


@pytest.mark.parametrize("types", TYPE_GROUPS)
@pytest.mark.parametrize("gpu", SHORT_CLASS)
def test_every_computed_value_has_a_class(ptxc, gpu, types):
    ir = legalise(ptxc, operations.module(operations.every_operation(types)), gpu)
    computed = computed_types(ir)
    assert "i32" in computed
    assert computed <= {str(Type(name)) for name in classes_on(gpu)}


@pytest.mark.parametrize("gpu", SHORT_CLASS)
def test_llc_compiles_the_result(ptxc, gpu):
    every = [each for types in TYPE_GROUPS for each in operations.every_operation(types)]
    ir = legalise(ptxc, operations.module(every[::7]), gpu)
    command = [llvm_tool("llc"), "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-O0"]
    assert "s_setpc_b64" in run(*command, input=ir)


def float_bits(element: str, number: float) -> int:
    if element == "bf16":
        return float_bits("f32", number) >> 16
    letter = {"f16": "e", "f32": "f", "f64": "d"}[element]
    return int.from_bytes(struct.pack(f"<{letter}", number), "little")


def lane_bits(operation, index: int, choose: random.Random) -> int:
    """A lane of an operand, for which the operation is defined and gives no NaN."""
    type, name = operation.operands[index], operation.name
    if type.is_float:
        if name.startswith("fpto"):
            return float_bits(
                type.element, choose.uniform(0, min(2**operation.result.bits / 2, 99)) * 0.9
            )
        sign = 1 if name == "sqrt" else choose.choice([1, -1])
        return float_bits(type.element, sign * choose.uniform(0.1, 99))
    if name in ("shl", "lshr", "ashr") and index == 1:
        return choose.randrange(type.bits)
    if name.endswith("element") and index == len(operation.operands) - 1:
        return choose.randrange(operation.operands[0].lanes)
    if name in ("udiv", "urem", "sdiv", "srem"):
        # A divisor is odd, and a dividend is never the lowest number.
        return choose.getrandbits(choose.randint(1, type.bits)) | 1 if type.bits > 1 else index
    return choose.getrandbits(choose.choice([type.bits, choose.randint(1, type.bits)]))


def operand_text(operation, choose: random.Random) -> str:
    text = ""
    for index, type in enumerate(operation.operands):
        lanes = [lane_bits(operation, index, choose) for _ in range(type.lanes or 1)]
        packed = sum(bits << type.bits * lane for lane, bits in enumerate(lanes))
        text += "\\" + packed.to_bytes(OPERAND_BYTES, "little").hex("\\")
    return text


def driver(every) -> str:
    """A program that prints what each operation gives for a few operands."""
    choose = random.Random(1)
    outside, inside = ["declare i32 @printf(ptr, ...)"], ["%out = alloca [64 x i8], align 64"]
    for each in every:
        words = (each.result.bits * (each.result.lanes or 1) + 63) // 64
        line = f"{each.symbol}{' %llx' * words}\n\0"
        escaped = line.replace("\n", "\\0A").replace("\0", "\\00")
        outside.append(f"declare void @{each.symbol}(ptr, ptr)")
        outside.append(f'@{each.symbol}.line = constant [{len(line)} x i8] c"{escaped}"')
        for turn in range(3):
            name, size = f"{each.symbol}.{turn}", OPERAND_BYTES * len(each.operands)
            outside.append(
                f'@{name} = constant [{size} x i8] c"{operand_text(each, choose)}", align 64'
            )
            inside.append(
                f"call void @show(ptr @{each.symbol}, ptr @{name}, ptr @{each.symbol}.line)"
            )
    words = range(8)
    return "\n".join(
        [
            *outside,
            "define void @show(ptr %operation, ptr %in, ptr %line) {",
            inside[0],
            "store [64 x i8] zeroinitializer, ptr %out",
            "call void %operation(ptr %in, ptr %out)",
            *(
                f"%p{n} = getelementptr i64, ptr %out, i64 {n}\n%w{n} = load i64, ptr %p{n}"
                for n in words
            ),
            f"call i32 (ptr, ...) @printf(ptr %line, {', '.join(f'i64 %w{n}' for n in words)})",
            "ret void\n}\ndefine i32 @main() {",
            *inside[1:],
            "ret i32 0\n}",
        ]
    )


def run_natively(ptxc, ir: str, main: str) -> list[str]:
    for_host = re.sub(r"^target .*|,? addrspace\(\d+\)", "", ir, flags=re.MULTILINE)
    paths = ptxc.write("host.ll", for_host), ptxc.write("main.ll", main)
    program = ptxc.folder / "program"
    run(llvm_tool("clang"), "-w", *paths, "-lm", "-o", program)
    return run(program).splitlines()


@pytest.mark.parametrize("types", TYPE_GROUPS)
def test_the_result_computes_what_the_input_does(ptxc, types):
    # The host's runtime library may have no conversions to bf16.
    every = operations.every_operation(types.replace("bf16", ""))
    source, main = operations.module(every), driver(every)
    expected = run_natively(ptxc, source, main)
    assert len(expected) == 3 * len(every)
    for gpu in ("gfx700", "gfx900"):
        assert run_natively(ptxc, legalise(ptxc, source, gpu), main) == expected
    with_calls = legalise(ptxc, operations.module(every, through_calls=True), "gfx700")
    assert run_natively(ptxc, with_calls, main) == expected


WHOLE_SIGNATURES = """
define {i8, <3 x i16>} @step(i128 %wide, <3 x i16> %lanes, half %scale) noinline {
  %high = lshr i128 %wide, 67
  %byte = trunc i128 %high to i8
  %factor = fptoui half %scale to i16
  %factors = insertelement <3 x i16> <i16 5, i16 7, i16 9>, i16 %factor, i32 1
  %scaled = mul <3 x i16> %lanes, %factors
  %first = insertvalue {i8, <3 x i16>} poison, i8 %byte, 0
  %both = insertvalue {i8, <3 x i16>} %first, <3 x i16> %scaled, 1
  ret {i8, <3 x i16>} %both
}

define i128 @run(i128 %seed) {
entry:
  br label %loop
loop:
  %turn = phi i8 [0, %entry], [%next, %loop]
  %wide = phi i128 [%seed, %entry], [%mixed, %loop]
  %lanes = phi <3 x i16> [<i16 1, i16 2, i16 3>, %entry], [%scaled, %loop]
  %both = call {i8, <3 x i16>} @step(i128 %wide, <3 x i16> %lanes, half 3.0)
  %byte = extractvalue {i8, <3 x i16>} %both, 0
  %scaled = extractvalue {i8, <3 x i16>} %both, 1
  %bits = bitcast <3 x i16> %scaled to i48
  %factor = sext i48 %bits to i128
  %addend = sext i8 %byte to i128
  %product = mul i128 %wide, %factor
  %mixed = add i128 %product, %addend
  %next = add i8 %turn, 1
  %again = icmp ult i8 %next, 9
  br i1 %again, label %loop, label %done
done:
  ret i128 %mixed
}
"""

RUN_AND_PRINT = r"""
@line = constant [11 x i8] c"%llx %llx\0A\00"
declare i32 @printf(ptr, ...)
declare i128 @run(i128)
define i32 @main() {
  %result = call i128 @run(i128 123456789012345678901234567890123)
  %upper = lshr i128 %result, 64
  %high = trunc i128 %upper to i64
  %low = trunc i128 %result to i64
  call i32 (ptr, ...) @printf(ptr @line, i64 %high, i64 %low)
  ret i32 0
}
"""


@pytest.mark.parametrize("gpu", ["gfx700", "gfx900"])
def test_signatures_stay_whole_across_calls_and_loops(ptxc, gpu):
    ir = legalise(ptxc, WHOLE_SIGNATURES, gpu)
    assert re.search(r"define .*i128 @run\(i128", ir)
    assert not re.search(r"(phi|mul|add) i128", ir)
    expected = run_natively(ptxc, WHOLE_SIGNATURES, RUN_AND_PRINT)
    assert run_natively(ptxc, ir, RUN_AND_PRINT) == expected
    run(llvm_tool("llc"), "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-O0", input=ir)
