"""The entries of the DWARF, the options that choose it, and metadata that is broken or hostile."""

import re

import pytest
from debug.dwarf import Dwarf
from debug.modules import RAW, RECORDS, c_module, code_of, shapes_module, with_calls
from hosts import through_nvvm
from toolchain import attempt, llvm_tool, piped, run, tool


def names(entries) -> list[str]:
    return [entry["name"] for entry in entries]


def target_of(ptx: str) -> str:
    return re.search(r"^\.target sm_\d+(.*)", ptx, re.M)[1]


def ptxas_says(ptx: str, folder, *options: str) -> str:
    (folder / "in.ptx").write_text(ptx)
    done = attempt(tool("ptxas"), "-arch=sm_80", *options, "in.ptx", "-o", "out.cubin", cwd=folder)
    return done.stderr + f"status {done.returncode}" * (done.returncode != 0)


def machine_code(ptx: str, folder) -> str:
    assert ptxas_says(ptx, folder) == ""
    return run(llvm_tool("llvm-readelf"), "-x", ".text.start", folder / "out.cubin")


def test_the_declarations_of_cuda(ptxc):
    dwarf = Dwarf(ptxc(shapes_module("-O0"), "-O0"))
    box = dwarf.named("Box<float, 2>")
    assert (box.parent.tag, box.parent["name"], box["size"]) == ("namespace", "geometry", 40)
    assert [base["type"]["name"] for base in box.tagged("base class")] == ["Named", "Flags"]
    parameters = box.tagged("type parameter") + box.tagged("value parameter")
    assert [(e["name"], e["type"]["name"], e["value"]) for e in parameters] == [
        ("T", "float", None),
        ("N", "int", 2),
    ]
    assert (dwarf.named("corners").parent, dwarf.named("corners")["value"]) == (box, 4)
    (method,) = [entry for entry in box.tagged("function") if entry["name"] == "kind"]
    assert method["virtuality"] == 1
    assert any(e.own.get("specification") is method and e["low"] for e in dwarf.entries())
    assert dwarf.named("Diamond", "struct").tagged("base class")[0]["virtuality"] == 1
    assert dwarf.named("out")["type"].tag == "pointer"
    assert dwarf.named("which")["type"].tag == "member pointer"
    assert [e["type"]["name"] for e in dwarf.entries("pack")[0].children] == ["int", "char"]
    assert [entry["import"]["name"] for entry in dwarf.entries("using namespace")] == ["geometry"]
    assert names(dwarf.named("scaled").tagged("parameter")) == ["by_value", "factor"]
    classes = {name: dwarf.named(name)["class"] for name in ("weights", "counter", "box", "tile")}
    assert classes == {"weights": 4, "counter": 5, "box": 6, "tile": 8}
    variables = [e for e in dwarf.entries() if e.tag in ("variable", "parameter") and e["line"]]
    assert [entry["name"] for entry in variables if not entry["location"]] == []


def test_each_unit_has_its_own_entries(ptxc):
    dwarf = Dwarf(ptxc(RECORDS, "-O0"))
    assert [(unit["name"], unit["language"]) for unit in dwarf.units] == [
        ("records.rs", 0x1C),
        ("other.c", 0x0C),
    ]
    assert names(dwarf.entries("function")) == ["start", "other"]
    assert (dwarf.named("n")["class"], dwarf.named("folded")["value"]) == (2, 12)


