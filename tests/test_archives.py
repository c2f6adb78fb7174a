"""--link with archives and objects: which members are taken, and what damage is reported."""

import re
import struct

import pytest
from archives import KERNEL, archive, bitcode, member, result_for_4
from toolchain import libdevice, llvm_tool, run, tool

FIRST = """
@factor = external global i32
declare i32 @second(i32)
define i32 @first(i32 %x) {
  %factor = load i32, ptr @factor
  %y = mul i32 %x, %factor
  %z = call i32 @second(i32 %y)
  ret i32 %z
}"""
SECOND = """
@second = alias i32 (i32), ptr @hidden
define internal i32 @hidden(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}"""
FACTOR = "@factor = global i32 10"
# Linking any part of it would show, or fail.
UNWANTED = """
target triple = "nvptx64"
module asm "// unwanted"
@chosen = ifunc void (), ptr @second
declare i32 @first(i32)
@factor = available_externally global i32 11
define internal ptr @second() { ret ptr @first }"""
LIBRARY = {
    "unwanted.bc": UNWANTED,
    "factor.bc": FACTOR,
    "a member with a long name.bc": SECOND,
    "first.bc": FIRST,
}


def embedding(ptxc, name: str, text: str, triple: str = "x86_64", section: str = ".llvmbc"):
    ptxc.write("embedded", bitcode(text))
    source = f'.section {section},"e"\n.incbin "embedded"\n'
    command = llvm_tool("llvm-mc"), f"--triple={triple}", "--filetype=obj", "-o", name
    run(*command, input=source, cwd=ptxc.folder)
    return ptxc.folder / name


