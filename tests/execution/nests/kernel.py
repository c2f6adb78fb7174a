"""A whole program: its types, tables, helpers and kernel, and its inputs."""

import struct
from dataclasses import replace
from random import Random

from execution.nests.scope import SCALARS, STRUCT, Exit, Index, Object, Scope
from execution.nests.statements import ATOMICS, Common, Writer, declarator

ROWS = 2
THREAD_COUNTS = (1, 1, 2, 5, 5, 32, 32, 33, 64)
# A row of inputs has these sizes, from 0 to each limit, and then random words.
SIZE_LIMITS = (3, 4, 8, 20)
DATA_WORDS = 16
# A thread's outputs: its hash, then room for two arrays that may overlap and for two that do not.
OVERLAPPING, APART, LONG, THREAD_WORDS = 2, 16, 32, 96
COMMON_LENGTH = 4
TABLE_KINDS = ("static const DEVICE", "static DEVICE", "CONSTANT")


class Kernel:
    def __init__(self, random: Random):
        self.threads = random.choice(THREAD_COUNTS)
        self.input_rows = [_input_row(random) for _ in range(ROWS)]
        words = self.threads * (THREAD_WORDS + COMMON_LENGTH)
        self.output_size = 4 * words
        writer = Writer(random, self.threads)
        sizes = {"THREADS": self.threads, "ROWS": ROWS, "OUTPUT_WORDS": words}
        sizes["INPUT_WORDS"] = len(SIZE_LIMITS) + DATA_WORDS
        writer.write(*(f"#define {name} {size}" for name, size in sizes.items()))
        writer.write("#include PRELUDE")
        scope = _declare_globals(writer)
        # Helpers take few types, so that their callers often have the arguments.
        types = ("u32", "u32", "u32", STRUCT, writer.commons[0].type)
        for _ in range(random.randint(0, 3)):
            writer.define_helper(scope, types)
        _define_kernel(writer, replace(scope, is_uniform=True, has_commons=True))
        self.source = _indented("\n".join(writer.lines))


def _input_row(random: Random) -> bytes:
    sizes = [random.choice((limit, random.randint(0, limit))) for limit in SIZE_LIMITS]
    data = [random.getrandbits(random.choice((2, 8, 32, 32))) for _ in range(DATA_WORDS)]
    return struct.pack(f"<{len(sizes + data)}I", *sizes, *data)


def _declare_globals(writer: Writer) -> Scope:
    random = writer.random
    members = [
        Object(f"m{index}", random.choice(SCALARS), random.choice(((), (), (), (3,))), frozenset())
        for index in range(random.randint(1, 4))
    ]
    name = random.choice(("", "", "alignas(8) ", "alignas(16) ")) + STRUCT
    writer.write(f"struct {name} {{ {' '.join(f'{declarator(each)};' for each in members)} }};")
    scope = Scope(random, members, dynamism=random.choice((0.02, 0.1, 0.5, 1)))
    for _ in range(random.randint(0, 2)):
        table = replace(writer.new_object(), is_writable=False)
        values = scope.initialiser(table, is_constant=True)
        # ptxas reads a constant bank by the word, and the emulator misreads one that ends early.
        kinds = TABLE_KINDS[: 2 if table.type in ("u8", "short", STRUCT) else None]
        writer.write(f"{random.choice(kinds)} {declarator(table)} = {values};")
        scope.objects.append(table)
    for _ in range(random.randint(1, 2)):
        type = random.choice((*SCALARS, STRUCT))
        writer.commons.append(Common(writer.fresh("s"), type, random.choice((1, 2, 4, 5))))
        whole = writer.commons[-1].whole(writer.threads)
        if scope.chance(0.7):
            writer.write(f"{'alignas(16) ' * scope.chance(0.3)}static SHARED {declarator(whole)};")
        else:
            writer.write(f"static DEVICE {type} {whole.name}_rows[ROWS][{whole.shape[0]}];")
            writer.write(f"#define {whole.name} {whole.name}_rows[BLOCK]")
    writer.write(f"static SHARED u32 tally[{len(ATOMICS)}];", "")
    return scope


def _define_kernel(writer: Writer, scope: Scope) -> None:
    random = writer.random
    restrict, apart = random.choice(("", "__restrict__ ")), random.choice(("u32", "u64", "short"))
    writer.write(
        f"KERNEL void program(const u32 *{restrict}inputs, u32 *{restrict}outputs) {{",
        "inputs += BLOCK * INPUT_WORDS, outputs += BLOCK * OUTPUT_WORDS;",
    )
    writer.open_function(scope)
    for number, limit in enumerate(SIZE_LIMITS):
        writer.write(f"const int n{number} = inputs[{number}];")
        scope.indices.append(Index(f"n{number}", 0, limit, is_input=True))
    random.shuffle(scope.indices)
    writer.write(
        f"const u32 *data = inputs + {len(SIZE_LIMITS)};",
        f"u32 *own = outputs + thread * {THREAD_WORDS};",
        f"u32 *left = own + {OVERLAPPING} + n0, *right = own + {OVERLAPPING} + n1;",
        f"{apart} *apart = ({apart} *)(own + {APART});",
        f"u32 *wide = own + {LONG};",
        f"u32 *common = outputs + THREADS * {THREAD_WORDS};",
        f"if (thread == 0) for (int cell = 0; cell < {len(ATOMICS)}; cell++) tally[cell] = 0;",
    )
    scope.objects.append(Object("data", "u32", (DATA_WORDS,), frozenset({"data"}), False))
    for common in writer.commons:
        writer.fill(scope, common.part_of("thread"))
    writer.write("barrier();")
    shared = [each.part_of("thread") for each in writer.commons]
    writer.commons.append(Common("common", "u32", COMMON_LENGTH))
    arrays = [Object(name, "u32", (9,), frozenset({"own"})) for name in ("left", "right")]
    arrays += [Object("apart", apart, (8,), frozenset({"apart"}))]
    arrays += [Object("wide", "u32", (THREAD_WORDS - LONG,), frozenset({"wide"}))]
    arrays += [*shared, writer.commons[-1].part_of("thread")]
    scope.objects += random.sample(arrays, len(arrays))
    inherited = len(scope.objects)
    for _ in range(random.randint(1, 4)):
        writer.declare(scope)
    # Locals that no statement can skip are all observed, whichever way the body ends.
    body = replace(scope, exits=[Exit("goto done;", True)])
    if scope.chance(0.3):
        body.exits.insert(0, Exit("own[0] = hash; return;", True))
    for _ in range(random.randint(1, 5)):
        writer.statements_left = random.choice((6, 12, 24))
        writer.nested("{", replace(body.inner(), depth=0))
    writer.write("done:", "barrier();")
    for object in (*scope.objects[inherited:], *shared, scope.objects[1]):
        writer.observe(scope, object)
    writer.write(f"own[0] = hash, own[1] = tally[thread % {len(ATOMICS)}];", "}", "")


def _indented(text: str) -> str:
    lines, depth = [], 0
    for line in text.split("\n"):
        lines.append("  " * (depth - line.startswith("}")) + line)
        depth += line.count("{") - line.count("}")
    return "\n".join(lines)
