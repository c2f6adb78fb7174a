#include "ir/rebuild.h"

#include "ir/cfg.h"
#include "ir/uses.h"

void rebuild_start_with_uses(Rebuild *rebuild, Function *function, uint32_t *uses)
{
    Arena *scratch = function->scratch;
    Body old = function->body;
    function->body = function->spare;
    function->body.constants = old.constants;
    function->spare = old;

    *rebuild = (Rebuild){
        .old = &function->spare,
        .uses = uses,
        .values = NEW(scratch, Value, old.instructions.count),
        .blocks = NEW_UNSET(scratch, BlockId, old.blocks.count),
        .exits = NEW_UNSET(scratch, BlockId, old.blocks.count),
    };
    function_clear_body(function);
    builder_start(&rebuild->builder, function, old.instructions.count + old.instructions.count / 4);
    RESERVE(function->arena, function->body.blocks, old.blocks.count);
    RESERVE(function->arena, function->body.edges, old.edges.count);
    RESERVE(function->arena, function->body.lists, old.lists.count);
    RESERVE(scratch, rebuild->builder.states, old.blocks.count);
    RESERVE(scratch, rebuild->builder.earlier_entry, old.edges.count);
    EACH_BLOCK(block, &old) {
        rebuild->blocks[block] = builder_new_block(&rebuild->builder);
        rebuild->exits[block] = NO_BLOCK;
    }
}

void rebuild_start(Rebuild *rebuild, Function *function)
{
    rebuild_start_with_uses(rebuild, function, count_uses(function));
}

static bool has_later_entries(const Block *block)
{
    return block->is_loop_header || block->is_irreducible;
}

bool rebuild_enter(Rebuild *rebuild, BlockId block)
{
    Builder *builder = &rebuild->builder;
    const Block *old = block_at(rebuild->old, block);
    BlockId fresh = rebuild->blocks[block];
    BlockId dominator = block == ENTRY_BLOCK ? NO_BLOCK : rebuild->exits[old->dominator];
    if (block != ENTRY_BLOCK) {
        bool may_be_entered = builder->states.items[fresh].last_entry != 0 || old->is_irreducible;
        if (dominator == NO_BLOCK || !may_be_entered)
            return false;
    }
    rebuild->block = block;
    rebuild->next = old->first + old->phi_count;
    rebuild->last = old->end - 1;
    rebuild->phi_index = 0;
    builder->location = at(rebuild->old, old->first)->location;

    uint32_t arguments = builder->body->edges.count ? LAST(builder->body->edges).arguments : 0;
    rebuild->is_resumed = !has_later_entries(old) && builder_resume(builder, fresh);
    if (rebuild->is_resumed) {
        rebuild->resumed_arguments = arguments;
    } else {
        builder_enter(builder, fresh, dominator);
        block_at(builder->body, fresh)->unroll = old->unroll;
    }
    rebuild->exits[block] = builder->block;
    return true;
}

/* The one value that every edge brings for the phi, or NO_VALUE. */
static Value only_argument(const Builder *builder, uint32_t phi_index)
{
    const Body *body = builder->body;
    Value only = NO_VALUE;
    for (uint32_t entry = builder->states.items[builder->block].last_entry; entry != 0;
         entry = builder->earlier_entry.items[entry - 1]) {
        Value argument = body->lists.items[body->edges.items[entry - 1].arguments + phi_index];
        if (only != NO_VALUE && argument != only)
            return NO_VALUE;
        only = argument;
    }
    return only;
}

Value rebuild_phi(Rebuild *rebuild, Type type)
{
    Builder *builder = &rebuild->builder;
    uint32_t index = rebuild->phi_index++;
    if (rebuild->is_resumed)
        return builder->body->lists.items[rebuild->resumed_arguments + index];
    /* The edges already carry a value for it, so even a needless phi is built, to die unused. */
    Value phi = build_phi(builder, type);
    if (has_later_entries(block_at(rebuild->old, rebuild->block)))
        return phi;
    Value only = only_argument(builder, index);
    return only != NO_VALUE ? only : phi;
}

void rebuild_phis(Rebuild *rebuild, BlockId block)
{
    const Block *old = block_at(rebuild->old, block);
    for (Value phi = old->first; phi < old->first + old->phi_count; phi++)
        if (rebuild->uses[phi] != 0)
            rebuild->values[phi] = rebuild_phi(rebuild, type_of(rebuild->old, phi));
}

OUT_OF_LINE static Value copy_listed(Rebuild *rebuild, const Instruction *instruction)
{
    Values operands = operands_of(rebuild->old, instruction);
    Indices *list = &rebuild->arguments;
    list->count = 0;
    RESERVE(rebuild->builder.function->scratch, *list, operands.count);
    EACH(index, operands.count)
        list->items[index] = rebuild_value(rebuild, operands.items[index]);
    return build_list(&rebuild->builder, *instruction, list->items, operands.count);
}

Value rebuild_copy(Rebuild *rebuild, Value old)
{
    const Instruction *instruction = &rebuild->old->instructions.items[old];
    if (OPCODE_INFO[instruction->opcode].operands == LIST)
        return copy_listed(rebuild, instruction);
    return build_fields(
        &rebuild->builder, head_of(instruction), rebuild_field(rebuild, instruction, 0),
        rebuild_field(rebuild, instruction, 1), rebuild_field(rebuild, instruction, 2));
}