@pytest.mark.parametrize(
    "options, target, has_dwarf, has_lines",
    [
        ("-O0", ", debug", True, True),
        ("-O2", "", True, True),
        ("-O2 --debug-target", ", debug", True, True),
        ("-O0 --debug-target=false", "", True, True),
        ("-O0 -gline-tables-only", "", False, True),
        ("-g0 -gline-tables-only", "", False, True),
        ("-gline-tables-only -g", "", True, True),
        ("-O0 -g0", "", False, False),
    ],
)
def test_options(ptxc, options, target, has_dwarf, has_lines):
    ptx = ptxc(RECORDS, *options.split())
    assert (target_of(ptx), ".debug_info" in ptx, ".loc " in ptx) == (target, has_dwarf, has_lines)


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "theirs, ours",
    [
        ("-opt=0", "-O0"),
        ("-g", "--debug-target"),
        ("-opt=0 -generate-line-info", "-O0 -gline-tables-only"),
        ("-g -opt=0 -generate-line-info", "-O0"),
    ],
)
def test_options_of_the_stand_in(ptxc, theirs, ours):
    ptx = ptxc(RECORDS, "--arch=sm_75", *ours.split())
    assert through_nvvm(RECORDS.encode(), *theirs.encode().split())[2] == ptx


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_lowering_gives_what_a_module_with_line_tables_gets(ptxc, level):
    lines_only = RECORDS.replace("FullDebug", "LineTablesOnly")
    assert ptxc(RECORDS, level, "-gline-tables-only") == ptxc(lines_only, level)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_calls_and_records_give_the_same(ptxc, level):
    assert "#dbg" not in with_calls(RECORDS)
    assert ptxc(with_calls(RECORDS), level) == ptxc(RECORDS, level)


@pytest.mark.parametrize(
    "version, module",
    [(22, lambda: RECORDS), (22, lambda: shapes_module("-O2"))]
    + [(14, lambda: shapes_module("-O1", clang="clang-14"))],
)
def test_bitcode_gives_the_same_as_text(ptxc, version, module):
    bitcode = piped(tool(f"llvm-as-{version}"), source=module().encode())
    text = piped(tool(f"llvm-dis-{version}"), source=bitcode)
    for level in "-O0", "-O2":
        ptx = ptxc(bitcode, level)
        assert ".debug_loc" in ptx and ptx == ptxc(text, level)


@pytest.mark.parametrize("options", [("-O0",), RAW, ("-O2",)])
def test_the_machine_code_is_the_same_without(ptxc, tmp_path, options):
    described, plain = (ptxc(shapes_module(*options), flag) for flag in ("-g", "-g0"))
    assert ".debug_info" in described and code_of(described) == code_of(plain)
    assert machine_code(described, tmp_path) == machine_code(plain, tmp_path)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("module", [lambda: RECORDS, lambda: shapes_module(*RAW)])
def test_ptxas_takes_it_in_silence(ptxc, tmp_path, module, level):
    ptx = ptxc(module(), level)
    assert ptxas_says(ptx, tmp_path, "-g", "-c") == ""
    dump = attempt(llvm_tool("llvm-dwarfdump"), tmp_path / "out.cubin").stdout
    assert dump.count("DW_TAG_variable") == len(Dwarf(ptx).entries("variable"))
    assert dump.count("DW_OP_fbreg") == ptx.count(".b64 __local_depot")


def test_code_with_no_line_leaves_its_scopes_their_addresses(ptxc, tmp_path):
    """The copy of `tag` is at line 0, and is all the code between two changes of scope."""
    source = """
        struct tag { char unused; };
        #define INLINE static inline __attribute__((always_inline))
        INLINE int inner(int n, struct tag tag) { return n + 1; }
        INLINE int outer(int n, struct tag tag) { return inner(n, tag); }
        __attribute__((nvptx_kernel)) void start(volatile int *probe, int n) {
            *probe = outer(n, (struct tag){0});
        }"""
    module = c_module(source, "-O0")
    assert "!DILocation(line: 0," in module
    assert ptxas_says(ptxc(module, "-O0"), tmp_path, "-g") == ""
    dump = attempt(llvm_tool("llvm-dwarfdump"), tmp_path / "out.cubin").stdout
    calls = dump[dump.index("DW_TAG_inlined_subroutine") :]
    addresses = re.findall(r"DW_AT_(?:low|high)_pc\s+\((\w+)", calls)
    assert len(addresses) == 4 and all(int(address, 16) for address in addresses)


