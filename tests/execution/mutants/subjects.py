"""Cuts a module into subjects: each is one kernel with all that it needs, and gives one result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from execution import native, real_kernels
from execution.compiler import OPT
from execution.mutants import NAME, NUMBER
from execution.real_kernels import Kernel, Module, output_of

SYMBOL = r'@(?:"[^"]*"|[-\w.$]+)'
ITEM = re.compile(rf"^(?:define [^@]*({SYMBOL}).*?^}}|(?=@)({SYMBOL}) = [^\n]*)", re.M | re.S)
DECLARATION = re.compile(
    rf"^declare [^@]*?(void|ptr|{NUMBER}) @(?!llvm\.|__|vprintf|malloc|free)([-\w.$]+)\((.*)\).*",
    re.M,
)
CLOCKS = re.compile(r"%clock|sreg\.clock|globaltimer|cyclecounter|steadycounter")
# The pointers that a caller passes lead to the middle of so many bytes.
MEMORY_BYTES = 4096
SHARED_MEMORY = f"addrspace(3) global [{MEMORY_BYTES} x i8] undef, align 256"


@dataclass
class Subject:
    name: str
    kernel: Kernel
    # The functions that are changed, and the rest of the module.
    functions: list[str]
    rest: str
    has_driver: bool


def modules_in(folder: Path) -> Iterator[Module]:
    if (folder / "manifest.tsv").exists():
        yield from real_kernels.read_manifest(folder)
        return
    for path in sorted(folder.rglob("*.ll")):
        if not path.name.endswith(".out.ll"):
            yield Module(
                str(path.relative_to(folder)), path, ("-mcpu=sm_90", "-mattr=+ptx84"), False
            )


def subjects_of(module: Module) -> Iterator[Subject]:
    source = module.path.read_bytes()
    command = OPT, "-S", "--strip-debug", "-passes=forceattrs,function(instnamer)"
    command += ("-force-remove-attribute=optnone",)
    text = _deterministic(
        native.cached((command, source), lambda: output_of(*command, stdin=source))
    )
    text = DECLARATION.sub(_stub, text) + "@mutants.trace = addrspace(1) global i64 0\n"
    items = {found[1] or found[2]: found[0] for found in ITEM.finditer(text)}
    rest = re.sub(r"(?m)^(;.*)?\n", "", ITEM.sub("", text))
    types = dict(re.findall(r"^(%.*?) = type (.*)", rest, re.M))
    for symbol, item in items.items():
        header = item.partition("\n")[0]
        if not re.match(r"define (?!internal|private|linkonce|available|weak )", header):
            continue
        driver = "" if " ptx_kernel " in header else _driver(symbol, header)
        if driver is None:
            continue
        needed = _reachable(items, [symbol, "@mutants.trace"])
        if not any(map(CLOCKS.search, needed)):
            functions = [each for each in needed if re.match("define (?!weak )", each)]
            others = "\n".join([rest, driver, *(x for x in needed if x not in functions), ""])
            kernel = _kernel(driver or header, types, rest)
            yield Subject(f"{module.name} {symbol[1:80]}", kernel, functions, others, bool(driver))


def _deterministic(module: bytes) -> str:
    """Without `undef`, and without leave to round in more than one way."""
    text = module.decode("latin-1").replace("@llvm.fmuladd.", "@llvm.fma.")
    text = re.sub(r"(?m)^declare .*@llvm\.(fma|memcpy|[su]min|[su]max)\..*| *; preds.*", "", text)
    text = re.sub(r' "(unsafe|no-nans|no-infs|no-signed-zeros)-fp-math"="true"', "", text)
    text = re.sub(r" (contract|reassoc|arcp|nnan|ninf|nsz|afn|fast)(?= )", "", text)
    return re.sub(r"\b(?<![%@.\"])(undef|poison)\b(?![.:\"])", "zeroinitializer", text)


def _reachable(items: dict[str, str], roots: list[str]) -> list[str]:
    found = dict.fromkeys(roots)
    for symbol in (work := list(roots)):
        for other in re.findall(SYMBOL, items[symbol]):
            if other in items and other not in found:
                found[other] = None
                work.append(other)
    return [items[symbol] for symbol in found]


def _parameters(text: str) -> list[str]:
    """`text` follows the parenthesis that opens them. They come without their names."""
    parameters, depth = [""], 0
    for character in text:
        depth += (character in "([{<") - (character in ")]}>")
        if depth < 0:
            break
        if depth == 0 and character == ",":
            parameters.append("")
        else:
            parameters[-1] += character
    return [re.sub(rf" {NAME}$", "", each.strip()) for each in parameters if each]


def _stub(declaration: re.Match) -> str:
    """A function that leaves a trace of its calls, and changes the bytes that it is shown."""
    result, name, listed = declaration.groups()
    parameters = _parameters(listed)
    body = ["%h0 = load i64, ptr addrspace(1) @mutants.trace"]
    for at, parameter in enumerate(parameters):
        kind, value = re.match(r"ptr( addrspace\(\d+\))?|\S+", parameter)[0], f"%p{at}"
        if kind.startswith("ptr"):
            body += [f"%v{at} = load i8, {kind} {value}", f"%w{at} = add i8 %v{at}, 1"]
            body += [f"store i8 %w{at}, {kind} {value}"] * ("(4)" not in kind)
            kind, value = "i8", f"%v{at}"
        elif not re.fullmatch(r"i\d+", kind):
            kind, value = "i8", "0"
        body += [f"%x{at} = zext {kind} {value} to i256", f"%y{at} = trunc i256 %x{at} to i64"]
        body += [f"%z{at} = mul i64 %h{at}, 31", f"%h{at + 1} = add i64 %z{at}, %y{at}"]
    body += [f"%m = mul i64 %h{len(parameters)}, 69069", f"%h = add i64 %m, {sum(name.encode())}"]
    body += ["store i64 %h, ptr addrspace(1) @mutants.trace", "%high = lshr i64 %h, 9"]
    if result in ("i1", "i8", "i16", "i32"):
        body += [f"%r = trunc i64 %high to {result}", f"ret {result} %r"]
    else:
        body.append("ret void" if result == "void" else f"ret {result} zeroinitializer")
    named = (each if each == "..." else f"{each} %p{at}" for at, each in enumerate(parameters))
    return "\n  ".join([f"define weak {result} @{name}({', '.join(named)}) {{", *body]) + "\n}"


def _driver(symbol: str, header: str) -> str | None:
    """A kernel that calls the function. Pointers without `noalias` may overlap, by its choice."""
    before, _, after = header.partition(f"{symbol}(")
    result = re.search(rf"(void|ptr( addrspace\(\d+\))?|{NUMBER}|{{.*}}) $", before)
    if not result:
        return None
    own, arguments, start, end = ["ptr %out", "ptr %common"], [], [], []
    copy = f"call void @llvm.memcpy.p{{}}.p{{}}.i64({{}}, {{}}, i64 {MEMORY_BYTES}, i1 false)"
    variables = ""
    for at, parameter in enumerate(_parameters(after)):
        pointer = re.match(r"ptr(?: addrspace\((\d+)\))?", parameter)
        if not pointer:
            if not (number := re.match(NUMBER, parameter)):
                return None
            own.append(f"{number[0]} %a{at}")
        else:
            space, memory = pointer[1] or "0", "ptr %common"
            if space not in "01" or "noalias" in parameter:
                own.append(memory := f"ptr %m{at}")
            place = memory
            if space == "1":
                start.append(f"%g{at} = addrspacecast {memory} to {pointer[0]}")
                place = f"{pointer[0]} %g{at}"
            elif space == "3":
                variables += f"@mutants.{at} = {SHARED_MEMORY}\n"
                place = f"{pointer[0]} @mutants.{at}"
                start.append(copy.format(3, 0, place, memory))
                end.append(copy.format(0, 3, memory, place))
            elif space != "0":
                return None
            own.append(f"i8 %c{at}")
            unit = max(map(int, re.findall(r"align (\d+)", parameter) or [8]))
            start += [
                f"%d{at} = and i8 %c{at}, 3",
                f"%e{at} = getelementptr i8, {place}, i32 {MEMORY_BYTES // 2}",
                f"%a{at} = getelementptr [{unit} x i8], {pointer[0]} %e{at}, i8 %d{at}",
            ]
        arguments.append(f"{parameter} %a{at}")
    # The call is indirect, so that the function is compiled as it stands.
    variables += f"@mutants.callee = addrspace(1) global ptr {symbol}\n"
    start.append("%callee = load volatile ptr, ptr addrspace(1) @mutants.callee")
    call = f"call {result[0]}%callee({', '.join(arguments)})"
    start += [call] if result[0] == "void " else [f"%r = {call}", f"store {result[0]}%r, ptr %out"]
    end += ["%trace = load i64, ptr addrspace(1) @mutants.trace"]
    end += [
        "%last = getelementptr i8, ptr %out, i32 1024",
        "store i64 %trace, ptr %last",
        "ret void",
    ]
    body = "\n  ".join(
        [f"define ptx_kernel void @mutants_start({', '.join(own)}) {{", *start, *end]
    )
    return f"{body}\n}}\n{variables}"


def _kernel(header: str, types: dict[str, str], attributes: str) -> Kernel:
    name, parameters = re.search(r'@"?([^("]+)"?\((.*)', header).groups()
    group = re.search(r"\) [^()]*(#\d+)", parameters)
    own = re.search(rf"^attributes {group[1]} .*", attributes, re.M)[0] if group else ""
    required, most = (
        (found := re.search(rf'"nvvm.{key}"="([\d,]+)"', own))
        and (*map(int, found[1].split(",")), 1, 1)[:3]
        for key in ("reqntid", "maxntid")
    )
    limit = most[0] * most[1] * most[2] if most else 0
    return Kernel(name, real_kernels.read_parameters(parameters, types), required, limit)
