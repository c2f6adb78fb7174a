"""Integer operations whose plainest PTX is miscompiled by ptxas, and the forms written instead."""

import itertools
import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from kernels import mapped, signed

SHORTS = [0, 1, 3, 255, 256, 0x7FFF, 0x8000, 0xFF00, 0xFFFF]
levels = pytest.mark.parametrize("level", ["-O0", "-O2"])


def results(ptxc, level: str, type_: str, bodies: list[str], inputs: list[int]) -> list[list[int]]:
    """For each input, the i64 %r that each body makes of %x. No body shares its load."""
    lines = []
    for index, body in enumerate(bodies):
        text = f"""%x = load volatile {type_}, ptr %IN, align 16; {body}
            %to = getelementptr i64, ptr %OUT, i32 {index}; store i64 %r, ptr %to"""
        lines += re.sub(r"%[a-z]+", rf"\g<0>{index}", text).split(";")
    source = "\n".join(["define ptx_kernel void @k(ptr %IN, ptr %OUT) {", *lines, "ret void }"])
    launches = [
        Launch(
            "k", [Buffer((each % 2**128).to_bytes(16, "little")), Buffer(bytes(8 * len(bodies)))]
        )
        for each in inputs
    ]
    outcomes = machine.run(ptxc(source, level, "--arch", "sm_90", "-mattr=+ptx84"), launches)
    return [list(struct.unpack(f"<{len(bodies)}q", each.buffers[1])) for each in outcomes]


def mnemonics(ptxc, type_: str, body: str) -> list[str]:
    lines = body.replace(";", "\n")
    ptx = ptxc(f"define {type_} @f({type_} %x) {{\n{lines}\nret {type_} %r\n}}")
    return re.findall(r"^\t([a-z][\w.]+)", ptx, re.MULTILINE)


@levels
@pytest.mark.parametrize("bits", [8, 16, 32, 64])
def test_the_lowest_number_is_its_own_absolute_value(ptxc, also_as_machine_code, level, bits):
    t, lowest = f"i{bits}", -(2 ** (bits - 1))
    size = f"%a = call {t} @llvm.abs.{t}({t} %x, i1 false)"
    widen = "sext" if bits < 64 else "bitcast"
    bodies = [
        f"{size}; %n = icmp slt {t} %a, 0; %r = zext i1 %n to i64",
        f"{size}; %s = srem {t} %a, {lowest + 1}; %r = {widen} {t} %s to i64",
        f"{size}; %s = ashr {t} %a, 3; %r = {widen} {t} %s to i64",
    ]
    expected = [[1, -1, lowest >> 3], [0, 100, 12], [0, 9, 1]]
    assert results(ptxc, level, t, bodies, [lowest, -100, 9]) == expected


@pytest.mark.parametrize(("name", "bits"), [("i", 32), ("ll", 64)])
def test_nvvm_abs_wraps_too(ptxc, also_as_machine_code, name, bits):
    t = f"i{bits}"
    body = f"%a = call {t} @llvm.nvvm.abs.{name}({t} %x); %n = icmp slt {t} %a, 0"
    body += "; %r = zext i1 %n to i64"
    assert results(ptxc, "-O2", t, [body], [2 ** (bits - 1), -7]) == [[1], [0]]


@pytest.mark.parametrize(
    ("type_", "body", "mnemonic"),
    [
        ("i32", "%r = call i32 @llvm.abs.i32(i32 %x, i1 true)", "abs.s32"),
        ("i64", "%h = ashr i64 %x, 1; %r = call i64 @llvm.abs.i64(i64 %h, i1 false)", "abs.s64"),
        ("i8", "%r = call i8 @llvm.abs.i8(i8 %x, i1 false)", "abs.s16"),
        ("i32", "%h = shl i32 %x, 1; %r = call i32 @llvm.abs.i32(i32 %h, i1 false)", "sad.s32"),
    ],
)
def test_abs_stays_only_where_nothing_wraps(ptxc, type_, body, mnemonic):
    assert mnemonic in mnemonics(ptxc, type_, body)


