"""Integers, guards and addresses keep their values when they are narrowed or regrouped.

Each generated kernel is compared with itself at -O0, on numbers near the ends of a word.
"""

import struct
from random import Random

import pytest
from execution import machine
from execution.loop_idioms import signed
from execution.machine import Buffer, Launch

EDGES = [0, 0, 2**15, 2**31, -(2**31), 2**32, -(2**32)]
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
TABLE = Random(0).randbytes(4096)
HEAD = """define ptx_kernel void @{name}(ptr addrspace(1) %out, ptr addrspace(1) %table,
    i64 %x64, i64 %y64, i64 %z64) {{
entry:
  %x = trunc i64 %x64 to i32
  %y = trunc i64 %y64 to i32
  %z = trunc i64 %z64 to i32
  %middle = getelementptr i8, ptr addrspace(1) %table, i64 2048
"""


class Kernel:
    def __init__(self, random):
        self.random, self.lines, self.slots = random, [], 0
        self.conditions = []  # on x, y and z: without them, the result is not defined

    def do(self, line):
        self.lines.append(line)

    def let(self, instruction):
        self.do(f"%v{len(self.lines)} = {instruction}")
        return f"%v{len(self.lines) - 1}"

    def show(self, type, value):
        slot = self.let(f"getelementptr i64, ptr addrspace(1) %out, i64 {self.slots}")
        self.do(f"store volatile {type} {value}, ptr addrspace(1) {slot}")
        self.slots += 1

    def pick(self, *choices):
        return self.random.choice(choices)

    def edge(self):
        return self.pick(*EDGES) + self.random.randint(-3, 3)

    def show_test(self, test):
        self.show("i8", self.let(f"zext i1 {test} to i8"))


def wide_operation(k, a, b, c):
    amount = k.pick(1, 4, 30, 31, 32, k.let(f"and i64 {b}, {k.pick(3, 15, 31, 63)}"))
    match k.random.randrange(6):
        case 0:
            return k.let(f"{k.pick('shl', 'lshr', 'ashr')} i64 {a}, {amount}")
        case 1:
            name = k.pick("smin", "smax", "umin", "umax")
            return k.let(f"call i64 @llvm.{name}.i64(i64 {a}, i64 {b})")
        case 2:
            test = k.let(f"icmp {k.pick(*PREDICATES)} i64 {a}, {b}")
            k.show_test(test)
            return k.let(f"select i1 {test}, i64 {a}, i64 {c}")
        case 3:
            k.show("double", k.let(f"{k.pick('sitofp', 'uitofp')} i64 {a} to double"))
    return k.let(f"{k.pick('add', 'add', 'sub', 'sub', 'mul', 'and', 'or', 'xor')} i64 {a}, {b}")


def small_numbers(k):
    values = ["%x64"]
    for word in ("%x", "%y", "%z"):
        short = k.let(f"{k.pick('ashr', 'lshr')} i32 {word}, {k.pick(0, 1, 1, 17, 29)}")
        values.append(k.let(f"{k.pick('sext', 'zext')} i32 {short} to i64"))
    guard = k.let(f"icmp {k.pick(*PREDICATES[2:])} i64 %x64, {k.pick(k.edge(), values[-1])}")
    k.do(f"br i1 {guard}, label %guarded, label %join\nguarded:")
    other = k.pick(*values)
    for _ in range(8):
        operands = k.pick(*values), k.pick(*values, k.edge()), k.pick(*values)
        values.append(wide_operation(k, *operands))
        k.show("i64", values[-1])
    k.do("br label %join\njoin:")
    k.show("i64", k.let(f"phi i64 [{k.pick(*values)}, %guarded], [{other}, %entry]"))


def fits(number):
    return number == signed(number, 32)


