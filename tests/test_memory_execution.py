"""Random programs whose arrays stay in memory compute the same with the optimiser as without."""

from random import Random

import pytest
from execution import machine
from raw_programs import EDGES, REGION_BYTES, SCALARS, Program

WORDS = REGION_BYTES // 4
REGION = f"[{WORDS} x i32]"
KERNELS = 40
TABLE = ", ".join(f"i32 {3 * index + 1}" for index in range(WORDS))
PRELUDE = f"""
@table = internal constant {REGION} [{TABLE}], align 16
@never_written = internal global {REGION} [{TABLE}], align 16
@never_read = internal global {REGION} zeroinitializer, align 16
@tile = internal addrspace(3) global {REGION} undef, align 16

define internal i32 @peek(ptr %p, i32 %i) noinline {{
  %q = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %q
  ret i32 %v
}}

define internal i32 @poke(ptr %p, i32 %i) noinline {{
  %q = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %q
  ret i32 %i
}}

define internal i32 @spoil(ptr byval({REGION}) align 4 %p, i32 %i) noinline {{
  call i32 @poke(ptr %p, i32 1)
  %v = call i32 @peek(ptr %p, i32 %i)
  ret i32 %v
}}

define internal void @move(ptr %to, ptr %from) noinline {{
  %v = load <2 x i32>, ptr %from, align 4
  store <2 x i32> %v, ptr %to, align 4
  ret void
}}

define internal ptr @same(ptr %p) noinline {{
  ret ptr %p
}}
"""
# Each region has a type of its own, and is also a scope that is apart from the others.
REGIONS = ["%a", "%b", "%memory", "%apart", "%value", "%shared"]
METADATA = '!0 = !{!"root"}\n!1 = distinct !{!1}\n' + "".join(
    f'!1{n} = !{{!"t{n}", !0, i64 0}}\n!2{n} = !{{!1{n}, !1{n}, i64 0}}\n'
    f"!3{n} = distinct !{{!3{n}, !1}}\n!4{n} = !{{!3{n}}}\n"
    f"!5{n} = !{{{', '.join(f'!3{other}' for other in range(len(REGIONS)) if other != n)}}}\n"
    for n in range(len(REGIONS))
)


