"""Block addresses and indirectbr, which become a switch."""

import pytest
from kernels import LEVELS, define, outcome, words
from toolchain import llvm_tool, run

# Runs the codes in the buffer on a sum: 0 adds one, 1 doubles, and 2 stores it in the first word.
INTERPRETER = """
    @table = internal constant [3 x ptr]
      [ptr blockaddress(@k, %add), ptr blockaddress(@k, %"the double"), ptr blockaddress(@k, %0)]
    @offsets = internal constant [2 x i32] [i32 0, i32 trunc (i64 sub (
      i64 ptrtoint (ptr blockaddress(@k, %add) to i64),
      i64 ptrtoint (ptr blockaddress(@k, %0) to i64)) to i32)]
    define ptx_kernel void @k(ptr %p) {
    entry:
      %slot = getelementptr i32, ptr @offsets, i32 1
      %offset = load volatile i32, ptr %slot
      %first = getelementptr i8, ptr blockaddress(@k, %0), i32 %offset
      indirectbr ptr %first, [label %0, label %add]
    next:
      %sum = phi i32 [%more, %add], [%twice, %"the double"]
      %last = phi ptr [%here, %add], [%at, %"the double"]
      %at = getelementptr i32, ptr %last, i32 1
      %code = load i32, ptr %at
      %entry.of = getelementptr ptr, ptr @table, i32 %code
      %to = load ptr, ptr %entry.of
      indirectbr ptr %to, [label %"the double", label %add, label %0, label %add]
    add:
      %before = phi i32 [10, %entry], [%sum, %next], [%sum, %next]
      %here = phi ptr [%p, %entry], [%at, %next], [%at, %next]
      %more = add i32 %before, 1
      br label %next
    "the double":
      %twice = callbr i32 asm "shl.b32 $0, $1, 1;", "=r,r"(i32 %sum) to label %next []
    nowhere:
      indirectbr ptr %p, []
    0:
      %result = phi i32 [-1, %entry], [%sum, %next]
      store i32 %result, ptr %p
      ret void
    }"""


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("syntax", ["text", "unlabelled", "bitcode"])
def test_computed_gotos(ptxc, assemble, tmp_path, syntax, level):
    source = INTERPRETER
    if syntax == "unlabelled":
        source = source.replace("    0:", "; <label>:0:")
    if syntax == "bitcode":
        run(llvm_tool("opt"), ptxc.write("gotos.ll", source), "-o", tmp_path / "gotos.bc")
        source = (tmp_path / "gotos.bc").read_bytes()
    ptx = ptxc(source, level)
    assemble(ptx)
    assert outcome(ptx, words(0, 1, 0, 1, 1, 2))[:4] == words(92)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("store ptr blockaddress(@k, %n), ptr %p", "%n is no label of @k"),
        ("store ptr blockaddress(@none, %a), ptr %p", "a function that is defined"),
        ("store i64 blockaddress(@k, %a), ptr %p; br label %a; a:", "a blockaddress is a pointer"),
    ],
)
def test_a_wrong_block_address_is_refused(ptxc, body, says):
    ptxc.error(define("void @k(ptr %p, i32 %n)", f"{body}; ret void"), at="2", says=says)
