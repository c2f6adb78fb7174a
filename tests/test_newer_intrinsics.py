"""The families of intrinsics that came after LLVM 22, and so have no llc to compare with."""

import itertools
import re
import struct

import pytest
from intrinsics import check_all, instructions, kernel, vector
from kernels import define, outcome
from toolchain import run, tool

RELU, FINITE, FLUSH = ("", ".relu"), ("", ".satfinite"), ("", ".ftz")
SUFFIXES = {"f16": "f16", "v2f16": "f16x2", "bf16": "bf16", "v2bf16": "bf16x2"}
SMALL_PAIRS = ["e2m1x2", "e2m3x2", "e3m2x2", "e4m3x2", "e5m2x2"]
SCALE, SCALED = ".scale.n2.ue8m0", ".scaled::n2::ue8m0"


def arguments(first: int, count: int) -> str:
    return ", ".join(f"${n}" for n in range(first, first + count))


def saturating_halves():
    for operation, flush, t in itertools.product(("add", "mul"), FLUSH, ("f16", "v2f16")):
        stem = f"{operation}.rn{flush}.sat"
        yield f"{t} {stem}.{t}({t}*2)", f"{stem}.{SUFFIXES[t]} _, $0, $1"


def out_of_bounds_products():
    for relu, (t, suffix) in itertools.product(RELU, SUFFIXES.items()):
        yield f"{t} fma.rn.oob{relu}.{t}({t}*3)", f"fma.rn.oob{relu}.{suffix} _, $0, $1, $2"


def rounding_as_an_argument():
    saturated = ["", ".ftz", ".sat", ".ftz.sat"]
    for name, count in ("fadd", 2), ("fmul", 2), ("fma", 3):
        mnemonic, is_fma = name[-3:], count == 3
        halves, bfloats = saturated + [".relu", ".ftz.relu"] * is_fma, RELU[: 1 + is_fma]
        variants = {"f32": saturated, "f64": [""], "f16": halves, "v2f16": halves}
        for t, flags in (variants | {"bf16": bfloats, "v2bf16": bfloats}).items():
            roundings = {1: "rn"} if t in SUFFIXES else dict(enumerate(["rz", "rn", "rp", "rm"]))
            for flag, (number, rounding) in itertools.product(flags, roundings.items()):
                yield (
                    f"{t} {name}{flag}.{t}({t}*{count}, i32={number})",
                    f"{mnemonic}.{rounding}{flag}.{SUFFIXES.get(t, t)} _, {arguments(0, count)}",
                )


def narrowed_halves():
    for (source, t), pair, relu in itertools.product(
        [("f16x2", "v2f16"), ("bf16x2", "v2bf16")], SMALL_PAIRS, RELU
    ):
        if source == "bf16x2" or pair in SMALL_PAIRS[:3]:
            operands = "%byte, $0; cvt.u16.u8 _, %byte" if pair == "e2m1x2" else "_, $0"
            yield (
                f"i16 {source}.to.{pair}.rn{relu}.satfinite({t})",
                f"cvt.rn.satfinite{relu}.{pair}.{source} {operands}",
            )


def scaled_widenings():
    for pair, relu, finite in itertools.product(SMALL_PAIRS, RELU, FINITE):
        before, value = ("cvt.u8.u16 %byte, $0; ", "%byte") if pair == "e2m1x2" else ("", "$0")
        yield (
            f"v2bf16 {pair}.to.bf16x2.rn{relu}{finite}{SCALE}(i16, i16)",
            f"{before}cvt.rn{relu}{finite}{SCALED}.bf16x2.{pair} _, {value}, $1",
        )


def fixed_point_pairs():
    for relu in RELU:
        name, mnemonic = f"s2f6x2.rn{relu}.satfinite{SCALE}", f"cvt.rn.satfinite{relu}{SCALED}"
        yield f"i16 ff.to.{name}(f32, f32, i16)", f"{mnemonic}.s2f6x2.f32 _, $0, $1, $2"
        yield f"i16 bf16x2.to.{name}(v2bf16, i16)", f"{mnemonic}.s2f6x2.bf16x2 _, $0, $1"
        for finite in FINITE:
            yield (
                f"v2bf16 s2f6x2.to.bf16x2.rn{relu}{finite}{SCALE}(i16, i16)",
                f"cvt.rn{finite}{relu}{SCALED}.bf16x2.s2f6x2 _, $0, $1",
            )