def load_neighbours(k, row, rows_of):
    """table[(row + constant) * y + z], where the steps that have no flag may wrap."""
    for addend in k.random.sample(range(-2, 3), 3):
        flags = [k.pick("nsw", "nsw", "nsw", "") for _ in range(3)]
        start = k.let(f"mul {flags[1]} i32 {k.let(f'add {flags[0]} i32 {row}, {addend}')}, %y")
        index = k.let(f"sext i32 {k.let(f'add {flags[2]} i32 {start}, %z')} to i64")
        address = k.let(f"getelementptr i32, ptr addrspace(1) %middle, i64 {index}")
        k.show("i32", k.let(f"load i32, ptr addrspace(1) {address}"))

        def is_defined(x, y, z, addend=addend, flags=flags):
            for value in rows_of(signed(x, 32)):
                for flag, factor, term in zip(flags, (1, y, 1), (addend, 0, z), strict=True):
                    value = signed(value, 32) * signed(factor, 32) + signed(term, 32)
                    if flag and not fits(value):
                        return False
                if abs(signed(value, 32)) >= 500:
                    return False
            return True

        k.conditions.append(is_defined)


def start_loop(k, *phis):
    k.do(f"%turns = or i32 {k.let('and i32 %z, 2')}, 1")
    k.do("br label %loop\nloop:\n%turn = phi i32 [0, %entry], [%more, %loop]")
    k.lines += phis


def end_loop(k):
    k.do("%more = add i32 %turn, 1\n%again = icmp ne i32 %more, %turns")
    k.do("br i1 %again, label %loop, label %done, !llvm.loop !0\ndone:")


def neighbours_in_a_loop(k):
    start_loop(k, "%i = phi i32 [%x, %entry], [%next, %loop]")
    load_neighbours(k, "%i", lambda x: range(x, x + 3))
    k.do("%next = add nsw i32 %i, 1")
    k.conditions.append(lambda x, y, z: fits(signed(x, 32) + 3))
    end_loop(k)


def columns_in_a_loop(k):
    """A step that is a product of two variables, and a row with a column that is loaded."""
    sizes = [k.let(f"ashr i32 {k.let(f'shl i32 {each}, 29')}, 29") for each in ("%x", "%y")]
    start_loop(k, "%i = phi i32 [1, %entry], [%next, %loop]", "%next = add nsw i32 %i, 1")
    row = k.let(f"mul nsw i32 %i, {sizes[0]}")
    index = k.let(f"mul nsw i32 {row}, {k.pick(sizes[1], 3)}")
    address = k.let(f"getelementptr i32, ptr addrspace(1) %middle, i32 {index}")
    loaded = k.let(f"load i8, ptr addrspace(1) {address}")
    start = k.let(f"getelementptr i32, ptr addrspace(1) %middle, i32 {row}")
    address = k.let(f"getelementptr i32, ptr addrspace(1) {start}, i8 {loaded}")
    k.show("i32", k.let(f"load i32, ptr addrspace(1) {address}"))
    end_loop(k)


def sums_in_a_loop(k):
    start_loop(k)
    moving = k.let("xor i32 %turn, %x")
    total = moving
    for _ in range(3):
        total = k.let(f"add i32 {total}, {k.pick(moving, '%y', '%z', 7)}")
    k.show("i32", total)
    flag, extension = k.pick("nsw", "nuw", ""), k.pick("sext", "zext")
    index = k.let(f"{extension} i32 {k.let(f'add {flag} i32 {moving}, %y')} to i64")
    index = k.let(f"{k.pick('add', 'sub')} i64 {', '.join([index, '%z64'][:: k.pick(1, -1)])}")
    address = k.let(f"getelementptr i32, ptr addrspace(1) %table, i64 {index}")
    origin = k.let('call i64 asm "mov.b64 $0, $1;", "=l,l"(ptr addrspace(1) %table)')
    k.show(
        "i64", k.let(f"sub i64 {k.let(f'ptrtoint ptr addrspace(1) {address} to i64')}, {origin}")
    )
    read = (lambda n: signed(n, 32)) if flag == "nsw" else (lambda n: n % 2**32)
    k.conditions.append(
        lambda x, y, z: (
            not flag or all(read(x ^ t) + read(y) == read((x ^ t) + y) for t in range(3))
        )
    )
    end_loop(k)


