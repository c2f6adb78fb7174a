"""An intrinsic names the space that its pointer is known to be in, and so does an access through a
pointer into either the block's or the cluster's shared memory."""

import re

import pytest
from kernels import accesses, define, outcome, words

TILE = "@tile = internal addrspace(3) global [1024 x i32] undef, align 32\n"
PLACES = {
    "shared": "%base = addrspacecast ptr addrspace(3) @tile to ptr",
    "global": "%base = getelementptr i8, ptr %out, i32 64",
    "local": "%base = alloca [1024 x i32], align 32",
    "unknown": "%base = load ptr, ptr %out",
}
PAIR = "{i32, i32}"
CALLS = {
    "wmma.load": f"{PAIR} @llvm.nvvm.wmma.m16n16k16.load.a.row.stride.s8.p0(ptr %p, i32 16)",
    "wmma.store": "void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %p, i32 %n, i32 %n)",
    "ldmatrix": f"{PAIR} @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2.b16.p0(ptr %p)",
    "stmatrix": "void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16.p0(ptr %p, i32 %n)",
    "atom": "i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr %p, i32 %n)",
    "mbarrier.init": "void @llvm.nvvm.mbarrier.init(ptr %p, i32 %n)",
    "mbarrier.arrive": "i64 @llvm.nvvm.mbarrier.arrive.noComplete(ptr %p, i32 %n)",
    "cp.async": "void @llvm.nvvm.cp.async.mbarrier.arrive.noinc(ptr %p)",
    "prefetch": "void @llvm.nvvm.prefetch.L2(ptr %p)",
    "discard": "void @llvm.nvvm.discard.L2(ptr %p, i64 128)",
    "st.bulk": "void @llvm.nvvm.st.bulk(ptr %p, i64 64, i64 0)",
    "tcgen05.alloc": "void @llvm.nvvm.tcgen05.alloc.cg1(ptr %p, i32 32)",
}
IN_GLOBAL = {"wmma.load", "wmma.store", "atom", "prefetch", "discard"}
IN_SHARED = set(CALLS) - {"prefetch", "discard"}


def kernel(name: str, place: str, call: str) -> str:
    result = call.partition(" @")[0]
    use = f"%r = call {call}; store {result} %r, ptr %out" if result != "void" else f"call {call}"
    body = f"{PLACES[place]}; %p = getelementptr [8 x i32], ptr %base, i32 %n; {use}; ret void"
    return define(f"ptx_kernel void @{name}(ptr %out, i32 %n)", body)


@pytest.mark.parametrize("place", PLACES)
def test_a_known_space_is_named(ptxc, assemble, place):
    kernels = [kernel(f"k{index}", place, call) for index, call in enumerate(CALLS.values())]
    ptx = ptxc(TILE + "".join(kernels), "--arch", "sm_100a")
    for mnemonic, code in zip(CALLS, ptx.split(".entry")[1:], strict=True):
        spelt = re.search(rf"^\t{mnemonic}\S*", code, re.MULTILINE)[0]
        has_form = mnemonic in {"shared": IN_SHARED, "global": IN_GLOBAL}.get(place, ())
        assert re.findall(r"\.(shared|global|local)", spelt) == [place] * has_form
    if place != "local":
        assemble(ptx)


@pytest.mark.parametrize("place", ["shared", "global"])
def test_the_specific_form_reaches_the_same_word(ptxc, also_as_machine_code, place):
    body = f"""{PLACES[place]}; %p = getelementptr i32, ptr %base, i32 %n; store i32 30, ptr %p
        %old = call {CALLS["atom"]}; %new = load i32, ptr %p; store i32 %old, ptr %out
        %next = getelementptr i32, ptr %out, i32 1; store i32 %new, ptr %next; ret void"""
    ptx = ptxc(TILE + define("ptx_kernel void @k(ptr %out, i32 %n)", body))
    assert f"atom.cta.{place}.add" in ptx
    assert outcome(ptx, bytes(128), words(5))[:8] == words(30, 35)


def test_in_space_names_an_intrinsic(ptxc):
    entry = "{name: llvm.mine, type: void (p0 p), in_space: llvm.other, emit: 'mine [$p]'}"
    ptxc.write("mine.yaml", f"format: 1\nintrinsics: [{entry}]\n")
    done = ptxc.run("--spec", "mine.yaml", ptxc.write("empty.ll", ""))
    assert done.returncode and "llvm.other, which is no intrinsic" in done.stderr


@pytest.mark.parametrize("options", [[], ["--nvptx-short-ptr"]])
@pytest.mark.parametrize(
    "choice",
    [
        "%p = select i1 %is.own, ptr %near, ptr %far",
        "br i1 %is.own, label %own, label %join; own:; store volatile i32 0, ptr %out"
        "; br label %join; join:; %p = phi ptr [%far, %entry], [%near, %own]",
    ],
)
def test_shared_memory_is_part_of_the_cluster(ptxc, assemble, choice, options):
    body = f"""entry:
        {PLACES["shared"]}; %near = getelementptr inbounds i32, ptr %base, i32 %n
        %m = xor i32 %n, 8; %second = getelementptr inbounds i32, ptr addrspace(3) @tile, i32 %m
        store i32 11, ptr %near; store i32 22, ptr addrspace(3) %second
        %mapped = addrspacecast ptr addrspace(3) %second to ptr addrspace(7)
        %far = addrspacecast ptr addrspace(7) %mapped to ptr
        %is.own = icmp eq i32 %n, 1
        {choice}; %v = load volatile i32, ptr %p; store i32 %v, ptr %out; ret void"""
    source = TILE + define("ptx_kernel void @k(ptr %out, i32 %n)", body)
    ptx = ptxc(source, "--arch", "sm_90", *options)
    assert "ld.volatile.shared::cluster" in accesses(ptx) and "cvta.shared" not in ptx
    assert [outcome(ptx, bytes(4), words(n)) for n in (1, 3)] == [words(11), words(22)]
    assemble(ptx)
