"""What a debugger reads through the DWARF is what the variables hold."""

import os
import struct
from collections import defaultdict

import pytest
from debug.debugger import Debugger, Stop
from debug.modules import RAW, RECORDS, c_module, code_of, line_of, shapes_module
from debug.programs import program
from execution.machine import Buffer, Launch

SEEDS = range(*map(int, os.environ.get("PTXC_DEBUG_SEEDS", "4").split(",")))


def launch_of(*numbers: int) -> Launch:
    return Launch("start", [Buffer(bytes(64)), *(struct.pack("<i", number) for number in numbers)])


def is_probe(instruction) -> bool:
    return instruction.text.startswith("st.volatile")


def is_no_pointer(variable) -> bool:
    return variable["type"].underlying().tag != "pointer"


def stops_at(ptx: str, launch: Launch, *lines: int) -> list[Stop]:
    return Debugger(ptx).run(launch, lambda at: at.starts_line and at.line in lines)


def stops_at_probes(ptx: str, launch: Launch) -> list[Stop]:
    return Debugger(ptx).run(launch, is_probe)


def shown(stop: Stop, *names: str) -> list:
    return [stop[name] for name in names]


@pytest.mark.parametrize("clang", ["clang-22", "clang-14"])
def test_unoptimised_variables_of_every_type_and_space(ptxc, clang):
    ptx = ptxc(shapes_module("-O0", clang=clang), "-O0")
    lines = map(line_of, ["scaled", "shadowed", "end"])
    scaled, first, second, end, *_ = stops_at(ptx, launch_of(5), *lines)
    assert scaled.functions == ["scaled"]
    assert shown(scaled, "by_value", "factor") == [{"x": 1, "y": 2, "z": 3}, 5]
    assert scaled["result"] == end["triple"] == {"x": 1, "y": 10, "z": 3}
    assert [shown(stop, "i", "total") for stop in (first, second)] == [[0, 0], [2, 20]]
    assert ("start", "i") not in end.variables
    assert shown(end, "n", "total", "huge") == [5, 9, 5 << 100]
    assert shown(end, "tile", "counter", "weights", "spare") == [[5, -5], 61, [5, -6, 7], 0.25]
    assert end["tight"] == {"first": ord("a"), "straddles": 0x2AAAAAAA, "last": 257}
    assert end["bits"] == {"real": 1.0, "word": 0x3F800000}
    box = {"id": 7, "visible": 1, "depth": -3, "wide": 1 << 39, "sides": [1.5, -2], "side": "left"}
    assert box.items() <= end["box"].items()


def test_a_line_with_no_instruction_is_still_stepped_to(ptxc):
    lines = [line_of(comment) for comment in ("shadowed", "continue", "break")]
    stops = stops_at(ptxc(shapes_module("-O0"), "-O0"), launch_of(5), *lines)
    steps = [(stop.instruction.line, stop["i"]) for stop in stops]
    assert steps == [(lines[0], 0), (lines[1], 1), (lines[0], 2), (lines[2], 3)]


def test_every_form_of_record(ptxc):
    first, second, other = stops_at_probes(ptxc(RECORDS, "-O0"), launch_of(90))
    assert shown(first, "n", "shape", "captured") == [90, {"Square": {"side": 90}}, 90]
    assert shown(first, "pair", "less", "square") == [{"count": 90, "weight": 2.5}, 87, None]
    assert shown(first, "odd", "is_small", "tracked") == [8100 - 8192, 1, 77]
    assert shown(second, "pair", "less", "square") == [{"count": None, "weight": 2.5}, None, 8100]
    assert shown(second, "tracked", "table", "unused") == [None, [3, 4], 9]
    assert (other.functions, other["given"]) == (["other"], 90)


FOLLOWED = """
struct point { int x; long y; };
static int weigh(volatile int *probe, struct point at, int scale) {
    int weight = at.x * scale;
    *probe = weight;
    return weight + at.y;
}
__attribute__((nvptx_kernel)) void start(volatile int *probe, int n) {
    int sum = n, table[4] = {n, 2, 3, 4};
    for (int turn = 0; turn < 2; turn++)
        sum = weigh(probe, (struct point){sum, n}, turn + 2);
#pragma nounroll
    for (int left = n; left > 3; left--)
        *probe = sum += table[left & 3];
}"""


