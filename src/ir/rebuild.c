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
    builder_start(&rebuild->builder, function, old.instructions.count);
    RESERVE(function->arena, function->body.edges, old.edges.count);
    function_reserve_lists(function, old.lists.count);
    RESERVE(scratch, rebuild->builder.earlier_entry, old.edges.count);
    builder_new_blocks(&rebuild->builder, old.blocks.count);
    EACH_BLOCK(block, &old) {
        rebuild->blocks[block] = block;
        rebuild->exits[block] = NO_BLOCK;
    }
}

void rebuild_start(Rebuild *rebuild, Function *function)
{
    rebuild_start_with_uses(rebuild, function, count_uses(function));
}

static bool has_later_entries(const Block *block)
{
    return block->is_loop_header | block->is_irreducible;
}

__attribute__((flatten)) bool rebuild_enter(Rebuild *rebuild, BlockId block)
{
    Builder *builder = &rebuild->builder;
    const Block *old = block_at(rebuild->old, block);
    BlockId fresh = rebuild->blocks[block];
    BlockId dominator = NO_BLOCK;
    if (block != ENTRY_BLOCK) {
        dominator = rebuild->exits[old->dominator];
        bool may_be_entered = builder->states.items[fresh].last_entry != 0 || old->is_irreducible;
        if (dominator == NO_BLOCK || !may_be_entered)
            return false;
    }
    rebuild->block = block;
    rebuild->next = old->first + old->phi_count;
    rebuild->last = old->end - 1;
    rebuild->phi_index = 0;
    builder->location = rebuild->old->instructions.items[old->first].location;

    rebuild->is_resumed = !has_later_entries(old) && builder_resume(builder, fresh);
    if (rebuild->is_resumed) {
        /* The edge that was taken back still lies after the last. */
        const Body *body = builder->body;
        rebuild->resumed_arguments = body->edges.items[body->edges.count].arguments;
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

/* Writes the new values of the edge's arguments for live phis, and counts them. */
static inline uint32_t copy_arguments(const Rebuild *rebuild, const Edge *edge, Value *copies)
{
    Values arguments = edge_arguments(rebuild->old, edge);
    const uint32_t *uses = rebuild->uses + block_at(rebuild->old, edge->target)->first;
    uint32_t count = 0;
    EACH(index, arguments.count) {
        Value old = value_index(arguments.items[index]);
        copies[count] = arguments.items[index] - old + rebuild->values[old];
        count += uses[index] != 0;
    }
    return count;
}

void rebuild_arguments(Rebuild *rebuild, const Edge *edge)
{
    Indices *arguments = &rebuild->arguments;
    arguments->count = 0;
    if (rebuild->carry) {
        rebuild->carry(rebuild, edge);
        return;
    }
    RESERVE(rebuild->builder.function->scratch, *arguments,
            block_at(rebuild->old, edge->target)->phi_count);
    arguments->count = copy_arguments(rebuild, edge, arguments->items);
}

static ALWAYS_INLINE void copy_edge(Rebuild *rebuild, const Edge *edge)
{
    Function *function = rebuild->builder.function;
    uint32_t phi_count = block_at(rebuild->old, edge->target)->phi_count;
    uint32_t list = 0;
    if (rebuild->carry) {
        rebuild_arguments(rebuild, edge);
        list = function_add_list(function, rebuild->arguments.items, rebuild->arguments.count);
    } else if (phi_count != 0) {
        list = function->body.lists.count;
        function->body.lists.count =
            list + copy_arguments(rebuild, edge, function_reserve_lists(function, phi_count));
    }
    build_listed_edge(&rebuild->builder, rebuild->blocks[edge->target], edge->match, list);
}

void rebuild_edge(Rebuild *rebuild, const Edge *edge)
{
    copy_edge(rebuild, edge);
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
    Opcode opcode = terminator->opcode;
    const Edge *edges = rebuild->old->edges.items;
    uint32_t index = block_at(rebuild->old, block)->first_edge;
    uint32_t count = block_at(rebuild->old, block)->edge_count;
    builder->location = terminator->location;
    rebuild->exits[block] = builder->block;

    bool may_be_decided =
        count != 0 && opcode != OP_JUMP &&
        (value_is_constant(operand) || edges[index].target == edges[index + count - 1].target);
    const Edge *decided = may_be_decided ? rebuild_decided_edge(rebuild, block, operand) : NULL;
    if (decided) {
        rebuild_arguments(rebuild, decided);
        build_jump(builder, rebuild->blocks[decided->target], rebuild->arguments.items,
                   rebuild->arguments.count);
        return;
    }
    for (uint32_t end = index + count; index < end; index++)
        copy_edge(rebuild, &edges[index]);
    build_terminator(builder, opcode, operand);
}

void rebuild_terminator(Rebuild *rebuild, BlockId block)
{
    const Instruction *terminator = block_terminator(rebuild->old, block);
    rebuild_terminator_on(rebuild, block, rebuild_value(rebuild, terminator->a));
}

/* Most passes leave the edges alone, and then the old order and analysis still hold. If this finds
 * otherwise, what it has copied by then does no harm. */
static bool keep_analysis(Function *function, const Body *old)
{
    Body *body = &function->body;
    const Block *old_blocks = old->blocks.items;
    Block *blocks = body->blocks.items;
    if (body->blocks.count != old->blocks.count || body->edges.count != old->entries.count)
        return false;
    EACH_BLOCK(block, old) {
        if (blocks[block].edge_count != old_blocks[block].edge_count)
            return false;
        blocks[block].is_loop_header = old_blocks[block].is_loop_header;
        blocks[block].is_irreducible = old_blocks[block].is_irreducible;
        blocks[block].dominator = old_blocks[block].dominator;
        blocks[block].subtree_end = old_blocks[block].subtree_end;
        blocks[block].first_entry = old_blocks[block].first_entry;
        blocks[block].entry_count = old_blocks[block].entry_count;
    }
    uint32_t count = old->entries.count;
    RESERVE(function->arena, body->entries, count);
    body->entries.count = count;
    EACH(index, count) {
        const Edge *edge = &old->edges.items[old->entries.items[index]];
        uint32_t entry = old->entries.items[index] - old_blocks[edge->source].first_edge +
                         blocks[edge->source].first_edge;
        if (body->edges.items[entry].target != edge->target)
            return false;
        body->entries.items[index] = entry;
    }
    return true;
}

void rebuild_finish(Rebuild *rebuild)
{
    if (!keep_analysis(rebuild->builder.function, rebuild->old))
        order_blocks(rebuild->builder.function);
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

void rebuild_as_it_is(Function *function)
{
    Rebuild rebuild;
    rebuild_start(&rebuild, function);
    rebuild_with(&rebuild, rebuild_copy);
}
