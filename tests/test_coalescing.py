"""Leaving SSA form: copies go where they can, and stay where a value would be lost."""

import re
import struct
from random import Random

import pytest
from execution import machine
from kernels import define
from toolchain import attempt, tool

STEP = 'call i32 asm sideeffect "mad.lo.s32 $0, $0, 3, $2;", "=r,0,r"'


def register_copies(ptx: str) -> list[str]:
    return re.findall(r"mov\.b32 %r\d+, %r\d+;", ptx)


ACCUMULATIONS = {
    "guarded loop": f"""
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 1, %entry ], [ %sum.next, %loop ]
  %sum.next = {STEP}(i32 %sum, i32 %i)
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  %last = phi i32 [ 1, %entry ], [ %sum.next, %loop ]
""",
    "step under a test": f"""
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 1, %entry ], [ %last, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %step, label %other
step:
  %stepped = {STEP}(i32 %sum, i32 %i)
  br label %latch
other:
  store volatile i32 %i, ptr %out
  br label %latch
latch:
  %last = phi i32 [ %stepped, %step ], [ %sum, %other ]
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
""",
    "nested loops": f"""
entry:
  br label %outer
outer:
  %j = phi i32 [ 0, %entry ], [ %j.next, %latch ]
  %start = phi i32 [ 1, %entry ], [ %last, %latch ]
  %any = icmp sgt i32 %j, 0
  br i1 %any, label %inner, label %latch
inner:
  %i = phi i32 [ 0, %outer ], [ %i.next, %inner ]
  %sum = phi i32 [ %start, %outer ], [ %sum.next, %inner ]
  %sum.next = {STEP}(i32 %sum, i32 %i)
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %j
  br i1 %more, label %inner, label %latch
latch:
  %last = phi i32 [ %start, %outer ], [ %sum.next, %inner ]
  %j.next = add i32 %j, 1
  %again = icmp slt i32 %j.next, %n
  br i1 %again, label %outer, label %done
done:
""",
}
STEPS = {
    "guarded loop": [0, 1, 2, 3],
    "step under a test": [1, 3],
    "nested loops": [0, 0, 1, 0, 1, 2],
}


def result_of(ptx: str, kernel: str, words: int, n: int) -> list[int]:
    launch = machine.Launch(kernel, [machine.Buffer(bytes(4 * words)), struct.pack("<i", n)])
    [result] = machine.run(ptx, [launch])
    return list(struct.unpack(f"<{words}I", result.buffers[0]))


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("shape", ACCUMULATIONS)
def test_an_accumulator_keeps_one_register(ptxc, shape, level):
    ptx = ptxc(
        f"""define ptx_kernel void @k(ptr %out, i32 %n) {{{ACCUMULATIONS[shape]}
              %final = {STEP}(i32 %last, i32 %n)
              store volatile i32 %final, ptr %out
              ret void
            }}""",
        level,
    )
    assert register_copies(ptx) == []
    expected = 1
    for step in [*STEPS[shape], 4]:
        expected = expected * 3 + step
    assert result_of(ptx, "k", 1, 4) == [expected]


