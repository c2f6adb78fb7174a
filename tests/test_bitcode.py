"""The reader of bitcode: it agrees with the reader of text, and refuses damage."""

import random
import struct

import pytest
from bitcode.by_hand import (
    ATTACHMENTS,
    BASIC_TYPES,
    CONSTANTS,
    FIRST_NEW_TYPE,
    FUNCTION,
    GROUPS,
    I32,
    LISTS,
    METADATA,
    ONE_BLOCK,
    POINTER,
    RETURN_LAST,
    TYPES,
    header,
    module,
    returning,
    running,
    sums,
)
from bitcode.writer import DEFINE_ABBREVIATION, ITEM_WIDTH, Block, fixed, record, stream, variable
from toolchain import ROOT, bitcode_of, llvm_tool, piped, tool

SAMPLES = ROOT / "tests/bitcode"

WITH_LINES = """
#line 1 "inner.h"
static inline __attribute__((always_inline)) int inner(int *p) { return p[1] * 3; }
static inline __attribute__((always_inline)) int middle(int *p) {
    { int x = inner(p); return x + inner(p + x); }
}
#line 1 "outer.c"
int outer(int *p, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
#line 7 "only_here.h"
        sum += middle(p + i);
    return sum;
}
int other(int *p) { return middle(p); }
"""


def sample(name: str) -> bytes:
    return bitcode_of((SAMPLES / name).read_text())


def same_as_text(ptxc, bitcode: bytes, disassembler: str, *options) -> str:
    ptx = ptxc(bitcode, *options)
    assert ptx == ptxc(piped(disassembler, source=bitcode), *options)
    return ptx


@pytest.mark.parametrize("options", [["-O2"], ["-O0"], ["--stop-after", "read"]], ids=" ".join)
def test_every_kind_of_record(ptxc, options):
    assert "kernel" in same_as_text(ptxc, sample("everything.ll"), llvm_tool("llvm-dis"), *options)


def test_typed_pointers(ptxc):
    bitcode = piped(tool("llvm-as-14"), source=(SAMPLES / "typed_pointers.ll").read_bytes())
    ptx = same_as_text(ptxc, bitcode, tool("llvm-dis-14"))
    assert ".entry kernel" in ptx and ".maxntid 64" in ptx and ".minnctapersm 2" in ptx


@pytest.mark.parametrize("holder", ["%holder", "[2 x %node]", "{ i8, %node }", "%node (%node)"])
def test_a_structure_points_to_a_type_that_holds_it(ptxc, holder):
    """LLVM lists such a type before the structure."""
    text = f"""
        %node = type {{ {holder}*, i32 }}
        %holder = type {{ i64, %node }}
        @node = addrspace(1) global %node zeroinitializer
        @holder = addrspace(1) global %holder zeroinitializer"""
    bitcode = piped(tool("llvm-as-14"), source=text.encode())
    ptx = same_as_text(ptxc, bitcode, tool("llvm-dis-14"))
    assert "node[16]" in ptx and "holder[24]" in ptx


def test_such_a_structure_holds_a_vector_of_a_type_that_is_listed_later(ptxc):
    text = """
        %node = type { %holder*, <4 x float> }
        %holder = type { %node, i8 }
        @node = addrspace(1) global %node zeroinitializer"""
    assert "node[32]" in ptxc(piped(tool("llvm-as-14"), source=text.encode()))


@pytest.mark.parametrize("version", [14, 22])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_line_tables(ptxc, version, level):
    clang = tool(f"clang-{version}"), "--target=nvptx64-nvidia-cuda", "-march=sm_75"
    arguments = level, "-g", "-emit-llvm", "-c", "-xc", "-", "-o", "-"
    bitcode = piped(*clang, *arguments, source=WITH_LINES.encode())
    ptx = same_as_text(ptxc, bitcode, tool(f"llvm-dis-{version}"), "--ptx", "8.0")
    assert "inlined_at" in ptx and "only_here.h" in ptx
    assert ".loc" not in ptxc(bitcode, "-g0").replace(".local", "")


