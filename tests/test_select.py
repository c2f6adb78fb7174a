"""Selection: the rules that cover several operations, addresses, and leaving SSA form."""

import itertools
import random
import re
import struct

import pytest
from execution import machine

DECLARATIONS = """
@global = addrspace(1) global [64 x i32] zeroinitializer
@shared = addrspace(3) global [64 x i32] undef
"""


def function(signature: str, body: str, attributes: str = "") -> str:
    result, _, parameters = signature.partition(" (")
    lines = "\n".join(line.strip() for line in body.split(";"))
    return f"{DECLARATIONS}define {result} @f({parameters} {attributes} {{\n{lines}\n}}\n"


def binary(type_: str, body: str, attributes: str = "") -> str:
    """The body has %a, %b and %c, writes T for their type, and computes %r."""
    return function("T (T %a, T %b, T %c)", f"{body}; ret T %r", attributes).replace("T", type_)


def statements(ptx: str) -> list[str]:
    """The instructions, but for those that pass arguments and results."""
    found = re.findall(r"^\t([a-z@].*);$", ptx, re.MULTILINE)
    return [line for line in found if not re.match(r"(ld|st)\.param|ret$", line)]


def mnemonics(ptx: str) -> list[str]:
    return [line.split()[0] for line in statements(ptx)]


FLUSH = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'
WIDEN = "%x = {0} i32 %a to i64; %y = {0} i32 %b to i64; %p = mul i64 %x, %y"
WIDE = "i64 (i32 %a, i32 %b, i64 %c)"
PAIR_TEST = (
    "%p = fcmp olt <2 x {0}> %a, %b; %x = extractelement <2 x i1> %p, i32 0;"
    "%y = extractelement <2 x i1> %p, i32 1; %r = xor i1 %x, %y; %z = zext i1 %r to i32; ret i32 %z"
)

