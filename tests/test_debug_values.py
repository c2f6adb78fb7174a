"""What a debugger reads through the DWARF is what the variables hold."""

import os
import re
import struct
from collections import defaultdict

import pytest
from debug.debugger import Debugger, Stop
from debug.programs import program
from execution.machine import Buffer, Launch
from toolchain import run, tool

SEEDS = range(*map(int, os.environ.get("PTXC_DEBUG_SEEDS", "6").split(",")))
# Lifetimes and no `optnone`, but none of LLVM's passes.
RAW = (
    "-O2",
    "-Xclang",
    "-disable-llvm-passes",
    "-Xclang",
    "-fexperimental-assignment-tracking=disabled",
)


def module_of(source: str, *options: str, language: str = "c") -> str:
    target = "--target=nvptx64-nvidia-cuda", "-march=sm_80", "-w", "-g", "-S", "-emit-llvm"
    options += "-Xclang", "-debug-info-kind=limited"  # clang leaves variables out when it optimises
    return run(tool("clang-22"), *target, *options, f"-x{language}", "-", "-o", "-", input=source)


def launch_of(*numbers: int) -> Launch:
    return Launch("start", [Buffer(bytes(64)), *(struct.pack("<i", number) for number in numbers)])


def is_probe(instruction) -> bool:
    return instruction.text.startswith("st.volatile")


def is_no_pointer(variable) -> bool:
    return variable["type"].underlying().tag != "pointer"


def code_of(ptx: str) -> str:
    """Without anything that is there only for a debugger."""
    ptx = re.sub(r"\n\.file .*", "", ptx, flags=re.S)
    ptx = re.sub(r"^(\t\.loc .*|\$L__(tmp|func_)\w+:)\n", "", ptx, flags=re.M)
    return re.sub(r"(__local_depot)\d+", r"\1", ptx).strip()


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
    module = module_of(program(seed), *RAW)
    known, seen = check_against_unoptimised(ptxc, module, launch_of(seed * 7 + 3, seed + 11))
    assert known > seen / 4
    assert code_of(ptxc(module)) == code_of(ptxc(module, "-g0"))