def test_optimised_variables_follow_sroa_inlining_and_unrolling(ptxc):
    ptx = ptxc(c_module(FOLLOWED, *RAW))
    assert "call" not in ptx and ptx.count("st.volatile") == 3
    *unrolled, first, second = stops_at_probes(ptx, launch_of(5))
    assert [stop.functions for stop in unrolled] == [["start", "weigh"]] * 2
    assert [shown(stop, "scale", "weight") for stop in unrolled] == [[2, 10], [3, 45]]
    assert [stop["at"]["x"] for stop in unrolled] == [5, 15]
    assert [stop.value("start", "turn") for stop in unrolled] == [0, 1]
    assert [shown(stop, "left", "sum", "n") for stop in (first, second)] == [[5, 52, 5], [4, 57, 5]]


MEMORY = """
__attribute__((noinline)) void use(volatile int *probe, int *values) { *probe = values[1]; }
__attribute__((nvptx_kernel)) void start(volatile int *probe, int n) {
    int kept[4] = {n, 2, 3, 4};
    use(probe, kept);
    int unread[64];
    unread[n & 1] = 1, unread[!(n & 1)] = 2;
    *probe = unread[n & 1];
    unread[n & 1] = 3;
    { int early[2] = {5, 6}; use(probe, early); *probe = 0; }
    { int late[2] = {7, 8}; use(probe, late); *probe = 0; }
}"""


def test_memory_that_does_not_mirror_its_variable_is_not_shown(ptxc):
    stops = stops_at_probes(ptxc(c_module(MEMORY, *RAW)), launch_of(5))
    _, early, late = [stop for stop in stops if stop.functions == ["start"]]
    assert early["kept"] == [5, 2, 3, 4]
    assert early["unread"][1] in (None, 3)
    assert early["early"] == late["late"] == [None, None]


def histories(stops: list[Stop]) -> list[dict]:
    """From one probe to the next: each variable's contents, starting with its last from before."""
    windows = [defaultdict(list)]
    for stop in stops:
        for key, (_, content) in stop.variables.items():
            windows[-1][key].append(content)
        if is_probe(stop.instruction):
            windows.append(defaultdict(list, {key: [h[-1]] for key, h in windows[-1].items()}))
    return windows


def agrees(content: list, other: list) -> bool:
    return all(byte in (None, wanted) for byte, wanted in zip(content, other, strict=True))


def check_against_unoptimised(ptxc, module: str, launch: Launch) -> tuple[int, int]:
    """At a probe, a variable has its exact value. In between, a byte in a register has one that it
    has at some time between the same probes. Returns how many of how many were known at probes.
    """
    reference = Debugger(ptxc(module, "-O0")).run(
        launch, is_probe, lambda instruction: instruction.text.startswith("st."), is_no_pointer
    )
    exact = [stop for stop in reference if is_probe(stop.instruction)]
    windows, passed, known, seen = histories(reference), 0, 0, 0
    for stop in Debugger(ptxc(module)).run(launch, lambda _: True, wanted=is_no_pointer):
        for key, (entry, content) in stop.variables.items():
            where = f"{key} at line {stop.instruction.line}, before `{stop.instruction.text}`"
            if is_probe(stop.instruction) and key[0] == stop.functions[-1]:
                wanted = exact[passed].variables[key][1]
                if entry["type"].underlying().tag == "struct":
                    content, wanted = content[:6] + content[8:], wanted[:6] + wanted[8:]
                assert agrees(content, wanted), where
                known, seen = known + any(byte is not None for byte in content), seen + 1
            elif entry["class"] == 2:
                for at, byte in enumerate(content):
                    assert byte is None or byte in (h[at] for h in windows[passed][key]), where
        passed += is_probe(stop.instruction)
    assert passed == len(exact)
    return known, seen


