"""Random control flow graphs, whose blocks pass a set of variables along through phis.

Every block has an edge to a later one, and takes an edge back only while fuel lasts, so every
program ends. Edges are otherwise arbitrary, which gives irreducible loops and critical edges.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from execution.builder import Builder, Value
from execution.families.statements import FUEL, TRACE, Statements
from execution.ir_types import I1, I8, I16, I32, I64, I128, Integer


@dataclass
class Block:
    label: str
    successors: list[int]
    # One entry for each edge, so a block that is reached twice by a switch is listed twice.
    predecessors: list[int] = field(default_factory=list)
    dead_predecessors: list["Block"] = field(default_factory=list)
    dominators: set[int] = field(default_factory=set)
    phis: list[Value] = field(default_factory=list)
    phi_position: int = 0
    defined: list[Value] = field(default_factory=list)
    final_variables: list[Value] = field(default_factory=list)
    final_label: str = ""


def generate(builder: Builder) -> None:
    statements = Statements(builder)
    builder.subject = "control flow with memory" if statements.regions else "control flow"
    blocks = _graph(builder)
    for index, block in enumerate(blocks):
        _enter(statements, blocks, index)
        if index == len(blocks) - 1 and block.phis and builder.chance(0.3):
            _add_dead_blocks(statements, block)
        inherited = len(statements.available)
        # Empty blocks are what a pass that simplifies the graph looks for.
        if builder.chance(0.8):
            statements.write_some(index)
        if block.successors:
            _leave(statements, blocks, index)
        block.defined = statements.available[inherited:] + block.phis
        block.final_variables, block.final_label = list(statements.variables), statements.label
    statements.write_results()
    for block in reversed(blocks):
        builder.lines[block.phi_position : block.phi_position] = _phi_lines(blocks, block)


def fixed() -> Iterator:
    yield from [generate] * 200


def _graph(builder: Builder) -> list[Block]:
    random = builder.random
    count = random.randint(3, 12)
    blocks = [Block(f"block{index}", []) for index in range(count)]
    for index, block in enumerate(blocks[:-1]):
        extra = random.choice((0, 1, 1, 1, 1, 1, 3, 7))
        block.successors = [random.randint(index + 1, min(index + 2, count - 1))]
        block.successors += [random.randrange(1, count) for _ in range(extra)]
        if not any(index + 1 in earlier.successors for earlier in blocks[: index + 1]):
            block.successors[0] = index + 1
        for successor in block.successors:
            blocks[successor].predecessors.append(index)
    for index, block in enumerate(blocks):
        block.dominators = set(range(index + 1))
    for _ in blocks:
        for index, block in enumerate(blocks[1:], 1):
            common = set.intersection(*(blocks[each].dominators for each in block.predecessors))
            block.dominators = common | {index}
    return blocks


def _enter(statements: Statements, blocks: list[Block], index: int) -> None:
    builder, block = statements.builder, blocks[index]
    if index == 0:
        block.phis, block.predecessors = list(statements.variables), []
        return
    statements.start_block(block.label)
    block.phi_position = len(builder.lines)
    if len(set(block.predecessors)) == 1 and builder.chance(0.8):
        statements.variables = list(blocks[block.predecessors[0]].final_variables)
    else:
        block.phis = [Value(each.type, builder.fresh("%phi")) for each in statements.variables]
        statements.variables = list(block.phis)
    above = sorted(block.dominators - {index})
    statements.available = [value for each in above for value in blocks[each].defined]


def _add_dead_blocks(statements: Statements, target: Block) -> None:
    """A loop that nothing reaches but that feeds the target's phis, and a path that never runs."""
    builder = statements.builder
    junk = [Value(phi.type, builder.random.choice(("undef", "poison"))) for phi in target.phis]
    dead = Block("dead", [], final_variables=junk, final_label="dead")
    target.dead_predecessors.append(dead)
    impossible = builder.emit(I1, f"icmp sgt {statements.variables[FUEL]}, 1000")
    builder.do(f"br {impossible}, label %never, label %onward")
    statements.start_block("dead")
    builder.do(f"br i1 undef, label %dead, label %{target.label}")
    statements.start_block("never")
    builder.do("unreachable")
    statements.start_block("onward")


def _phi_lines(blocks: list[Block], block: Block) -> list[str]:
    sources = [blocks[each] for each in block.predecessors] + block.dead_predecessors
    return [
        f"  {phi.name} = phi {phi.type} "
        + ", ".join(
            f"[{each.final_variables[index].name}, %{each.final_label}]" for each in sources
        )
        for index, phi in enumerate(block.phis if sources else [])
    ]


def _leave(statements: Statements, blocks: list[Block], index: int) -> None:
    builder, successors = statements.builder, blocks[index].successors
    onward, *others = (f"label %{blocks[each].label}" for each in successors)
    if not others:
        return builder.do(f"br {onward}")
    fuelled = None
    if min(successors) <= index:
        fuel = statements.variables[FUEL]
        fuelled = builder.emit(I1, f"icmp sgt {fuel}, 0")
        statements.variables[FUEL] = builder.emit(I32, f"add nsw {fuel}, -1")
    if len(others) > 1:
        return _switch(statements, onward, others, fuelled)
    condition = statements.condition()
    if fuelled:
        condition = builder.emit(I1, f"and {condition}, {fuelled.name}")
    if builder.chance(0.5):
        return builder.do(f"br {condition}, {others[0]}, {onward}")
    builder.do(f"br {builder.emit(I1, f'xor {condition}, true')}, {onward}, {others[0]}")


def _switch(
    statements: Statements, default: str, targets: list[str], fuelled: Value | None
) -> None:
    """The selector is `first + step * n` for an n below 8, so the cases are dense or sparse."""
    builder, random = statements.builder, statements.builder.random
    type = random.choice((Integer(4), I8, I16, Integer(21), I32, I32, I64, I128))
    step = random.choice((1, 1, 1, random.getrandbits(type.bits) | 1))
    first = random.choice((0, 0, 1, -3, type.sign - 4, random.getrandbits(type.bits)))
    mixed = builder.combine("xor", statements.variables[TRACE], statements.pick(I32))
    choice = builder.resized(builder.emit(I32, f"urem {mixed}, 9"), type)
    scaled = builder.combine("mul", choice, builder.constant(type, step))
    selector = builder.combine("add", scaled, builder.constant(type, first))
    if fuelled:
        no_case = builder.constant(type, first + step * 8)
        selector = builder.emit(type, f"select {fuelled}, {selector}, {no_case}")
    numbers = random.sample(range(8), len(targets))
    cases = [
        f"{builder.constant(type, first + step * number)}, {target}"
        for number, target in zip(numbers, targets, strict=True)
    ]
    builder.do(f"switch {selector}, {default} [{' '.join(cases)}]")
