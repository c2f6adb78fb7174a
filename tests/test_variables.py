"""Variables: their padding, what linking keeps of them, and those that PTX has no form for."""

import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from kernels import outcome, words
from toolchain import bitcode_of, llvm_tool, run, tool

levels = pytest.mark.parametrize("level", ["-O0", "-O2"])


def kernel(body: str) -> str:
    """The body has the i32 %i, and computes the i32 %r."""
    lines = body.replace(";", "\n")
    return f"""define ptx_kernel void @k(ptr %out, i32 %i) {{
        {lines}
        store i32 %r, ptr %out
        ret void
    }}\n"""


def results(ptx: str, indices=(0,)) -> list[int]:
    launches = [Launch("k", [Buffer(bytes(4)), struct.pack("<I", index)]) for index in indices]
    return [int.from_bytes(each.buffers[0], "little") for each in machine.run(ptx, launches)]


def declared(ptx: str, name: str) -> tuple[int, int]:
    """The variable's size and alignment."""
    found = re.search(rf"\.align (\d+) \.u(\d+) {name}\b(?:\[(\d+)\])?", ptx)
    return int(found[2]) // 8 * int(found[3] or 1), int(found[1])


PADDED = {"<3 x i32>": 16, "<3 x i8>": 4, "<5 x half>": 16, "i24": 4, "i72": 16, "<3 x ptr>": 32}


@pytest.mark.parametrize("space", [1, 3, 4])
def test_a_variable_has_its_tail_padding(ptxc, space):
    lines = [f"@v{n} = addrspace({space}) global {type_} undef" for n, type_ in enumerate(PADDED)]
    ptx = ptxc("\n".join(lines))
    assert [declared(ptx, f"v{n}")[0] for n in range(len(PADDED))] == list(PADDED.values())


@levels
@pytest.mark.parametrize(
    "makes",
    [
        "%v = addrspacecast ptr addrspace(3) @v to ptr;"
        "%w = addrspacecast ptr addrspace(3) @w to ptr",
        "%v = alloca <3 x i32>; %w = alloca i32",
    ],
)
def test_a_store_to_the_padding_spares_the_neighbour(ptxc, also_as_machine_code, level, makes):
    source = """@v = internal addrspace(3) global <3 x i32> undef
        @w = internal addrspace(3) global i32 undef
    """ + kernel(f"""{makes}; store volatile i32 42, ptr %w
        store volatile <4 x i32> splat (i32 7), ptr %v, align 16; %r = load volatile i32, ptr %w""")
    assert results(ptxc(source, level)) == [42]


@pytest.mark.parametrize("as_bitcode", [False, True])
@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("common global i32 0, align 64", "common global [24 x i8] zeroinitializer", (24, 64)),
        ("common global i64 0", "common global [24 x i8] zeroinitializer", (24, 8)),
        ("common global i32 0, align 16", "common global i32 0, align 4", (4, 16)),
        ("common global i32 0, align 16", "weak global [3 x i32] [i32 1, i32 2, i32 3]", (12, 16)),
        ("common global [5 x i32] zeroinitializer, align 16", "global i32 7", (20, 16)),
        ("external global [0 x i8], align 32", "global i32 7", (4, 32)),
        ("weak global i64 1", "global i32 7", (4, 8)),
    ],
)
def test_linking_keeps_what_each_input_counts_on(ptxc, as_bitcode, one, other, expected):
    for first, second in (one, other), (other, one):
        text = f"@c = {second}"
        ptx = ptxc(f"@c = {first}", ptxc.write("second", bitcode_of(text) if as_bitcode else text))
        assert declared(ptx, "c") == expected