def products_with_four_exponents():
    name = "row.col.mxf4nvf4.scale.4x.f32.e2m1.e2m1.f32.ue8m0"
    tail = "row.col.kind::mxf4nvf4.block_scale.scale_vec::4X.f32.e2m1.e2m1.f32.ue8m0 {_, _, _, _}"
    scales = "i32, i16*2, i32, i16*2"
    yield (
        f"{{f32*4}} mma.block.scale.m16n8k64.{name}(i32*6, f32*4, {scales})",
        f"mma.sync.aligned.m16n8k64.{tail}, {vector(0, 4)}, {vector(4, 2)}, {vector(6, 4)}, "
        "$10, {$11, $12}, $13, {$14, $15}",
    )
    yield (
        f"{{f32*4}} mma.sp.ordered.metadata.block.scale.m16n8k128.{name}"
        f"(i32*8, f32*4, i32, i32=0, {scales})",
        f"mma.sp::ordered_metadata.sync.aligned.m16n8k128.{tail}, {vector(0, 4)}, {vector(4, 4)}, "
        f"{vector(8, 4)}, $12, 0, $14, {{$15, $16}}, $17, {{$18, $19}}",
    )


def transposition():
    name = "movmatrix.sync.aligned.m8n8.trans.b16"
    yield f"i32 {name}(i32)", f"{name} _, $0"


def special_registers():
    places = ("begin", "end", "cap", 0, 1)
    for name in ["pm4", *(f"reserved_smem_offset_{place}" for place in places)]:
        yield f"i32 read.ptx.sreg.{name}()", f"mov.u32 _, %{name}"


def stores_to_the_cluster(*widths: int):
    for bits in widths:
        value = "_" if bits == 128 else "$1"
        yield (
            f"void st.async.i{bits}(p7, i{bits}, p7)",
            f"st.async.shared::cluster.mbarrier::complete_tx::bytes.b{bits} [$0], {value}, [$2]",
        )


def releasing_stores(*forms: tuple[str, str, str]):
    for (name, flag, mnemonic), bits in itertools.product(forms, (8, 16, 32, 64)):
        yield (
            f"void st.async.{name}.i{bits}(p1, i{bits}{flag})",
            f"{mnemonic}.global.b{bits} [$0], {'%byte' if bits == 8 else '$1'}",
        )


def reducing_loads():
    shapes = [("32x32b", "", ""), ("16x32bx2", ", i64=16", ", 16")]
    elements = [("i32", "", ".u32"), ("f32", ", i1=0, i1=1", ".NaN.f32")]
    for (shape, offset, operand), power, (t, flags, suffix) in itertools.product(
        shapes, range(1, 8), elements
    ):
        n, is_max = 2**power, power % 2
        yield (
            f"{{v{n}{t}, {t}}} tcgen05.ld.red.{shape}.x{n}.{t}(p6{offset}, i32={is_max}{flags})",
            f"tcgen05.ld.red.sync.aligned.{shape}.x{n}.{'max' if is_max else 'min'}{suffix} "
            f"{{{', '.join('_' * n)}}}, _, [$0]{operand}",
        )


def one_lane_of_tensor_memory():
    for shape in "16x64b", "32x32b", "16x32bx2":
        offset, operand = (", i64=2", ", 2") if shape == "16x32bx2" else ("", "")
        mnemonic = f"sync.aligned.{shape}.x1.b32"
        yield (
            f"v1i32 tcgen05.ld.{shape}.x1(p6{offset}, i1=0)",
            f"tcgen05.ld.{mnemonic} {{_}}, [$0]{operand}",
        )
        yield (
            f"void tcgen05.st.{shape}.x1(p6{offset}, v1i32, i1=0)",
            f"tcgen05.st.{mnemonic} [$0]{operand}, {{${2 if offset else 1}}}",
        )


def scoped(flag: int, prefix: str = "") -> list[tuple[str, str, str]]:
    return [(s, f", i1={flag}", f"{prefix}st.async.release.{s}") for s in ("gpu", "sys")]


MMIO = ("mmio.sys", "", "st.async.mmio.release.sys")
FAMILIES = {
    "saturating halves": ("sm_75", "6.3", saturating_halves()),
    "out-of-bounds products": ("sm_90", "8.1", out_of_bounds_products()),
    "rounding as an argument": ("sm_90", "7.8", rounding_as_an_argument()),
    "narrowed halves": ("sm_100f", "9.1", narrowed_halves()),
    "scaled widenings": ("sm_120f", "9.2", scaled_widenings()),
    "fixed-point pairs": ("sm_120a", "9.1", fixed_point_pairs()),
    "products with four exponents": ("sm_120a", "9.1", products_with_four_exponents()),
    "transposition": ("sm_75", "7.8", transposition()),
    "special registers": ("sm_80", "7.6", special_registers()),
    "stores to the cluster": ("sm_90", "8.1", stores_to_the_cluster(32, 64)),
    "wide stores to the cluster": ("sm_90", "9.2", stores_to_the_cluster(128)),
    "releasing stores": ("sm_100", "8.7", releasing_stores(*scoped(0), MMIO)),
    "stores to all GPUs": ("sm_100", "9.3", releasing_stores(*scoped(1, "multimem."))),
    "reducing loads": ("sm_103f", "8.8", reducing_loads()),
    "one lane of tensor memory": ("sm_107f", "9.4", one_lane_of_tensor_memory()),
}
FAMILY_ROWS = [pytest.param(gpu, v, dict(cases), id=n) for n, (gpu, v, cases) in FAMILIES.items()]


