"""llvm.nvvm.ldg and llvm.nvvm.ldu assume only the alignment that they are given."""

import pytest
from kernels import LEVELS, outcome

SIZES = {"i16": 2, "i64": 8, "half": 2, "double": 8, "ptr": 8, "<4 x i8>": 4, "<2 x half>": 4}
SIZES |= {"<4 x float>": 16, "<2 x i64>": 16, "<8 x i32>": 32}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("type_", SIZES)
@pytest.mark.parametrize("load", ["ldg", "ldu"])
def test_an_address_aligned_no_more_than_is_said(ptxc, assemble, load, type_, level):
    kind = "p" if type_ == "ptr" else "i" if "i" in type_ else "f"
    aligns, body = [1, 2, 4, 8], ""
    for place, align in enumerate(aligns, 1):
        body += f"""%from{align} = getelementptr i8, ptr %p, i32 {align}
            %to{align} = getelementptr i8, ptr %p, i32 {64 * place}
            %v{align} = call {type_} @llvm.nvvm.{load}.global.{kind}(ptr %from{align}, i32 {align})
            store {type_} %v{align}, ptr %to{align}
        """
    ptx = ptxc(f"define ptx_kernel void @k(ptr %p) {{\n{body}ret void }}", level)
    data = bytes(range(64))
    loaded = b"".join(data[align:][: SIZES[type_]].ljust(64, b"\0") for align in aligns)
    assert outcome(ptx, data + bytes(len(loaded))) == data + loaded
    if level == "-O2":
        assemble(ptx)