@levels
@pytest.mark.parametrize(
    ("type_", "lanes"), [("[8 x i32]", 4), ("{i32, i32}", 2), ("[2 x <{i32}>]", 2)]
)
def test_a_definition_has_the_alignment_that_opt_assumes(ptxc, level, type_, lanes):
    """opt gives accesses this alignment, and leaves the variable with none."""
    body = f"""%vector = insertelement <{lanes} x i32> zeroinitializer, i32 %i, i32 1
        store volatile <{lanes} x i32> %vector, ptr addrspace(3) @v, align {4 * lanes}
        %r = load volatile i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @v, i32 1)"""
    ptx = ptxc(f"@v = internal addrspace(3) global {type_} undef\n" + kernel(body), level)
    assert results(ptx, [42]) == [42]


def test_a_declaration_is_constant_only_for_its_own_input(ptxc):
    reader = "@c = external constant i32\ndefine i32 @read() { %r = load i32, ptr @c ret i32 %r }"
    writer = "@c = external global i32\ndeclare void @change()\n" + kernel(
        "%old = load i32, ptr @c; call void @change(); %new = load i32, ptr @c;"
        "%r = sub i32 %new, %old"
    )
    for first, second in (reader, writer), (writer, reader):
        ptx = ptxc(first, ptxc.write("second.ll", second))
        assert ptx.partition(".entry")[2].partition("ret;")[0].count("ld.global.b32") == 2


@levels
def test_an_alloca_has_the_alignment_that_llvm_gives_it(ptxc, level):
    body = """%one = alloca {i32, i32, i32}; %other = alloca {i32, i32, i32}
        %wide = zext i32 %i to i64
        store volatile i64 %wide, ptr %one; store volatile i64 %wide, ptr %other
        %r = load volatile i32, ptr %one"""
    assert results(ptxc(kernel(body), level), [42]) == [42]


@pytest.mark.parametrize(
    ("layout", "type_", "align"),
    [
        ("e", "i64", 8),
        ("e-i32:32:128", "[3 x i32]", 16),
        ("e-a:0:256", "{i8}", 32),
        ("e-p:64:64:128", "ptr", 16),
        ("e-i64:64", "i32", 4),
    ],
)
def test_an_alloca_has_the_alignment_that_the_layout_prefers(ptxc, layout, type_, align):
    source = f"""target datalayout = "{layout}"
        define ptr @f() {{ %p = alloca {type_} ret ptr %p }}"""
    assert f", align {align}\n" in ptxc(source, "--stop-after", "read")


def test_a_definition_that_grows_keeps_its_value(ptxc):
    ptxc.write("second.ll", "@c = common global [300 x i32] zeroinitializer")
    body = "%at = getelementptr i32, ptr @c, i32 %i; %r = load i32, ptr %at"
    ptx = ptxc("@c = global [2 x i32] [i32 7, i32 8]\n" + kernel(body), "second.ll")
    assert results(ptx, [0, 1, 2, 299]) == [7, 8, 0, 0]


WEAK = """@w = extern_weak addrspace(1) global i32
@empty = extern_weak addrspace(1) global {i8}
define internal i32 @read(ptr %p) noinline {
  %r = load i32, ptr %p
  ret i32 %r
}
"""
TESTER = """define i32 @test(ptr %p) noinline {
  %is = icmp ne ptr %p, null
  %r = zext i1 %is to i32
  ret i32 %r
}
"""
W, EMPTY = (f"ptr addrspacecast (ptr addrspace(1) @{name} to ptr)" for name in ("w", "empty"))