def stepped_pointers(k):
    start_loop(k, *(f"%{p} = phi ptr addrspace(1) [%middle, %entry], [%{p}1, %loop]" for p in "pq"))
    for pointer in ("%p", "%q"):
        k.do(f"{pointer}1 = getelementptr i32, ptr addrspace(1) {pointer}, i64 {k.pick(1, 3, 32)}")
        k.show("i32", k.let(f"load i32, ptr addrspace(1) {pointer}{k.pick('', '1')}"))
    end_loop(k)
    k.show("i32", k.let("load i32, ptr addrspace(1) %q1"))


def few_turns(k):
    start = k.let(f"and i32 %x, {k.pick(3, 7, 15)}")
    bound = k.pick(k.random.randint(0, 16), k.let("and i32 %y, 15"))
    k.do(f"br label %loop\nloop:\n%i = phi i32 [{start}, %entry], [%next, %loop]")
    k.do("%hash = phi i32 [0, %entry], [%mixed, %loop]")
    k.do(f"%mixed = add i32 {k.let('mul i32 %hash, 31')}, %i")
    k.do(f"%next = add nsw nuw i32 %i, {k.pick(2, 3, 4, 8)}")
    test = k.let(f"icmp {k.pick('slt', 'sle', 'ult', 'ule')} i32 %next, {bound}")
    k.do(f"br i1 {test}, label %loop, label %done\ndone:")
    k.show("i32", "%mixed")
    k.show("i32", "%next")


def divisions(k):
    """By a stride that doubles or halves, and of a counter that stays below its divisor."""
    k.do("%n = add i32 " + k.let("and i32 %y, 7") + ", 1")
    step, start = k.pick(("shl", 1), ("shl", 3), ("lshr", 1024), ("lshr", 1000), ("add", 1))
    k.do("br label %loop\nloop:\n%i = phi i32 [0, %entry], [%next, %loop]")
    k.do(f"%stride = phi i32 [{start}, %entry], [%scaled, %loop]\n%scaled = {step} i32 %stride, 1")
    k.do("%next = add nuw nsw i32 %i, 1")
    for a, b in (("%x", "%stride"), (k.let(f"add i32 %i, {k.pick(0, 1, 1, 2)}"), "%n")):
        k.show("i32", k.let(f"{k.pick('udiv', 'urem', 'urem', 'srem')} i32 {a}, {b}"))
    test = k.let(f"icmp {k.pick('ult', 'slt', 'ule')} i32 %next, %n")
    k.do(f"br i1 {test}, label %loop, label %done\ndone:")


def guarded_row(k):
    block = "entry"
    for row in range(3):
        k.do(f"br i1 {k.let(f'icmp slt i32 %x, {k.edge()}')}, label %then{row}, label %join{row}")
        k.do(f"then{row}:")
        index = k.let(f"{k.pick('and', 'and', 'or')} i32 {k.let('mul i32 %y, %z')}, 252")
        index = k.let(f"{k.pick('sext', 'zext')} i8 {k.let(f'trunc i32 {index} to i8')} to i64")
        address = k.let(f"getelementptr i8, ptr addrspace(1) %middle, i64 {index}")
        loaded = k.let(f"load i8, ptr addrspace(1) {address}")
        truth = k.let(f"zext i1 {k.let(f'icmp slt i8 {loaded}, 0')} to i8")
        k.do(f"br label %join{row}\njoin{row}:")
        k.show("i8", k.let(f"phi i8 [{truth}, %then{row}], [{k.pick(0, 1, 2)}, %{block}]"))
        block = f"join{row}"


