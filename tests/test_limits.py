"""Each limit of src/base/limits.h, from just below and just above, with memory and time capped."""

import functools
import os
import re
import resource
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from bitcode.by_hand import FIRST_NEW_TYPE, I32, module, returning, sums
from bitcode.writer import record, stream
from toolchain import ROOT, is_sanitized

LIMITS = {
    name: int(number) << int(shift or 0)
    for name, number, shift in re.findall(
        r"LIMIT_(\w+) = (\d+)(?: << (\d+))?,", (ROOT / "src/base/limits.h").read_text()
    )
}
MOST_BYTES, MOST_SECONDS = 6 << 30, 100
KIB = 1024


@functools.cache
def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    if not is_sanitized():  # a sanitizer reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


def copying(type_: str) -> str:
    return f"""define void @f(ptr %p, ptr %q) {{
      %v = load {type_}, ptr %p, align 16
      store {type_} %v, ptr %q, align 16
      ret void
    }}"""


def nested_type(depth: int) -> str:
    return f"@g = global {'{' * depth}i8{'}' * depth} zeroinitializer"


def chained_types(depth: int) -> str:
    links = "".join(f"%t{n + 1} = type {{%t{n}}}\n" for n in range(1, depth))
    return f"%t1 = type {{i8}}\n{links}{copying(f'%t{depth}')}"


def chained_aliases(depth: int) -> str:
    links = "".join(f"@a{n + 1} = alias void (), ptr @a{n}\n" for n in range(depth))
    return f"define void @a0() {{ ret void }}\n{links}"


def nested_constant(depth: int) -> str:
    return f"@g = global i8 {'add (i8 1, i8 ' * depth}0{')' * depth}"


def by_value(size: int) -> str:
    call = f"call void @g(ptr byval([{size} x i8]) align 16 %p)"
    return f"declare void @g(ptr)\ndefine void @f(ptr %p) {{ {call} ret void }}"


def value_of_bytes(size: int) -> str:
    return copying(f"<{{[{size // 32} x i256], [{size % 32} x i8]}}>")


def sparse_variable(size: int) -> str:
    rest = f"[{size - 1} x i8]"
    return f"@g = global {{i8, {rest}}} {{i8 1, {rest} zeroinitializer}}"


def frame(*sizes: int) -> str:
    body = "".join(
        f"%a{n} = alloca [{size} x i8]\ncall void @g(ptr %a{n})\n" for n, size in enumerate(sizes)
    )
    return f"declare void @g(ptr)\ndefine void @f() {{ {body} ret void }}"


def instructions(count: int) -> str:
    return "define void @f() {\n" + "fence acquire\n" * (count - 1) + "ret void }"


def operands(count: int) -> str:
    """Each edge to the phi lists all of its lanes."""
    lanes = LIMITS["LANES"]
    edges = count // lanes
    cases = " ".join(f"i32 {2 * case}, label %join" for case in range(edges - 1))
    return f"""define void @f(ptr %p, i32 %n) {{
      entry:
        %v = load <{lanes} x i32>, ptr %p
        switch i32 %n, label %join [{cases}]
      join:
        %r = phi <{lanes} x i32> {", ".join(["[%v, %entry]"] * edges)}
        store <{lanes} x i32> %r, ptr %p
        ret void
    }}"""


