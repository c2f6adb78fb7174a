"""Shows that the tests can fail: builds ptxc with one deliberate fault at a time.

cd tests && python3 -m execution.faults [REGEX]

REGEX picks faults by file or by kind. One in the specs or the legaliser is left to the fixed slice.
One in the middle end first meets the tests of the passes, which take seconds.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from execution import campaign, checker, machine
from execution.catalogue import FAMILIES, FIXED_SEED
from execution.compiler import Compiler
from execution.middle_end_faults import MIDDLE_END

ROOT = Path(__file__).resolve().parents[2]
INTERPRETER = Path(os.environ.get("PTXRUN") or machine.DEFAULT_INTERPRETER).resolve()


class Fault(NamedTuple):
    kind: str
    file: str
    right: str
    wrong: str

    def __str__(self) -> str:
        return f"{self.kind} in {self.file}"

    def places(self, text: str) -> list[re.Match]:
        """A line may have been broken anew at any space."""
        return list(re.finditer(r"\s+".join(map(re.escape, self.right.split())), text))


SELECT, MEMORY = "specs/nvptx/select.yaml", "specs/nvptx/memory.yaml"
SIGN, SWAP, EXTEND, OFFSET = "signedness", "swapped operands", "missing extension", "offset"


def in_legaliser(kind: str, name: str, right: str, wrong: str) -> Fault:
    return Fault(kind, f"src/legalize/{name}.c", right, wrong)


BACK_END_FAULTS = [
    Fault(SIGN, SELECT, "srem: rem.s", "srem: rem.u"),
    Fault(SIGN, SELECT, "uge: ge.u}", "uge: ge.s}"),
    Fault(
        SIGN, SELECT, "umax: max.u}}\n    types: *integers", "umax: max.s}}\n    types: *integers"
    ),
    Fault(SIGN, SELECT, "bfe.${s}${bits}", "bfe.u${bits}"),
    Fault(SIGN, MEMORY, "umin: min.u", "umin: min.s"),
    in_legaliser(SIGN, "limbs", "predicate & ~(uint32_t)AS_SIGNED", "predicate"),
    in_legaliser(SIGN, "combine", "is_signed = extension->opcode == OP_SEXT", "is_signed = 0"),
    in_legaliser(SIGN, "divide", "OP_SMUL_HIGH, x", "OP_UMUL_HIGH, x"),
    Fault(SWAP, SELECT, "$r, $low, $high, $n", "$r, $high, $low, $n"),
    Fault(SWAP, SELECT, "$r, $a, $b, $picks", "$r, $b, $a, $picks"),
    Fault(SWAP, SELECT, "mad.lo.${type.to} $r, $a, $b, $c", "mad.lo.${type.to} $r, $a, $c, $b"),
    Fault(SWAP, SELECT, "$r0|$r1", "$r1|$r0"),
    Fault(SWAP, SELECT, ".f32 $r, $high, $low", ".f32 $r, $low, $high"),
    in_legaliser(SWAP, "limbs", "OP_FSHR, own[1], *own", "OP_FSHR, *own, own[1]"),
    in_legaliser(
        SWAP, "vectors", "lanes[lane + step], lanes[lane]", "lanes[lane], lanes[lane + step]"
    ),
    in_legaliser(
        SWAP,
        "atomics",
        "next = binary(pass, OP_SUB, old, operand)",
        "next = binary(pass, OP_SUB, operand, old)",
    ),
    in_legaliser(
        EXTEND,
        "promote",
        "OP_SHL: return operand == 0 ? OP_UNDEF : OP_ZEXT",
        "OP_SHL: return OP_UNDEF",
    ),
    in_legaliser(
        EXTEND, "promote", "AS_SIGNED ? OP_SEXT : OP_ZEXT", "AS_SIGNED ? OP_SEXT : OP_UNDEF"
    ),
    in_legaliser(EXTEND, "promote", "case OP_ABS: return OP_SEXT", "case OP_ABS: return OP_UNDEF"),
    in_legaliser(EXTEND, "fragments", "if (end < wanted.offset + wanted.bits)", "if (false)"),
    in_legaliser(
        EXTEND,
        "switches",
        "resize(pass, OP_SEXT, promoted_type(pass, bits), selector)",
        "any_extend(pass, promoted_type(pass, bits), selector)",
    ),
    in_legaliser(
        EXTEND,
        "atomics",
        "convert(pass, OP_ZEXT, TYPE_I32, as_integer(pass, value))",
        "any_extend(pass, TYPE_I32, as_integer(pass, value))",
    ),
    in_legaliser(
        EXTEND,
        "copies",
        "convert(pass, OP_ZEXT, TYPE_I32, copy->byte)",
        "any_extend(pass, TYPE_I32, copy->byte)",
    ),
    in_legaliser(
        OFFSET, "memory", "span.offset * 8 + lane * bits", "span.offset * 8 + lane % 2 * bits"
    ),
    in_legaliser(
        OFFSET, "memory", "(uint32_t)alignment_at(memory.align, offset));", "memory.align * 2);"
    ),
    in_legaliser(OFFSET, "translate", "home, seen_in), offset)", "home, seen_in), 0)"),
    in_legaliser(OFFSET, "masked", "(uint64_t)lane * stride", "(uint64_t)lane"),
    in_legaliser(OFFSET, "calls", "offset = align_up(offset, type_align(pass->types, type));", ""),
    in_legaliser(OFFSET, "copies", "goes_backwards ? next : done", "done"),
    in_legaliser(OFFSET, "bytes", "byte->index + amount / 8", "byte->index + amount / 16"),
]
MIDDLE_END_FAULTS = [
    Fault(kind, f"src/{name}.c", right, wrong)
    for name, faults in MIDDLE_END.items()
    for kind, right, wrong in faults
]
FAULTS = BACK_END_FAULTS + MIDDLE_END_FAULTS
PASS_TESTS = ["test_passes.py", "test_pipeline.py", "test_inlining.py", "test_opt_execution.py"]


class Workshop:
    """A copy of the tree, and a quick build of it."""

    def __init__(self, folder: Path):
        self.folder, self.tree, self.build = folder, folder / "tree", folder / "build"
        shutil.copytree(ROOT, self.tree, ignore=shutil.ignore_patterns(".*", "build", "build-*"))
        setup = ["meson", "setup", "-Doptimization=0", self.build, self.tree]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL)

    def compiler(self, name: str) -> Compiler:
        command = ["ninja", "--quiet", "-C", self.build, "ptxc"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(done.stdout + done.stderr)
        return Compiler(str(shutil.copy(self.build / "ptxc", self.folder / name)))

    def compiler_with(self, fault: Fault) -> Compiler:
        path = self.tree / fault.file
        text = path.read_text()
        (place,) = fault.places(text)
        path.write_text(text[: place.start()] + fault.wrong + text[place.end() :])
        compiler = self.compiler(f"fault-{FAULTS.index(fault)}")
        path.write_text(text)
        return compiler

    def first_failing_test(self, compiler: Compiler) -> str | None:
        command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-m", "not unsanitized"]
        programs = {"PTXC": compiler.program, "PTXRUN": str(INTERPRETER)}
        done = subprocess.run(
            command + PASS_TESTS,
            cwd=self.tree / "tests",
            env=os.environ | programs,
            capture_output=True,
            text=True,
        )
        failed = re.search(r"^FAILED (\S+)", done.stdout, re.MULTILINE)
        if done.returncode != 0 and not failed:
            sys.exit(done.stdout + done.stderr)
        return failed and failed[1]


def slice_in_turns(compiler: Compiler) -> list[checker.Batch]:
    """The slice's batches, one from each family in turn, so that most faults show early."""
    families = [
        campaign.batches_of(FIXED_SEED, family, campaign.fixed_indices(family), compiler)
        for family in [*FAMILIES, *checker.PROGRAMS]
    ]
    return [batch for turn in zip_longest(*families) for batch in turn if batch]