def test_ptxas_keeps_wgmma_in_flight_past_the_loop(ptxc, tmp_path):
    lanes = range(4)
    floats = "{ float, float, float, float }"

    def each(line: str, joint: str = "\n") -> str:
        return joint.join(line.replace("#", str(lane)) for lane in lanes)

    def tied(text: str, operands: str, more: str = "") -> str:
        constraints = "=f,=f,=f,=f,0,1,2,3" + ",l,l" * bool(more)
        arguments = each(f"float %{operands}#", ", ") + more
        return f'call {floats} asm sideeffect "{text}", "{constraints}"({arguments})'

    multiply = "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {$0,$1,$2,$3}, $8, $9, 1,1,1,0,0;"
    source = f"""define ptx_kernel void @k(ptr %out, i64 %a, i64 %b, i32 %n) {{
        entry:
          %any = icmp sgt i32 %n, 0
          br i1 %any, label %loop, label %drain
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          {each("%sum# = phi float [ 0.0, %entry ], [ %flying#, %loop ]")}
          call void @llvm.nvvm.wgmma.fence.sync.aligned()
          %product = {tied(multiply, "sum", ", i64 %a, i64 %b")}
          {each(f"%product# = extractvalue {floats} %product, #")}
          call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
          %flying = {tied("wgmma.wait_group.sync.aligned 1;", "product")}
          {each(f"%flying# = extractvalue {floats} %flying, #")}
          %next = add i32 %i, 1
          %more = icmp slt i32 %next, %n
          br i1 %more, label %loop, label %drain
        drain:
          {each("%last# = phi float [ 0.0, %entry ], [ %flying#, %loop ]")}
          %done = {tied("wgmma.wait_group.sync.aligned 0;", "last")}
          store {floats} %done, ptr %out
          ret void
        }}"""
    ptx = ptxc.write("k.ptx", ptxc(source, "--arch", "sm_90a"))
    done = attempt(tool("ptxas"), "-arch=sm_90a", ptx, "-o", tmp_path / "k.cubin")
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def random_loop(random: Random, name: str, count: int, turns: int) -> tuple[str, list[int]]:
    """A loop whose phis feed each other at random, and the values that are live after it."""
    steps = [(random.randrange(count + k), random.randrange(count + k)) for k in range(count)]
    carried = [random.randrange(2 * count) for _ in range(count)]
    kept = [random.randrange(2 * count) for _ in range(count)]
    lines = [f"define ptx_kernel void @{name}(ptr %out, i32 %n) {{", "entry:", "br label %loop"]
    lines += ["loop:", "%i = phi i32 [ 1, %entry ], [ %next, %loop ]"]
    lines += [
        f"%v{k} = phi i32 [ {k + 1}, %entry ], [ %v{carried[k]}, %loop ]" for k in range(count)
    ]
    for k, (a, b) in enumerate(steps):
        plain = f"%t{k} = mul i32 %v{a}, 3\n%v{count + k} = add i32 %t{k}, %v{b}"
        lines.append(random.choice([plain, f"%v{count + k} = {STEP}(i32 %v{a}, i32 %v{b})"]))
    lines += ["%next = add i32 %i, 1", "%more = icmp slt i32 %i, %n"]
    lines += ["br i1 %more, label %loop, label %done", "done:"]
    for k, value in enumerate(kept):
        lines.append(
            f"%p{k} = getelementptr i32, ptr %out, i32 {k}\nstore i32 %v{value}, ptr %p{k}"
        )

    phis = list(range(1, count + 1))
    for _ in range(turns):
        values = list(phis)
        for a, b in steps:
            values.append((3 * values[a] + values[b]) % 2**32)
        phis = [values[source] for source in carried]
    return "\n".join([*lines, "ret void\n}\n"]), [values[value] for value in kept]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_phis_that_swap_and_outlive_their_loop_keep_their_values(ptxc, level):
    random = Random(1)
    loops = [random_loop(random, f"k{index}", 1 + index % 5, 4) for index in range(100)]
    ptx = ptxc("".join(text for text, _ in loops), level)
    for index, (text, expected) in enumerate(loops):
        assert result_of(ptx, f"k{index}", len(expected), 4) == expected, text


def test_a_counted_loop_has_no_copies(ptxc):
    body = """entry:; br label %loop; loop:; %i = phi i32 [0, %entry], [%j, %loop];
        %sum = phi i32 [0, %entry], [%more, %loop]; %x = load volatile i32, ptr %p;
        %more = add i32 %sum, %x; %j = add i32 %i, 1; %again = icmp ult i32 %j, %n;
        br i1 %again, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.disable"}};
        done:; ret i32 %more"""
    ptx = ptxc(define("i32 @f(ptr %p, i32 %n)", body))
    assert "mov" not in ptx[ptx.index("$L__BB1:") :]


def test_a_guarded_loop_keeps_one_copy_for_a_preheader(ptxc):
    body = """entry:; %any = icmp slt i32 %first, %n; br i1 %any, label %loop, label %done;
        loop:; %i = phi i32 [%first, %entry], [%j, %loop]; store volatile i32 %i, ptr %p;
        %j = add nsw i32 %i, %step; %again = icmp slt i32 %j, %n;
        br i1 %again, label %loop, label %done; done:; ret void"""
    ptx = ptxc(define("void @f(ptr %p, i32 %first, i32 %step, i32 %n)", body))
    assert re.search(r"bra \S+;\n\tmov\.b32 [^;]+;\n\$L__BB1:", ptx) and ptx.count("mov") == 1


class Tangle:
    """A random flow graph whose every block permutes and mixes three values through its phis."""

    WIDTH, STEPS = 3, 40

    def __init__(self, seed: int):
        dice = Random(seed)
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