def bytes_and_bits(k):
    a, b = (k.let(f"trunc i32 {word} to i8") for word in ("%x", "%y"))
    wide = [k.let(f"{k.pick('zext', 'zext', 'sext')} i8 {each} to i32") for each in (a, b)]
    test = k.let(f"icmp {k.pick(*PREDICATES)} i32 {wide[0]}, {wide[1]}")
    k.show("i8", k.let(f"select i1 {test}, i8 {', i8 '.join([a, b][:: k.pick(1, -1)])}"))
    shifted = k.let(f"{k.pick('lshr', 'ashr')} i32 %z, {k.pick(1, 15, 30, 31)}")
    k.show_test(k.let(f"icmp ne i32 {k.let(f'and i32 {shifted}, {k.pick(1, 2, 6)}')}, 0"))


def floor_divisions(k):
    """Python's `//` and `%`, and corrections that only look like theirs."""
    t, x = k.pick(("i32", "%x"), ("i64", "%x64"))
    divisor = k.pick(2, 4, 8, 2**30, 10, -4, -(2**31))
    quotient = k.let(f"sdiv {t} {x}, {divisor}")
    remainder = k.let(f"srem {t} {x}, {k.pick(divisor, divisor, divisor, 4)}")
    signs = k.let(f"xor {t} {remainder}, {divisor}")
    corrects = k.let(f"icmp {k.pick('slt', 'slt', 'slt', 'sle', 'sge')} {t} {signs}, 0")
    low = k.pick(remainder, remainder, None, k.let(f"and {t} {x}, 1"))
    if low:
        corrects = k.let(f"and i1 {k.let(f'icmp ne {t} {low}, 0')}, {corrects}")
    for value, change in ((quotient, -1), (remainder, divisor)):
        corrected = k.let(f"add {t} {value}, {k.pick(change, change, change, 1)}")
        k.show(t, k.let(f"select i1 {corrects}, {t} {corrected}, {t} {value}"))


def fields_and_clamps(k):
    high = k.let(f"{k.pick('lshr', 'lshr', 'ashr')} i32 {k.pick('%x', '%x', '%y')}, 5")
    high = k.pick(k.let(f"shl i32 {high}, {k.pick(5, 5, 4)}"), k.let("and i32 %x, 96"))
    joined = k.let(f"or i32 {k.let(f'and i32 %x, {k.pick(31, 15, 63)}')}, {high}")
    k.show("i32", k.let(f"xor i32 {joined}, {k.pick(1, 16, 128, -(2**31))}"))
    for _ in range(4):
        limit, name = k.pick(-2, 0, 2), k.pick("smin", "smax", "umin", "umax")
        clamped = k.let(f"call i32 @llvm.{name}.i32(i32 %z, i32 {limit})")
        k.show_test(k.let(f"icmp {k.pick(*PREDICATES)} i32 {clamped}, {limit + k.pick(-1, 0, 1)}"))


