"""Writes calls of llvm.nvvm intrinsics, and checks the instructions that they become.

A call is written `result name(arguments)`, with types as the specs spell them. `i32*4` stands for
four of them, and `i32=7` for a constant. In an expected instruction, `$n` is the register that
holds argument n and `_` is any other.
"""

import re

SCALARS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
CUDA, OPENCL = "nvptx64-nvidia-cuda", "nvptx64-nvidia-nvcl"


def llvm_type(type_: str) -> str:
    if type_.startswith("{"):
        return "{" + ", ".join(map(llvm_type, listed(type_.strip("{}")))) + "}"
    if vector := re.fullmatch(r"v(\d+)(\w+)", type_):
        return f"<{vector[1]} x {llvm_type(vector[2])}>"
    if pointer := re.fullmatch(r"p(\d+)", type_):
        return f"ptr addrspace({pointer[1]})"
    return SCALARS.get(type_, type_)


def listed(text: str) -> list[str]:
    items = (item.strip().partition("*") for item in text.split(",") if item)
    return [type_ for type_, _, count in items for _ in range(int(count or 1))]


def kernel(call: str, name: str = "k") -> str:
    """A kernel that makes the call on its second line, after a declaration on its first."""
    result, callee, arguments = re.fullmatch(r"(.+) ([\w.]+)\((.*)\)", call).groups()
    result, callee = llvm_type(result), f"@llvm.nvvm.{callee}"
    types, parameters, values = [], [], []
    for n, argument in enumerate(listed(arguments)):
        type_, _, constant = argument.partition("=")
        types.append(llvm_type(type_))
        parameters.append(f"{types[-1]} %a{n}")
        values.append(f"{types[-1]} {constant or f'%a{n}'}")
    body = f"call {result} {callee}({', '.join(values)})"
    if result != "void":
        body = f"%r = {body}\n  store {result} %r, ptr %out"
    head = f"define ptx_kernel void @{name}({', '.join([*parameters, 'ptr %out'])})"
    return f"declare {result} {callee}({', '.join(types)})\n{head} {{ {body}\n  ret void\n}}\n"


def instructions(ptx: str) -> list[str]:
    """Every statement, with the registers renamed as the expected instructions have them."""
    names, found = {}, []
    for statement in re.findall(r"^\s+([^/\n]+);$", ptx, re.MULTILINE):
        if load := re.fullmatch(r"ld\.param\.\w+\s+(%\w+), \[\w+?(\d+)\]", statement):
            names[load[1]] = f"${load[2]}"
        renamed = re.sub(r"%(r|rs|rd|rq|f|fd|p)\d+\b", lambda r: names.get(r[0], "_"), statement)
        found.append(" ".join(renamed.split()))
        if statement == "ret":
            names.clear()
    return found


def check_all(ptxc, assemble, cases: dict[str, str], triple: str = CUDA, gpu: str = "sm_75") -> str:
    """Each call has to become its statements, which are parted by semicolons."""
    modules = [kernel(call, f"k{n}").split("\n", 1) for n, call in enumerate(cases)]
    declarations, kernels = zip(*modules, strict=True)
    lines = [f'target triple = "{triple}"', *dict.fromkeys(declarations), *kernels]
    ptx = ptxc("\n".join(lines), "--arch", gpu)
    for body, expected in zip(ptx.split(".entry")[1:], cases.values(), strict=True):
        assert f"; {expected};" in "; ".join(["", *instructions(body)])
    assemble(ptx)
    return ptx


def vector(first: int, count: int) -> str:
    """Arguments in braces; three are padded to four."""
    numbers = [*range(first, first + count), *[first + 2] * (count == 3)]
    return "{" + ", ".join(f"${n}" for n in numbers) + "}"