@pytest.mark.parametrize(
    "archiver",
    ["ar rc", "ar rcS", "llvm-ar rc", "llvm-ar --format=bsd rc", "llvm-ar --format=darwin rc"],
)
def test_only_the_needed_members_are_linked(ptxc, archiver):
    program, *options = archiver.split()
    paths = [ptxc.write(name, bitcode(text)) for name, text in LIBRARY.items()]
    notes = ptxc.write("lib.rmeta", "of odd length")
    run(tool(f"{program}-22", program), *options, ptxc.folder / "lib.a", notes, *paths)
    ptx = ptxc(KERNEL, "--link", "lib.a")
    assert result_for_4(ptx) == 41
    assert re.findall(r"\.visible \S+ (\w+)", ptx) == ["k"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_libraries_may_need_each_other_in_any_order(ptxc, level):
    ptxc.write("a.a", archive(FACTOR, UNWANTED))
    ptxc.write("b.a", archive(SECOND))
    ptxc.write("c.ll", FIRST)
    ptxc.write("empty.a", archive())
    for order in "a.a b.a c.ll", "c.ll empty.a b.a a.a":
        links = [f"--link={name}" for name in order.split()]
        assert result_for_4(ptxc(KERNEL, level, *links)) == 41


CONSTRUCTED = """
@factor = internal global i32 0
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}]
  [{i32, ptr, ptr} {i32 9, ptr @set_up, ptr null}]
define internal void @set_up() {
  store i32 10, ptr @factor
  ret void
}
define i32 @first(i32 %x) {
  %factor = load i32, ptr @factor
  ret i32 %factor
}"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("form", [str, bitcode, archive])
def test_a_library_brings_its_constructors(ptxc, assemble, form, level):
    ptxc.write("library", form(CONSTRUCTED))
    ptx = ptxc(KERNEL, level, "--link", "library")
    assert "__init_array_object_set_up" in ptx and "factor" in ptx
    assemble(ptx)


def test_a_member_that_is_not_needed_brings_no_constructor(ptxc):
    ptxc.write("lib.a", archive(FIRST, SECOND, FACTOR, CONSTRUCTED))
    assert "set_up" not in ptxc(KERNEL, "--link", "lib.a")


def test_the_first_definition_counts(ptxc):
    ptxc.write("a.a", archive(FIRST, SECOND, FACTOR, FACTOR.replace("10", "20")))
    ptxc.write("b.a", archive(FACTOR.replace("10", "30")))
    assert result_for_4(ptxc(KERNEL, "--link=a.a", "--link=b.a")) == 41
    assert result_for_4(ptxc(KERNEL, "--link=b.a", "--link=a.a")) == 121
    assert result_for_4(ptxc(f"{KERNEL}\n@factor = global i32 2", "--link=a.a")) == 9


def test_a_body_that_is_only_available_gets_its_definition(ptxc):
    ptxc.write("lib.a", archive(FIRST, SECOND, FACTOR))
    available = FIRST.replace("define", "define available_externally")
    module = KERNEL.replace("declare i32 @first(i32)", available)
    assert result_for_4(ptxc(module, "--link=lib.a", "-O0")) == 41


def test_a_routine_that_only_ptxc_calls_is_found_in_an_archive(ptxc, monkeypatch):
    module = (
        "define double @f(double %x) { %y = call double @llvm.exp.f64(double %x) ret double %y }"
    )
    ptxc.write("lib.a", b"!<arch>\n" + member("libdevice.bc/", libdevice().read_bytes()))
    expected = ptxc(module, "--link", libdevice())
    monkeypatch.setenv("PTXC_LIBDEVICE", "")
    assert ptxc(module, "--link=lib.a") == expected and "fma.rn.f64" in expected


def test_a_member_that_is_linked_for_a_routine_brings_its_constructors(ptxc, assemble):
    module = (
        "define double @f(double %x) { %y = call double @llvm.exp.f64(double %x) ret double %y }"
    )
    routine = "define double @__nv_exp(double %x) { ret double %x }"
    ptxc.write("lib.a", archive(CONSTRUCTED + routine))
    ptx = ptxc(module, "--link=lib.a")
    assert "__init_array_object_set_up" in ptx
    assemble(ptx)


def test_objects_of_each_class_and_byte_order(ptxc):
    objects = [
        embedding(ptxc, "first.o", FIRST),
        embedding(ptxc, "second.o", SECOND, "i386", ".llvm.lto"),
        embedding(ptxc, "factor.o", FACTOR, "powerpc64"),
        embedding(ptxc, "native.o", UNWANTED, section=".llvmbc.not"),
    ]
    run(llvm_tool("llvm-ar"), "rcS", ptxc.folder / "lib.rlib", *objects)
    assert result_for_4(ptxc(KERNEL, "--link=lib.rlib")) == 41
    assert result_for_4(ptxc(KERNEL, *(f"--link={path}" for path in objects[:3]))) == 41
    assert ptxc(embedding(ptxc, "k.o", KERNEL).read_bytes()) == ptxc(KERNEL)


def test_an_object_whose_counts_are_in_its_first_section(ptxc):
    elf = bytearray(embedding(ptxc, "k.o", KERNEL).read_bytes())
    (table,), (count, names) = struct.unpack_from("<Q", elf, 40), struct.unpack_from("<HH", elf, 60)
    struct.pack_into("<HH", elf, 60, 0, 0xFFFF)
    struct.pack_into("<QI", elf, table + 32, count, names)
    assert ptxc(bytes(elf)) == ptxc(KERNEL)


def test_what_clang_embeds(ptxc):
    source = "int first(int x) { return x * x; }"
    command = llvm_tool("clang"), "-O2", "-fembed-bitcode", "-xc", "-c", "-", "-o", "first.o"
    run(*command, input=source, cwd=ptxc.folder)
    run(tool("ar"), "rc", "lib.a", "first.o", cwd=ptxc.folder)
    assert result_for_4(ptxc(KERNEL, "--link=lib.a")) == 16


def error_for(ptxc, content: bytes) -> str:
    ptxc.write("k.ll", KERNEL)
    ptxc.write("lib.a", content)
    done = ptxc.run("k.ll", "--link", "lib.a")
    assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("damaged", "says"),
    [
        (member("a/", b"")[:59], "it ends within a member's header"),
        (b"x" * 60, "no member's header starts there"),
        (member("a/", b"12", size=3), "it ends within a member"),
        (member("a/", b"12", size=9_999_999_999), "it ends within a member"),
        (member("a/", b"12", size="-2"), "a member's header lacks a number"),
        (member("a/", b"12", size="1 1"), "a member's header lacks a number"),
        (member("/4", b"12"), "a member's name lies outside the table of names"),
        (member("#1/3", b"12"), "a member is shorter than its name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_archive(ptxc, damaged, says):
    content = b"!<arch>\n" + member("//", b"abc\n") + damaged
    assert error_for(ptxc, content) == f"lib.a: error: the archive is damaged at byte 72: {says}\n"


def test_an_error_in_a_member_names_it(ptxc):
    names = member("//", b"other/\nthe name of a member.o/\n")
    cut = error_for(ptxc, b"!<arch>\n" + names + member("/7", bitcode(FIRST)[:200]))
    assert cut.startswith("lib.a(the name of a member.o): error: the bitcode is damaged")
    elf = embedding(ptxc, "first.o", FIRST).read_bytes()
    cut = error_for(ptxc, b"!<arch>\n" + member("#1/4", b"f.o\0" + elf[:-1]))
    assert cut.startswith("lib.a(f.o): error: the object is damaged: the table of sections")
    wrong = "define i32 @first(i32 %x) { call void @llvm.unheard.of() ret i32 0 }"
    wrong = error_for(ptxc, archive(FACTOR, f"{wrong} declare void @llvm.unheard.of()"))
    assert re.match(r"lib\.a\(1\.bc\): error: .*llvm\.unheard\.of", wrong)


def test_archives_that_cannot_serve(ptxc):
    run(llvm_tool("llvm-ar"), "rcT", ptxc.folder / "thin.a", ptxc.write("f.bc", bitcode(FIRST)))
    assert "thin archive" in error_for(ptxc, (ptxc.folder / "thin.a").read_bytes())
    native = embedding(ptxc, "native.o", FIRST, section=".other").read_bytes()
    assert "no member" in error_for(ptxc, b"!<arch>\n" + member("native.o/", native))
    assert "object file with no LLVM bitcode" in error_for(ptxc, native)


@pytest.mark.parametrize("section", [".nvFatBinSegment", ".llvm.offloading"])
def test_the_hosts_bitcode_is_not_taken_for_device_code(ptxc, section):
    host = embedding(ptxc, "host.o", FIRST.replace("mul", "sub"))
    run(llvm_tool("llvm-objcopy"), f"--add-section={section}={ptxc.write('packed', 'code')}", host)
    assert re.search("an object for the host.*ptxc-launch", error_for(ptxc, host.read_bytes()))
    library = b"!<arch>\n" + member("host.o/", host.read_bytes())
    assert re.search("holds objects for the host.*nvlink", error_for(ptxc, library))
    ptxc.write("lib.a", library + archive(FIRST, SECOND, FACTOR)[8:])
    assert result_for_4(ptxc(KERNEL, "--link=lib.a")) == 41
