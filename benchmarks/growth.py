"""Shows how compile time and memory grow on awkward input, from one size to ten times it."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import repeats
from modules import PTXC


def lines(pieces: Iterable[str]) -> str:
    return "".join(f"{piece}\n" for piece in pieces)


def kernel(body: str, parameters: str = "ptr %p, i32 %n", after: str = "") -> str:
    return f"define ptx_kernel void @k({parameters}) {after} {{\nentry:\n{body}ret void\n}}\n"


def loop_nest(count: int, bound: str = "%n", hint: str = "") -> str:
    heads = lines(
        f"br label %h{i}\nh{i}:\n"
        f"%i{i} = phi i32 [0, %{f'h{i - 1}' if i else 'entry'}], [%j{i}, %t{i}]"
        for i in range(count)
    )
    tails = lines(
        f"br label %t{i}\nt{i}:\n%j{i} = add i32 %i{i}, 1\nstore volatile i32 %j{i}, ptr %p\n"
        f"%c{i} = icmp ult i32 %j{i}, {bound}\n"
        f"br i1 %c{i}, label %h{i}, label %x{i}{hint}\nx{i}:"
        for i in reversed(range(count))
    )
    return kernel(heads + tails)


UNROLL_FULLY = ", !llvm.loop !0"
UNROLL_HINT = '!0 = distinct !{!0, !1}\n!1 = !{!"llvm.loop.unroll.full"}\n'


def nest_of_two_turns(count: int) -> str:
    """Unrolling it all would double the code at each level."""
    return loop_nest(count, "2", UNROLL_FULLY) + UNROLL_HINT


def loops_in_a_row(count: int, bound: int | str, step: int = 1) -> str:
    loops = lines(
        f"br label %h{i}\nh{i}:\n"
        f"%i{i} = phi i32 [0, %{f'x{i - 1}' if i else 'entry'}], [%j{i}, %h{i}]\n"
        f"%j{i} = add i32 %i{i}, {step}\nstore volatile i32 %j{i}, ptr %p\n"
        f"%c{i} = icmp ult i32 %j{i}, {bound}\n"
        f"br i1 %c{i}, label %h{i}, label %x{i}{UNROLL_FULLY}\nx{i}:"
        for i in range(count)
    )
    return kernel(loops) + UNROLL_HINT


def loops_of_a_billion_turns(count: int) -> str:
    return loops_in_a_row(count, 10**9)


def loops_of_a_thousand_turns(count: int) -> str:
    return loops_in_a_row(count, 1000)


def loops_that_may_wrap(count: int) -> str:
    """Each is versioned."""
    return loops_in_a_row(count, "%n", 3)


def doubling_calls(count: int) -> str:
    """Inlining it all would double the code at each level."""
    levels = lines(
        f"define internal void @f{i}(ptr %p) alwaysinline {{\n"
        f"call void @f{i + 1}(ptr %p)\ncall void @f{i + 1}(ptr %p)\nret void\n}}"
        for i in range(count)
    )
    last = (
        f"define internal void @f{count}(ptr %p) {{\nstore volatile i32 1, ptr %p\nret void\n}}\n"
    )
    return kernel("call void @f0(ptr %p)\n") + levels + last


def selects_of_allocas(count: int) -> str:
    chain = lines(
        f"%a{i} = alloca i32\nstore i32 {i}, ptr %a{i}\n%c{i} = icmp eq i32 %n, {i}\n"
        f"%s{i} = select i1 %c{i}, ptr %a{i}, ptr {f'%s{i - 1}' if i else '%p'}\n"
        f"%v{i} = load i32, ptr %s{i}\nstore volatile i32 %v{i}, ptr %p"
        for i in range(count)
    )
    return kernel(chain)


def stores_through_selects(count: int) -> str:
    allocas = lines(f"%s{i} = alloca i32" for i in range(6))
    chain = lines(
        f"%c{i} = icmp eq i32 %n, {i}\n%s{i + 1} = select i1 %c{i}, ptr %s{i % 5}, ptr %s{i}\n"
        f"store i32 {i}, ptr %s{i + 1}"
        for i in range(5, count)
    )
    return kernel(f"{allocas}{chain}%v = load i32, ptr %s0\nstore i32 %v, ptr %p\n")


def guarded_accesses(count: int) -> str:
    row = lines(
        f"%k{i} = add nsw i64 %i, {i + 1}\n%c{i} = icmp slt i64 %k{i}, %end\n"
        f"br i1 %c{i}, label %t{i}, label %x{i}\nt{i}:\n%m{i} = mul nsw i64 %k{i}, %end\n"
        f"%q{i} = getelementptr inbounds i32, ptr %p, i64 %m{i}\nstore i32 {i}, ptr %q{i}\n"
        f"br label %x{i}\nx{i}:"
        for i in range(count)
    )
    start = "%i = zext i16 %first to i64\n%end = sext i32 %n to i64\n"
    return kernel(start + row, "ptr %p, i32 %n, i16 %first")


def indexed_small_arrays(count: int) -> str:
    arrays = lines(
        f"%a{i} = alloca [4 x i32]\nstore [4 x i32] zeroinitializer, ptr %a{i}\n"
        f"%q{i} = getelementptr i32, ptr %a{i}, i32 %v{i}\nstore i32 {i}, ptr %q{i}\n"
        f"%v{i + 1} = load i32, ptr %a{i}"
        for i in range(count)
    )
    return kernel(f"{arrays}store i32 %v{count}, ptr %p\n", "ptr %p, i32 %v0")


def assumed_alignments(count: int) -> str:
    chain = lines(
        f"%p{i + 1} = load ptr, ptr %p{i}, align 1\n"
        f'call void @llvm.assume(i1 1) ["align"(ptr %p{i + 1}, i64 8)]'
        for i in range(count)
    )
    body = kernel(f"{chain}store i32 0, ptr %p{count}\n", "ptr %p0")
    return f"{body}declare void @llvm.assume(i1)\n"


def divisions_and_products(count: int) -> str:
    chain = lines(
        f"%v{i + 1} = udiv i32 %w{i}, %n\n%w{i + 1} = xor i32 %v{i + 1}, {i}\n"
        f"%f{i} = uitofp i32 %w{i} to float\n%m{i} = fmul fast float %f{i}, %s0\n"
        f"%s{i + 1} = fadd fast float %s{i}, %m{i}"
        for i in range(count)
    )
    return kernel(f"{chain}store float %s{count}, ptr %p\n", "ptr %p, i32 %n, i32 %w0, float %s0")


def values_around_a_loop(count: int) -> str:
    """Each is computed before it and used after it. It steps as many pointers."""
    before = lines(f"%v{i} = mul i32 %n, {2 * i + 3}" for i in range(count))
    phis = lines(f"%q{i} = phi ptr [%p, %entry], [%r{i}, %loop]" for i in range(count))
    steps = lines(
        f"store i32 %i, ptr %q{i}\n%r{i} = getelementptr i8, ptr %q{i}, i64 {4 * i + 4}"
        for i in range(count)
    )
    after = lines(f"store volatile i32 %v{i}, ptr %p" for i in range(count))
    return kernel(
        f"{before}br label %loop\nloop:\n%i = phi i32 [0, %entry], [%j, %loop]\n{phis}{steps}"
        f"%j = add i32 %i, 1\n%c = icmp ult i32 %j, %n\nbr i1 %c, label %loop, label %end\n"
        f"end:\n{after}"
    )


def loop_nest_over_an_alloca(count: int) -> str:
    heads = lines(f"br label %h{i}\nh{i}:" for i in range(count))
    tails = lines(
        f"%v{i} = load i32, ptr %a\n%w{i} = add i32 %v{i}, 1\nstore i32 %w{i}, ptr %a\n"
        f"%c{i} = icmp ult i32 %w{i}, %n\nbr i1 %c{i}, label %h{i}, label %x{i}\nx{i}:"
        for i in reversed(range(count))
    )
    return kernel(f"%a = alloca i32\nstore i32 0, ptr %a\n{heads}{tails}store i32 %w0, ptr %p\n")


def irreducible_ladder(count: int) -> str:
    rungs = lines(
        f"b{i}:\n%c{i} = load volatile i1, ptr %p\n"
        f"br i1 %c{i}, label %b{i + 1}, label %b{(i * 7919) % count}"
        for i in range(count)
    )
    return kernel(f"br label %b0\n{rungs}b{count}:\n")


def parameters(count: int) -> str:
    listed = ", ".join(f"i32 %a{i}" for i in range(count))
    stores = lines(f"store volatile i32 %a{i}, ptr %p" for i in range(count))
    callee = f"define void @f(ptr %p, {listed}) noinline {{\n{stores}ret void\n}}\n"
    return callee + kernel(f"call void @f(ptr %p, {', '.join(['i32 %n'] * count)})\n")


def wide_vectors(count: int) -> str:
    vector = f"<{count // 8} x float>"
    inserts = lines(
        f"%v{i + 1} = insertelement {vector} %v{i}, float 1.0, i32 {i * 3 % (count // 8)}\n"
        f"%e{i} = extractelement {vector} %v{i + 1}, i32 {i}\nstore volatile float %e{i}, ptr %p"
        for i in range(count // 8)
    )
    doubled = f"%sum = fadd {vector} %v{count // 8}, %v0\nstore {vector} %sum, ptr %p\n"
    return kernel(f"%v0 = load {vector}, ptr %p\n{inserts}{doubled}")


def debug_module(body: str, nodes: str) -> str:
    return (
        kernel(body, after="!dbg !2")
        + '!llvm.dbg.cu = !{!0}\n!1 = !DIFile(filename: "k.cu", directory: "")\n'
        + "!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)\n"
        + f'!2 = distinct !DISubprogram(name: "k", file: !1, unit: !0)\n{nodes}'
    )


def scope_chain(count: int) -> str:
    stores = lines(f"store volatile i32 0, ptr %p, !dbg !{count + 3 + i}" for i in range(count))
    nodes = lines(
        f"!{i + 3} = distinct !DILexicalBlock(scope: !{i + 2}, file: !1)\n"
        f"!{count + 3 + i} = !DILocation(line: {i + 1}, scope: !{count + 2 - i})"
        for i in range(count)
    )
    return debug_module(stores, nodes)


def inlined_at_chain(count: int) -> str:
    stores = lines(f"store volatile i32 0, ptr %p, !dbg !{i + 3}" for i in range(count))
    nodes = lines(
        f"!{i + 3} = !DILocation(line: {i + 1}, scope: !2, inlinedAt: !{i + 4})"
        for i in range(count)
    )
    return debug_module(stores, f"{nodes}!{count + 3} = !DILocation(line: 1, scope: !2)\n")


def giant_initializer(count: int) -> str:
    rows = ", ".join(
        f"%row {{i32 {i}, double {i}.5, ptr getelementptr (i8, ptr @t, i64 {i})}}"
        for i in range(count)
    )
    before = "%row = type {i32, double, ptr}\n@t = global i8 0\n"
    return f"{before}@g = global [{count} x %row] [{rows}]\n"


def scattered_numbers(count: int) -> str:
    step = 1 << 12
    sums = lines(f"%{(i + 2) * step} = add i32 %{(i + 1) * step}, %n" for i in range(count))
    return kernel(f"%{step} = add i32 %n, 1\n{sums}store i32 %{(count + 1) * step}, ptr %p\n")


def round_constants(count: int) -> str:
    return kernel(
        lines(
            f"%v{i} = xor i64 %n, {i << 40}\nstore volatile i64 %v{i}, ptr %p" for i in range(count)
        ),
        "ptr %p, i64 %n",
    )


def constant_expressions(count: int) -> str:
    shared = "ptr addrspacecast (ptr addrspace(3) @s to ptr)"
    stores = lines(
        f"store i32 %n, ptr getelementptr (i32, {shared}, i64 {i * 5})" for i in range(count)
    )
    return "@s = external addrspace(3) global [0 x i32]\n" + kernel(stores)


def struct_types(count: int) -> str:
    types = lines(f"%t{i} = type {{[{i + 1} x i8], i32}}" for i in range(count))
    steps = lines(
        f"%q{i} = getelementptr %t{i}, ptr %p, i32 0, i32 1\nstore i32 %n, ptr %q{i}"
        for i in range(count)
    )
    return types + kernel(steps)


def exits_to_one_phi(count: int) -> str:
    tests = lines(
        f"%c{i} = icmp eq i32 %n, {i}\nbr i1 %c{i}, label %out, label %b{i}\nb{i}:"
        for i in range(count)
    )
    inputs = ", ".join(f"[{i}, %{f'b{i - 1}' if i else 'entry'}]" for i in range(count + 1))
    return kernel(f"{tests}br label %out\nout:\n%r = phi i32 {inputs}\nstore i32 %r, ptr %p\n")


def inlined_calls(count: int) -> str:
    callee = (
        "define internal void @f(ptr %p, i32 %n) {\n%a = alloca i32\nstore i32 %n, ptr %a\n"
        "%v = load i32, ptr %a\nstore volatile i32 %v, ptr %p\nret void\n}\n"
    )
    return callee + kernel(lines(f"call void @f(ptr %p, i32 {i})" for i in range(count)))


def unused_arguments_and_results(count: int) -> str:
    callees = lines(
        f"define internal i32 @f{i}(ptr %p, i32 %unused, i32 %n) noinline {{\n"
        f"store volatile i32 %n, ptr %p\n%r = udiv i32 {i}, %n\nret i32 %r\n}}"
        for i in range(count)
    )
    calls = lines(
        f"%u{i} = udiv i32 {i}, %n\n%r{i} = call i32 @f{i}(ptr %p, i32 %u{i}, i32 %n)"
        for i in range(count)
    )
    return callees + kernel(calls)


def calls_of_a_folded_sum(count: int) -> str:
    sums = lines(f"%v{i + 1} = add i32 %v{i}, 7" for i in range(count))
    callee = (
        f"define internal i32 @f(i32 %x) {{\n%v0 = add i32 0, 1\n{sums}"
        f"%r = mul i32 %x, %v{count}\nret i32 %r\n}}\n"
    )
    calls = lines(f"%v{i + 1} = call i32 @f(i32 %v{i})" for i in range(count))
    return callee + kernel(f"{calls}store i32 %v{count}, ptr %p\n", "ptr %p, i32 %v0")


def cases_to_many_phis(count: int, join: str = "br label %out") -> str:
    cases = " ".join(f"i32 {i}, label %b{i}" for i in range(1, count))
    arms = lines(f"b{i}:\nstore volatile i32 {i}, ptr %p\nbr label %join" for i in range(count))
    phis = lines(f"%q{i} = phi i32 [{i}, %join], [%n, %entry]" for i in range(count))
    stores = lines(f"store volatile i32 %q{i}, ptr %p" for i in range(count))
    return kernel(
        f"br i1 %c, label %choose, label %out\nchoose:\nswitch i32 %n, label %b0 [{cases}]\n"
        f"{arms}join:\n{join}\nout:\n{phis}{stores}br label %last\nlast:\nbr label %end\nend:\n",
        "ptr %p, i32 %n, i1 %c",
    )


def settled_cases_to_many_phis(count: int) -> str:
    inputs = ", ".join(f"[{'true' if i else '%c'}, %b{i}]" for i in range(count))
    return cases_to_many_phis(count, f"%go = phi i1 {inputs}\nbr i1 %go, label %out, label %last")


def assembly_statements(count: int) -> str:
    return kernel(
        lines(
            f'call void asm sideeffect "st.b32 [$0+{i * 4}], $1;", "l,r"(ptr %p, i32 %n)'
            for i in range(count)
        )
    )


def counted_loop(body: str, last_block: str = "h") -> str:
    """Its counter is %i."""
    return (
        f"br label %h\nh:\n%i = phi i32 [0, %entry], [%j, %{last_block}]\n{body}"
        "%j = add nsw i32 %i, 1\n%again = icmp slt i32 %j, %n\n"
        "br i1 %again, label %h, label %x\nx:\n"
    )


def guarded_rows(count: int) -> str:
    """Their indices are narrowed, their guards shared, and their addresses reduced and hoisted."""
    rows = lines(
        f"%s{i} = add nsw i32 %i, {i + 1}\n%c{i} = icmp slt i32 %s{i}, %n\n"
        f"br i1 %c{i}, label %g{i}, label %e{i}\ng{i}:\n%m{i} = mul nsw i32 %i, %n\n"
        f"%w{i} = sext i32 %m{i} to i64\n%v{i} = and i64 %w{i}, {i + 255}\n"
        f"%a{i} = getelementptr i32, ptr %p, i64 %w{i}\n"
        f"%b{i} = getelementptr i64, ptr %a{i}, i64 {i}\n"
        f"store volatile i64 %v{i}, ptr %b{i}\nbr label %e{i}\ne{i}:"
        for i in range(count // 4)
    )
    return kernel(counted_loop(rows, f"e{count // 4 - 1}"))


def values_past_loops(count: int) -> str:
    """Each is sunk past all of the loops, whose stores sink too."""
    values = lines(f"%v{i} = mul i32 %n, {2 * i + 3}" for i in range(count // 4))
    loops = lines(
        f"br label %h{i}\nh{i}:\n"
        f"%i{i} = phi i32 [0, %{f'x{i - 1}' if i else 'entry'}], [%j{i}, %h{i}]\n"
        f"%j{i} = add nsw i32 %i{i}, 1\n%q{i} = udiv i32 %n, %j{i}\nstore i32 %q{i}, ptr %p\n"
        f"%c{i} = icmp slt i32 %j{i}, %n\nbr i1 %c{i}, label %h{i}, label %x{i}\nx{i}:"
        for i in range(count // 4)
    )
    uses = lines(f"store volatile i32 %v{i}, ptr %p" for i in range(count // 4))
    return kernel(values + loops + uses)


def loop_of_many_pointers(count: int) -> str:
    phis = lines(f"%a{i} = phi ptr [%p, %entry], [%b{i}, %h]" for i in range(count))
    steps = lines(
        f"store volatile i32 %i, ptr %a{i}\n%b{i} = getelementptr i32, ptr %a{i}, i64 {i + 1}"
        for i in range(count)
    )
    return kernel(counted_loop(phis + steps))


def exits_on_one_phi(count: int) -> str:
    """The loop has as many ways in. Half of its exits test its counter, and half the phi."""
    count //= 4
    ways_in = lines(
        f"%d{i} = load volatile i1, ptr %p\nbr i1 %d{i}, label %h, label %w{i}\nw{i}:"
        for i in range(count)
    )
    starts = "".join(f"[0, %w{i}], " for i in range(count))
    forks = lines(
        f"%f{i} = load volatile i1, ptr %p\nbr i1 %f{i}, label %join, label %b{i + 1}\nb{i + 1}:"
        for i in range(count)
    )
    choices = ", ".join(f"[{i}, %b{i}]" for i in range(count + 1))
    exits = lines(
        f"store volatile i32 {i}, ptr %p\n"
        f"%c{i} = icmp {'eq i32 %chosen' if i % 2 else 'sge i32 %j'}, %n{i}\n"
        f"br i1 %c{i}, label %x, label %e{i}\ne{i}:"
        for i in range(count)
    )
    bounds = lines(f"%n{i} = load volatile i32, ptr %p" for i in range(count))
    return kernel(
        f"{bounds}{ways_in}br label %h\nh:\n%i = phi i32 [0, %entry], {starts}[%j, %e{count - 1}]\n"
        f"%j = add nuw nsw i32 %i, 1\nbr label %b0\nb0:\n{forks}br label %join\n"
        f"join:\n%chosen = phi i32 {choices}\n{exits}br label %h\nx:\n"
    )


SHAPES: list[Callable[[int], str]] = [
    loop_nest,
    loop_nest_over_an_alloca,
    nest_of_two_turns,
    loops_of_a_billion_turns,
    loops_of_a_thousand_turns,
    loops_that_may_wrap,
    doubling_calls,
    selects_of_allocas,
    stores_through_selects,
    guarded_accesses,
    indexed_small_arrays,
    assumed_alignments,
    divisions_and_products,
    values_around_a_loop,
    irreducible_ladder,
    parameters,
    wide_vectors,
    scope_chain,
    inlined_at_chain,
    giant_initializer,
    scattered_numbers,
    round_constants,
    constant_expressions,
    struct_types,
    exits_to_one_phi,
    inlined_calls,
    unused_arguments_and_results,
    calls_of_a_folded_sum,
    cases_to_many_phis,
    settled_cases_to_many_phis,
    assembly_statements,
    guarded_rows,
    values_past_loops,
    loop_of_many_pointers,
    exits_on_one_phi,
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    slowest_stage: str


def compile_once(module: Path) -> Cost:
    command = [str(PTXC), str(module), "--arch", "sm_90", "-j", "1", "--time", "-o", os.devnull]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        report = process.stderr.read()
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(report or f"ptxc fails on {module}")
    stages = re.findall(r"^ *([\d.]+) ms  (?!total)(\S+)", report, re.MULTILINE)
    slowest = max(stages, key=lambda stage: float(stage[0]))[1]
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, slowest)


def write(shape: Callable[[int], str], count: int, module: Path) -> None:
    module.write_text(shape(count))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench-growth", description=__doc__)
    parser.add_argument("--count", type=int, default=6000, help="of parts, at the smaller size")
    parser.add_argument("--runs", type=int, default=3, help="of which the fastest counts")
    parser.add_argument("--only", default="", metavar="REGEX", help="the shapes to try")
    arguments = parser.parse_args()
    shapes = {shape.__name__: shape for shape in SHAPES} | repeats.shapes()
    # A child's peak memory counts from its parent's, so another process makes the text.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        module = Path(folder, "shape.ll")
        for name in (name for name in shapes if re.search(arguments.only, name)):
            costs, sizes = [], set()
            for count in arguments.count, 10 * arguments.count:
                writer.submit(write, shapes[name], count, module).result()
                sizes.add(module.stat().st_size)
                costs.append(min(compile_once(module) for _ in range(arguments.runs)))
            small, large = costs
            if len(sizes) == 1:  # it has no case that can be repeated
                continue
            print(
                f"{name:32} {max(sizes) / 1e6:5.1f} MB in {large.seconds * 1e3:7.1f} ms "
                f"and {large.megabytes:4.0f} MB: {large.seconds / small.seconds:4.1f} times as long"
                f" and {large.megabytes / small.megabytes:4.1f} times as much as a tenth of it; "
                f"most in {large.slowest_stage}",
                flush=True,
            )


if __name__ == "__main__":
    main()