CASES = {
    "mad": (binary("i32", "%p = mul i32 %a, %b; %r = add i32 %c, %p"), ["mad.lo.s32"]),
    "mad of a product with two uses": (
        binary("i32", "%p = mul i32 %a, %b; %s = add i32 %p, %c; %r = xor i32 %s, %p"),
        ["mul.lo.s32", "add.s32", "xor.b32"],
    ),
    "mul.wide": (function(WIDE, WIDEN.format("sext") + "; ret i64 %p"), ["mul.wide.s32"]),
    "mad.wide": (
        function(WIDE, WIDEN.format("zext") + "; %r = add i64 %p, %c; ret i64 %r"),
        ["mad.wide.u32"],
    ),
    "no mad.wide by a constant": (
        function(
            WIDE, "%x = zext i32 %a to i64; %p = shl i64 %x, 2; %r = add i64 %p, %c; ret i64 %r"
        ),
        ["mul.wide.u32", "add.s64"],
    ),
    "mul.hi": (
        function(
            "i32 (i32 %a, i32 %b)",
            WIDEN.format("zext") + "; %h = lshr i64 %p, 32; %r = trunc i64 %h to i32; ret i32 %r",
        ),
        ["mul.hi.u32"],
    ),
    "not": (binary("i64", "%r = xor i64 %a, -1"), ["not.b64"]),
    "neg": (binary("i32", "%r = sub i32 0, %a"), ["neg.s32"]),
    "bfe from shift and mask": (
        binary("i32", "%s = lshr i32 %a, 5; %r = and i32 %s, 127"),
        ["bfe.u32"],
    ),
    "bfe from mask and shift": (
        binary("i32", "%s = and i32 %a, 4064; %r = lshr i32 %s, 5"),
        ["bfe.u32"],
    ),
    "bfe from two shifts": (binary("i32", "%s = shl i32 %a, 5; %r = ashr i32 %s, 9"), ["bfe.s32"]),
    "shift of i64 by a constant": (binary("i64", "%r = shl i64 %a, 7"), ["shl.b64"]),
    "shift of i64 by an i64": (binary("i64", "%r = ashr i64 %a, %b"), ["cvt.u32.u64", "shr.s64"]),
    "shift of i64 by an i32": (
        function(WIDE, "%n = zext i32 %a to i64; %r = lshr i64 %c, %n; ret i64 %r"),
        ["shr.u64"],
    ),
    "funnel shift": (
        binary("i32", "%r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %c)"),
        ["shf.l.wrap.b32"],
    ),
    "fma under contract": (
        binary("float", "%p = fmul contract T %a, %b; %r = fadd contract T %c, %p"),
        ["fma.rn.f32"],
    ),
    "two fma under reassoc": (
        binary(
            "float",
            "%p = fmul fast T %a, %a; %q = fmul fast T %b, %b; %s = fadd fast T %p, %q;"
            "%r = fadd fast T %s, %c",
        ),
        ["fma.rn.f32", "fma.rn.f32"],
    ),
    "no fma without contract": (
        binary("float", "%p = fmul T %a, %b; %r = fadd contract T %p, %c"),
        ["mul.rn.f32", "add.f32"],
    ),
    "ftz": (binary("float", "%r = fadd T %a, %b", FLUSH), ["add.rn.ftz.f32"]),
    "no ftz on f64": (binary("double", "%r = fadd T %a, %b", FLUSH), ["add.rn.f64"]),
    "div": (binary("float", "%r = fdiv T %a, %b"), ["div.rn.f32"]),
    "div.approx": (binary("float", "%r = fdiv afn T %a, %b"), ["div.approx.f32"]),
    "rcp": (binary("double", "%r = fdiv T 1.0, %b"), ["rcp.rn.f64"]),
    "rcp.approx": (binary("float", "%r = fdiv afn T 1.0, %b"), ["rcp.approx.f32"]),
    "sqrt": (binary("float", "%r = call T @llvm.sqrt.f32(T %a)"), ["sqrt.rn.f32"]),
    "sqrt.approx": (binary("float", "%r = call afn T @llvm.sqrt.f32(T %a)"), ["sqrt.approx.f32"]),
    "rsqrt.approx": (
        binary("float", "%s = call afn T @llvm.sqrt.f32(T %a); %r = fdiv afn T 1.0, %s"),
        ["rsqrt.approx.f32"],
    ),
    "a 16-bit float constant goes through a register": (
        binary("half", "%r = fadd T %a, 1.0"),
        ["mov.b16", "add.rn.f16"],
    ),
    "setp.f16x2": (
        function("i32 (<2 x half> %a, <2 x half> %b)", PAIR_TEST.format("half")),
        ["setp.lt.f16x2", "xor.pred", "selp.b32"],
    ),
    "setp.bf16x2": (
        function("i32 (<2 x bfloat> %a, <2 x bfloat> %b)", PAIR_TEST.format("bfloat")),
        ["setp.lt.bf16x2", "xor.pred", "selp.b32"],
    ),
    "both halves of a pair": (
        function(
            "half (<2 x half> %a, <2 x half> %b)",
            "%s = fadd <2 x half> %a, %b; %x = extractelement <2 x half> %s, i32 0;"
            "%y = extractelement <2 x half> %s, i32 1; %r = fmul half %x, %y; ret half %r",
        ),
        ["add.rn.f16x2", "mov.b32", "mul.rn.f16"],
    ),
    "two floats to a pair": (
        function(
            "<2 x half> (<2 x float> %a)",
            "%r = fptrunc <2 x float> %a to <2 x half>; ret <2 x half> %r",
        ),
        ["cvt.rn.f16x2.f32"],
    ),
    "v4i8 shuffle": (
        binary("<4 x i8>", "%r = shufflevector T %a, T %b, <4 x i32> <i32 7, i32 0, i32 5, i32 2>"),
        ["prmt.b32"],
    ),
    "a bitcast within a class": (
        binary(
            "i32",
            "%x = bitcast i32 %a to <2 x half>; %y = fneg nnan <2 x half> %x;"
            "%r = bitcast <2 x half> %y to i32",
        ),
        ["neg.f16x2"],
    ),
    "cvta": (
        function(
            "ptr (ptr addrspace(3) %a)", "%r = addrspacecast ptr addrspace(3) %a to ptr; ret ptr %r"
        ),
        ["cvta.shared.u64"],
    ),
    "cvta.to": (
        function(
            "ptr addrspace(1) (ptr %a)",
            "%r = addrspacecast ptr %a to ptr addrspace(1); ret ptr addrspace(1) %r",
        ),
        ["cvta.to.global.u64"],
    ),
    "i128 to and from two i64": (
        binary("i128", '%r = call T asm "mov.b128 $0, $1\\3B", "=q,q"(T %a)'),
        ["mov.b128", "mov.b128", "mov.b128"],
    ),
    "carry chain": (binary("i128", "%r = add T %a, %b"), ["add.cc.s64", "addc.s64"]),
}


@pytest.mark.parametrize("name", CASES)
def test_instructions(ptxc, assemble, name):
    source, expected = CASES[name]
    ptx = ptxc(source, "--arch", "sm_90", "--ptx", "8.3")
    assert mnemonics(ptx) == expected
    assert assemble(ptx, "-O0")


