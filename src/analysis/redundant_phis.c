/* Optimistic value numbering: every phi is first taken to be redundant, so that cycles of them are
 * found too. */
#include "analysis/redundant_phis.h"

#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/constant.h"

/* A nest of loops takes about one for each level. */
enum { MOST_SWEEPS = 12 };

typedef struct {
    Analyses *analyses;
    const Body *body;
    const uint32_t *uses;
    Value *numbers; /* by value: itself, or for a phi the value that it equals; NO_VALUE until it is
                       met */
} Phis;

static Value number_of(const Phis *phis, Value value)
{
    return value - value_index(value) + phis->numbers[value_index(value)];
}

static bool may_replace(const Body *body, Value value, Value other)
{
    return value_is_constant(other) && opcode_of(body, other) == OP_UNDEF &&
           may_replace_undef(body, value);
}

static Value find_number(const Phis *phis, BlockId block, uint32_t index)
{
    const Body *body = phis->body;
    Value phi = block_at(body, block)->first + index;
    Value only = NO_VALUE;
    EACH(entry, block_at(body, block)->predecessor_count) {
        Value argument = number_of(
            phis, body->lists.items[incoming_edge(body, block, entry)->arguments + index]);
        if (argument == NO_VALUE || argument == only || argument == phi)
            continue;
        if (only == NO_VALUE || may_replace(body, argument, only))
            only = argument;
        else if (!may_replace(body, only, argument))
            return phi;
    }
    if (only == NO_VALUE || value_is_constant(only))
        return only ? only : phi;
    /* With undef on some edge, the value need not dominate the phi. */
    BlockId home = defining_blocks(phis->analyses)[only];
    return home != block && dominates(body, home, block) ? only : phi;
}

/* Whether the sweeps settle, and find some phi redundant. */
static bool find_numbers(Phis *phis, Indices joins)
{
    EACH(sweep, MOST_SWEEPS) {
        bool has_changed = false, has_cycle = false, has_redundant = false;
        EACH(join, joins.count) {
            const Block *block = block_at(phis->body, joins.items[join]);
            has_cycle |= block->is_loop_header || block->is_irreducible;
            EACH(index, block->phi_count) {
                Value phi = block->first + index;
                if (!phis->uses[phi])
                    continue;
                Value number = find_number(phis, joins.items[join], index);
                has_changed |= number != phis->numbers[phi];
                has_redundant |= number != phi;
                phis->numbers[phi] = number;
            }
        }
        if (!has_changed || !has_cycle)
            return has_redundant;
    }
    return false;
}

const Value *find_redundant_phis(Analyses *analyses)
{
    const Body *body = analyses->body;
    Arena *scratch = analyses->function->scratch;
    if (!body_has(body, OP_PHI))
        return NULL;
    Phis phis = {.analyses = analyses,
                 .body = body,
                 .uses = use_counts(analyses),
                 .numbers = NEW_UNSET(scratch, Value, body->instructions.count)};
    EACH(value, body->instructions.count)
        phis.numbers[value] = value;
    Indices joins = {0};
    EACH_BLOCK(id, body) {
        const Block *block = block_at(body, id);
        if (block->phi_count == 0)
            continue;
        memset(phis.numbers + block->first, NO_VALUE, block->phi_count * sizeof(Value));
        PUSH(scratch, joins, id);
    }
    return find_numbers(&phis, joins) ? phis.numbers : NULL;
}
