/* Finds the phis that only ever pass one value around. It starts from the hope that all do, so
 * that cycles of them go too. */
#include "ir/cfg.h"
#include "opt/flow.h"

/* A nest of loops takes about one for each level. */
enum { MOST_SWEEPS = 12 };

typedef struct {
    const Body *body;
    const BlockId *blocks;
    Value *meanings; /* by value: itself, or for a phi another value; NO_VALUE until that is met */
} Phis;

static Value meaning_of(const Phis *phis, Value value)
{
    return value - value_index(value) + phis->meanings[value_index(value)];
}

static bool is_undefined(const Body *body, Value value)
{
    return value_is_constant(value) && opcode_of(body, value) == OP_UNDEF;
}

static Value find_meaning(const Phis *phis, BlockId block, uint32_t index)
{
    const Body *body = phis->body;
    Value phi = block_at(body, block)->first + index;
    Value only = NO_VALUE;
    EACH(entry, block_at(body, block)->entry_count) {
        Value argument =
            meaning_of(phis, body->lists.items[block_entry(body, block, entry)->arguments + index]);
        if (argument == NO_VALUE || argument == only || argument == phi)
            continue;
        if (only == NO_VALUE || is_undefined(body, only))
            only = argument;
        else if (!is_undefined(body, argument))
            return phi;
    }
    if (value_is_constant(only))
        return only;
    return only && phis->blocks[only] != block && dominates(body, phis->blocks[only], block) ? only
                                                                                             : phi;
}

/* Whether the sweeps settle, and find some phi redundant. */
static bool find_meanings(Phis *phis, Indices joins)
{
    EACH(sweep, MOST_SWEEPS) {
        bool has_changed = false, has_cycle = false, has_redundant = false;
        EACH(join, joins.count) {
            const Block *block = block_at(phis->body, joins.items[join]);
            has_cycle |= block->is_loop_header || block->is_irreducible;
            EACH(index, block->phi_count) {
                Value phi = block->first + index;
                Value meaning = find_meaning(phis, joins.items[join], index);
                has_changed |= meaning != phis->meanings[phi];
                has_redundant |= meaning != phi;
                phis->meanings[phi] = meaning;
            }
        }
        if (!has_changed || !has_cycle)
            return has_redundant;
    }
    return false;
}

static bool replace_by_meanings(const Phis *phis, Values values)
{
    bool has_changed = false;
    EACH(index, values.count) {
        Value meaning = meaning_of(phis, values.items[index]);
        has_changed |= meaning != values.items[index];
        values.items[index] = meaning;
    }
    return has_changed;
}

bool bypass_redundant_phis(Function *function)
{
    const Body *body = &function->body;
    if (!body_has(body, OP_PHI))
        return false;
    Phis phis = {body, find_blocks_of_values(function),
                 NEW_UNSET(function->scratch, Value, body->instructions.count)};
    EACH(value, body->instructions.count)
        phis.meanings[value] = body->instructions.items[value].opcode == OP_PHI ? NO_VALUE : value;
    Indices joins = {0};
    EACH_BLOCK(block, body)
        if (block_at(body, block)->phi_count != 0)
            PUSH(function->scratch, joins, block);
    if (!find_meanings(&phis, joins))
        return false;
    bool has_changed = false;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block)
            has_changed |= replace_by_meanings(&phis, operands_of(body, at(body, value)));
        EACH(edge, block_at(body, block)->edge_count)
            has_changed |=
                replace_by_meanings(&phis, edge_arguments(body, block_edge(body, block, edge)));
    }
    return has_changed;
}
