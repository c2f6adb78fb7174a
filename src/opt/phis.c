/* Finds the phis that only ever pass one value around. It starts from the hope that all do, so
 * that cycles of them go too. */
#include "ir/cfg.h"
#include "ir/rebuild.h"
#include "opt/flow.h"

/* A nest of loops takes about one for each level. */
enum { MOST_SWEEPS = 12 };

typedef struct {
    const Body *body;
    const BlockId *blocks;
    Value *meanings; /* of each phi: itself, another value, or NO_VALUE before it is first met */
} Phis;

static Value meaning_of(const Phis *phis, Value value)
{
    return opcode_of(phis->body, value) == OP_PHI ? phis->meanings[value] : value;
}

static Value find_meaning(const Phis *phis, BlockId block, uint32_t index)
{
    const Body *body = phis->body;
    Value phi = block_at(body, block)->first + index;
    Value only = NO_VALUE;
    EACH(entry, block_at(body, block)->entry_count) {
        Value argument =
            meaning_of(phis, edge_arguments(body, block_entry(body, block, entry)).items[index]);
        if (argument == NO_VALUE || argument == only || argument == phi)
            continue;
        if (only == NO_VALUE || opcode_of(body, only) == OP_UNDEF)
            only = argument;
        else if (opcode_of(body, argument) != OP_UNDEF)
            return phi;
    }
    if (value_is_constant(only))
        return only;
    return only && phis->blocks[only] != block && dominates(body, phis->blocks[only], block) ? only
                                                                                             : phi;
}

/* False if the sweeps do not settle. */
static bool find_meanings(Phis *phis)
{
    EACH(sweep, MOST_SWEEPS) {
        bool has_changed = false;
        EACH_BLOCK(block, phis->body) {
            EACH(index, block_at(phis->body, block)->phi_count) {
                Value meaning = find_meaning(phis, block, index);
                Value *held = &phis->meanings[block_at(phis->body, block)->first + index];
                has_changed |= meaning != *held;
                *held = meaning;
            }
        }
        if (!has_changed)
            return true;
    }
    return false;
}

static bool has_redundant_phi(const Phis *phis)
{
    EACH_BLOCK(block, phis->body) {
        const Block *header = block_at(phis->body, block);
        for (Value phi = header->first; phi < header->first + header->phi_count; phi++) {
            if (phis->meanings[phi] != phi)
                return true;
        }
    }
    return false;
}

void drop_redundant_phis(Function *function)
{
    const Body *body = &function->body;
    if (!body_has(body, OP_PHI))
        return;
    Phis phis = {body, find_blocks_of_values(function),
                 NEW(function->scratch, Value, body->instructions.count)};
    if (!find_meanings(&phis) || !has_redundant_phi(&phis))
        return;
    /* With nothing left to use them, the rebuild drops them. */
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            Values operands = operands_of(body, at(body, value));
            EACH(index, operands.count)
                operands.items[index] = meaning_of(&phis, operands.items[index]);
        }
        EACH(edge, block_at(body, block)->edge_count) {
            Values arguments = edge_arguments(body, block_edge(body, block, edge));
            EACH(index, arguments.count)
                arguments.items[index] = meaning_of(&phis, arguments.items[index]);
        }
    }
    Rebuild rebuild;
    rebuild_start(&rebuild, function);
    rebuild_with(&rebuild, rebuild_copy);
}