def bounds_checks(k):
    """Of a counter's neighbours and its mirror image. A second counter ends the loop in time."""
    k.do("%n = and i32 %y, 7\n%from = and i32 %x, 3")
    start = k.pick(0, 1, 2, "%from")
    step, flag = k.pick((1, "nuw"), (1, "nuw"), (1, ""), (-1, ""), (-1, ""), (-2, ""))
    ends = [("ult", "%n"), ("ule", "%n")] if step > 0 else [("ne", 0), ("ugt", 0), ("uge", 2)]
    predicate, end = k.pick(*ends)
    guards = [
        k.let(f"icmp {each} i32 {start}, {n}") for each, n in ((predicate, end), ("ult", "%n"))
    ]
    k.do(f"br i1 {k.let(f'and i1 {guards[0]}, {guards[1]}')}, label %loop, label %done")
    k.do(f"loop:\n%i = phi i32 [{start}, %entry], [%next, %latch]")
    k.do("%turn = phi i32 [0, %entry], [%turns, %latch]")
    k.do("%seen = phi i64 [0, %entry], [%all, %latch]")
    indices = ["%i", k.let("add i32 %i, -1"), k.let("add i32 %i, -2")]
    indices.append(k.let(f"sub i32 {k.let(f'add i32 %n, {k.pick(-1, -1, -2)}')}, %i"))
    indices.append(k.let(f"add i32 {k.let('sub i32 %n, %i')}, {k.pick(-1, -1, -2)}"))
    seen = "%seen"
    for index in indices:
        test = k.let(
            f"icmp {k.pick('ult', 'ult', 'uge', 'slt')} i32 {index}, {k.pick('%n', '%n', '%i')}"
        )
        seen = k.let(f"add i64 {k.let(f'mul i64 {seen}, 3')}, {k.let(f'zext i1 {test} to i64')}")
    k.do(f"%all = add i64 {seen}, 1\n%next = add {flag} i32 %i, {step}\n%turns = add i32 %turn, 1")
    k.show("i64", "%all")
    tests = [k.let(f"icmp {predicate} i32 %next, {end}"), k.let("icmp ult i32 %turns, 10")]
    k.random.shuffle(tests)
    k.do(f"br i1 {tests[0]}, label %latch, label %done\nlatch:")
    k.do(f"br i1 {tests[1]}, label %loop, label %done, !llvm.loop !0\ndone:")