@levels
@pytest.mark.parametrize(
    ("more", "body", "directive"),
    [
        (TESTER, f"%r = load i32, {W}", ".weak"),
        ("", f"%r = call i32 @read({W})", ".weak"),
        (TESTER, f"%r = call i32 @read({EMPTY})", ".weak"),
        ("", f"%is = icmp ne {W}, null; %r = zext i1 %is to i32", ".extern"),
        ("", f"%is = icmp ne {EMPTY}, null; %r = zext i1 %is to i32", ".extern"),
        (
            "",
            f"%n = ptrtoint {W} to i64; %is = icmp eq i64 %n, 0; %r = zext i1 %is to i32",
            ".extern",
        ),
        (TESTER, f"%r = call i32 @test({W})", ".extern"),
        (f"{TESTER}@holder = global {W}", "%r = add i32 %i, 1", ".extern"),
    ],
)
def test_an_extern_weak_variable_is_defined_unless_it_may_be_tested(
    ptxc, level, more, body, directive
):
    ptx = ptxc(f"{WEAK}{more}\n{kernel(body)}", level)
    assert re.findall(r"^(\S+) \.global .* (?:w|empty)\b", ptx, re.MULTILINE) == [directive]


@pytest.mark.parametrize("declaration", ["addrspace(3) global i32", "global [0 x i32]"])
def test_an_extern_weak_variable_that_cannot_be_defined_stays_extern(ptxc, declaration):
    space = "addrspace(3)" if "addrspace" in declaration else ""
    ptx = ptxc(f"@w = extern_weak {declaration}\n" + kernel(f"%r = load i32, ptr {space} @w"))
    assert re.search(r"^\.extern .* w\b", ptx, re.MULTILINE)


@pytest.mark.parametrize("space", [1, 4])
def test_an_extern_weak_variable_links_with_or_without_a_definition(ptxc, assemble, space):
    user = f"@w = extern_weak addrspace({space}) global i32\n"
    user += kernel(f"%r = load i32, ptr addrspace({space}) @w")
    ptxc.write("user.cubin", assemble(ptxc(user)))
    ptxc.write("owner.cubin", assemble(ptxc(f"@w = addrspace({space}) global i32 7")))
    for objects, binding in (["user.cubin"], "WEAK"), (["user.cubin", "owner.cubin"], "GLOBAL"):
        run(tool("nvlink"), "-arch=sm_75", *objects, "-o", "linked.cubin", cwd=ptxc.folder)
        symbols = run(llvm_tool("llvm-readelf"), "--symbols", ptxc.folder / "linked.cubin")
        assert re.search(rf"{binding} .* w$", symbols, re.MULTILINE)


SHARED = """@one = internal addrspace(3) global i32 undef
@two = internal addrspace(3) global [2 x i32] undef
@far = internal addrspace(1) global i32 40
"""
ONE, TWO = "ptr addrspace(3) @one", "ptr addrspace(3) @two"
THREE = f"ptr addrspace(3) getelementptr (i32, {TWO}, i32 1)"
FAR = "ptr addrspacecast (ptr addrspace(1) @far to ptr)"
GENERIC = ", ".join(f"ptr addrspacecast ({each} to ptr)" for each in (ONE, TWO, THREE))
POINTERS = f"[4 x ptr] [{GENERIC}, {FAR}]"
ROW = "<{i8, ptr addrspace(3), i16}>"
ROWS = ", ".join(f"{ROW} <{{i8 1, {each}, i16 {n}}}>" for n, each in enumerate([ONE, TWO, THREE]))
PICK = "%at = getelementptr ptr, PTR @table, i32 %i"
READ = "%p = load ptr, PTR %at; %r = load i32, ptr %p"

