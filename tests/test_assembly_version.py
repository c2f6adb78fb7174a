"""The PTX version of a module with inline assembly is the lowest that ptxas takes."""

import os
import re

import pytest
from toolchain import NEWEST_PTXAS, OLDEST_ASSEMBLED_GPU, ROOT, attempt, tool

REGISTERS = ".reg .pred p; .reg .b8 c; .reg .b16 h; .reg .b32 r; .reg .b64 l;"


def escaped(text: str) -> str:
    return text.replace('"', r"\22").replace("\n", r"\0A")


def kernel(*calls: str) -> str:
    parameters = "i1 %flag, i32 %word, i64 %address"
    return f"define ptx_kernel void @k({parameters}) {{\n" + "\n".join(calls) + "\nret void }"


def call(text: str, constraints: str = "", arguments: str = "") -> str:
    return f'call void asm sideeffect "{escaped(text)}", "{constraints}"({arguments})'


def with_registers(statement: str) -> str:
    statement = re.sub(r"(\w)\*(\d)", lambda run: ", ".join(run[1] * int(run[2])), statement)
    wide = " .reg .b128 q;" if re.search(r"\bq\b", statement) else ""
    return call(f"{{ {REGISTERS}{wide} {statement}; }}")


def version_of(ptx: str) -> str:
    return re.search(r"^\.version (.*)", ptx, re.MULTILINE)[1]


def groups() -> list:
    text = (ROOT / "tests/assembly_versions.txt").read_text()
    found = re.findall(r"^(sm_\w+) (.+)\n((?:  .+\n)+)", text, re.MULTILINE)
    return [pytest.param(gpu, v, lines.splitlines(), id=f"{gpu} {v}") for gpu, v, lines in found]


@pytest.mark.parametrize(("gpu", "version", "statements"), groups())
def test_a_statement_gets_the_lowest_version_that_serves(ptxc, gpu, version, statements):
    calls = [with_registers(statement.strip()) for statement in statements]
    for each in calls:
        assert version_of(ptxc(kernel(each), "--arch", gpu)) == version, each

    number = int(re.search(r"\d+", gpu)[0])
    machine = gpu if number >= OLDEST_ASSEMBLED_GPU else f"sm_{OLDEST_ASSEMBLED_GPU}"

    def refused_lines(ptx: str) -> set[str]:
        # The unknown instruction stops ptxas once it has checked the others.
        source = ptxc.write("all.ptx", ptx.replace("ret;", "no_such_instruction;"))
        done = attempt(tool(NEWEST_PTXAS), f"-arch={machine}", source, "-o", os.devnull)
        assert "error" in done.stderr
        errors = re.findall(r"line (\d+); (?:error|fatal) +: (.*)", done.stderr)
        return {line for line, message in errors if "no_such_instruction" not in message}

    ptx = ptxc(kernel(*calls), "--arch", gpu)
    assert refused_lines(ptx) == set()
    if version != version_of(ptxc("", "--arch", gpu)):
        before = {"5.0": "4.3", "6.0": "5.0", "7.0": "6.5", "8.0": "7.8", "9.0": "8.8"}.get(
            version, f"{float(version) - 0.1:.1f}"
        )
        older = ptx.replace(f".version {version}", f".version {before}")
        assert len(refused_lines(older)) == len(calls)


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("again: @!p bar.cta.sync 0;", "7.8"),
        ("{{ @ p\n\tfence .proxy\n.alias ; }}", "7.5"),
        (".loc 1 2 3\nbmsk.wrap.b32 r, 5, r;", "7.6"),
        ("mov.u32 r, 0; // bar.cta.sync 0;\n/* ; tanh.approx.f32 r, r; */", "6.3"),
        ("/* a */ mov.u32 r, /* b; c, */ 0; // d\ntanh.approx.f32 r, r;", "7.0"),
        ("elect: bra elect; mov.u32 tanh, alloca;", "6.3"),
        ("min.f32 r, {r, r, r}; ld.v4.f32 {r, r, r, r}, [l];", "6.3"),
        ("cvt.rn.f16x2.e4m3x2 r, h;", "6.3"),
        ("@", "6.3"),
        ("} ] , : . /* mma", "6.3"),
        ("ld" + ".u8" * 100 + " r" + ", r" * 100, "6.3"),
    ],
)
def test_only_statements_count_however_they_are_laid_out(ptxc, text, version):
    assert version_of(ptxc(kernel(call(text)))) == version