def shared_parameters(count: int) -> bytes:
    """Declarations of one type count its parameters each."""
    each = 8 * KIB
    vast, declaration = record(21, 0, *[I32] * each), record(8, FIRST_NEW_TYPE, 0, 1, 0)
    return stream(module(types=[vast], items=[declaration] * (count // each)))


def spec(text: str) -> str:
    return f"format: 1\n{text}\n"


def spec_nodes(count: int) -> str:
    """The top mapping, its two keys and its two values are five of them."""
    copies, rest = divmod(count - 5, KIB)
    return spec(f"define: [&a [{'x,' * (KIB - 1)}], {'*a,' * (copies - 1)} {'x,' * rest}]")


def spec_bytes(count: int) -> str:
    size = 64 * KIB
    copies, rest = divmod(count - len("format1define"), size)
    return spec(f"define: [&a {'x' * size}, {'*a,' * (copies - 1)} '{'x' * rest}']")


def spec_nesting(depth: int) -> str:
    return spec(f"define: {'[' * (depth - 1)}x{']' * (depth - 1)}")


def intrinsics(name: str, signature: str, count: int) -> str:
    entry = f"name: '{name}', type: '{signature}', emit: x, axes: {{n: 1..{count}}}"
    return spec(f"intrinsics: [{{{entry}}}]")


def rules(count: int) -> str:
    entry = f"match: '(sub a ${{n}})', emit: x $r, types: [i32], axes: {{n: 1..{count}}}"
    return spec(f"rules: [{{{entry}}}]")


@dataclass
class Case:
    limit: str
    make: Callable[[int], str | bytes]
    options: str = ""
    # For a count that also takes in what ptxc adds: how far to each side of the limit to try.
    margin: int = 0
    is_slow: bool = False


AS_SPEC = "--check /dev/null --spec"
CASES = {
    "nested types": Case("NESTING", nested_type),
    "chained types": Case("NESTING", chained_types),
    "chained aliases": Case("NESTING", chained_aliases),
    "nested constants": Case("NESTING", nested_constant),
    "nested constants in bitcode": Case(
        "NESTING", lambda n: stream(returning(*sums(n, lambda _: 2)))
    ),
    "nested YAML": Case("NESTING", spec_nesting, AS_SPEC),
    "integer": Case("INTEGER_BITS", lambda n: copying(f"i{n}")),
    "integer in bitcode": Case(
        "INTEGER_BITS",
        lambda n: stream(module(types=[record(7, n)], items=[record(7, 3, 2, 0, 0, 0)])),
    ),
    "vector": Case("LANES", lambda n: copying(f"<{n} x i32>")),
    "vector in bitcode": Case(
        "LANES",
        lambda n: stream(module(types=[record(12, n, I32)], items=[record(7, 3, 2, 0, 0, 0)])),
    ),
    "address space": Case("ADDRESS_SPACE", lambda n: copying(f"ptr addrspace({n})")),
    "bytes of a value": Case("VALUE_BYTES", value_of_bytes),
    "bytes of an argument": Case("VALUE_BYTES", by_value),
    "members": Case("VALUE_SCALARS", lambda n: copying(f"[{n - 1} x i8]")),  # and the whole
    "initialiser": Case("INITIALIZER_BYTES", sparse_variable, is_slow=True),
    "one alloca": Case("FRAME_BYTES", frame),
    "two allocas": Case("FRAME_BYTES", lambda n: frame(n // 2, n - n // 2)),
    "instructions": Case("INSTRUCTIONS", instructions, margin=8, is_slow=True),
    "operands": Case("OPERANDS", operands, "-O0", margin=4 * LIMITS["LANES"], is_slow=True),
    "shared parts": Case("BITCODE_PARTS", shared_parameters, margin=256 * KIB, is_slow=True),
    "YAML nodes": Case("SPEC_NODES", spec_nodes, AS_SPEC),
    "YAML bytes": Case("SPEC_BYTES", spec_bytes, AS_SPEC, margin=256 * KIB),
    "intrinsics": Case(
        "SPEC_INSTANCES",
        lambda n: intrinsics("llvm.x${n}", "void ()", n),
        "--target amdgcn " + AS_SPEC,
        margin=2 * KIB,
    ),
    "forms of a name": Case(
        "SPEC_CHOICES", lambda n: intrinsics("llvm.x", "void (i${n} a)", n), AS_SPEC
    ),
    "rules of a pair": Case("SPEC_CHOICES", rules, AS_SPEC, margin=8),
}


def test_every_limit_is_tried():
    assert {case.limit for case in CASES.values()} | {"SOURCE_BYTES", "THREADS"} == set(LIMITS)


def check_both_sides(attempt, below: int, above: int):
    done = attempt(below)
    assert done.returncode == 0, done.stderr[:500]
    done = attempt(above)
    assert done.returncode == 1 and "limit" in done.stderr.partition("\n")[0], done.stderr[:500]


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=name, marks=[pytest.mark.unsanitized] * case.is_slow)
        for name, case in CASES.items()
    ],
)
def test_a_limit_lies_where_it_is_said_to(ptxc, case):
    def attempt(count: int):
        path = ptxc.write("input", case.make(count))
        done = ptxc.run("-o", os.devnull, *case.options.split(), path.name, preexec_fn=cap)
        path.unlink()
        return done

    limit = LIMITS[case.limit]
    check_both_sides(attempt, limit - case.margin, limit + max(case.margin, 1))


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (64 * KIB, 64 * KIB))


def nested_value(depth: int) -> str:
    type_, value = "i32", "i32 1"
    for _ in range(depth):
        type_ = f"{{{type_}}}"
        value = f"{type_} {{{value}}}"
    return f"""define {type_} @f({type_} %a, i1 %c) {{
      %chosen = select i1 %c, {type_} %a, {value}
      %result = call {type_} @f({type_} %chosen, i1 %c)
      ret {type_} %result
    }}"""


NESTED = {name: case for name, case in CASES.items() if case.limit == "NESTING"}
NESTED["nested values"] = Case("NESTING", nested_value)


@pytest.mark.unsanitized
@pytest.mark.parametrize("depth", [31, 32, 250])
@pytest.mark.parametrize("name", NESTED)
def test_any_nesting_fits_a_small_stack(ptxc, name, depth):
    """Up to 32 levels are worked through on the caller's stack."""
    path = ptxc.write("input", NESTED[name].make(depth))
    arguments = ["-o", "-", *NESTED[name].options.split(), path.name]
    done = ptxc.run(*arguments, preexec_fn=small_stack)
    assert (done.returncode, done.stdout) == (0, ptxc.run(*arguments).stdout), done.stderr


@pytest.mark.unsanitized
def test_the_most_threads_fit_a_small_address_space(ptxc):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (300 * KIB * KIB, 300 * KIB * KIB))

    source = "".join(copying("[64 x i32]").replace("@f", f"@f{n}") for n in range(6000))
    ptxc.write("in.ll", source)
    done = ptxc.run("in.ll", "-o", os.devnull, f"-j{LIMITS['THREADS']}", preexec_fn=cap_memory)
    assert done.returncode == 0, done.stderr