def test_a_cast_between_pointer_widths_converts(ptxc):
    source = 'target datalayout = "e-p3:32:32"\n' + CASES["cvta"][0]
    assert mnemonics(ptxc(source))[-1] == "cvta.shared.u64"
    assert re.search(r"cvt\.u64\.u32|ld\.param\.b32 %rd", ptxc(source))


# The base, the offset, and the operand that the access should have.
ADDRESSES = {
    "symbol": ("@global", 0, r"\[global\]"),
    "symbol+imm": ("@global", 12, r"\[global\+12\]"),
    "register": ("%p", 0, r"\[%rd1\]"),
    "register+imm": ("%p", 12, r"\[%rd1\+12\]"),
    "register-imm": ("%p", -(2**31), r"\[%rd1\+-2147483648\]"),
    "an offset past 32 bits": ("%p", 2**31, r"\[%rd\d\]"),
    "a constant": ("null", 16, r"\[%rd\d(\+16)?\]"),
}
ACCESSES = {
    "ld.global.b32": "%r = load i32, P %q",
    "ld.global.nc.b32": "%r = load i32, P %q, !invariant.load !{}",
    "ldu.global.b32": "%r = call i32 @llvm.nvvm.ldu.global.i.i32.p1(P %q, i32 4)",
    "ld.volatile.global.b32": "%r = load volatile i32, P %q",
    "ld.acquire.sys.global.b32": "%r = load atomic i32, P %q acquire, align 4",
    "st.global.b32": "store i32 %v, P %q; %r = add i32 0, 0",
    "st.global.v2.b32": (
        "%w = insertelement <2 x i32> zeroinitializer, i32 %v, i32 0; store <2 x i32> %w, P %q;"
        "%r = add i32 0, 0"
    ),
    "atom.relaxed.sys.global.add.u32": "%r = atomicrmw add P %q, i32 %v monotonic",
}


@pytest.mark.parametrize("mode", ADDRESSES)
@pytest.mark.parametrize("mnemonic", ACCESSES)
def test_addressing_mode(ptxc, mnemonic, mode):
    base, offset, operand = ADDRESSES[mode]
    body = f"%q = getelementptr i8, P {base}, i64 {offset}; {ACCESSES[mnemonic]}; ret i32 %r"
    ptx = ptxc(function("i32 (P %p, i32 %v)", body).replace("P ", "ptr addrspace(1) "), "-O0")
    assert re.search(rf"{re.escape(mnemonic)} .*{operand}", ptx), ptx


ELEMENTS = {"i8": "u8", "i16": "b16", "i32": "b32", "i64": "b64", "float": "f32", "double": "f64"}
LOADS = {
    "ld.global": "load {0}, ptr addrspace(1) %from",
    "ld.global.nc": "load {0}, ptr addrspace(1) %from, !invariant.load !{{}}",
    "ld.volatile.global": "load volatile {0}, ptr addrspace(1) %from",
    "ldu.global": "call {0} @llvm.nvvm.ldu.global.{1}.p1(ptr addrspace(1) %from, i32 {2})",
}


@pytest.mark.parametrize("load", LOADS)
def test_every_element_and_lane_count_is_one_access(ptxc, assemble, load):
    source, expected = "", []
    for element, spelling in ELEMENTS.items():
        for lanes in 1, 2, 4, 8:
            bits = int(spelling[1:])
            if bits * lanes > 256 or (lanes == 8 and bits != 32):
                continue
            if load == "ldu.global" and bits * lanes > 128:
                continue
            type_ = f"<{lanes} x {element}>" if lanes > 1 else element
            short = ("f" if spelling[0] == "f" else "i", f"v{lanes}" * (lanes > 1))
            loaded = LOADS[load].format(type_, "{0}.{1}{0}{2}".format(*short, bits), 32)
            source += f"""define void @f{len(expected)}(
                ptr addrspace(1) %from, ptr addrspace(1) %to) {{
                %v = {loaded}
                store {type_} %v, ptr addrspace(1) %to
                ret void
            }}\n"""
            expected.append(bits * lanes)
    ptx = ptxc(source, "--arch", "sm_100", "--ptx", "8.8")
    for instruction in load, "st.global":
        found = re.findall(rf"\t{instruction}(?:\.v(\d))?\.[ubf](\d+) ", ptx)
        assert [int(lanes or 1) * int(bits) for lanes, bits in found] == expected
    assert assemble(ptx, "-O0")


ARITHMETIC = [
    *["add", "sub", "mul", "udiv", "sdiv", "urem", "srem"],
    *["and", "or", "xor"],
    *["shl", "lshr", "ashr"],
]
INTEGERS = ["i1", "i16", "i32", "i64", "<2 x i16>", "<4 x i8>"]
FLOATS = ["half", "bfloat", "float", "double", "<2 x half>", "<2 x bfloat>"]


