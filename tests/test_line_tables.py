"""The directives .loc and .file."""

import re

import pytest
from toolchain import ROOT, run, tool

LINES = ROOT / "tests/golden/emit/lines.ll"


def without_lines(ptx: str) -> str:
    return re.sub(r"\t\.loc .*\n|\n\.(section|file)(.|\n)*", "", ptx)


def test_lines_do_not_change_the_code(ptxc):
    ptx = ptxc(LINES.read_text(), "--arch", "sm_90")
    assert "inlined_at" in ptx
    assert "debug\n" not in ptx
    assert without_lines(ptx) == ptxc(LINES.read_text(), "--arch", "sm_90", "-g0")


@pytest.mark.parametrize(("depth", "directives"), [(64, 64), (65, 1)])
def test_too_deep_a_chain_of_inlining_keeps_its_innermost_line(ptxc, assemble, depth, directives):
    chain = "".join(
        f"!{10 + level} = !DILocation(line: {level + 1}, scope: !2, inlinedAt: !{11 + level})\n"
        for level in range(depth)
    ).replace(f", inlinedAt: !{10 + depth})", ")")
    ptx = ptxc(
        "define ptx_kernel void @k() !dbg !2 {\nret void, !dbg !10\n}\n"
        '!llvm.dbg.cu = !{!0}\n!1 = !DIFile(filename: "k.cu", directory: "")\n'
        "!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)\n"
        f'!2 = distinct !DISubprogram(name: "k", file: !1, unit: !0)\n{chain}',
        *("--arch", "sm_90"),
    )
    lines = re.findall(r"\.loc 1 (\d+)", ptx)
    assert len(lines) == directives and lines[-1] == "1"
    assemble(ptx)


def test_the_disassembler_shows_inlined_lines(ptxc, assemble):
    cubin = ptxc.write("k.cubin", assemble(ptxc(LINES.read_text(), "--arch", "sm_90"), "-lineinfo"))
    listing = run(tool("nvdisasm"), "-gi", cubin)
    assert re.search(r'"/src/square.h", line 3 inlined at "/src/kernel.cu", line 12', listing)


def test_any_path_can_be_in_the_line_table(ptxc, assemble):
    source = LINES.read_text().replace("square.h", r"a\22b\5C\0A\C3\A9\5C")
    ptx = ptxc(source, "--arch", "sm_90")
    assert '.file 1 "/src/a%22b/%0A%C3%A9/-"\n' in ptx
    assert assemble(ptx, "-lineinfo")