@pytest.mark.unsanitized
def test_stores_through_a_long_chain_of_selects_take_little_memory(ptxc):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (100 * KIB * KIB, 100 * KIB * KIB))

    count = 10_000
    allocas = "".join(f"%a{n} = alloca i32\n" for n in range(6))
    chain = "".join(
        f"%c{n} = icmp eq i32 %n, {n}\n"
        f"%a{n + 1} = select i1 %c{n}, ptr %a{n % 5}, ptr %a{n}\n"
        f"store i32 {n}, ptr %a{n + 1}\n"
        for n in range(5, count)
    )
    ptxc.write(
        "in.ll", f"define i32 @f(i32 %n) {{ {allocas}{chain}%v = load i32, ptr %a0 ret i32 %v }}"
    )
    done = ptxc.run("in.ll", "-o", os.devnull, preexec_fn=cap_memory)
    assert done.returncode == 0, done.stderr


@pytest.mark.unsanitized
def test_the_sources_count_together(ptxc):
    """The long one is a comment, in a file that is nearly all a hole. Each file counts one more."""
    first = ptxc.write("first.ll", copying("i32"))

    def attempt(size: int):
        second = ptxc.write("second.ll", ";")
        os.truncate(second, size - first.stat().st_size - 2)
        done = ptxc.run(first, second, "-o", os.devnull, preexec_fn=cap)
        second.unlink()
        return done

    check_both_sides(attempt, LIMITS["SOURCE_BYTES"], LIMITS["SOURCE_BYTES"] + 1)


@pytest.mark.unsanitized
def test_an_endless_input_meets_the_limit(ptxc):
    done = ptxc.run("/dev/zero", "-o", "-", preexec_fn=cap)
    assert done.returncode == 1 and "limit" in done.stderr


@pytest.mark.parametrize("option", ["-O2", "--check"])
def test_metadata_nests_without_limit(ptxc, option):
    deep = "!{" * 100_000 + "}" * 100_000
    ptxc.write(
        "in.ll",
        f"!0 = {deep}\ndefine void @f() {{ a: br label %b b: br label %b, !llvm.loop {deep} }}",
    )
    assert ptxc.run("in.ll", option, preexec_fn=cap).returncode == 0


@pytest.mark.parametrize("beyond", [0, 1])
def test_threads_past_the_limit_are_no_error(ptxc, beyond):
    source = "".join(copying("i32").replace("@f", f"@f{n}") for n in range(4 * LIMITS["THREADS"]))
    alone = ptxc(source, "-j1")
    done = ptxc.run("in.ll", "-o", "-", f"-j{LIMITS['THREADS'] + beyond}", preexec_fn=cap)
    assert (done.returncode, done.stdout) == (0, alone), done.stderr


@pytest.mark.unsanitized
def test_lanes_that_need_no_instruction_still_meet_a_limit(ptxc):
    cases = " ".join(f"i32 {2 * case}, label %join" for case in range(5000))
    entries = ", ".join(["[%v, %entry]"] * 5001)
    source = f"""
        define void @f(ptr %p, i32 %n) {{
        entry:
          %v = load <16384 x i32>, ptr %p
          switch i32 %n, label %join [{cases}]
        join:
          %r = phi <16384 x i32> {entries}
          store <16384 x i32> %r, ptr %p
          ret void
        }}"""
    ptxc.error(source, "-O0", says="limit of 67108864 operands")
