"""Products of wide integers, which are made of words and take in a sum."""

from random import Random

import pytest
from kernels import mapped


def operands(bits: int) -> list[list[int]]:
    """Words of all ones carry furthest."""
    random = Random(bits)
    words = [0, 1, 2**31, 2**32 - 1, 2**32 - 1, 2**32 - 2]

    def number() -> int:
        parts = (random.choice([*words, random.getrandbits(32)]) for _ in range(bits // 32))
        return sum(part << 32 * place for place, part in enumerate(parts))

    return [[2**bits - 1] * 3] + [[number() for _ in "abc"] for _ in range(40)]


@pytest.mark.parametrize(
    ("bits", "a_bits", "b_bits", "c_bits"),
    [
        (128, 64, 64, 128),
        (128, 64, 64, 64),
        (128, 128, 128, 128),
        (128, 128, 32, 0),
        (128, 96, 64, 32),
        (192, 192, 192, 0),
        (256, 128, 128, 0),
        (256, 256, 256, 256),
        (512, 64, 96, 32),
    ],
)
def test_a_product_by_words(ptxc, also_as_machine_code, bits, a_bits, b_bits, c_bits):
    t, masks = f"i{bits}", [2**width - 1 for width in (a_bits, b_bits, c_bits)]
    body = "\n".join(f"%{x}1 = and {t} %{x}, {mask}" for x, mask in zip("abc", masks, strict=True))
    body += f"\n%m = mul {t} %a1, %b1\n%r = add {t} %c1, %m"
    rows = operands(bits)
    assert mapped(ptxc, [], [t] * 3, t, body, rows) == [
        ((a & masks[0]) * (b & masks[1]) + (c & masks[2])) % 2**bits for a, b, c in rows
    ]


@pytest.mark.parametrize("factor", [19, 10**19, -3, 2**64 + 2**33])
def test_a_constant_factor(ptxc, factor):
    rows = operands(128)
    body = f"%m = mul i128 %a, {factor}\n%r = add i128 %m, 7"
    assert mapped(ptxc, [], ["i128"] * 3, "i128", body, rows) == [
        (a * factor + 7) % 2**128 for a, _, _ in rows
    ]


def test_signed_limbs_and_an_addend(ptxc):
    body = """%x = sext i64 %a to i128
        %y = sext i64 %b to i128
        %m = mul i128 %x, %y
        %r = add i128 %m, %c"""
    rows = [(-5, 7, 2**64), (-(2**63), -(2**63), 2**128 - 1), (2**63 - 1, -1, 3)]
    found = mapped(
        ptxc, [], ["i64", "i64", "i128"], "i128", body, [[x % 2**128 for x in r] for r in rows]
    )
    assert found == [(a * b + c) % 2**128 for a, b, c in rows]


@pytest.mark.parametrize(("result", "wide_products"), [("%s", 4), ("%m", 0)])
def test_only_a_sum_splits_a_product_of_two_limbs(ptxc, result, wide_products):
    ptx = ptxc(f"""define i128 @f(i64 %a, i64 %b, i128 %c) {{
        %x = zext i64 %a to i128
        %y = zext i64 %b to i128
        %m = mul i128 %x, %y
        %s = add i128 %m, %c
        ret i128 {result} }}""")
    assert ptx.count(".wide.u32") == wide_products


def test_a_debug_record_does_not_part_a_product_from_its_sum(ptxc):
    ptx = ptxc("""define i128 @f(i64 %a, i64 %b, i128 %c) !dbg !3 {
        %x = zext i64 %a to i128
        %y = zext i64 %b to i128
        %m = mul i128 %x, %y
          #dbg_value(i64 %a, !4, !DIExpression(), !6)
        %s = add i128 %m, %c, !dbg !6
        ret i128 %s }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
        !1 = !DIFile(filename: "f.c", directory: "/")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", file: !1, line: 1, unit: !0)
        !4 = !DILocalVariable(name: "a", scope: !3, file: !1, line: 1, type: !5)
        !5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
        !6 = !DILocation(line: 1, scope: !3)""")
    assert ".debug_info" in ptx and ptx.count(".wide.u32") == 4