# The table's value, more of the module, a body, and its result for each index. PTR is a pointer
# into the table's space.
TABLES = {
    "shared pointers": (
        f"[3 x ptr addrspace(3)] [{ONE}, {TWO}, {THREE}]",
        "",
        """%at = getelementptr ptr addrspace(3), PTR @table, i32 %i
           %p = load ptr addrspace(3), PTR %at; %r = load i32, ptr addrspace(3) %p""",
        [10, 20, 30],
    ),
    "generic pointers": (POINTERS, "", f"{PICK}; {READ}", [10, 20, 30, 40]),
    "among numbers": (
        f"[3 x {ROW}] [{ROWS}]",
        "",
        f"""%at = getelementptr {ROW}, PTR @table, i32 %i; %row = load {ROW}, PTR %at, align 1
            %p = extractvalue {ROW} %row, 1; %x = load i32, ptr addrspace(3) %p
            %n = extractvalue {ROW} %row, 2; %y = zext i16 %n to i32; %r = add i32 %x, %y""",
        [10, 21, 32],
    ),
    "copied to the stack": (
        POINTERS,
        "",
        """%copy = alloca [4 x ptr]; call void @llvm.memcpy(ptr %copy, PTR @table, i64 32, i1 0)
           %at = getelementptr ptr, ptr %copy, i32 %i; %p = load ptr, ptr %at
           %r = load i32, ptr %p""",
        [10, 20, 30, 40],
    ),
    "walked in a loop": (
        POINTERS,
        "",
        """%end = getelementptr ptr, PTR @table, i32 %i; br label %loop
           loop: %at = phi PTR [@table, %start], [%next, %loop]
           %next = getelementptr ptr, PTR %at, i32 1; %done = icmp eq PTR %at, %end
           br i1 %done, label %found, label %loop; found: """
        + READ,
        [10, 20, 30, 40],
    ),
    "returned from a function": (
        POINTERS,
        "define internal ptr @get() noinline { ret ANY }",
        "%t = call ptr @get(); %at = getelementptr ptr, ptr %t, i32 %i;"
        + READ.replace("PTR", "ptr"),
        [10, 20, 30, 40],
    ),
    "behind another table": (
        POINTERS,
        "@outer = private constant [2 x ptr] [ptr @outer, ANY]",
        """%self = load volatile ptr, ptr @outer; %second = getelementptr ptr, ptr %self, i32 1
           %t = load ptr, ptr %second; %at = getelementptr ptr, ptr %t, i32 %i;"""
        + READ.replace("PTR", "ptr"),
        [10, 20, 30, 40],
    ),
    "read through ldg": (
        POINTERS,
        "",
        """%at = getelementptr ptr, ANY, i32 %i
           %p = call ptr @llvm.nvvm.ldg.global.p.p0.p0(ptr %at, i32 8); %r = load i32, ptr %p""",
        [10, 20, 30, 40],
    ),
}


def table_module(value: str, more: str, body: str, space: int) -> str:
    fill = f"start: store i32 10, {ONE}; store i32 20, {TWO}; store i32 30, {THREE}"
    source = f"{SHARED}@table = private addrspace({space}) constant {value}\n{more}\n"
    source += kernel(f"{fill}; {body}")
    generic = "ptr addrspacecast (PTR @table to ptr)" if space else "ptr @table"
    return source.replace("ANY", generic).replace("PTR", f"ptr addrspace({space})")


@levels
@pytest.mark.parametrize("space", [0, 1, 4])
@pytest.mark.parametrize("use", TABLES)
def test_a_table_of_shared_addresses(ptxc, level, space, use):
    *parts, expected = TABLES[use]
    ptx = ptxc(table_module(*parts, space), level)
    assert results(ptx, range(len(expected))) == expected


@pytest.mark.parametrize("use", ["generic pointers", "among numbers", "behind another table"])
def test_a_table_of_shared_addresses_as_machine_code(ptxc, monkeypatch, use):
    monkeypatch.setenv("PTXC_RUN_ON", machine.EMULATOR)
    *parts, expected = TABLES[use]
    ptx = ptxc(table_module(*parts, 0), "-nvptx-short-ptr")
    assert results(ptx, range(len(expected))) == expected


@levels
def test_a_global_pointer_to_such_a_table_cannot_escape(ptxc, level):
    source = table_module(POINTERS, "declare i32 @f(PTR)", "%r = call i32 @f(PTR @table)", 1)
    ptxc.error(source, level, at="10", says="'table' holds the addresses of shared variables")


