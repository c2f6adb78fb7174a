"""The atomics of CUDA's and OpenCL 1.x's functions are relaxed, and no others."""

import re

import pytest
from toolchain import ROOT, bitcode_of, run, tool

OPENCL = "!opencl.ocl.version = !{!0}\n!0 = !{i32 1, i32 2}\n"
UPDATE = "%old = atomicrmw add ptr %p, i32 1 seq_cst"
EXCHANGE = "%old = cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst"


def module(name: str, atomic: str = UPDATE, metadata: str = "") -> str:
    return f"""define internal void @{name}(ptr %p) {{
          {atomic}
          ret void
        }}
        define ptx_kernel void @k(ptr %p) {{
          call void @{name}(ptr %p)
          ret void
        }}
        {metadata}"""


def ordering(ptx: str) -> set[str]:
    return set(re.findall(r"\b(?:fence|atom)\.(\w+\.\w+)", ptx))


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("is_bitcode", [False, True], ids=["text", "bitcode"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (module("_ZL12__iAtomicAddPii"), {"relaxed.gpu"}),
        (module("_ZL18__iAtomicAdd_blockPii"), {"relaxed.cta"}),
        (module("_ZL19__iAtomicAdd_systemPii"), {"relaxed.sys"}),
        (module("_ZL12__uAtomicCASPjjj", EXCHANGE), {"relaxed.gpu"}),
        (module("_Z10atomic_incPU3AS1Vi", metadata=OPENCL), {"relaxed.gpu"}),
        (module("_Z10atomic_incPU3AS1Vi"), {"sc.sys", "acquire.sys"}),
        (module("_Z10atomic_addPii", metadata=OPENCL), {"sc.sys", "acquire.sys"}),
        (
            module("_Z16atomic_fetch_addPU3AS1VU7_Atomicii", metadata=OPENCL),
            {"sc.sys", "acquire.sys"},
        ),
        (module("_ZL12__iAtomicAddPiii"), {"sc.sys", "acquire.sys"}),
    ],
    ids=lambda value: re.search(r"@(\w+)", value)[1] if isinstance(value, str) else "",
)
def test_order_and_scope(ptxc, source, expected, is_bitcode, level):
    if is_bitcode:
        source = bitcode_of(source)
    assert ordering(ptxc(source, level, "--arch", "sm_80")) == expected


def test_the_spec_has_every_atomic_function_of_clangs_headers():
    header = run(tool("clang-22"), "-print-resource-dir").strip()
    with open(f"{header}/include/__clang_cuda_device_functions.h") as file:
        defined = set(re.findall(r"(__[a-z]+Atomic\w+)\([^)]*\)\s*\{", file.read()))
    spec = (ROOT / "specs/nvptx/libraries.yaml").read_text()
    listed = {name[: int(length)] for length, name in re.findall(r"_ZL(\d+)(\w+)", spec)}
    assert len(defined) > 100 and listed == defined