def test_the_inliner_sees_the_same_sizes(ptxc):
    """The callees lie on both sides of the size up to which a shared function is inlined."""
    module, calls = "", ""
    for size in range(50, 1500, 50):
        steps = "".join(f"%v{n + 1} = mul i32 %v{n}, %v0\n" for n in range(size))
        module += f"define internal i32 @f{size}(i32 %v0) {{\n{steps}ret i32 %v{size}\n}}\n"
        calls += f"%r{size} = call i32 @f{size}(i32 %a)\nstore volatile i32 %r{size}, ptr %p\n"
    for name in "first", "second":
        module += f"define void @{name}(i32 %a, ptr %p) {{\n{calls}ret void\n}}\n"
    ptx = same_as_text(ptxc, bitcode_of(module), llvm_tool("llvm-dis"))
    assert "f50(" not in ptx and "f1450(" in ptx


def test_the_numbers_of_constants_change_nothing(ptxc):
    """Only bitcode makes constants of a getelementptr's plain indices.
    The guarded blocks repeat enough arithmetic for some to collide in the table of `hoist`."""
    chance = random.Random(1)
    terms = [
        [(chance.choice(["xor", "mul"]), chance.choice("abcd"), n) for n in numbers]
        for numbers in (chance.sample(range(3, 9999), 10) for _ in range(8))
    ]
    body = ""
    for n, row in enumerate(terms * 2):
        body += f"%go{n} = load volatile i1, ptr %p\nbr i1 %go{n}, label %do{n}, label %on{n}\n"
        body += f"do{n}:\n"
        for k, (operation, name, number) in enumerate(row):
            body += f"%v{n}.{k} = {operation} i32 %{name}, {number}\n"
            body += f"store volatile i32 %v{n}.{k}, ptr %p\n"
        body += f"br label %on{n}\non{n}:\n"
    head = "define void @f(ptr %p, i32 %a, i32 %b, i32 %c, i32 %d) {\n"
    numbers = sorted(number for row in terms for _, _, number in row)
    unused = "".join(f"getelementptr i64, ptr %p, i32 {number}\n" for number in numbers)
    module = bitcode_of(head + unused + body + "ret void\n}")
    same_as_text(ptxc, module, llvm_tool("llvm-dis"))


@pytest.mark.parametrize("options", [[], ["--stop-after", "inline"]], ids=" ".join)
def test_the_shared_parts_of_a_constant_are_visited_once(ptxc, options):
    """LLVM 14 folds the squares into one constant, which as a tree has half a million leaves."""
    depth, calls = 19, 20000
    squares = "\n".join(f"%v{n + 1} = mul i64 %v{n}, %v{n}" for n in range(depth))
    chain = "\n".join(f"%c{n + 1} = call i64 @g(i64 %c{n})" for n in range(calls))
    text = f"""@x = global i32 0
        define internal i64 @g(i64 %a) alwaysinline {{
          %v0 = ptrtoint i32* @x to i64
          {squares}
          %r = mul i64 %a, %v{depth}
          ret i64 %r
        }}
        define i64 @f(i64 %c0) {{ {chain} ret i64 %c{calls} }}"""
    bitcode = piped(tool("opt-14"), "-passes=instsimplify", source=text.encode())
    assert "call" not in ptxc(bitcode, *options)


def test_a_wrapper_and_padding_change_nothing(ptxc):
    bitcode = sample("everything.ll")
    wrapper = struct.pack("<5I", 0x0B17C0DE, 0, 23, len(bitcode), 0) + b"gap"
    assert ptxc(wrapper + bitcode + b"rest") == ptxc(bitcode + bytes(16)) == ptxc(bitcode)
    ptxc.error(wrapper + bitcode[:-1], says="its wrapper holds none")