COPY = "cp.async.ca.shared.global [0], [0], 4, "


@pytest.mark.parametrize(
    ("calls", "version"),
    [
        ([call(COPY + "$0;", "b", "i1 %flag")], "7.5"),
        ([call(COPY + "$0;", "r", "i32 %word")], "7.0"),
        ([call(".reg .pred skip, %t<2>;"), call(COPY + "%t1;")], "7.5"),
        ([call(".reg .pred t;"), call("{ .reg .b32 t; " + COPY + "t; }")], "7.0"),
        ([call("ld.L2::${0}B.u8 $1, [0];", "n,r", "i32 128, i32 %word")], "7.4"),
    ],
)
def test_operands_count_as_they_are_written_out(ptxc, calls, version):
    assert version_of(ptxc(kernel(*calls), "--arch", "sm_80")) == version


@pytest.mark.parametrize(
    ("text", "version"),
    [
        (".func f() .noreturn { trap; }", "6.4"),
        (".visible .func f(\n.param .b32 a\n)\n.abi_preserve 8\n{ ret; }", "9.0"),
        (".func f() { bar.cta.sync 0; ret; }", "7.8"),
    ],
)
def test_module_assembly_counts(ptxc, assemble, text, version):
    ptx = ptxc(f'module asm "{escaped(text)}"', "--arch", "sm_75" if version < "9" else "sm_80")
    assert version_of(ptx) == version and assemble(ptx)


@pytest.mark.parametrize(
    ("text", "version"),
    [(".common .global .u32 x;", "5.0"), (".func f() { ret; } .func g(); .alias g, f;", "6.3")],
)
def test_module_assembly_for_an_old_gpu(ptxc, assemble, text, version):
    ptx = ptxc(f'module asm "{escaped(text)}"', "--arch", "sm_50")
    assert version_of(ptx) == version and assemble(ptx)


def test_dead_assembly_does_not_count(ptxc):
    unused = kernel(call("bar.cta.sync 0;")).replace("ptx_kernel", "internal")
    assert version_of(ptxc(unused)) == "6.3"


def test_a_version_that_was_asked_for_stays(ptxc):
    assert version_of(ptxc(kernel(call("bar.cta.sync 0;")), "--ptx", "7.0")) == "7.0"


def test_an_overlay_adds_a_pattern(ptxc):
    entry = '{needs: {ptx: 8.2}, match: "frob.a.b !.c *, 7"}'
    ptxc.write("mine.yaml", f"format: 1\nassembly: [{entry}]\n")
    missed = "frob.b.a r, 7; frob.a.b.c r, 7; frob.a.b r, 70; frob.a.b r;"
    for text, version in (missed, "6.3"), ("frob.a.d.b r, 7, 8;", "8.2"):
        assert version_of(ptxc(kernel(call(text)), "--spec", "mine.yaml")) == version


@pytest.mark.parametrize(("pattern", "says"), [("ld.", "a modifier"), ("ld *, %", "type")])
def test_a_malformed_pattern_is_refused(ptxc, pattern, says):
    ptxc.write("mine.yaml", f'format: 1\nassembly: [{{needs: "", match: "{pattern}"}}]\n')
    ptxc.error("", "--spec", "mine.yaml", says=says)


def test_a_block_scale_with_no_vector_size_suits_an_older_ptxas_too(ptxc, assemble):
    statement = "tcgen05.mma.cta_group::1.kind::mxf8f6f4.block_scale [r], l, l, r, [r], [r], p"
    ptx = ptxc(kernel(with_registers(statement)), "--arch", "sm_100a")
    assert version_of(ptx) == "8.8" and assemble(ptx)
