"""Variables: their padding, what linking keeps of them, and those that PTX has no form for."""

import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from toolchain import llvm_tool, run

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
        path = ptxc.write("second.ll", f"@c = {second}")
        if as_bitcode:
            run(llvm_tool("llvm-as"), path)
        ptx = ptxc(f"@c = {first}", "second.bc" if as_bitcode else "second.ll")
        assert declared(ptx, "c") == expected


def test_a_definition_that_grows_keeps_its_value(ptxc):
    ptxc.write("second.ll", "@c = common global [300 x i32] zeroinitializer")
    body = "%at = getelementptr i32, ptr @c, i32 %i; %r = load i32, ptr %at"
    ptx = ptxc("@c = global [2 x i32] [i32 7, i32 8]\n" + kernel(body), "second.ll")
    assert results(ptx, [0, 1, 2, 299]) == [7, 8, 0, 0]