@pytest.mark.parametrize(("gpu", "version", "cases"), FAMILY_ROWS)
def test_every_member_of_a_family(ptxc, assemble, gpu, version, cases):
    # ptxas 13.5.79 stops with an internal error as it optimises cvt.s2f6x2.f32.
    ptx = check_all(ptxc, lambda ptx: assemble(ptx, "-O0"), cases, gpu=gpu)
    assert f".version {version}\n" in ptx


def test_a_reducing_load_gives_its_values_and_then_their_extreme(ptxc, assemble):
    call = "{v2f32, f32} tcgen05.ld.red.32x32b.x2.f32(p6, i32=1, i1=1, i1=0)"
    ptx = ptxc(kernel(call), "--arch", "sm_110a", "-O0")
    first, second, extreme = re.search(r"max\.abs\.f32 \{(\S+), (\S+)\}, (\S+),", ptx).groups()
    assert f"], {{{first}, {second}}};" in ptx and f"+8], {extreme};" in ptx
    assemble(ptx)


@pytest.mark.parametrize(("name", "count"), [("fadd", 2), ("fadd.ftz", 2), ("fma", 3)])
def test_a_pair_of_floats_is_one_operand(ptxc, assemble, name, count):
    ptx = ptxc(kernel(f"v2f32 {name}.v2f32(v2f32*{count}, i32=3)"), "--arch", "sm_100")
    for n in range(count):
        lanes = re.search(rf"ld\.param\.v2\.f32\s+(\{{.*\}}), \[\w+{n}\]", ptx)[1]
        assert f"mov.b64 %pair{n}, {lanes};" in ptx
    operands = ", ".join(f"%pair{n}" for n in (0, *range(count)))
    mnemonic = {"fadd": "add.rm", "fadd.ftz": "add.rm.ftz", "fma": "fma.rm"}[name]
    assert f"{mnemonic}.f32x2 {operands}" in instructions(ptx)
    assemble(ptx)


@pytest.mark.parametrize(("flush", "rounding", "suffix"), [("", 1, ""), (".ftz", 3, ".FTZ.RM")])
def test_a_pair_of_products_is_rounded_before_its_sum(ptxc, assemble, flush, rounding, suffix):
    source = f"""define ptx_kernel void @k(ptr %p, T %a, T %b, T %c) {{
        %product = call T @llvm.nvvm.fmul{flush}.v2f32(T %a, T %b, i32 {rounding})
        %sum = call T @llvm.nvvm.fadd{flush}.v2f32(T %product, T %c, i32 {rounding})
        store T %sum, ptr %p
        ret void
    }}""".replace("T", "<2 x float>")
    ptx = ptxc(source, "--arch", "sm_100")
    listing = run(tool("nvdisasm"), ptxc.write("k.cubin", assemble(ptx)))
    found = re.findall(r"\bF(?:MUL|ADD|FMA)\S*", listing)
    assert found == [f"FMUL{suffix}", f"FMUL{suffix}", f"FADD2{suffix}"]


def test_a_pair_of_products_pairs_its_lanes(ptxc):
    body = """%a = load T, ptr %p; %at = getelementptr T, ptr %p, i32 1; %b = load T, ptr %at;
        %r = call T @llvm.nvvm.fmul.v2f32(T %a, T %b, i32 1); store T %r, ptr %p; ret void"""
    source = define("ptx_kernel void @k(ptr %p)", body.replace("T", "<2 x float>"))
    found = outcome(ptxc(source, "--arch", "sm_100"), struct.pack("<4f", 2, 3, 5, 7))
    assert struct.unpack("<4f", found) == (10, 21, 5, 7)


@pytest.mark.parametrize("sign", "su")
@pytest.mark.parametrize("bits", [16, 32, 64])
def test_the_upper_half_of_a_product(ptxc, sign, bits):
    module = kernel(f"i{bits} {sign}mulh.i{bits}(i{bits}*2)").replace("llvm.nvvm.", "llvm.")
    assert f"mul.hi.{sign}{bits} _, $0, $1" in instructions(ptxc(module))