# More of the module, and a body that gets the table's generic address back as %t.
ESCAPES = {
    "a result": ("define internal ptr @get() noinline { ret ANY }", "%t = call ptr @get()"),
    "an argument": (
        "define internal ptr @same(ptr %p) noinline { ret ptr %p }",
        "%t = call ptr @same(ANY)",
    ),
    "memory": ("", "store volatile ANY, ptr %out; %t = load volatile ptr, ptr %out"),
    "a constant vector": (
        "",
        "store volatile <2 x ptr> <ANY, ptr null>, ptr %out; %t = load volatile ptr, ptr %out",
    ),
    "another table": ("@outer = private constant ANY", "%t = load volatile ptr, ptr @outer"),
    "a back edge": (
        "",
        """br label %loop; loop: %t = phi ptr [null, %start], [GENERIC, %loop]
           %again = icmp eq ptr %t, null; br i1 %again, label %loop, label %found; found:""",
    ),
}


@levels
@pytest.mark.parametrize("space", [1, 4])
@pytest.mark.parametrize("route", ESCAPES)
def test_an_escaped_table_cannot_be_cast_back(ptxc, level, space, route):
    more, fetch = ESCAPES[route]
    fetch = fetch.replace("GENERIC", "addrspacecast (PTR @table to ptr)")
    body = f"{fetch}; %back = addrspacecast ptr %t to PTR; {PICK}; {READ}"
    source = table_module(POINTERS, more, body.replace("ptr, PTR @table", "ptr, PTR %back"), space)
    line = source[: source.index("%back =")].count("\n") + 1
    ptxc.error(source, level, at=str(line), says="must stay generic, since it may point at 'table'")


@levels
def test_other_pointers_may_be_cast_beside_a_table_that_does_not_escape(ptxc, level):
    body = f"""store volatile {FAR}, ptr %out; %t = load volatile ptr, ptr %out
        %far = addrspacecast ptr %t to PTR; %x = load i32, PTR %far
        {PICK}; %p = load ptr, PTR %at; %y = load i32, ptr %p; %r = add i32 %x, %y"""
    ptx = ptxc(table_module(POINTERS, "", body, 1), level)
    launches = [Launch("k", [Buffer(bytes(8)), struct.pack("<I", index)]) for index in range(2)]
    assert [each.buffers[0][0] for each in machine.run(ptx, launches)] == [50, 60]


@pytest.mark.parametrize("kind", ["constant", "internal global"])
def test_such_a_table_that_others_may_see_or_write_is_refused(ptxc, kind):
    source = table_module(POINTERS, "", f"{PICK}; {READ}", 0).replace("private", "")
    source = source.replace("addrspace(0) constant", kind)
    ptxc.error(source, at="4", says="address of the shared variable 'one'")


def ring(name: str) -> str:
    return f"""
        @self = internal global ptr @self
        @a = internal global {{ptr, i32}} {{ptr @b, i32 5}}
        @b = internal global {{ptr, i32}} {{ptr @a, i32 7}}
        define ptx_kernel void @{name}(ptr %p) {{
          %self = load volatile ptr, ptr @self
          %same = icmp eq ptr %self, @self
          %a = load volatile ptr, ptr @b
          %field = getelementptr i8, ptr %a, i32 8
          %five = load i32, ptr %field
          %r = select i1 %same, i32 %five, i32 0
          store i32 %r, ptr %p
          ret void
        }}"""


def test_internal_variables_in_a_cycle_are_read(ptxc):
    assert outcome(ptxc(ring("k")), words(0)) == words(5)


def test_internal_variables_in_a_cycle_do_not_clash_between_modules(ptxc, assemble):
    modules = [ptxc(ring(name)) for name in ("one", "two")]
    one, two = (set(re.findall(r"\.visible \.global .* ([\w$]+)\S* =", ptx)) for ptx in modules)
    assert len(one) == len(two) == 2
    assert not one & two
    for ptx in modules:
        assemble(ptx)