def every_operation() -> list[tuple[str, str, str]]:
    """The operands' type, the result's, and an instruction on %a, %b and %c."""

    def calls(type_: str, names: str, count: int, flags: str = "") -> list[tuple[str, str, str]]:
        arguments = ", ".join(f"{type_} %{name}" for name in "abc"[:count])
        return [
            (type_, type_, f"call {flags} {type_} @llvm.{n}({arguments})") for n in names.split()
        ]

    def tests(type_: str, compare: str, predicates: str) -> list[tuple[str, str, str]]:
        result = re.sub(r"\w+(>?)$", r"i1\1", type_)
        return [(type_, result, f"{compare} {p} {type_} %a, %b") for p in predicates.split()]

    found = []
    for t in INTEGERS:
        found += [(t, t, f"{name} {t} %a, %b") for name in ARITHMETIC]
        found += calls(t, "ctpop bitreverse", 1) + calls(t, "smin smax umin umax", 2)
        found += calls(t, "fshl fshr", 3) + tests(
            t, "icmp", "eq ne slt sle sgt sge ult ule ugt uge"
        )
    for t in FLOATS:
        for flags in "", "fast":
            found += [(t, t, f"f{n} {flags} {t} %a, %b") for n in ("add", "sub", "mul", "div")]
            found += calls(t, "fabs sqrt ceil floor trunc rint nearbyint roundeven", 1, flags)
        found += calls(t, "minnum maxnum minimum maximum minimumnum maximumnum copysign", 2)
        found += calls(t, "fma", 3) + [(t, t, f"fneg {t} %a")]
        found += calls(t, "sin cos log2 exp2", 1, "afn") if t != "double" else []
        found += tests(t, "fcmp", "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno")
    for i, f in itertools.product(INTEGERS[:4], FLOATS[:4]):
        found += [(i, f, f"{sign}itofp {i} %a to {f}") for sign in "su"]
        found += [(f, i, f"fpto{sign}i {f} %a to {i}") for sign in "su"]
    for narrow, wide in itertools.combinations(FLOATS[:4], 2):
        if wide != "bfloat":
            found.append((narrow, wide, f"fpext {narrow} %a to {wide}"))
            found.append((wide, narrow, f"fptrunc {wide} %a to {narrow}"))
    return found


@pytest.mark.parametrize(
    ("gpu", "version", "attributes"),
    [("sm_50", "6.3", ""), ("sm_75", "7.0", ""), ("sm_80", "7.0", ""), ("sm_90", "8.0", FLUSH)],
)
def test_every_operation_assembles(ptxc, assemble, gpu, version, attributes):
    source = "".join(
        f"define {result} @f{n}({t} %a, {t} %b, {t} %c) {attributes} {{\n"
        f"%r = {instruction}\nret {result} %r\n}}\n"
        for n, (t, result, instruction) in enumerate(every_operation())
    )
    assert assemble(ptxc(source, "--arch", gpu, "--ptx", version), "-O0")


def test_a_32_bit_address_takes_an_offset(ptxc):
    body = "%q = getelementptr i32, P %p, i32 3; %r = load i32, P %q; ret i32 %r"
    source = function("i32 (P %p)", body).replace("P ", "ptr addrspace(3) ")
    ptx = ptxc('target datalayout = "e-p3:32:32"\n' + source)
    assert statements(ptx) == ["ld.shared.b32 %r2, [%r1+12]"]


def test_a_symbol_does_not_fold_into_a_generic_access(ptxc):
    body = "%r = load i32, ptr addrspacecast (ptr addrspace(3) @shared to ptr); ret i32 %r"
    assert mnemonics(ptxc(function("i32 ()", body), "-O0")) in (
        ["mov.u64", "cvta.shared.u64", "ld.b32"],
        ["ld.shared.b32"],
    )


def test_an_offset_folds_at_every_use_and_across_blocks(ptxc):
    body = """%q = getelementptr i8, ptr %p, i64 8; store volatile i32 0, ptr %q;
        br i1 %c, label %more, label %done; more:; store volatile i32 1, ptr %q; br label %done;
        done:; ret void"""
    ptx = ptxc(function("void (ptr %p, i1 %c)", body))
    assert len(re.findall(r"\[%rd1\+8\]", ptx)) == 2
    assert "add.s64" not in ptx


