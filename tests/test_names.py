"""Whatever a name or a path holds, it stays text in the output, and no two names become one."""

import itertools
import re

import pytest
from kernels import stored_by, storing
from toolchain import ROOT

HOSTILE = [
    'a"b',
    "a'b",
    "a\nexit;",
    "a\rexit;",
    "a*/b",
    "a/*b",
    "a//b",
    "$a",
    "#a",
    "a b",
    "a\\",
    "%s%n",
]


def quoted(text: str) -> str:
    return '"' + "".join(f"\\{byte:02X}" for byte in text.encode()) + '"'


def short_names() -> list[str]:
    """Every way to join up to three of the pieces that respelling reads or writes."""
    pieces = ["a", ".", " ", "$", "_", "1", "_$_", "$20", "$1", "$func", "__unnamed_", "__param"]
    joined = (itertools.product(pieces, repeat=count) for count in (1, 2, 3))
    return sorted({"".join(parts) for parts in itertools.chain(*joined)} | set(HOSTILE))


@pytest.mark.parametrize("linkages", [[""], ["internal"], ["", "internal"]], ids=str)
def test_no_two_names_get_one_label(ptxc, assemble, linkages):
    names = ["@0", "@1", *(f"@{quoted(name)}" for name in short_names())]
    source = "".join(
        f"{name} = {linkage} addrspace(1) global i32 {number + 1}\n"
        for (number, name), linkage in zip(enumerate(names), itertools.cycle(linkages))
    )
    table = ", ".join(f"ptr addrspace(1) {name}" for name in names)
    ptx = ptxc(f"{source}@table = addrspace(1) global [{len(names)} x ptr addrspace(1)] [{table}]")
    values = dict(re.findall(r"\.u32 (\S+) = (\d+);", ptx))
    listed = re.search(r"table\[\d+\] = {(.*)}", ptx, re.S)[1].replace(",", " ").split()
    assert [int(values[label]) for label in listed] == list(range(1, len(names) + 1))
    assert assemble(ptx)


@pytest.mark.parametrize("linkage", ["", "internal"])
@pytest.mark.parametrize("name", ["__init_array_start", "__fini_array_end", "nvptx$device$init"])
def test_a_name_that_constructors_need(ptxc, assemble, linkage, name):
    entry = "[1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @f, ptr null}]"
    ptx = ptxc(f"""
        @llvm.global_ctors = appending global {entry}
        @llvm.global_dtors = appending global {entry}
        @{name} = {linkage} addrspace(1) global [2 x i32] [i32 1, i32 2]
        define void @f() {{ store volatile i32 1, ptr addrspace(1) @{name} ret void }}""")
    assert f" {name}{'$1' if linkage else ''}[2] = " in ptx
    assert assemble(ptx)


def without_comments(ptx: str) -> str:
    return re.sub(r"\t// .*\n| // .*", "", ptx)


@pytest.mark.parametrize("text", HOSTILE)
def test_explanations_stay_comments(ptxc, assemble, text):
    """The text is in the names of the input, a spec, the function and a value, and in a comment."""
    folder = text.rpartition("/")[0]
    (ptxc.folder / folder).mkdir(parents=True, exist_ok=True)
    value = '%"' + text.replace('"', "\\22") + '"'
    comment = re.sub("[\r\n]", " ", text)
    source = f"""define i32 @{quoted(text)}(i32 {value}) {{
      %r = mul i32 {value}, {value} ; {comment}
      ret i32 %r
    }}"""
    spec = ptxc.write(
        f"{text}.yaml",
        "format: 1\nrules: [{match: (mul a b), types: [i32], emit: 'mul.lo.u32 $r, $a, $b'}]",
    )
    done = ptxc.run("--explain", "--spec", spec, ptxc.write(text, source), "-o", "-")
    assert re.search(r"mul.lo.u32 .*; // .*\.yaml:2\n", done.stdout), done.stderr
    assert without_comments(done.stdout) == ptxc(source, "--spec", spec)
    assert assemble(done.stdout) == assemble(without_comments(done.stdout))


@pytest.mark.parametrize("text", HOSTILE)
def test_a_line_table_keeps_its_shape(ptxc, assemble, text):
    plain = (ROOT / "tests/golden/emit/lines.ll").read_text()
    source, count = re.subn(r'(?<=name: )"[^"]*"', lambda old: quoted(old[0][1:-1] + text), plain)
    ptx = ptxc(source, "--arch", "sm_90")
    files = re.findall(r'^\.file \d+ "[ !#-~]*"$', ptx, re.M)
    assert count > 2 and len(files) == ptxc(plain, "--arch", "sm_90").count(".file")
    assert assemble(ptx, "-lineinfo")


AWKWARD_NAMES = [
    *["a.b", "a_$_b", "a_$_b$1", "a b", "a$20b", "a\\22b", "a\\0Ab", "\\C3\\A9", "%r1", "%tid.x"],
    *["1st", "__unnamed_1st", "_", "$", "_$_$", "A7", "WARP_SZ", "function_name", "inlined_at"],
    *[
        "__param0",
        "__retval",
        "__call_param0",
        "__local_depot",
        "$L__BB1",
        "k$func",
        "ld",
        "generic",
    ],
    *["__nv_sinf", "__nv_sinf$1", "x" * 5000],
]


@pytest.mark.parametrize("linkage", ["", "internal"])
def test_every_name_gets_a_label_of_its_own(ptxc, assemble, linkage):
    variables, body = "", "%r0 = add i32 0, 0\n"
    for n, name in enumerate(AWKWARD_NAMES):
        variables += f'@"{name}" = {linkage} addrspace(1) global i32 {1 << n}\n'
        body += f'%v{n} = load volatile i32, ptr addrspace(1) @"{name}"\n'
        body += f"%r{n + 1} = add i32 %r{n}, %v{n}\n"
    ptx = ptxc(variables + storing(body + f"%r = add i32 %r{len(AWKWARD_NAMES)}, 0"))
    assert stored_by(ptx) == 2 ** len(AWKWARD_NAMES) - 1
    assert assemble(ptx)


def test_an_internal_name_yields_to_an_exported_one(ptxc):
    ptx = ptxc("""
        @a.b = internal addrspace(1) global i32 1
        @a_$_b = addrspace(1) global ptr addrspace(1) @a.b""")
    assert ".visible .global .align 8 .u64 a_$_b = a_$_b$1;" in ptx
