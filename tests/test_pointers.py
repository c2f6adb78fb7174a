"""Generic pointers keep their value and their target, whatever space they are inferred to be in."""

import re
import struct

import pytest
from execution import machine
from kernels import define, outcome, words

OBJECTS = {
    "shared": "%first = addrspacecast ptr addrspace(3) @tile to ptr",
    "local": "%first = alloca [1024 x i32]",
    "global": "%first = addrspacecast ptr addrspace(1) @area to ptr",
}
MODULE = """
@tile = internal addrspace(3) global [1024 x i32] undef, align 4
@area = internal addrspace(1) global [1024 x i32] zeroinitializer, align 4
define internal i32 @get(ptr %base, i32 %i) noinline {
  %at = getelementptr i32, ptr %base, i32 %i
  %v = load i32, ptr %at
  ret i32 %v
}
define internal void @put(i64 %address) {
  %p = inttoptr i64 %address to ptr
  store i32 5, ptr %p
  ret void
}
define internal i32 @second(ptr byval([2 x i32]) align 4 %pair) noinline {
  %local = addrspacecast ptr %pair to ptr addrspace(5)
  %at = getelementptr inbounds i32, ptr addrspace(5) %local, i32 1
  %v = load i32, ptr addrspace(5) %at
  ret i32 %v
}
"""
FAR = 1 << 28

# Each has `%first`, an object of 1024 words, and `%n`; it gives what `%out` must hold.
CASES = {
    "a view from below": (
        FAR,
        42,
        """store i32 42, ptr %first
        %back = sub i32 0, %n
        %view = getelementptr i32, ptr %first, i32 %back
        %v = call i32 @get(ptr %view, i32 %n)
        store i32 %v, ptr %out""",
    ),
    "a view through a select and a freeze": (
        FAR,
        42,
        """store i32 42, ptr %first
        %back = sub i32 0, %n
        %below = getelementptr nusw i32, ptr %first, i32 %back
        %is = icmp ne i32 %n, 0
        %chosen = select i1 %is, ptr %below, ptr %first
        %view = freeze ptr %chosen
        %v = call i32 @get(ptr %view, i32 %n)
        store i32 %v, ptr %out""",
    ),
    "a loop down past the start": (
        1000,
        2,
        """%back = sub i32 0, %n
        %last = getelementptr i32, ptr %first, i32 %n
        br label %loop
        loop:
        %p = phi ptr [ %last, %entry ], [ %next, %loop ]
        %turns = phi i32 [ 0, %entry ], [ %more, %loop ]
        store volatile i32 %turns, ptr %p
        %more = add i32 %turns, 1
        %next = getelementptr i32, ptr %p, i32 %back
        %again = icmp uge ptr %next, %first
        br i1 %again, label %loop, label %done
        done:
        store i32 %more, ptr %out""",
    ),
    "four gigabytes apart": (
        1 << 30,
        0,
        """%far = getelementptr i32, ptr %first, i32 %n
        %same = icmp eq ptr %far, %first
        %v = zext i1 %same to i32
        store i32 %v, ptr %out""",
    ),
    "an integer of a pointer that has strayed": (
        0,
        5,
        """%from = ptrtoint ptr %first to i64
        %to = ptrtoint ptr %out to i64
        %distance = sub i64 %to, %from
        %moved = getelementptr i8, ptr %first, i64 %distance
        %address = ptrtoint ptr %moved to i64
        call void @put(i64 %address)""",
    ),
    "a frozen pointer from nowhere": (
        0,
        1,
        """%picks = icmp eq i32 %n, 0
        %wild = getelementptr i8, ptr poison, i32 %n
        %frozen = freeze ptr %wild
        %p = select i1 %picks, ptr %frozen, ptr %first
        %same = icmp eq ptr %p, %frozen
        %v = zext i1 %same to i32
        store i32 %v, ptr %out""",
    ),
    "a by-value argument in the local space": (
        6,
        6,
        """%at = getelementptr i32, ptr %first, i32 1
        store i32 %n, ptr %at
        %v = call i32 @second(ptr byval([2 x i32]) align 4 %first)
        store i32 %v, ptr %out""",
    ),
}
CONFIGURATIONS = [["-O0"], ["-O2"], ["-O2", "-nvptx-short-ptr"]]


def kernel(first: str, body: str) -> str:
    head = "define ptx_kernel void @k(ptr %out, i32 %n)"
    return f"{MODULE}{head} {{\nentry:\n{first}\n{body}\nret void\n}}\n"


def word_after(ptx: str, n: int, threads: int = 1) -> int:
    arguments = [machine.Buffer(bytes(4)), struct.pack("<i", n)]
    [result] = machine.run(ptx, [machine.Launch("k", arguments, block=(threads, 1, 1))])
    assert not isinstance(result, machine.Fault), result
    return struct.unpack("<i", result.buffers[0])[0]


