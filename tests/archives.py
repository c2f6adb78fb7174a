"""Writes archives of bitcode, and runs a kernel that calls into one."""

import struct

from execution import machine
from toolchain import bitcode_of

KERNEL = """
declare i32 @first(i32)
define ptx_kernel void @k(ptr %p) {
  %x = load i32, ptr %p
  %y = call i32 @first(i32 %x)
  store i32 %y, ptr %p
  ret void
}"""


def bitcode(text: str) -> bytes:
    return bitcode_of(text, "--disable-verify")


def member(name: str, content: bytes, size=None) -> bytes:
    header = f"{name:<48}{len(content) if size is None else size:<10}`\n"
    return header.encode() + content + b"\n" * (len(content) % 2)


def archive(*texts: str) -> bytes:
    members = (member(f"{index}.bc/", bitcode(text)) for index, text in enumerate(texts))
    return b"!<arch>\n" + b"".join(members)


def result_for_4(ptx: str) -> int:
    assert "unwanted" not in ptx and ".extern" not in ptx
    (outcome,) = machine.run(ptx, [machine.Launch("k", [machine.Buffer(struct.pack("<i", 4))])])
    return struct.unpack("<i", outcome.buffers[0])[0]