def missed_by_slice(sound: Compiler, faulty: dict[Fault, Compiler]) -> list[Fault]:
    uncaught = dict(faulty)
    for batch in slice_in_turns(sound):
        if not uncaught:
            break
        problems = checker.first_problems(batch, list(uncaught.values()))
        if any(problems) and checker.first_problems(batch, [sound]) != [None]:
            sys.exit(f"the compiler fails {batch.family} with no fault put in")
        for fault, problem in zip(list(uncaught), problems, strict=True):
            if problem:
                print(f"caught  {fault}: {problem}", flush=True)
                del uncaught[fault]
    return list(uncaught)


def main(pattern: str = "") -> int:
    chosen = [fault for fault in FAULTS if re.search(pattern, str(fault))]
    if not chosen:
        sys.exit(f"no fault's file or name matches '{pattern}'")
    with tempfile.TemporaryDirectory() as folder:
        workshop = Workshop(Path(folder))
        sound, uncaught = workshop.compiler("sound"), {}
        if test := workshop.first_failing_test(sound):
            sys.exit(f"the compiler fails {test} with no fault put in")
        for fault in chosen:
            faulty = workshop.compiler_with(fault)
            if fault in MIDDLE_END_FAULTS and (test := workshop.first_failing_test(faulty)):
                print(f"caught  {fault}: {test}", flush=True)
            else:
                print(f"left to the slice: {fault}", flush=True)
                uncaught[fault] = faulty
        missed = missed_by_slice(sound, uncaught)
    for fault in missed:
        print(f"MISSED  {fault}: {fault.right}")
    print(f"the tests caught {len(chosen) - len(missed)} of {len(chosen)} faults")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