def test_a_library_is_read_only_as_far_as_it_is_needed(ptxc):
    library = """
        define i32 @needed() { ret i32 42 }
        define void @impossible(ptr %p) { load <vscale x 2 x i8>, ptr %p ret void }"""
    ptxc.write("library.bc", bitcode_of(library))
    caller = """
        declare i32 @needed()
        define i32 @f() { %r = call i32 @needed() ret i32 %r }"""
    ptx = ptxc(caller, "--link", "library.bc")
    assert "42" in ptx and "impossible" not in ptx


def copying(type_: str) -> str:
    return (
        f"define void @f(ptr %p) {{ %v = load {type_}, ptr %p store {type_} %v, ptr %p ret void }}"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (copying("<vscale x 2 x i32>"), "in @f: PTX has no scalable vectors"),
        (copying("i8193"), "limit of 8192 bits"),
        (copying("<16385 x i8>"), "limit of 16384 lanes"),
        (copying("ptr addrspace(128)"), "limit of 127"),
        (copying("ppc_fp128"), "only another machine has"),
        ("@g = addrspace(128) global i8 0", "limit of 127"),
        ("@g = ifunc void (), ptr @f define ptr @f() { ret ptr null }", "no form for 'ifunc'"),
        ("define void @f() { call void @llvm.what() ret void } declare void @llvm.what()", "what"),
    ],
)
def test_what_ptx_cannot_have(ptxc, text, message):
    ptxc.error(bitcode_of(text), says=message)


# Files by hand


def abbreviation(*parts: str) -> str:
    return fixed(DEFINE_ABBREVIATION, ITEM_WIDTH) + variable(len(parts), 5) + "".join(parts)


def test_a_file_by_hand(ptxc):
    assert "42;" in ptxc(stream(returning(record(4, 84))))


def test_an_old_file_is_found_in_an_archive_by_its_names(ptxc):
    old = stream(returning(record(4, 84)))
    ptxc.write("old.a", f"!<arch>\n{'old.bc/':<48}{len(old):<10}`\n".encode() + old)
    user = "declare i32 @f(i32) define i32 @g() { %x = call i32 @f(i32 0) ret i32 %x }"
    assert "42;" in ptxc(user, "--link=old.a")


def test_byval_takes_its_type_from_an_old_pointer(ptxc):
    types = [record(11, 5, I32), record(8, FIRST_NEW_TYPE, 0), record(21, 0, I32, 4)]
    attributes = [Block(GROUPS, [record(3, 1, 1, 0, 3)]), Block(LISTS, [record(2, 1)])]
    body = [ONE_BLOCK, Block(CONSTANTS, [record(2)]), RETURN_LAST]
    assert "[20]" in ptxc(stream(module(body, types, attributes, header(5, attributes=1))))


# What LLVM 23 and 24 add. Each is `void @f(ptr %p)`, in which values 0 and 1 are @f and %p.

VOID, PTR, PROCEDURE, B64, B128, PAIR, F32, FLOATS = range(FIRST_NEW_TYPE, FIRST_NEW_TYPE + 8)
NEWER_TYPES = [record(2), record(25, 0), record(21, 0, VOID, PTR), record(27, 64), record(27, 128)]
NEWER_TYPES += [record(12, 2, B64), record(3), record(12, 2, F32)]
ALIGN_8, MONOTONIC, SYSTEM = 4, 2, 1
STORE_LAST = record(44, 2, 1, ALIGN_8, 0)


def constant(type_: int, value: str) -> Block:
    return Block(CONSTANTS, [record(1, type_), value])


