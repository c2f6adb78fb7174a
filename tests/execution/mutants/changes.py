"""Small changes to one function. They keep its types right, but may make its runs undefined."""

import re
from collections.abc import Callable
from random import Random

from execution.mutants import BINARY, NAME, SCALAR

KINDS = (
    "add sub mul shl",
    "add sub mul shl and or xor lshr ashr udiv sdiv urem srem",
    "fadd fsub fmul",
    "eq ne ult ule ugt uge slt sle sgt sge",
    "ult slt",
    "oeq one olt ole ogt oge une",
    "zext sext",
    "smin smax umin umax",
    "memcpy memmove",
    "true false",
)
ARITHMETIC = ("add", "add nsw", "add nuw", "sub", "sub nsw", "mul", "mul nsw", "shl", "shl nuw")
ARITHMETIC += ("and", "or", "or disjoint", "xor", "lshr", "ashr", "udiv", "sdiv", "urem", "srem")
USE = re.compile(rf"(?<![\w<])(?<!x )(?P<type>{SCALAR}|ptr(?: addrspace\(\d+\))?) (?:noundef )?")
VALUE = re.compile(rf"{NAME}|-?\d+(?![\w.])")
# What must stay at the start or the end of its block.
FIXED = re.compile(r"\S|$|  (\S+ = (phi|alloca) |br |switch |ret |unreachable|indirectbr |[] ])")