def test_a_counted_loop_has_no_copies(ptxc):
    body = """entry:; br label %loop; loop:; %i = phi i32 [0, %entry], [%j, %loop];
        %sum = phi i32 [0, %entry], [%more, %loop]; %x = load volatile i32, ptr %p;
        %more = add i32 %sum, %x; %j = add i32 %i, 1; %again = icmp ult i32 %j, %n;
        br i1 %again, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.disable"}};
        done:; ret i32 %more"""
    ptx = ptxc(function("i32 (ptr %p, i32 %n)", body))
    assert "mov" not in ptx[ptx.index("$L__BB1:") :]


class Tangle:
    """A random flow graph whose every block permutes and mixes three values through its phis."""

    WIDTH, STEPS = 3, 40

    def __init__(self, seed: int):
        dice = random.Random(seed)
        self.count = dice.randint(1, 6)
        self.targets = [
            [min(block + 1, self.count - 1) if dice.random() < 0.3 else dice.randrange(self.count)]
            for block in range(self.count)
        ]
        for block, targets in enumerate(self.targets):
            if block + 1 < self.count:
                targets.insert(dice.randrange(2), block + 1)
        # Values 0 to 2 of a block are its phis, and 3 to 5 are each the sum of two before it.
        self.sums = [
            [(dice.randrange(n), dice.randrange(n)) for n in range(self.WIDTH, 2 * self.WIDTH)]
            for _ in self.targets
        ]
        self.passed = {
            (block, target): [dice.randrange(2 * self.WIDTH) for _ in range(self.WIDTH)]
            for block, targets in enumerate(self.targets)
            for target in [*targets, "done"]
        }

    def phis(self, block: int | str) -> list[str]:
        sources = [
            (source, f"%b{source}" if block == "done" else f"%turn{source}")
            for source, targets in enumerate(self.targets)
            for target in [*targets, "done"]
            if target == block
        ]
        lines = []
        for lane in range(self.WIDTH):
            entries = [f"[%v{s}.{self.passed[s, block][lane]}, {label}]" for s, label in sources]
            entries += [f"[{2 * lane + 1}, %entry]"] * (block == 0)
            lines.append(f"%v{block}.{lane} = phi i32 {', '.join(entries)}")
        entries = [f"[%n{s}, {label}]" for s, label in sources] + ["[0, %entry]"] * (block == 0)
        return [*lines, f"%step{block} = phi i32 {', '.join(entries)}"]

    def source(self, name: str) -> str:
        lines = [f"define ptx_kernel void @{name}(ptr %out) {{", "entry:", "br label %b0"]
        for b, targets in enumerate(self.targets):
            lines += [f"b{b}:", *self.phis(b)]
            for n, (x, y) in enumerate(self.sums[b], self.WIDTH):
                lines.append(f"%v{b}.{n} = add i32 %v{b}.{x}, %v{b}.{y}")
            lines += [
                f"%n{b} = add i32 %step{b}, 1",
                f"%end{b} = icmp eq i32 %step{b}, {self.STEPS}",
                f"br i1 %end{b}, label %bdone, label %turn{b}",
                f"turn{b}:",
                f"%third{b} = urem i32 %n{b}, 3",
                f"%way{b} = icmp eq i32 %third{b}, 0",
                f"br i1 %way{b}, label %b{targets[0]}, label %b{targets[1]}"
                if len(targets) == 2
                else f"br label %b{targets[0]}",
            ]
        lines += ["bdone:", *self.phis("done")]
        for lane in range(self.WIDTH):
            lines.append(f"%at{lane} = getelementptr i32, ptr %out, i32 {lane}")
            lines.append(f"store i32 %vdone.{lane}, ptr %at{lane}")
        return "\n".join([*lines, "ret void", "}", ""])

    def result(self) -> bytes:
        block, values = 0, [2 * lane + 1 for lane in range(self.WIDTH)]
        for step in range(self.STEPS + 1):
            for x, y in self.sums[block]:
                values.append((values[x] + values[y]) % 2**32)
            target = "done" if step == self.STEPS else self.targets[block][-bool((step + 1) % 3)]
            block, values = target, [values[index] for index in self.passed[block, target]]
        return struct.pack(f"<{self.WIDTH}I", *values)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_phis_keep_their_values_in_any_flow_graph(ptxc, level):
    tangles = {f"tangle{seed}": Tangle(seed) for seed in range(500)}
    ptx = ptxc("".join(tangle.source(name) for name, tangle in tangles.items()), level)
    launches = [machine.Launch(name, [machine.Buffer(bytes(12))]) for name in tangles]
    for (name, tangle), outcome in zip(tangles.items(), machine.run(ptx, launches), strict=True):
        assert outcome.buffers == [tangle.result()], name
