"""`ptxc --passes PASS` turns each tests/passes/PASS/name.ll into the name.out.ll beside it.

Each function that nothing else in its file names is a case. One called `@keep_...` must come out as
it went in, and any other must change, so that `./dev golden`, which writes the .out.ll files
afresh, cannot record a pass that fires where it must not, or that no longer fires. A
function whose callers matter is a case if it has `_when_called` in its name.

A first line such as `; ptxc --arch sm_90` gives more options. In `; ptxc --passes gvn,merge`, the
passes before the last only prepare its input.
"""

import re
from pathlib import Path

import pytest
from recordings import check_recording, options_of
from toolchain import PTXC, ROOT, llvm_tool, passes_in_table, run

PASSES = ROOT / "tests/passes"
MODULES = sorted(path for path in PASSES.glob("*/*.ll") if not path.name.endswith(".out.ll"))
KEPT, CALLED = "keep_", "_when_called"

each_module = pytest.mark.parametrize(
    "module", MODULES, ids=[f"{path.parent.name}/{path.stem}" for path in MODULES]
)


def before_and_after(module: Path) -> tuple[str, str]:
    options, passes = options_of(module), [module.parent.name]
    if "--passes" in options:
        place = options.index("--passes")
        passes = options[place + 1].split(",")
        del options[place : place + 2]
    assert passes[-1] == module.parent.name
    before, after = (
        run(PTXC, module.name, *options, "--passes", ",".join(names), "-o", "-", cwd=module.parent)
        for names in (["read", *passes[:-1]], passes)
    )
    return before, after


def cases_in(module: Path) -> list[str]:
    code = re.sub(r"^\s*;.*", "", module.read_text(), flags=re.MULTILINE)
    names = re.findall(r"@([\w.]+)", code)
    return [name for name in bodies_in(code) if names.count(name) == 1 or CALLED in name]


def bodies_in(module: str) -> dict[str, str]:
    found = re.finditer(r"^define [^@]*@([\w.]+)\(.*?\n(.*?)^}", module, re.MULTILINE | re.DOTALL)
    return {definition[1]: definition[2] for definition in found}


@each_module
def test_output_is_as_recorded(module):
    before, after = before_and_after(module)
    old, new, cases = bodies_in(before), bodies_in(after), cases_in(module)
    assert cases
    for case in cases:
        if case.startswith(KEPT):
            assert new[case] == old[case], f"the pass must leave @{case} alone"
        else:
            assert new[case] != old[case], f"the pass must change @{case}"
    check_recording(module.with_suffix(".out.ll"), after)


@pytest.mark.unsanitized
@each_module
def test_llvm_accepts_the_output(module):
    run(llvm_tool("opt"), "-passes=verify", "-disable-output", module.with_suffix(".out.ll"))


@pytest.mark.parametrize("name", [name for name in passes_in_table() if name != "read"])
def test_pass_has_cases_of_both_kinds(name):
    cases = [case for module in MODULES if module.parent.name == name for case in cases_in(module)]
    assert {case.startswith(KEPT) for case in cases} == {True, False}


def test_every_recorded_output_has_a_module():
    assert set(PASSES.glob("*/*.out.ll")) <= {path.with_suffix(".out.ll") for path in MODULES}
