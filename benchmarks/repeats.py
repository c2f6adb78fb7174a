"""Large functions that give one pass work throughout: the cases of its tests, each many times."""

import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from modules import HERE, PTXC

PASS_TESTS = HERE.parent / "tests/passes"
# As ptxc prints it: the values are %aN and %vN, and the blocks bN.
DEFINITION = re.compile(r"^(define [^@]*@([\w.]+)\(.*)\n((?s:.*?))^}\n", re.MULTILINE)
LOCAL = re.compile(r"%[vb]\d+\b|^b\d+(?=:)", re.MULTILINE)
INTEGER_PARAMETER = re.compile(r"[(,] ?(i\d+) (?:[a-z]+ )*(%a\d+)")
ALLOCA = re.compile(r"^  %\S+ = alloca [^%\n]*\n", re.MULTILINE)
VARIABLES = "@inputs = addrspace(4) externally_initialized global [16 x i8] zeroinitializer\n"
VARIABLES += "@results = addrspace(1) global [4096 x i8] zeroinitializer, align 16\n"


def repeated_body(header: str, body: str, count: int) -> str:
    """Each copy leads to the next. It loads its own integer arguments, so none is redundant."""
    integers = INTEGER_PARAMETER.findall(header)
    fresh = re.compile("|".join([LOCAL.pattern, *(rf"{name}\b" for _, name in integers)]), re.M)
    template = fresh.sub(r"\g<0>.COPY", body)
    template = re.sub(
        r"^  ret (?!void)(.*)",
        r"  store \1, ptr addrspace(1) @results\n  ret",
        template,
        flags=re.M,
    )
    template = re.sub(r"^  ret.*", "  br label %b0.NEXT", template, flags=re.M)
    loads = "".join(
        f"  {name}.COPY = load {kind}, ptr addrspace(4) getelementptr "
        f"([{len(integers)} x i64], ptr addrspace(4) @inputs, i32 COPY, i32 {at})\n"
        for at, (kind, name) in enumerate(integers)
    )
    allocas = "".join(ALLOCA.findall(template))
    template = ALLOCA.sub("", template).replace(":\n", f":\n{loads}", 1)
    frame = "".join(allocas.replace("COPY", str(copy)) for copy in range(count))
    copies = (template.replace("COPY", str(n)).replace("NEXT", str(n + 1)) for n in range(count))
    ending = "ret void" if " void @" in header else f"ret {return_type(body)} zeroinitializer"
    return f"{header}\n{frame}  br label %b0.0\n{''.join(copies)}b0.{count}:\n  {ending}\n}}\n"


def return_type(body: str) -> str:
    found = re.search(r"^  ret (ptr addrspace\(\d+\)|\{.*?\}|<.*?>|\[.*?\]|\S+)", body, re.M)
    return found[1] if found else ""


def repeated_cases(module: Path, count: int) -> str:
    """The cases that the pass changes grow to about three times so many lines in all."""
    command = [str(PTXC), str(module), "--arch", "sm_90", "--passes", "read", "-o", "-"]
    text = subprocess.check_output(command, text=True)

    cases = [
        found
        for found in DEFINITION.finditer(text)
        if len(re.findall(rf"@{found[2]}\b", text)) == 1
        and not found[2].startswith("keep_")
        and return_type(found[3])
    ]
    for case in cases:
        copies = max(3 * count // len(cases) // case[3].count("\n"), 1)
        text = text.replace(case[0], repeated_body(case[1], case[3], copies))
    return text + VARIABLES


def shapes() -> dict[str, Callable[[int], str]]:
    """By the pass and the name of the file."""
    modules = (path for path in sorted(PASS_TESTS.glob("*/*.ll")) if ".out" not in path.suffixes)
    return {f"{path.parent.name}/{path.stem}": partial(repeated_cases, path) for path in modules}
