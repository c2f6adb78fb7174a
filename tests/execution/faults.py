"""Shows that the fixed slice can fail: builds ptxc with one deliberate fault at a time.

cd tests && python -m execution.faults
"""

import shutil
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from execution import campaign, checker
from execution.catalogue import FAMILIES, FIXED_SEED
from execution.compiler import Compiler

ROOT = Path(__file__).resolve().parents[2]
MOST_MISSED = 1


class Fault(NamedTuple):
    kind: str
    file: str
    right: str
    wrong: str


SELECT, MEMORY = "specs/nvptx/select.yaml", "specs/nvptx/memory.yaml"
SIGN, SWAP, EXTEND, OFFSET = "signedness", "swapped operands", "missing extension", "offset"


def in_legaliser(kind: str, name: str, right: str, wrong: str) -> Fault:
    return Fault(kind, f"src/legalize/{name}.c", right, wrong)


FAULTS = [
    Fault(SIGN, SELECT, "srem: rem.s", "srem: rem.u"),
    Fault(SIGN, SELECT, "uge: ge.u}", "uge: ge.s}"),
    Fault(
        SIGN,
        SELECT,
        "smax: max.s, umin: min.u, umax: max.u}}\n    types: [v2i16]",
        "smax: max.u, umin: min.u, umax: max.u}}\n    types: [v2i16]",
    ),
    Fault(SIGN, SELECT, "bfe.${s}${bits}", "bfe.u${bits}"),
    Fault(SIGN, MEMORY, "umin: min.u", "umin: min.s"),
    in_legaliser(SIGN, "limbs", "predicate & ~(uint32_t)AS_SIGNED", "predicate"),
    in_legaliser(SIGN, "combine", "is_signed = extension->opcode == OP_SEXT", "is_signed = 0"),
    in_legaliser(SIGN, "divide", "OP_SMUL_HIGH, x", "OP_UMUL_HIGH, x"),
    Fault(SWAP, SELECT, "$r, $low, $high, $n", "$r, $high, $low, $n"),
    Fault(SWAP, SELECT, "$r, $sign, $a", "$r, $a, $sign"),
    Fault(SWAP, SELECT, "mad.lo.s${bits} $r, $a, $b, $c", "mad.lo.s${bits} $r, $a, $c, $b"),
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
    in_legaliser(EXTEND, "cells", "if (end < wanted.offset + wanted.bits)", "if (false)"),
    in_legaliser(
        EXTEND,
        "switches",
        "resize(pass, OP_SEXT, holder_of(pass, bits), selector)",
        "extend_anyhow(pass, holder_of(pass, bits), selector)",
    ),
    in_legaliser(
        EXTEND,
        "atomics",
        "convert(pass, OP_ZEXT, TYPE_I32, desired)",
        "extend_anyhow(pass, TYPE_I32, desired)",
    ),
    in_legaliser(
        EXTEND,
        "copies",
        "convert(pass, OP_ZEXT, TYPE_I32, copy->byte)",
        "extend_anyhow(pass, TYPE_I32, copy->byte)",
    ),
    in_legaliser(
        OFFSET, "memory", "span.offset * 8 + lane * bits", "span.offset * 8 + lane % 2 * bits"
    ),
    in_legaliser(
        OFFSET, "memory", "(uint32_t)alignment_at(memory.align, offset));", "memory.align * 2);"
    ),
    in_legaliser(OFFSET, "source", "home, seen_in), offset)", "home, seen_in), 0)"),
    in_legaliser(OFFSET, "masked", "(uint64_t)lane * stride", "(uint64_t)lane"),
    in_legaliser(OFFSET, "calls", "offset = align_up(offset, type_align(pass->types, type));", ""),
    in_legaliser(OFFSET, "copies", "goes_backwards ? next : done", "done"),
    in_legaliser(OFFSET, "bytes", "byte->index + amount / 8", "byte->index + amount / 16"),
]


def build_with_each_fault(folder: Path) -> tuple[Compiler, list[Compiler]]:
    """A sound compiler, and one for each fault."""
    tree, build = folder / "tree", folder / "build"
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "build", "build-*"))
    subprocess.run(
        ["meson", "setup", "-Doptimization=0", build, tree], check=True, capture_output=True
    )

    def built(name: str) -> Compiler:
        subprocess.run(["ninja", "--quiet", "-C", build, "ptxc"], check=True, capture_output=True)
        return Compiler(str(shutil.copy(build / "ptxc", folder / name)))

    sound, faulty = built("sound"), []
    for number, fault in enumerate(FAULTS):
        path = tree / fault.file
        text = path.read_text()
        path.write_text(text.replace(fault.right, fault.wrong))
        faulty.append(built(f"fault-{number}"))
        path.write_text(text)
    return sound, faulty


def slice_in_turns(compiler: Compiler) -> list[checker.Batch]:
    """The slice's batches, one from each family in turn, so that most faults show early."""
    families = [
        campaign.batches_of(FIXED_SEED, family, campaign.fixed_indices(family), compiler)
        for family in [*FAMILIES, checker.CSMITH]
    ]
    return [batch for turn in zip_longest(*families) for batch in turn if batch]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        sound, faulty = build_with_each_fault(Path(folder))
        uncaught = dict(zip(FAULTS, faulty, strict=True))
        for batch in slice_in_turns(sound):
            if not uncaught:
                break
            problems = checker.first_problems(batch, list(uncaught.values()))
            if any(problems) and checker.first_problems(batch, [sound]) != [None]:
                sys.exit(f"the compiler fails {batch.family} with no fault put in")
            for fault, problem in zip(list(uncaught), problems, strict=True):
                if problem:
                    print(f"caught  {fault.kind} in {fault.file}: {problem}", flush=True)
                    del uncaught[fault]
    for fault in uncaught:
        print(f"MISSED  {fault.kind} in {fault.file}: {fault.right}")
    print(f"the slice caught {len(FAULTS) - len(uncaught)} of {len(FAULTS)} faults")
    return int(len(uncaught) > MOST_MISSED)


if __name__ == "__main__":
    sys.exit(main())
