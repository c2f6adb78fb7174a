#include "opt/edit.h"

void edit_start(Rebuild *rebuild, Function *function)
{
    rebuild_start_with_uses(rebuild, function, NULL);
    const Body *old = rebuild->old;
    Body *body = &function->body;
    memcpy(body->opcodes, old->opcodes, sizeof body->opcodes);
    memcpy(body->blocks.items, old->blocks.items, old->blocks.count * sizeof(Block));
    if (old->entries.count == 0)
        return;
    RESERVE(function->arena, body->entries, old->entries.count);
    body->edges.count = old->edges.count;
    body->entries.count = old->entries.count;
    memcpy(body->edges.items, old->edges.items, old->edges.count * sizeof(Edge));
    memcpy(body->entries.items, old->entries.items, old->entries.count * sizeof(uint32_t));
}

/* Returns where the new values start among the new body's lists. */
static uint32_t copy_list(Rebuild *rebuild, uint32_t start, uint32_t count)
{
    Function *function = rebuild->builder.function;
    const Value *old = rebuild->old->lists.items + start;
    Value *list = function_reserve_lists(function, count);
    EACH(index, count)
        list[index] =
            old[index] - value_index(old[index]) + rebuild->values[value_index(old[index])];
    function->body.lists.count += count;
    return function->body.lists.count - count;
}

void edit_copy(Rebuild *rebuild, Value first, Value end)
{
    Value fresh = append_places(&rebuild->builder, end - first);
    Instruction *copy = &rebuild->builder.body->instructions.items[fresh];
    const Instruction *old = &rebuild->old->instructions.items[first];
    Value *values = rebuild->values;
    for (Value *value = values + first; value < values + end; old++, copy++) {
        Value a = operand_index(old, 0), b = operand_index(old, 1);
        uint32_t count = OPCODE_INFO[old->opcode].operands;
        *copy = *old;
        copy->a += values[a] - a;
        copy->b += values[b] - b;
        if (count == 3)
            copy->c = rebuild_field(rebuild, old, 2);
        else if (count == LIST)
            copy->a = copy_list(rebuild, old->a, old->b);
        *value++ = fresh++;
    }
}

void edit_leave(Rebuild *rebuild, BlockId id, Value operand)
{
    const Body *old = rebuild->old;
    Body *body = rebuild->builder.body;
    const Block *block = block_at(old, id);
    const Instruction *terminator = block_terminator(old, id);
    rebuild->builder.location = terminator->location;
    EACH(index, block->edge_count) {
        Edge *edge = &body->edges.items[block->first_edge + index];
        const Block *target = block_at(old, edge->target);
        edge->arguments =
            target->phi_count ? copy_list(rebuild, edge->arguments, target->phi_count) : 0;
    }
    build_terminator(&rebuild->builder, terminator->opcode, operand);
}
