"""The fixed slice of the execution campaign: every family, on both sides of each GPU threshold."""

from dataclasses import replace
from pathlib import Path

import pytest
from execution import campaign, catalogue, checker, compiler, csmith, faults, machine, native
from execution.catalogue import FAMILIES, FIXED_SEED
from execution.checker import CSMITH, PROGRAMS
from execution.compiler import Compiler, Configuration
from toolchain import missing, tool

SAMPLE_CONFIGURATIONS = (Configuration(2, 90, "64"), Configuration(0, 75, "short"))
EMULATED_CONFIGURATION = Configuration(2, 90, "64")
SAMPLE_SEED = 1
SAMPLE_SIZE = 12


def require(*programs: str) -> None:
    for program in programs:
        tool(program)


def require_tools_of(family: str) -> None:
    require(native.LLC, "cc")
    if family in PROGRAMS:
        require(csmith.CLANG)
    if family == CSMITH:
        require(csmith.CSMITH)
        if not csmith.SAFE_MATH.exists():
            missing("the execution tests need Csmith's headers (libcsmith-dev)")


def check_all(batches: list[checker.Batch]) -> checker.Outcome:
    outcome = checker.check(*batches)
    if failures := outcome.failures + outcome.disagreements:
        pytest.fail(campaign.summary(failures, shown=5), pytrace=False)
    assert outcome.counts["runs"] > 0
    return outcome


def sample_of(family: str, **checks: bool) -> list[checker.Batch]:
    indices = range(2 if family in PROGRAMS else SAMPLE_SIZE)
    batches = campaign.batches_of(SAMPLE_SEED, family, indices, Compiler())
    return [replace(each, configurations=SAMPLE_CONFIGURATIONS, **checks) for each in batches]


@pytest.mark.parametrize("family", [*FAMILIES, *PROGRAMS])
def test_ptx_computes_what_the_ir_says(family):
    require_tools_of(family)
    check_all(campaign.batches_of(FIXED_SEED, family, campaign.fixed_indices(family), Compiler()))


@pytest.mark.unsanitized
@pytest.mark.parametrize("family", [*FAMILIES, *PROGRAMS])
def test_machine_code_computes_what_the_ir_says(family):
    require_tools_of(family)
    require("ptxas")
    batches = campaign.batches_of(FIXED_SEED, family, campaign.fixed_indices(family), Compiler())
    where = {"configurations": (EMULATED_CONFIGURATION,), "place": machine.EMULATOR}
    outcome = check_all([replace(each, **where) for each in batches])
    assert outcome.gaps.total() <= outcome.counts["runs"] // 50


@pytest.mark.parametrize("family", [*FAMILIES, *PROGRAMS])
@pytest.mark.unsanitized
def test_ptxas_assembles_a_sample(family):
    require_tools_of(family)
    require("ptxas")
    check_all(sample_of(family, assembles=True))


@pytest.mark.parametrize("family", [*FAMILIES, *PROGRAMS])
def test_llvm_verifies_the_emitted_ir_of_a_sample(family):
    require_tools_of(family)
    require(compiler.OPT)
    check_all(sample_of(family, verifies=True))


def tampered_compiler(folder: Path, command: str) -> Compiler:
    """The compiler under test, with its input piped through a shell command."""
    script = folder / "tampered"
    script.write_text(f'#!/bin/sh\n{command} | "{Compiler().program}" "$@"\n')
    script.chmod(0o755)
    return Compiler(str(script))


@pytest.mark.parametrize(
    ("edit", "kind"), [("s/= udiv i32/= sdiv i32/", "wrong value"), ("s/= udiv /= no /", "refusal")]
)
def test_a_failure_is_narrowed_to_its_function(tmp_path, edit, kind):
    require(native.LLC, "cc")
    names = [
        (each.args[0].name, str(each.args[1])) for each in catalogue.fixed_recipes("operations")
    ]
    guilty = names.index(("udiv", "i32"))
    tampered = tampered_compiler(tmp_path, f"sed '{edit}'")
    indices = range(guilty - 1, guilty + 10)
    batch = checker.Batch(FIXED_SEED, "operations", indices, tampered, SAMPLE_CONFIGURATIONS[:1])
    found = [(each.kind, each.batch.indices) for each in checker.check(batch).failures]
    assert (kind, range(guilty, guilty + 1)) in found
    assert all(len(indices) == 1 for _, indices in found) and len(found) <= 2


def test_each_deliberate_fault_still_has_its_one_place():
    texts = {fault: (faults.ROOT / fault.file).read_text() for fault in faults.FAULTS}
    assert [str(fault) for fault, text in texts.items() if len(fault.places(text)) != 1] == []