def checked_loop(k):
    """A failed check leaves its index behind, and ends the thread."""
    t, x, y, z = k.pick(("i32", "%x", "%y", "%z"), ("i64", "%x64", "%y64", "%z64"))
    small = [k.let(f"srem {t} {each}, 8") for each in (x, y)]
    turns = k.let(f"and {t} {z}, 7")
    top = 2 ** (int(t[1:]) - 1)
    start = k.pick(0, 3, *small, x, k.let(f"add {t} {small[0]}, {top - 4}"))
    step = k.pick(1, 1, -1, 2, -3, small[1], y, top // 2, -top)
    length = k.pick(4, 6, 20, y, k.let(f"add {t} {turns}, {k.pick(0, 1, 2)}"), -2)
    enters = k.pick("true", k.let(f"icmp sgt {t} {turns}, 0"))
    k.do(f"br i1 {enters}, label %loop, label %done\nloop:")
    k.do(f"%i = phi {t} [{start}, %entry], [%next, %latch]")
    k.do(f"%left = phi {t} [{turns}, %entry], [%fewer, %latch]")
    k.do("%seen = phi i64 [0, %entry], [%all, %latch]")
    index = "%i"
    for _ in range(k.pick(0, 1, 1, 2)):
        forms = ["add T I, N", "sub T I, N", "sub T N, I", "mul T N, I", "shl T I, 1"]
        form = k.pick(*forms, "add T I, %left").replace("T", t).replace("I", index)
        index = k.let(form.replace("N", str(k.pick(1, 2, 5, *small))))
    wide = index if t == "i64" else k.let(f"sext i32 {index} to i64")
    if k.pick(True, False):
        is_negative, wrapped = k.let(f"icmp slt {t} {index}, 0"), k.let(f"add i64 {wide}, 100")
        wide = k.let(f"select i1 {is_negative}, i64 {wrapped}, i64 {wide}")
        k.do("br label %latch")
    else:
        predicate = k.pick("ult", "uge", "ugt", "ule")
        a, b = (index, length) if predicate in ("ult", "uge") else (length, index)
        ways = ["label %latch", "label %fails"][:: 1 if predicate.endswith("t") else -1]
        k.do(f"br i1 {k.let(f'icmp {predicate} {t} {a}, {b}')}, {', '.join(ways)}\nfails:")
        k.show("i64", k.let(f"xor i64 {wide}, 77"))
        k.do("call void @llvm.nvvm.exit()\nunreachable")
    k.do("latch:")
    k.do(f"%all = add i64 {k.let('mul i64 %seen, 31')}, {wide}")
    k.show("i64", "%all")
    k.do(f"%next = add {t} %i, {step}\n%fewer = add {t} %left, -1")
    again = k.let(k.pick(f"icmp sgt {t} %fewer, 0", f"icmp ne {t} %left, 0"))
    k.do(f"br i1 {again}, label %loop, label %done\ndone:")


def counted_range(k):
    k.do(f"%count = srem i64 %z64, {k.pick(3, 11)}\nbr label %loop\nloop:")
    k.do("%i = phi i64 [%x64, %entry], [%next, %loop]")
    k.do("%left = phi i64 [%count, %entry], [%fewer, %loop]")
    k.do("%seen = phi i64 [0, %entry], [%all, %loop]")
    k.do(f"%all = add i64 {k.let('mul i64 %seen, 31')}, %i")
    k.do(f"%next = add i64 %i, {k.pick(1, 1, -1, 3, 2, -(2**63))}\n%fewer = add nsw i64 %left, -1")
    k.do(f"br i1 {k.let('icmp sgt i64 %fewer, 0')}, label %loop, label %done\ndone:")
    k.show("i64", "%all")


def repeated_tests(k):
    first = k.pick("slt", "sge", "ult", "uge")
    for name, predicate in (("a", first), ("b", k.pick(first[0] + "lt", first[0] + "ge", "sgt"))):
        k.do(f"br i1 {k.let(f'icmp {predicate} i32 %x, %y')}, label %{name}, label %past_{name}")
        k.do(f"{name}:")
        k.show("i32", 1)
        k.do(f"br label %past_{name}\npast_{name}:")


def launches_of(name, kernel):
    rows = ([kernel.edge() for _ in range(3)] for _ in range(100))
    defined = [row for row in rows if all(holds(*row) for holds in kernel.conditions)]
    buffers = [Buffer(bytes(8 * kernel.slots)), Buffer(TABLE)]
    return [Launch(name, [*buffers, *(struct.pack("<q", n) for n in row)]) for row in defined[:10]]


@pytest.mark.parametrize(
    ("generate", "count", "changer"),
    [
        (small_numbers, 120, "narrow"),
        (neighbours_in_a_loop, 30, "strength-reduce"),
        (columns_in_a_loop, 6, "strength-reduce"),
        (sums_in_a_loop, 30, "reassociate"),
        (stepped_pointers, 8, "derive-pointers"),
        (few_turns, 40, "unroll"),
        (divisions, 40, "vrp"),
        (guarded_row, 10, "hoist"),
        (bytes_and_bits, 60, "gvn"),
        (floor_divisions, 50, "gvn"),
        (fields_and_clamps, 25, "gvn"),
        (bounds_checks, 80, "vrp"),
        (checked_loop, 70, "hoist-checks"),
        (counted_range, 12, "countdowns"),
        (repeated_tests, 16, "jump-threading"),
    ],
)
def test_values_are_those_of_unoptimised_code(ptxc, also_as_machine_code, generate, count, changer):
    random, module, launches = Random(0), "", []
    for index in range(count):
        kernel = Kernel(random)
        generate(kernel)
        module += HEAD.format(name=f"k{index}") + "\n".join([*kernel.lines, "ret void\n}\n"])
        launches += launches_of(f"k{index}", kernel)
    module += '!0 = distinct !{!0, !1}\n!1 = !{!"llvm.loop.unroll.disable"}\n'
    module += "declare void @llvm.nvvm.exit()\n"
    prepare = "read" if changer == "gvn" else "gvn"
    before, after = (
        ptxc(module, "--passes", passes).split("define")
        for passes in (prepare, f"{prepare},{changer}")
    )
    assert sum(old != new for old, new in zip(before, after, strict=True)) > count / 5
    plain, optimised = (machine.run(ptxc(module, level), launches) for level in ("-O0", "-O2"))
    assert len(launches) > 3 * count
    assert [each.buffers[0] for each in optimised] == [each.buffers[0] for each in plain]