def test_a_body_that_is_written_twice_keeps_its_names_once(ptxc, tmp_path):
    module = RECORDS + "@again = weak alias void (ptr, i32), ptr @start"
    ptx = ptxc(module, "-O0")
    assert ptx.count(".entry") == 2 and ptxas_says(ptx, tmp_path, "-g") == ""
    for name in set(re.findall(r"\.b64 (\$L__\w+|__local_depot\w+)", ptx)):
        assert len(re.findall(rf"{re.escape(name)}[:\[]", ptx)) == 1


def test_the_output_is_the_same_on_any_number_of_threads(ptxc):
    assert ptxc(shapes_module(*RAW), "-j4") == ptxc(shapes_module(*RAW), "-j1")


def with_type(node: str) -> str:
    """`square` gets the type !100."""
    return re.sub(r'(name: "square".*type: )!3', r"\1!100", RECORDS) + node


def test_a_name_stays_text(ptxc, tmp_path):
    ptx = ptxc(RECORDS.replace('"square"', r'"a\22}\0A.entry \FF\00rest"'), "-O0")
    assert Dwarf(ptx).named('a"}\n.entry \xff')["location"]
    assert ptx.count(".entry") == 1 and ptxas_says(ptx, tmp_path, "-g") == ""


@pytest.mark.parametrize(
    "node",
    [
        "!100 = !{}",
        "!100 = !DIMacro(type: 1)",
        "!100 = !DIDerivedType(tag: DW_TAG_unheard_of, baseType: !3)",
        '!100 = !DICompositeType(tag: DW_TAG_structure_type, name: "Inside", scope: !100)',
    ],
)
def test_a_type_that_makes_no_sense_is_missing(ptxc, tmp_path, node):
    ptx = ptxc(with_type(node), "-O0")
    assert Dwarf(ptx).named("square")["type"] is None and ptxas_says(ptx, tmp_path, "-g") == ""


def test_a_cycle_of_typedefs_ends(ptxc, tmp_path):
    ptx = ptxc(with_type('!100 = !DIDerivedType(tag: DW_TAG_typedef, name: "t", baseType: !100)'))
    assert Dwarf(ptx).named("t")["type"]["name"] == "t" and ptxas_says(ptx, tmp_path, "-g") == ""


@pytest.mark.parametrize(
    "node, says",
    [
        ("!100 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !101)", "!101 is not defined"),
        ("!100 = !DIBasicType{}", r"expected '\('"),
    ],
)
def test_a_broken_node_is_a_located_error_only_if_it_is_read(ptxc, node, says):
    ptxc.error(with_type(node), "-O0", at=str(RECORDS.count("\n") + 1), says=says)
    assert ptxc(RECORDS + node, "-O0") == ptxc(RECORDS, "-O0")
    assert ptxc(with_type(node), "-gline-tables-only")


def test_depth_needs_no_stack(ptxc):
    count = 30_000
    pointers = [
        f"!{n} = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{n + 2}, scope: !{n + 1})"
        for n in range(100, 100 + 2 * count, 2)
    ]
    spaces = [
        f'!{n} = !DINamespace(name: "n", scope: !{n + 2})' for n in range(101, 101 + 2 * count, 2)
    ]
    ends = [f"!{100 + 2 * count + step} = !DINamespace(scope: null)" for step in (0, 1)]
    ptx = ptxc(with_type("\n".join(pointers + spaces + ends)), "-O0")
    assert ptx.count("\n") > 2 * count


def test_shared_lists_do_not_multiply_the_output_without_bound(ptxc):
    count = 3000
    members = ", ".join(["!39"] * count)
    structs = [
        f"!{n} = distinct !DICompositeType(tag: DW_TAG_structure_type, elements: !99, "
        f"vtableHolder: !{n + 1})"
        for n in range(100, 100 + count)
    ]
    module = with_type("\n".join([*structs, f"!{100 + count} = !{{}}", f"!99 = !{{{members}}}"]))
    assert ptxc(module, "-O0").count("\n") < count * count / 10