@pytest.mark.parametrize("flag", ["true", "false"])
def test_printed_ir_keeps_the_flag_of_abs(ptxc, flag):
    source = (
        f"define i32 @f(i32 %x) {{ %r = call i32 @llvm.abs.i32(i32 %x, i1 {flag}) ret i32 %r }}"
    )
    assert f"i1 {flag})" in ptxc(source, "--stop-after", "simplify")


@levels
def test_negating_a_short_wraps(ptxc, also_as_machine_code, level):
    widen = "%r = sext i16 %m to i64"
    bodies = [
        f"%m = sub i16 0, %x; {widen}",
        "%m = sub i16 0, %x; %n = icmp slt i16 %m, 0; %r = zext i1 %n to i64",
        f'%z = call i16 asm "mov.b16 $0, 0\\3B", "=h"(); %m = sub i16 %z, %x; {widen}',
        f"%m = call i16 @llvm.ssub.sat.i16(i16 0, i16 %x); {widen}",
    ]
    expected = [
        [signed(-x, 16), signed(-x, 16) < 0, signed(-x, 16), min(-signed(x, 16), 0x7FFF)]
        for x in SHORTS
    ]
    assert results(ptxc, level, "i16", bodies, SHORTS) == expected


@levels
@pytest.mark.parametrize("lane", [None, 0, 1])
def test_comparing_a_minimum_or_maximum_of_shorts(ptxc, also_as_machine_code, level, lane):
    t, suffix = ("i16", "i16") if lane is None else ("<2 x i16>", "v2i16")
    bound = "255" if lane is None else "splat (i16 255)"
    take = "bitcast i16 %m to i16" if lane is None else f"extractelement {t} %m, i32 {lane}"
    cases = list(itertools.product("su", [min, max], ["eq", "ne"]))
    bodies = [
        f"""%m = call {t} @llvm.{sign}{pick.__name__}.{suffix}({t} %x, {t} {bound}); %l = {take}
            %c = icmp {test} i16 %l, 255; %f = select i1 %c, i64 65536, i64 0
            %w = zext i16 %l to i64; %r = or i64 %f, %w"""
        for sign, pick, test in cases
    ]

    def expected(x: int, sign: str, pick, test: str) -> int:
        picked = pick(signed(x, 16) if sign == "s" else x, 255) % 2**16
        return picked | ((picked == 255) == (test == "eq")) << 16

    found = results(ptxc, level, t, bodies, [x << 16 * (lane or 0) for x in SHORTS])
    assert found == [[expected(x, *case) for case in cases] for x in SHORTS]


@levels
def test_one_lane_of_a_sum_of_pairs_keeps_its_constant(ptxc, also_as_machine_code, level):
    bodies = [
        f"""%s = add <2 x i16> %x, <i16 127, i16 5>; %l = extractelement <2 x i16> %s, i32 {lane}
            %r = zext i16 %l to i64"""
        for lane in (0, 1)
    ]
    found = results(ptxc, level, "<2 x i16>", bodies, [0x0004_0003, 0xFFFF_FFFF])
    assert found == [[130, 9], [126, 4]]


@pytest.mark.parametrize(
    ("operation", "instruction"),
    {"smin": "min.s", "smax": "max.s", "umin": "min.u", "umax": "max.u"}.items(),
)
def test_a_spec_may_ask_for_the_packed_instruction(ptxc, tmp_path, operation, instruction):
    spec = tmp_path / "pairs.yaml"
    spec.write_text(
        f"format: 1\nlegality: [{{ops: [{operation}], v2i16: {{requires: i16x2_math}}}}]"
    )
    source = f"""define <2 x i16> @f(<2 x i16> %a, <2 x i16> %b) {{
        %r = call <2 x i16> @llvm.{operation}.v2i16(<2 x i16> %a, <2 x i16> %b)
        ret <2 x i16> %r }}"""
    assert "16x2" not in ptxc(source, "--arch", "sm_90")
    assert f"{instruction}16x2" in ptxc(source, "--arch", "sm_90", "--spec", spec)


