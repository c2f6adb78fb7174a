"""Names every case by its seed, family and index, and builds it from those alone."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from types import ModuleType
from typing import NamedTuple

from execution import native
from execution.builder import Builder, Undefined
from execution.case import Case
from execution.families import (
    addresses,
    atomics,
    calls,
    casts,
    chains,
    contention,
    control_flow,
    edge_chains,
    fp128,
    idioms,
    initialisers,
    integer_pointers,
    memory,
    operations,
    recurrences,
    sign_chains,
    stray_pointers,
    transfers,
    vectors,
)

# This seed stands for the fixed slice, whose cases are listed and not drawn.
FIXED_SEED = 0
MOST_ATTEMPTS = 200


class Family(NamedTuple):
    module: ModuleType
    # Its weight among a campaign's functions.
    share: int
    # How many sets of inputs each function gets, unless it chooses for itself.
    rows: int = 24


FAMILIES = {
    "operations": Family(operations, share=20),
    "casts": Family(casts, share=8),
    "chains": Family(chains, share=24),
    "edge_chains": Family(edge_chains, share=20, rows=32),
    "sign_chains": Family(sign_chains, share=3, rows=12),
    "idioms": Family(idioms, share=16, rows=24),
    "fp128": Family(fp128, share=1),
    "vectors": Family(vectors, share=8, rows=8),
    "memory": Family(memory, share=8, rows=4),
    "transfers": Family(transfers, share=3, rows=6),
    "addresses": Family(addresses, share=3, rows=6),
    "stray_pointers": Family(stray_pointers, share=4, rows=6),
    "integer_pointers": Family(integer_pointers, share=2, rows=4),
    "atomics": Family(atomics, share=3, rows=12),
    "contention": Family(contention, share=4, rows=3),
    "initialisers": Family(initialisers, share=3, rows=1),
    "calls": Family(calls, share=7, rows=4),
    "control_flow": Family(control_flow, share=12, rows=6),
    "recurrences": Family(recurrences, share=12, rows=8),
}


@cache
def fixed_recipes(family: str) -> list:
    return list(FAMILIES[family].module.fixed())


def build_all(seed: int, family: str, indices: range) -> list[Case]:
    """The fixed slice is run so often that it is kept, for as long as the generators stay."""

    def cases():
        return [build(seed, family, index) for index in indices]

    return (
        native.cached((digest_of_sources(), family, indices), cases)
        if seed == FIXED_SEED
        else cases()
    )


@cache
def digest_of_sources() -> bytes:
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).digest()


def build(seed: int, family: str, index: int) -> Case:
    module, _, rows = FAMILIES[family]
    recipe = fixed_recipes(family)[index] if seed == FIXED_SEED else module.generate
    random = Random(f"{seed} {family} {index}")
    # The fixed slice has to reach each of the compiler's own rules for constants.
    hides_constants = seed != FIXED_SEED and index % 3 == 2
    for _ in range(MOST_ATTEMPTS):
        builder = Builder(f"{family}_{index}", random, rows, hides_constants)
        with suppress(Undefined):
            recipe(builder)
            return builder.finish()
    raise Undefined(f"no attempt at {family} {index} of seed {seed} had a defined result")