NEWER = {
    "store b64 -2, ptr %p, align 8": [constant(B64, record(35, 5)), STORE_LAST],
    "store b128 36893488147419103233, ptr %p, align 8": [
        constant(B128, record(36, 2, 4)),
        STORE_LAST,
    ],
    "store <2 x b64> splat (b64 7), ptr %p, align 8": [constant(PAIR, record(35, 14)), STORE_LAST],
    "%b = bitcast ptr %p to b64 store b64 %b, ptr %p, align 8": [record(3, 1, B64, 11), STORE_LAST],
    "store b64 bitcast (ptr @f to b64), ptr %p, align 8": [
        constant(B64, record(11, 11, PTR, 0)),
        STORE_LAST,
    ],
    """%v = load atomic elementwise <2 x b64>, ptr %p monotonic, align 8
    store atomic volatile elementwise <2 x b64> %v, ptr %p monotonic, align 8""": [
        record(41, 1, PAIR, ALIGN_8, 0, MONOTONIC, SYSTEM, 1),
        record(45, 2, 1, ALIGN_8, 1, MONOTONIC, SYSTEM, 1),
    ],
    "atomicrmw elementwise fsub ptr %p, <2 x float> zeroinitializer monotonic, align 8": [
        constant(FLOATS, record(2)),
        record(59, 2, 1, 32 + 12, 0, MONOTONIC, SYSTEM, ALIGN_8),
    ],
    "atomicrmw fmaximumnum ptr %p, float 0.0 monotonic, align 8 "
    "atomicrmw fminimumnum ptr %p, float 0.0 monotonic, align 8": [
        constant(F32, record(2)),
        record(59, 2, 1, 21, 0, MONOTONIC, SYSTEM, ALIGN_8),
        record(59, 3, 2, 22, 0, MONOTONIC, SYSTEM, ALIGN_8),
    ],
    "%x = uitofp nsz nneg i32 3 to float store float %x, ptr %p, align 8": [
        constant(I32, record(4, 6)),
        record(3, 1, F32, 5, 8 << 1 | 1),
        record(44, 3, 1, ALIGN_8, 0),
    ],
}


def procedure(records: list, items=(), attributes=0) -> bytes:
    body = [ONE_BLOCK, *records, record(10)]
    return stream(module(body, NEWER_TYPES, items, header(PROCEDURE, attributes)))


@pytest.mark.parametrize("text", NEWER, ids=range(len(NEWER)))
def test_newer_records(ptxc, text):
    options = "--emit", "ir", "--stop-after", "read"
    wanted = ptxc(f"define void @f(ptr %p) {{ {text} ret void }}", *options)
    assert ptxc(procedure(NEWER[text]), *options) == wanted


@pytest.mark.parametrize(
    ("number", "modes"),
    [
        (0x55, "preservesign"),
        (0x50, "float: preservesign"),
        (0x05, "preservesign, float: ieee"),
        (0x11, "preservesign|ieee"),
        (0x44, "ieee|preservesign"),
        (0xAA, "positivezero"),
        (0xFF, "dynamic"),
    ],
)
def test_denormal_modes(ptxc, number, modes):
    group = record(3, 1, (1 << 32) - 1, 1, 106, number)
    items = [Block(GROUPS, [group]), Block(LISTS, [record(2, 1)])]
    squares = [record(20, 1, F32, ALIGN_8, 0), record(2, 1, 1, 2), record(44, 3, 1, ALIGN_8, 0)]
    assert ptxc(procedure(squares, items, 1)) == ptxc(f"""
        define void @f(ptr %p) denormal_fpenv({modes}) {{
          %x = load float, ptr %p, align 8
          %y = fmul float %x, %x
          store float %y, ptr %p, align 8
          ret void
        }}""")


def test_a_dead_block_is_checked(ptxc):
    needless_extension = record(3, 1, I32, 1)
    body = [record(1, 2), RETURN_LAST, needless_extension, RETURN_LAST]
    ptxc.error(stream(module(body)), "--check", says="'zext' cannot take")


