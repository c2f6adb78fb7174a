"""The tool that changes real modules at random, and compares -O2 with -O0."""

import re
import struct

import pytest
from execution import machine
from execution.compiler import OPT
from execution.machine import Buffer, Fault, Launch
from execution.mutants.__main__ import main
from execution.mutants.witness import witness
from toolchain import PTXC, tool

SUM = """
define i32 @sum(ptr %words, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %at = getelementptr inbounds i32, ptr %words, i32 %i
  %word = load i32, ptr %at
  %more = add nsw i32 %sum, %word
  %next = add nuw nsw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret i32 %more
}
"""


@pytest.mark.parametrize(
    ("edit", "status"), [("", 0), ("s/icmp [a-z]* /icmp ult /", 1), ("/icmp ult/!s/icmp/oops/", 1)]
)
def test_a_fault_that_only_a_mutant_meets_is_found(tmp_path, capsys, edit, status):
    tool(OPT)
    (tmp_path / "sum.ll").write_text(SUM)
    script = tmp_path / "tampered"
    script.write_text(
        f'#!/bin/sh\n[ "$1" = -O0 ] && exec "{PTXC}" "$@"\nsed "{edit}" | "{PTXC}" "$@"\n'
    )
    script.chmod(0o755)
    assert main([str(tmp_path), "--compiler", str(script), "--mutants=16", "--jobs=1"]) == status
    report = capsys.readouterr().out
    assert re.search(r"wrong: sum.ll sum, mutant [1-9]" if status else r" \d\d same", report)


@pytest.mark.parametrize(
    ("instruction", "defined", "undefined"),
    [
        ("add nsw i32 %x, 1", -1, 2**31 - 1),
        ("sub nuw i32 %x, 5", 5, 4),
        ("shl nsw i32 %x, 4", -(2**27), 2**27),
        ("lshr i32 1, %x", 31, 32),
        ("ashr exact i32 %x, 2", -4, 6),
        ("sdiv i32 -2147483648, %x", -2, -1),
        ("urem i32 7, %x", 1, 0),
        ("or disjoint i32 %x, 4", 3, 5),
        ("zext nneg i32 %x to i64", 0, -1),
        ("trunc nuw i32 %x to i8", 255, 256),
        ("mul nuw <2 x i16> %halves, splat (i16 2)", 0x7FFF0000, -0x80000000),
        ("fptoui float %real to i8", 0x437F0000, 0x43800000),
        ("fsub float %real, %real", 0x7F000000, 0x7F800000),
        ("getelementptr inbounds nuw i8, ptr %p, i32 %x", 1, -1),
        ("getelementptr i8, ptr %array, i32 %x\n  store i8 0, ptr %y", 2, 3),
        ("getelementptr i8, ptr %bytes, i32 %x\n  store i8 0, ptr %y", 2, 3),
        ("getelementptr i8, ptr %p, i32 %x\n  store i8 0, ptr %y, align 4", 4, 2),
    ],
)
def test_the_witness_traps_just_where_a_run_is_undefined(ptxc, instruction, defined, undefined):
    module = (
        "define ptx_kernel void @k(ptr %p, i32 %x, ptr byval([3 x i8]) align 1 %bytes) {\n"
        "  %halves = bitcast i32 %x to <2 x i16>\n  %real = bitcast i32 %x to float\n"
        "  %array = alloca [3 x i8], align 1\n  %neighbour = alloca i64, align 1\n"
        f"  %y = {instruction}\n  ret void\n}}\n"
    )
    launches = [
        Launch("k", [Buffer(bytes(8)), struct.pack("<i", x), bytes(3)])
        for x in (defined, undefined)
    ]
    outcomes = machine.run(
        ptxc(witness(module), "-O0", "--ptx=8.4"), launches, place=machine.INTERPRETER
    )
    assert [isinstance(outcome, Fault) for outcome in outcomes] == [False, True]
