"""Counted loops of every shape, with bounds near the limits of their types, so that few turns run.

Each kernel leaves its number of turns, and the last values of its two counters.
"""

import operator
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from execution.machine import Buffer, Launch

MOST_TURNS = 300
BUFFER_BYTES = 256
WARP_SIZE = 32
ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}
OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "ne": "eq"}
MIRRORS = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "ne": "ne", "eq": "eq"}
HINTS = [
    "",
    "",
    "",
    "",
    "",
    "",
    '"llvm.loop.unroll.count", i32 4',
    '"llvm.loop.unroll.count", i32 3',
]


def signed(number: int, bits: int) -> int:
    return (number + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


@dataclass
class Idiom:
    bits: int
    is_pointer: bool  # then the start and the bound are offsets into the buffer
    sign: str  # "s" or "u"
    order: str  # in which the loop goes on: a key of OPPOSITES
    step: int
    step_from: str  # "constant", "argument" or "warpsize"
    flags: list[str]
    shape: str  # "do", "guarded" or "while"
    tests: str  # "next", "phi" or "ahead", which is one more than the next
    extension: str  # of the counter to 64 bits, before it is compared; or ""
    start: int | None  # None for an argument
    bound: int | None
    body: str  # "volatile", "store", "barrier" or "empty"
    breaks_after: int | None
    other_step: int
    other_start: int
    keeps_counter: bool
    is_inverted: bool
    is_mirrored: bool
    hint: str

    @property
    def bound_bits(self) -> int:
        return 64 if self.extension else self.bits

    def goes_on(self, counter: int, bound: int) -> bool:
        counter = signed(counter, self.bits) if self.extension == "sext" else counter % 2**self.bits
        if self.sign == "s" and not self.is_pointer:
            counter, bound = signed(counter, self.bound_bits), signed(bound, self.bound_bits)
        else:
            counter, bound = counter % 2**self.bound_bits, bound % 2**self.bound_bits
        return ORDERS.get(self.order, operator.ne)(counter, bound)

    def is_poison(self, counter: int) -> bool:
        """Whether a step from there breaks the promise of a flag."""
        after = signed(counter, self.bits) + self.step
        if self.is_pointer:
            return not 0 <= after <= BUFFER_BYTES
        wraps_unsigned = counter % 2**self.bits + self.step % 2**self.bits >= 2**self.bits
        return ("nsw" in self.flags and after != signed(after, self.bits)) or (
            "nuw" in self.flags and wraps_unsigned
        )

    def outcome(self, start: int, bound: int) -> bytes | None:
        """What the kernel leaves; None if that is undefined, or takes too long."""
        counter, turns = start, 0
        goes_on = self.shape == "do" or self.goes_on(start, bound)
        while goes_on:
            turns += 1
            if turns > MOST_TURNS or self.is_poison(counter):
                return None
            if turns == self.breaks_after:
                break
            ahead = {"phi": 0, "next": self.step, "ahead": self.step + 1}[self.tests]
            goes_on = self.goes_on(counter + ahead, bound)
            counter += self.step
        other = self.other_start + self.other_step * (turns - (turns == self.breaks_after))
        last = counter % 2**self.bits if self.keeps_counter else 0
        return struct.pack("<3Q", turns, last, other % 2**self.bits)


def near_a_limit(random: Random, bits: int, step: int) -> int:
    limit = random.choice([0, 0, 2 ** (bits - 1), 2 ** (bits - 1), random.getrandbits(bits)])
    return signed(limit + random.randint(-9, 9) * random.choice([1, step]), bits)


def make_idiom(random: Random) -> Idiom:
    def chance(share: float) -> bool:
        return random.random() < share

    is_pointer = chance(0.08)
    bits = 64 if is_pointer else random.choice([8, 16, 32, 32, 32, 32, 64, 64])
    order = random.choice(list(OPPOSITES))
    sizes = [1, 1, 1, 2, 3, 4, WARP_SIZE]
    if not is_pointer:
        sizes += [2 ** (bits - 8), 3 * 2 ** (bits - 8) // 2, 2 ** (bits - 5), 2 ** (bits - 2) + 5]
    is_up = chance(0.5) if order == "ne" else (order in ("lt", "le")) == chance(0.9)
    step = random.choice(sizes) * (1 if is_up else -1)
    step_from = "argument" if chance(0.08) else "constant"
    if step == WARP_SIZE and bits == 32:
        step_from = "warpsize"
    flags = [flag for flag in ("nsw", "nuw") if chance(0.5) and (is_up or flag == "nsw")]
    shape = random.choice(["do", "guarded", "guarded", "while"])

    def end() -> int | None:
        if is_pointer or chance(0.75):
            return None
        return random.choice([0, near_a_limit(random, bits, step)])

    other_step = random.choice([1, -1, 4, step])
    return Idiom(
        bits=bits,
        is_pointer=is_pointer,
        sign="u" if is_pointer else random.choice("su"),
        order=order,
        step=step,
        step_from=step_from,
        flags=flags,
        shape=shape,
        tests="next" if shape == "while" or chance(0.7) else random.choice(["phi", "phi", "ahead"]),
        extension=random.choice(["sext", "zext"]) if bits < 64 and chance(0.12) else "",
        start=end(),
        bound=end(),
        body=random.choice(["volatile", "volatile", "volatile", "store", "barrier", "empty"]),
        breaks_after=random.randint(1, 20) if chance(0.12) else None,
        other_step=other_step,
        other_start=random.choice([0, 0, 5]),
        keeps_counter=chance(0.5),
        is_inverted=chance(0.3),
        is_mirrored=chance(0.2),
        hint=random.choice(HINTS),
    )


def spell_test(idiom: Idiom, name: str, counter: str, stay: str, leave: str) -> str:
    kind = "ptr" if idiom.is_pointer else f"i{idiom.bound_bits}"
    lines = []
    if idiom.extension:
        lines.append(f"%{name}.wide = {idiom.extension} i{idiom.bits} {counter} to i64")
        counter = f"%{name}.wide"
    order, operands, targets = idiom.order, [counter, "%bound"], [stay, leave]
    if idiom.is_inverted:
        order, targets = OPPOSITES[order], targets[::-1]
    if idiom.is_mirrored:
        order, operands = MIRRORS[order], operands[::-1]
    predicate = idiom.sign + order if order in ORDERS else order
    lines.append(f"%{name} = icmp {predicate} {kind} {', '.join(operands)}")
    return "\n  ".join([*lines, f"br i1 %{name}, label %{targets[0]}, label %{targets[1]}"])


def spell_kernel(name: str, idiom: Idiom) -> str:
    number = f"i{idiom.bits}"
    kind = "ptr" if idiom.is_pointer else number

    def resize(value: str, source: int, target: int) -> str:
        cast = "bitcast" if source == target else "trunc" if source > target else "zext"
        return f"{cast} i{source} {value} to i{target}"

    def end(argument: str, constant: int | None, bits: int) -> str:
        if idiom.is_pointer:
            return f"getelementptr inbounds i8, ptr %out, i64 {argument}"
        return resize(argument if constant is None else str(constant), 64, bits)

    def advance(value: str, step: str, flags: list[str]) -> str:
        if idiom.is_pointer:
            return f"getelementptr {'inbounds' if flags else ''} i8, ptr {value}, i64 {step}"
        return f"add {' '.join(flags)} {number} {value}, {step}"

    step = {"constant": str(idiom.step), "argument": "%given", "warpsize": "%warp"}[idiom.step_from]
    tested = {"phi": "%i", "next": "%next", "ahead": "%ahead"}[idiom.tests]
    hint = f", !llvm.loop !{{!{{!{idiom.hint}}}}}" if idiom.hint else ""
    work = {
        "volatile": "store volatile i64 %more, ptr %out",
        "store": f"store {number} %other, ptr %spare",
        "barrier": "call void @llvm.nvvm.barrier0()",
        "empty": "",
    }[idiom.body]
    # Each way out, with the turns so far and the values of the counters.
    exits = []
    entry, top, bottom, leaves_early = "br label %top", "br label %body", "", "br label %latch"
    if idiom.shape == "guarded":
        entry = spell_test(idiom, "any", "%start", "top", "done")
        exits.append(("entry", "0", "%start", str(idiom.other_start)))
    if idiom.shape == "while":
        top, bottom = spell_test(idiom, "again", "%i", "body", "done"), "br label %top"
        exits.append(("top", "%turns", "%i", "%other"))
    else:
        bottom = spell_test(idiom, "again", tested, "top", "done")
        exits.append(("latch", "%more", "%next", "%other.next"))
    if idiom.breaks_after:
        leaves_early = f"""%enough = icmp eq i64 %more, {idiom.breaks_after}
  br i1 %enough, label %done, label %latch"""
        exits.append(("body", "%more", "%i", "%other"))

    def on_exit(column: int) -> str:
        return ", ".join(f"[ {way[column]}, %{way[0]} ]" for way in exits)

    last = f"%last.wide = {resize('%last', idiom.bits, 64)}"
    if idiom.is_pointer:
        last = """%last.address = ptrtoint ptr %last to i64
  %base = ptrtoint ptr %out to i64
  %last.wide = sub i64 %last.address, %base"""
    return f"""
define ptx_kernel void @{name}(ptr %out, i64 %from, i64 %to, i64 %by) {{
entry:
  %start = {end("%from", idiom.start, idiom.bits)}
  %bound = {end("%to", idiom.bound, idiom.bound_bits)}
  %given = {resize("%by", 64, idiom.bits)}
  %warp = call i32 @llvm.nvvm.read.ptx.sreg.warpsize()
  %spare = getelementptr i64, ptr %out, i32 3
  {entry}
top:
  %i = phi {kind} [ %start, %entry ], [ %next, %latch ]
  %turns = phi i64 [ 0, %entry ], [ %more, %latch ]
  %other = phi {number} [ {idiom.other_start}, %entry ], [ %other.next, %latch ]
  {top}
body:
  %more = add i64 %turns, 1
  {work}
  {leaves_early}
latch:
  %next = {advance("%i", step, idiom.flags)}
  %ahead = {advance("%next", "1", [])}
  %other.next = add {number} %other, {idiom.other_step}
  {bottom}{hint}
done:
  %total = phi i64 {on_exit(1)}
  %last = phi {kind} {on_exit(2)}
  %other.last = phi {number} {on_exit(3)}
  {last}
  %other.wide = {resize("%other.last", idiom.bits, 64)}
  %second = getelementptr i64, ptr %out, i32 1
  %third = getelementptr i64, ptr %out, i32 2
  store i64 %total, ptr %out
  store i64 {"%last.wide" if idiom.keeps_counter else "0"}, ptr %second
  store i64 %other.wide, ptr %third
  ret void
}}
"""


def launches_of(random: Random, name: str, idiom: Idiom) -> Iterator[tuple[Launch, bytes]]:
    """Launches that are defined and short, each with what it leaves in its buffer."""
    for _ in range(16):
        way = idiom.step * random.choice([random.randint(0, 24), random.randint(0, MOST_TURNS)])
        way += random.choice([0, random.randint(-2, 2)])
        start, bound = (near_a_limit(random, idiom.bits, idiom.step) for _ in range(2))
        if idiom.is_pointer:
            start, bound = (random.randint(0, BUFFER_BYTES) for _ in range(2))
        elif random.random() < 0.6:
            if idiom.bound is not None:
                start = idiom.bound - way
            bound = (start if idiom.start is None else idiom.start) + way
        start = start if idiom.start is None else idiom.start
        bound = bound if idiom.bound is None else idiom.bound
        if (expected := idiom.outcome(start, bound)) is not None:
            numbers = [struct.pack("<Q", each % 2**64) for each in (start, bound, idiom.step)]
            yield Launch(name, [Buffer(bytes(BUFFER_BYTES)), *numbers]), expected