@pytest.mark.parametrize("seed", SEEDS)
def test_an_optimised_variable_is_right_or_has_no_location(ptxc, seed):
    module = c_module(program(seed), *RAW)
    known, seen = check_against_unoptimised(ptxc, module, launch_of(seed * 7 + 3, seed + 11))
    assert known > seen / 4
    assert code_of(ptxc(module)) == code_of(ptxc(module, "-g0"))


@pytest.mark.parametrize(
    "statements",
    [
        "if (n & 1) { unread = 2; } else *probe = 1; if (n & 8) n += 3;",
        "if (n & 1) { unread = 2; n += 7; }",
        "for (int i = 0; i < n; i++) unread = 2;",
        "int i = 0; while (i < n) i++; unread = i;",
        "int i = 0; for (; i < 3; i++) { *probe = i; if (i == n - 5) break; } unread = i;",
    ],
    ids=["empty block", "hoisted block", "deleted loop", "deleted counter", "unrolled counter"],
)
def test_an_assignment_that_leaves_no_code_is_not_forgotten(ptxc, statements):
    source = f"""__attribute__((nvptx_kernel)) void start(volatile int *probe, int n) {{
        int unread = 1; *probe = 0;
        {statements}
        *probe = n; }}"""
    check_against_unoptimised(ptxc, c_module(source, *RAW), launch_of(5))


VALUES = range(40)
# By pass: one shortly before it, and statements that it changes.
CHANGED_BY = {
    "hoist-checks": (
        "unswitch",
        """for (unsigned i = 0; i != n; i++) {
            unsigned at = 2 * i + 1;
            if (at >= 3U * n) { __builtin_trap(); __builtin_unreachable(); }
            *probe = at; }""",
    ),
    "sink-stores": (
        "load-pre",
        """int sums[4] = {1, 2, 3, 4};
        escape(sums);
        for (int i = 0; i < n; i++) { sums[n & 3] += i; *probe = i; }
        escape(sums);""",
    ),
    "select-elements": (
        "by-value",
        """int small[4] = {n, 2, 3, 4};
        small[n & 3] = 9;
        int picked = small[n >> 1 & 3];
        *probe = picked;
        *probe = small[1];""",
    ),
    "narrow": (
        "stack",
        """long wide = n & 15, below = wide - 9, scaled = below * 1000;
        *probe = below < -3;
        *(volatile long *)probe = scaled + (wide ^ below);""",
    ),
    "hoist": (
        "reassociate",
        """int at = 1;
        if (n & 2) { at = n * 3; *probe = at; }
        *probe = 1;
        if (n & 4) { at = n * 3; *probe = at + 1; }""",
    ),
    "derive-pointers": (
        "hoist",
        """int *from = p, *to = p + 8;
        _Pragma("nounroll") for (int i = 0; i < n; i++, from++, to++) *probe = *to = *from + i;""",
    ),
    "sink": (
        "reassociate",
        "".join(f"int v{k} = n * {2 * k + 3};" for k in VALUES)
        + "int __attribute__((ext_vector_type(32))) sums = 0;"
        + '_Pragma("nounroll") for (int i = 0; i < n; i++) *probe = (sums += i)[i & 31];'
        + "".join(f"*probe = v{k};" for k in VALUES),
    ),
}


@pytest.mark.parametrize("name", CHANGED_BY)
def test_a_pass_leaves_no_wrong_location(ptxc, name):
    previous, statements = CHANGED_BY[name]
    source = f"""__attribute__((noinline)) void escape(int *p) {{ ++*p; }}
        __attribute__((nvptx_kernel)) void start(volatile int *probe, int n) {{
        int *p = (int *)probe; *probe = 0;
        {statements}
        *probe = n; }}"""
    module = c_module(source, *RAW)
    before = ptxc(module, "--stop-after", previous)
    assert ptxc(before, "--passes", name) != ptxc(before, "--passes", "reflect")
    known, _ = check_against_unoptimised(ptxc, module, launch_of(5))
    assert known