UNABBREVIATED_START = record(0)[: ITEM_WIDTH + 6]
ARRAY, BLOB = "0" + fixed(3, 3), "0" + fixed(5, 3)
DAMAGE = {
    "it holds no module": Block(13, []),
    "has version 7": module(version=7),
    "more than 64 bits": running(UNABBREVIATED_START + "1" * 90),
    "longer than its block": running(UNABBREVIATED_START + variable(1 << 30, 6)),
    "a block is malformed": running(fixed(1, ITEM_WIDTH) + variable(11, 8) + variable(1, 4)),
    "an abbreviation is not defined": running(fixed(9, ITEM_WIDTH)),
    "an abbreviation is malformed": running(abbreviation(ARRAY, BLOB)),
    "a record is too short": running(record(2, 1)),
    "a type is not defined": module(types=[record(11, 2, 99)]),
    "a type is malformed": module(types=[record(12, 2, FUNCTION)]),
    "two tables of types": module(items=[Block(TYPES, BASIC_TYPES)]),
    "a type passes the limit of 256": module(
        types=[*[record(11, 1, FIRST_NEW_TYPE + step + 1) for step in range(300)], record(7, 8)]
    ),
    "type is of another sort": module(function=header(I32)),
    "a function's body is missing": module(body=None),
    "a name cannot have a zero byte": module(name=b"f\0"),
    "outside the table of strings": module(version=2, function=record(8, 0, 1, FUNCTION, 0, 0, 0)),
    "a variable has no type": module(items=[record(7, POINTER, 0, 0, 0, 0)]),
    "an alignment is out of range": module(items=[record(7, I32, 2, 0, 0, 34)]),
    "an attribute has an unknown form": module(items=[Block(GROUPS, [record(3, 1, 0, 9, 1, 1)])]),
    "a group of attributes is out of range": module(items=[Block(GROUPS, [record(3, 1 << 30, 0)])]),
    "list of attributes has an unknown form": module(items=[Block(LISTS, [record(1)])]),
    "a list of attributes is not defined": module(function=header(attributes=1)),
    "a constant is not defined": returning(record(10, 0, 1, 1)),
    "a constant has an unknown form": returning(record(99)),
    "a constant does not fit its type": returning(record(7, 0)),
    "limit of 256 levels": returning(record(10, 0, 2, 2)),
    r"limit of \d+ parts": returning(*sums(60, lambda value: value)),
    "a string of metadata lies outside": running(Block(METADATA, [record(35, 1, 1)])),
    "a node of metadata is not defined": module(
        items=[Block(METADATA, [record(4, *b"llvm.module.flags"), record(10, 5)])]
    ),
    "attached to no instruction": running(Block(ATTACHMENTS, [record(11, 5, 0, 0)])),
    "an instruction is unknown": running(record(14)),
    "no form for 'cleanuppad'": running(record(51)),
    "no form for 'ptrauth'": returning(record(33)),
    "an operator is unknown": running(record(2, 1, 1, 13)),
    "an ordering is unknown": running(record(36, 7, 0)),
    "a scope is not defined": running(record(36, 6, 2)),
    "a basic block is not defined": running(record(11, 1)),
    "the wrong number of basic blocks": module([record(1, 1 << 31), RETURN_LAST]),
    "wrong number of basic": running(RETURN_LAST),
    "an operand has the wrong type": running(record(2, 1, 2, 0)),
    "a value is not defined": running(record(2, 1, (1 << 32) - 9, 0)),
    "before its type is known": running(record(38, 2, 0, 0, 0, 2, 1)),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_damage_is_named(ptxc, message):
    ptxc.error(stream(DAMAGE[message]), says=message)


def test_one_module_to_a_file(ptxc):
    ptxc.error(stream(module(), module()), says="more than one module")
    ptxc.error(bitcode_of("") * 2, says="more than one module")


def test_a_file_that_is_cut_short(ptxc):
    bitcode = stream(returning(record(4, 84)))
    for length in range(4, len(bitcode), 3):
        ptxc.error(bitcode[:length], says="ends too soon|holds no module")


def test_flipped_bits_never_crash(ptxc):
    bitcode, chance = sample("everything.ll"), random.Random(0)
    statuses = set()
    for _ in range(200):
        damaged = bytearray(bitcode)
        damaged[chance.randrange(4, len(damaged))] ^= 1 << chance.randrange(8)
        done = ptxc.run(ptxc.write("damaged.bc", bytes(damaged)), "-o", "-")
        assert done.returncode == 0 or ": error: " in done.stderr.partition("\n")[0], done.stderr
        statuses.add(done.returncode)
    assert statuses == {0, 1}