Value rebuild_copy_exactly(Rebuild *rebuild, Value old)
{
    const Instruction *instruction = &rebuild->old->instructions.items[old];
    if (OPCODE_INFO[instruction->opcode].operands == LIST)
        return copy_listed(rebuild, instruction);
    return append_fields(
        &rebuild->builder, head_of(instruction), rebuild_field(rebuild, instruction, 0),
        rebuild_field(rebuild, instruction, 1), rebuild_field(rebuild, instruction, 2));
}

void rebuild_arguments(Rebuild *rebuild, const Edge *edge)
{
    rebuild->arguments.count = 0;
    if (rebuild->carry) {
        rebuild->carry(rebuild, edge);
        return;
    }
    Values arguments = edge_arguments(rebuild->old, edge);
    Value first_phi = block_at(rebuild->old, edge->target)->first;
    EACH(index, arguments.count)
        if (rebuild->uses[first_phi + index] != 0)
            PUSH(rebuild->builder.function->scratch, rebuild->arguments,
                 rebuild_value(rebuild, arguments.items[index]));
}

void rebuild_edge(Rebuild *rebuild, const Edge *edge)
{
    rebuild_arguments(rebuild, edge);
    build_edge(&rebuild->builder, rebuild->blocks[edge->target], edge->match,
               rebuild->arguments.items, rebuild->arguments.count);
}

bool edges_agree(const Body *body, const Edge *a, const Edge *b)
{
    Values left = edge_arguments(body, a);
    return a->target == b->target &&
           values_equal(left.items, edge_arguments(body, b).items, left.count);
}

const Edge *rebuild_decided_edge(const Rebuild *rebuild, BlockId block, Value operand)
{
    const Body *old = rebuild->old;
    uint32_t count = block_at(old, block)->edge_count;
    if (count == 0)
        return NULL;
    const Edge *edges = block_edge(old, block, 0);
    Opcode kind = opcode_of(rebuild->builder.body, operand);
    if (count == 1 || kind == OP_UNDEF || (count == 2 && edges_agree(old, &edges[0], &edges[1])))
        return &edges[0];
    if (kind != OP_CONSTANT)
        return NULL;
    if (block_terminator(old, block)->opcode == OP_BRANCH)
        return &edges[constant_is_zero(old, operand)];
    for (uint32_t index = 1; index < count; index++)
        if (edges[index].match == operand)
            return &edges[index];
    return &edges[0];
}

void rebuild_terminator_on(Rebuild *rebuild, BlockId block, Value operand)
{
    Builder *builder = &rebuild->builder;
    const Instruction *terminator = block_terminator(rebuild->old, block);
    builder->location = terminator->location;
    rebuild->exits[block] = builder->block;
    const Edge *decided = rebuild_decided_edge(rebuild, block, operand);
    if (decided) {
        rebuild_arguments(rebuild, decided);
        build_jump(builder, rebuild->blocks[decided->target], rebuild->arguments.items,
                   rebuild->arguments.count);
        return;
    }
    EACH(index, block_at(rebuild->old, block)->edge_count)
        rebuild_edge(rebuild, block_edge(rebuild->old, block, index));
    build_terminator(builder, terminator->opcode, operand);
}

void rebuild_terminator(Rebuild *rebuild, BlockId block)
{
    const Instruction *terminator = block_terminator(rebuild->old, block);
    rebuild_terminator_on(rebuild, block, rebuild_value(rebuild, terminator->a));
}

static bool has_same_edges(const Body *old, const Body *body)
{
    if (old->blocks.count != body->blocks.count)
        return false;
    EACH_BLOCK(block, old) {
        uint32_t count = block_at(old, block)->edge_count;
        if (block_at(body, block)->edge_count != count)
            return false;
        EACH(index, count)
            if (block_edge(old, block, index)->target != block_edge(body, block, index)->target)
                return false;
    }
    return true;
}

/* Most passes leave the edges alone, and then the old order and dominators still hold. */
void rebuild_finish(Rebuild *rebuild)
{
    const Body *old = rebuild->old;
    Body *body = rebuild->builder.body;
    if (!has_same_edges(old, body)) {
        order_blocks(rebuild->builder.function);
        return;
    }
    EACH_BLOCK(block, body) {
        block_at(body, block)->dominator = block_at(old, block)->dominator;
        block_at(body, block)->subtree_end = block_at(old, block)->subtree_end;
    }
    list_entries(rebuild->builder.function);
}

void rebuild_with(Rebuild *rebuild, Value (*visit)(Rebuild *rebuild, Value old))
{
    EACH_BLOCK(block, rebuild->old) {
        if (!rebuild_enter(rebuild, block))
            continue;
        rebuild_phis(rebuild, block);
        for (Value value; (value = rebuild_next(rebuild));)
            rebuild->values[value] = visit(rebuild, value);
        rebuild_terminator(rebuild, block);
    }
    rebuild_finish(rebuild);
}