@pytest.mark.parametrize("lane", ["i16", "half", "bfloat"])
def test_halves_that_are_stored_as_bytes_are_not_unpacked_by_mov(ptxc, also_as_machine_code, lane):
    ptx = ptxc(f"""
        define ptx_kernel void @k(ptr %out, <2 x {lane}> %pair) {{
          %low = extractelement <2 x {lane}> %pair, i32 0
          %high = extractelement <2 x {lane}> %pair, i32 1
          %a = bitcast {lane} %low to i16
          %b = bitcast {lane} %high to i16
          %one = insertelement <2 x i16> poison, i16 %a, i32 0
          %both = insertelement <2 x i16> %one, i16 %b, i32 1
          %bytes = trunc <2 x i16> %both to <2 x i8>
          store <2 x i8> %bytes, ptr %out, align 2
          ret void
        }}""")
    assert "mov.b32 {" not in ptx
    (result,) = machine.run(ptx, [Launch("k", [Buffer(bytes(2)), bytes([1, 2, 3, 4])])])
    assert result.buffers == [bytes([1, 3])]


@pytest.mark.parametrize(
    ("t", "tie", "order"),
    [("i32", "icmp ne", "icmp ult"), ("float", "fcmp une", "fcmp olt")],
)
@pytest.mark.parametrize("is_inverted", [False, True])
def test_a_comparator_needs_no_select(ptxc, t, tie, order, is_inverted):
    choice = "i1 %less, i1 %rest"
    if is_inverted:
        tie, choice = tie.replace("une", "oeq").replace("ne", "eq"), "i1 %rest, i1 %less"
    body = f"""%rest = trunc i32 %c to i1
        %test = {tie} {t} %a, %b
        %less = {order} {t} %b, %a
        %is = select i1 %test, {choice}
        %r = zext i1 %is to i32"""
    source = f"define i32 @f({t} %a, {t} %b, i32 %c) {{\n{body}\nret i32 %r }}"
    assert "select" not in ptxc(source, "--emit", "ir", "--stop-after", "gvn")
    one, two, nan = 0x3F800000, 0x40000000, 0x7FC00000
    rows = list(itertools.product([one, two, nan], [one, two, nan], [0, 1]))
    expected = [0 if t == "float" and nan in (a, b) else c if a == b else b < a for a, b, c in rows]
    assert mapped(ptxc, [], [t, t, "i32"], "i32", body, rows) == expected


def test_a_field_of_24_bits_is_extended_at_once(ptxc):
    assert "bfe.s32" in mnemonics(ptxc, "i32", "%up = shl i32 %x, 8; %r = ashr i32 %up, 8")


def test_a_signed_half_takes_its_bias_from_the_sign_bit(ptxc):
    assert mnemonics(ptxc, "i32", "%r = sdiv i32 %x, 2").count("shr.s32") == 1


def test_a_byte_of_a_word_becomes_a_float_from_32_bits(ptxc):
    body = "%b = trunc i32 %x to i8; %f = uitofp i8 %b to float; %r = bitcast float %f to i32"
    assert "cvt.rn.f32.u32" in mnemonics(ptxc, "i32", body)


@pytest.mark.parametrize("name", ["and", "or", "xor"])
def test_bytes_are_reduced_a_word_at_a_time(ptxc, name):
    body = f"%r = call i8 @llvm.vector.reduce.{name}.v16i8(<16 x i8> %a)"
    ptx = ptxc(f"define i8 @f(<16 x i8> %a) {{\n{body}\nret i8 %r }}")
    assert ptx.count("bfe") <= 4
    rows = [bytes([0x90] * place + [0x8D] + [0x90] * (15 - place)) for place in range(16)]
    found = mapped(
        ptxc, [], ["<16 x i8>"], "i8", body, [[int.from_bytes(r, "little")] for r in rows]
    )
    assert found == [{"and": 0x80, "or": 0x9D, "xor": 0x1D}[name]] * 16