@pytest.mark.parametrize("options", CONFIGURATIONS, ids=" ".join)
@pytest.mark.parametrize("space", OBJECTS)
@pytest.mark.parametrize("case", CASES)
def test_value(ptxc, case, space, options):
    n, expected, body = CASES[case]
    assert word_after(ptxc(kernel(OBJECTS[space], body), *options), n) == expected


def test_accesses_of_a_pointer_that_may_stray_stay_in_its_space(ptxc):
    ptx = ptxc(kernel(OBJECTS["shared"], CASES["a loop down past the start"][2]))
    assert "st.volatile.shared" in ptx


def test_an_integer_of_a_pointer_within_its_object_keeps_the_space(ptxc):
    body = """%at = getelementptr inbounds i32, ptr %first, i32 %n
        %address = ptrtoint ptr %at to i64
        call void @put(i64 %address)"""
    assert "st.shared" in ptxc(kernel(OBJECTS["shared"], body))


@pytest.mark.parametrize("options", CONFIGURATIONS, ids=" ".join)
def test_an_atomic_at_a_distance_from_the_stack_is_still_atomic(ptxc, options):
    body = """%this = ptrtoint ptr %first to i64
        %target = ptrtoint ptr %out to i64
        %distance = sub i64 %target, %this
        %address = add i64 %this, %distance
        %p = inttoptr i64 %address to ptr
        %old = atomicrmw add ptr %p, i32 1 monotonic"""
    ptx = ptxc(kernel(OBJECTS["local"], body), *options)
    assert "atom." in ptx
    assert word_after(ptx, 0, threads=32) == 32


@pytest.mark.parametrize("options", CONFIGURATIONS, ids=" ".join)
def test_an_atomic_at_a_distance_from_shared_memory_may_be_on_the_stack(ptxc, options):
    body = """%slot = alloca i32
        store i32 40, ptr %slot
        %from = ptrtoint ptr %first to i64
        %to = ptrtoint ptr %slot to i64
        %distance = sub i64 %to, %from
        %address = add i64 %from, %distance
        %p = inttoptr i64 %address to ptr
        %old = atomicrmw add ptr %p, i32 2 monotonic
        %v = load i32, ptr %slot
        store i32 %v, ptr %out"""
    assert word_after(ptxc(kernel(OBJECTS["shared"], body), *options), 0) == 42


def test_guarded_accesses_in_a_row_share_their_address(ptxc):
    body = "; ".join(
        f"""%j{k} = add nsw i32 %i, {k}; %c{k} = icmp slt i32 %j{k}, 4;
        br i1 %c{k}, label %then{k}, label %next{k}; then{k}:;
        %q{k} = getelementptr inbounds i8, ptr %p, i32 %j{k}; store i8 {k}, ptr %q{k};
        br label %next{k}; next{k}:"""
        for k in range(1, 5)
    )
    ptx = ptxc(define("ptx_kernel void @k(ptr %p, i32 %i)", f"{body}; ret void"))
    assert len(set(re.findall(r"st\.global\.\w+ \[(%rd\d+)\+", ptx))) == 1
    launch = machine.Launch("k", [machine.Buffer(bytes(6)), (1).to_bytes(4, "little")])
    assert machine.run(ptx, [launch])[0].buffers == [bytes([0, 0, 1, 2, 0, 0])]


@pytest.mark.parametrize("callee", ["inner", "other_name"])
def test_a_called_kernel_takes_pointers_to_any_space(ptxc, assemble, callee):
    ptx = ptxc(f"""
        @tile = internal addrspace(3) global i32 undef
        @other_name = internal alias void (ptr, ptr), ptr @inner
        define ptx_kernel void @inner(ptr noalias %to, ptr noalias readonly %from) {{
          %x = load i32, ptr %from
          %y = add i32 %x, 1
          store i32 %y, ptr %to
          ret void
        }}
        define ptx_kernel void @k(ptr %p) {{
          %slot = alloca i32
          store i32 40, ptr %slot
          %tile = addrspacecast ptr addrspace(3) @tile to ptr
          call void @{callee}(ptr %tile, ptr %slot)
          call void @{callee}(ptr %p, ptr %tile)
          ret void
        }}""")
    assert outcome(ptx, words(0)) == words(42)
    assemble(ptx)


@pytest.mark.parametrize("index", ["2", "%n"])
def test_the_lanes_of_a_vector_have_no_padding(ptxc, index):
    body = f"""store <4 x i24> <i24 10, i24 11, i24 12, i24 13>, ptr %first, align 4
        %at = getelementptr <4 x i24>, ptr %first, i32 0, i32 {index}
        %lane = load i24, ptr %at, align 1
        %v = zext i24 %lane to i32
        store i32 %v, ptr %out"""
    assert word_after(ptxc(kernel(OBJECTS["local"], body)), 2) == 12