class Site:
    """One instruction among the lines of a function."""

    def __init__(self, lines: list[str], at: int, random: Random):
        self.lines, self.at, self.random = lines, at, random
        self.line = lines[at]

    def replace(self, span: tuple[int, int], text: str) -> bool:
        self.lines[self.at] = self.line[: span[0]] + text + self.line[span[1] :]
        return True

    def pick(self, choices):
        return self.random.choice(choices) if choices else None

    def values(self, type: str) -> list[str]:
        """Mostly those that the entry or this block has met, which dominate it."""
        labels = [at for at, line in enumerate(self.lines) if line.endswith(":")]
        entry_end = min(labels[1] if labels[1:] else self.at, self.at)
        start = max((at for at in labels if at < self.at), default=0)
        near = self.lines[:entry_end][:50] + self.lines[max(start, self.at - 30) : self.at]
        if self.random.random() < 0.3 or " = phi " in self.line:
            near = self.lines[max(0, self.at - 30) : self.at + 4]
        known = {line[2:].partition(" = ")[0] for line in near}
        known |= {use for line in near if " = phi " not in line for use in re.findall(NAME, line)}
        typed = (use for line in self.lines[:1] + near + [self.line] for use in uses_in(line))
        found = {name for kind, name, _ in typed if kind == type and name in known}
        return sorted(found | {name for line in near if (name := result_of(line, type))})

    def constant(self, type: str, old: str = "") -> str:
        bits, random = int(type[1:]), self.random
        edges = [(1 << random.randrange(bits)) - random.randrange(2), 1 << bits - 1]
        choices = [0, 1, 1, 2, 3, 4, 8, -1, random.randint(-9, 40), *edges, edges[1] - 1]
        if old.lstrip("-").isdigit() and random.random() < 0.6:
            number = int(old)
            choices = [number - 1, number + 1, number * 2, number // 2, -number, number + 4]
        return str((random.choice(choices) + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1))

    def operand(self, type: str, old: str = "") -> str | None:
        if type[0] == "i" and self.random.random() < (0.4 if old.startswith("%") else 0.8):
            return self.constant(type, old)
        return self.pick(self.values(type))

    def define(self, text: str) -> str:
        """Puts an instruction before this one."""
        name = f"%new.{self.random.getrandbits(24):x}"
        self.lines.insert(self.at, f"  {name} = {text}")
        self.at += 1
        return name


def uses_in(line: str) -> list[tuple[str, str, tuple[int, int]]]:
    """The type, text and place of each scalar operand."""
    found = [(use["type"], VALUE.match(line, use.end())) for use in USE.finditer(line)]
    if binary := BINARY.match(line):
        found += [(binary["type"], VALUE.match(line, binary.start("b")))] * 2
    if phi := re.search(rf" = phi ({SCALAR}|ptr) ", line):
        found += [(phi[1], VALUE.match(line, each.end())) for each in re.finditer(r"\[ ", line)]
    return [(type, value[0], value.span()) for type, value in found if value and type[0] != "<"]


def result_of(line: str, type: str) -> str | None:
    forms = rf"(?:(?!icmp|fcmp|alloca|getel|select)\w+ (?:[a-z]+ )*?{re.escape(type)},? (?!.* to ))"
    forms += rf"|.* to {re.escape(type)}$" + "|[if]cmp " * (type == "i1")
    forms += "|alloca |getelementptr " * (type == "ptr")
    return (found := re.match(rf"  ({NAME}) = (?:{forms})", line)) and found[1]


def other_word(site: Site) -> bool:
    words = re.finditer(r"(?<= )[a-z]+(?=[ ,])|(?<=@llvm\.)[a-z]+", site.line)
    choice = site.pick([(w, kind.split()) for w in words for kind in KINDS if w[0] in kind.split()])
    if choice:
        word, kind = choice
        site.replace(word.span(), site.pick(kind))
        if len(kind) > 4 or "zext" in kind:
            site.lines[site.at] = re.sub(r" (nsw|nuw|exact|disjoint|nneg)", "", site.lines[site.at])
    return bool(choice)


def other_operand(site: Site) -> bool:
    uses = uses_in(site.line)
    # Another pointer mostly breaks a promise about aliases.
    use = site.pick([use for use in uses if use[0][0] != "p" or site.random.random() < 0.3])
    new = use and site.operand(use[0], use[1])
    return bool(new) and site.replace(use[2], new)


def computed_operand(site: Site) -> bool:
    use = site.pick([use for use in uses_in(site.line) if use[0][0] == "i"])
    if not use or " = phi " in site.line or site.line.startswith("    "):
        return False
    (type, old, span), roll = use, site.random.random()
    other = site.operand(type) or "1"
    if roll < 0.6:
        new = site.define(f"{site.pick(ARITHMETIC)} {type} {old}, {other}")
    elif roll < 0.85:
        test = site.define(f"icmp {site.pick(KINDS[3].split())} {type} {old}, {other}")
        last = site.pick([other, site.operand(type) or "0"])
        new = site.define(f"select i1 {test}, {type} {old}, {type} {last}")
    else:
        narrow = f"i{site.pick([bits for bits in (1, 8, 16, 32) if bits < int(type[1:])])}"
        low = site.define(f"trunc {type} {old} to {narrow}")
        new = site.define(f"{site.pick(('zext', 'sext'))} {narrow} {low} to {type}")
    return site.replace(span, new)


def swapped(site: Site) -> bool:
    if binary := BINARY.match(site.line):
        return site.replace((binary.start("a"), binary.end("b")), f"{binary['b']}, {binary['a']}")
    labels = re.search(rf"(label {NAME}), (label {NAME})", site.line)
    return bool(labels) and site.replace(labels.span(), f"{labels[2]}, {labels[1]}")


def other_flags(site: Site) -> bool:
    found = re.search(r"= (?:add|sub|mul|shl|trunc)((?: nuw| nsw)*)", site.line)
    return bool(found) and site.replace(found.span(1), site.pick(("", " nuw", " nsw", " nuw nsw")))


def moved(site: Site) -> bool:
    """A store may also be dropped or repeated, and go to another block."""
    if FIXED.match(site.line):
        return False
    is_store = site.line.startswith(("  store ", "  call void @llvm.mem"))
    reach = site.pick((2, 12)) if is_store else 3
    to = site.pick(range(max(2, site.at - reach), min(len(site.lines) - 1, site.at + reach + 1)))
    if FIXED.match(site.lines[to]) and not site.lines[to].startswith(("  br ", "  ret ")):
        return False
    kept, copied = site.pick(((0, 1), (1, 1), (0, 0))) if is_store else (0, 1)
    site.lines[site.at] *= kept
    site.lines[to:to] = [site.line] * copied
    return True


def other_width(site: Site) -> bool:
    """Narrow counters wrap within a short run."""
    if len(site.lines) > 60:
        return False
    old, new = site.pick(("i32", "i32", "i64")), site.pick(("i8", "i16", "i32", "i64"))
    site.lines[1:] = [re.sub(rf"\b{old}\b", new, line) for line in site.lines[1:]]
    for name in re.findall(rf"\b{old} [^,%]*({NAME})", site.lines[0]) if new != old else ():
        cast = f"{'trunc' if int(new[1:]) < int(old[1:]) else 'sext'} {old} {name} to {new}"
        fresh = f"%new.{site.random.getrandbits(24):x}"
        use = re.compile(rf"{re.escape(name)}(?![-\w.$])")
        site.lines[2:] = [f"  {fresh} = {cast}", *(use.sub(fresh, x) for x in site.lines[2:])]
    return True


CHANGES: dict[Callable[[Site], bool], int] = {
    other_word: 16,
    other_operand: 16,
    computed_operand: 8,
    swapped: 4,
    other_flags: 6,
    moved: 8,
    other_width: 1,
}


def changed(function: str, random: Random) -> str:
    lines = function.split("\n")
    places = [at for at, line in enumerate(lines) if re.match("  (?!.*@llvm.lifetime)", line)]
    for change in random.choices(list(CHANGES), list(CHANGES.values()), k=20):
        if change(Site(lines, random.choice(places), random)):
            break
    return "\n".join(filter(None, lines))
