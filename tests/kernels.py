"""Writes small functions, and runs kernels on the bytes of one buffer."""

import re
import struct

from execution import machine
from execution.machine import Buffer, Launch
from toolchain import ROOT

LEVELS = ["-O0", "-O2"]
FLUSHING = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'
OPAQUE = "declare void @opaque(ptr)\n"


def define(head: str, body: str) -> str:
    """The body's statements are parted by semicolons."""
    return f"define {head} {{\n" + "\n".join(line.strip() for line in body.split(";")) + "\n}\n"


def many_kernels(count: int) -> str:
    kernel = (ROOT / "examples/saxpy.ll").read_text().partition("define")[2]
    return "".join("define" + kernel.replace("@saxpy", f"@k{index}") for index in range(count))


def after(ptxc, name: str, source: str, *options) -> str:
    return ptxc(source, "--emit", "ir", "--stop-after", name, *options)


def accesses(ptx: str) -> list[str]:
    """The mnemonics that touch memory other than parameters, without their element types."""
    found = re.findall(r"^\t((?:ld|st|atom|red)\.\S+)", ptx, re.MULTILINE)
    return [mnemonic.rpartition(".")[0] for mnemonic in found if ".param" not in mnemonic]


def mnemonics(ptx: str) -> list[str]:
    return re.findall(r"^\t(?:@\S+ )?([a-z][\w.:]*)", ptx, re.MULTILINE)


def signed(number: int, bits: int) -> int:
    return (number + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *(value % 2**32 for value in values))


def outcome(ptx: str, data: bytes, *arguments: bytes, kernel: str = "k") -> bytes:
    """What one thread of the kernel leaves in the buffer that is its first argument."""
    (result,) = machine.run(ptx, [Launch(kernel, [Buffer(data), *arguments])])
    if isinstance(result, machine.Fault):
        raise result
    return result.buffers[0]


def storing(body: str) -> str:
    """A kernel that stores the i32 %r, which the body computes."""
    return f"define ptx_kernel void @k(ptr %out) {{\n{body}\nstore i32 %r, ptr %out\nret void\n}}\n"


def stored_by(ptx: str, kernel: str = "k", *arguments: bytes) -> int:
    """The i32 that the kernel leaves where its first parameter points."""
    return int.from_bytes(outcome(ptx, bytes(4), *arguments, kernel=kernel), "little")


def mapped(ptxc, options, types, result: str, body: str, rows, attributes="", reprint=False):
    """The bits of %r that `body` computes from %a, %b and so on, for each row of their bits."""
    slot = 64
    stride = slot * len(types)
    loads = "".join(
        f"%{name}.at = getelementptr i8, ptr %row, i32 {place * slot}\n"
        f"%{name} = load {type_}, ptr %{name}.at, align 1\n"
        for place, (name, type_) in enumerate(zip("abc", types, strict=False))
    )
    source = f"""define ptx_kernel void @k(ptr %p) {attributes} {{
      entry:
        br label %loop
      loop:
        %offset = phi i32 [0, %entry], [%next, %loop]
        %row = getelementptr i8, ptr %p, i32 %offset
        {loads}{body}
        store [{slot // 8} x i64] zeroinitializer, ptr %row, align 8
        store {result} %r, ptr %row, align 1
        %next = add i32 %offset, {stride}
        %is.over = icmp eq i32 %next, {stride * len(rows)}
        br i1 %is.over, label %done, label %loop
      done:
        ret void
    }}"""
    if reprint:
        source = ptxc(source, *options, "--emit", "ir", "--stop-after", "read")
    data = b"".join(bits.to_bytes(slot, "little") for row in rows for bits in row)
    found = outcome(ptxc(source, *options), data)
    return [int.from_bytes(found[at : at + slot], "little") for at in range(0, len(data), stride)]