class MemoryProgram(Program):
    """Indexes its regions, hands them to calls, and copies them whole through temporaries."""

    def __init__(self, random: Random, head: str, callee: str | None):
        self.writable = list(REGIONS)
        self.tags = ""  # of the last place
        self.readable = ["@table", "@never_written"]
        self.favourites: list[str] = []
        self.is_started = False
        super().__init__(random, head, callee)

    def region(self, *, is_written: bool = True) -> str:
        """A few at a time, so that accesses meet."""
        if not self.favourites or self.random.random() < 0.1:
            self.favourites = self.random.sample(self.writable, 2)
        if not is_written and self.random.random() < 0.1:
            return self.random.choice(self.readable)
        return self.random.choice(self.favourites)

    def index(self) -> str:
        """One that leaves room for three more words."""
        source = self.value(f"load i32, ptr %s{self.random.randrange(2)}")
        return self.value(f"and i32 {source}, 3")

    def element(self, region: str, index: str, step: int) -> str:
        near = self.value(f"add nsw i32 {index}, {step}")
        wide = self.value(f"sext i32 {near} to i64")
        return self.value(f"getelementptr inbounds i32, ptr {region}, i64 {wide}")

    def place(self, size: int) -> tuple[str, int]:
        region, kind = self.region(), self.random.random()
        self.tags = ""
        if region in REGIONS and kind < 0.95:
            n = REGIONS.index(region)
            self.tags = self.random.choice(
                (f", !tbaa !2{n}", f", !alias.scope !4{n}, !noalias !5{n}")
            )
        if kind < 0.1:
            region = self.value(f"call ptr @same(ptr {region})")
        elif kind >= 0.95:
            odd = self.value(f"icmp eq i32 {self.index()}, 1")
            region = self.value(f"select i1 {odd}, ptr {region}, ptr {self.region()}")
        if size <= 12 and self.random.random() < 0.5:
            return self.element(region, self.index(), self.random.randrange(3)), 4
        offset = self.random.randrange(min(12, REGION_BYTES - size + 1))
        offset -= offset % 4 if self.random.random() < 0.8 else 0
        return self.at(region, offset), (offset | 4) & -(offset | 4)

    def store(self, _: int) -> None:
        number, (pointer, align) = self.number(), self.place(4)
        self.lines.append(f"store i32 {number}, ptr {pointer}, align {align}{self.tags}")

    def observe(self, number: str) -> None:
        scalar = f"%s{SCALARS - 1}"
        scaled = self.value(f"mul i32 {self.value(f'load i32, ptr {scalar}')}, 31")
        self.lines.append(f"store i32 {self.value(f'add i32 {scaled}, {number}')}, ptr {scalar}")

    def load(self, _: int) -> None:
        pointer, align = self.place(4)
        if self.random.random() < 0.2:
            pointer, align = self.element(self.region(is_written=False), self.index(), 0), 4
            self.tags = ""
        self.observe(self.value(f"load i32, ptr {pointer}, align {align}{self.tags}"))

    def hand_over(self, _: int) -> None:
        kind, index = self.random.randrange(5), self.index()
        read = self.region(is_written=False)
        if kind == 0:
            self.observe(self.value(f"call i32 @peek(ptr {read}, i32 {index})"))
        elif kind == 1:
            self.value(f"call i32 @poke(ptr {self.region()}, i32 {index})")
        elif kind == 2:
            argument = f"ptr byval({REGION}) align 4 {read}"
            self.observe(self.value(f"call i32 @spoil({argument}, i32 {index})"))
        elif kind == 3:
            self.lines.append(f"call void @move(ptr {self.region()}, ptr {self.at(read, 4)})")
        else:
            self.lines.append(f"store i32 {index}, ptr {self.element('@never_read', index, 0)}")

    def copy_whole(self, _: int) -> None:
        self.copy(self.region(), self.region(is_written=False), REGION_BYTES)

    def use_temporary(self, depth: int) -> None:
        temporary = f"%{self.name()}"
        self.allocas.append(f"{temporary} = alloca {REGION}, align 4")
        has_markers = self.random.random() < 0.6
        marker = f"call void @llvm.lifetime.{{}}.p0(ptr {temporary})" if has_markers else ""
        self.lines.append(marker.format("start"))
        self.copy(temporary, self.region(is_written=False), REGION_BYTES)
        regions = self.writable if self.random.random() < 0.5 else self.readable
        regions.append(temporary)
        if regions is self.writable:
            self.favourites = [temporary, self.region()]
        self.statements(self.random.randrange(3), depth - 1)
        self.observe(self.value(f"load i32, ptr {self.element(temporary, self.index(), 1)}"))
        regions.remove(temporary)
        self.favourites = []
        if self.random.random() < 0.5:
            self.copy(self.region(), temporary, REGION_BYTES)
        self.lines.append(marker.format("end"))

    def recur(self, _: int) -> None:
        """A loop in which each turn reads what the last may have read or written."""
        before, body, end = (self.name() for _ in range(3))
        turn, following = f"%{self.name()}", f"%{self.name()}"
        count = self.index()
        self.lines += [f"br label %{before}", f"{before}:", f"br label %{body}", f"{body}:"]
        self.lines.append(f"{turn} = phi i32 [ 0, %{before} ], [ {following}, %{body} ]")
        total = turn
        for _access in range(self.random.randrange(2, 6)):
            index = turn if self.random.random() < 0.7 else count
            pointer = self.element(self.region(), index, self.random.randrange(3))
            if self.random.random() < 0.6:
                total = self.value(f"add i32 {total}, {self.value(f'load i32, ptr {pointer}')}")
            else:
                self.lines.append(f"store i32 {total}, ptr {pointer}")
        self.observe(total)
        self.lines.append(f"{following} = add nsw i32 {turn}, 1")
        again = self.value(f"icmp slt i32 {turn}, {count}")
        self.lines += [f"br i1 {again}, label %{body}, label %{end}", f"{end}:"]

    def call(self, _: int) -> None:
        if self.callee:
            value = f"ptr byval({REGION}) align 4 {self.region(is_written=False)}"
            self.lines.append(f"call void @{self.callee}(ptr %memory, ptr %apart, {value})")

    def statements(self, count: int, depth: int) -> None:
        is_outermost = not self.is_started
        if is_outermost:
            self.is_started = True
            self.lines.append("%shared = addrspacecast ptr addrspace(3) @tile to ptr")
            self.copy("%shared", "%memory", REGION_BYTES)
        kinds = {self.store: 12, self.load: 12, self.assign: 2, self.move: 3, self.transfer: 3}
        kinds |= {self.hand_over: 3, self.copy_whole: 2, self.recur: 3}
        if depth > 0:
            kinds |= {self.choose: 8, self.repeat: 2, self.use_temporary: 5, self.call: 1}
        for kind in self.random.choices(list(kinds), list(kinds.values()), k=count + 1):
            kind(depth)
        if is_outermost:
            for region in ("%value", "%shared"):
                self.observe(self.value(f"load i32, ptr {self.element(region, self.index(), 0)}"))


def random_module(random: Random) -> str:
    text = PRELUDE
    parameters = f"(ptr %memory, ptr noalias %apart, ptr byval({REGION}) align 4 %value)"
    for index in range(KERNELS):
        attribute = " noinline" if index % 2 else ""
        text += MemoryProgram(random, f"internal void @f{index}{parameters}{attribute}", None).text
        text += MemoryProgram(random, f"ptx_kernel void @k{index}{parameters}", f"f{index}").text
    return text + METADATA


def random_launch(random: Random, kernel: str) -> machine.Launch:
    def data(count: int) -> bytes:
        words = (random.choice((*EDGES, random.getrandbits(31))) for _ in range(count))
        return b"".join(word.to_bytes(4, "little", signed=True) for word in words)

    buffers = [machine.Buffer(data(4 * WORDS)), machine.Buffer(data(WORDS))]
    return machine.Launch(kernel, [*buffers, data(WORDS)])


@pytest.mark.parametrize("seed", range(4))
def test_same_results(ptxc, seed):
    random = Random(seed)
    source = random_module(random)
    launches = [random_launch(random, f"k{index % KERNELS}") for index in range(4 * KERNELS)]
    expected = machine.run(ptxc(source, "-O0"), launches)
    for launch, ours, plain in zip(
        launches, machine.run(ptxc(source), launches), expected, strict=True
    ):
        assert ours.buffers == plain.buffers, launch.kernel
