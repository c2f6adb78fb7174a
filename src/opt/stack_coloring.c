/* Stack colouring: allocas whose lifetimes never overlap share their memory. Needs escape analysis,
 * for the alloca behind each lifetime marker. */
#include "analysis/escape.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { MOST_SHARERS = 64, MOST_SWEEPS = 16 };

typedef uint64_t Sharers; /* a bit for each */

typedef struct {
    Value alloca;
    uint64_t size;
    Sharers conflicts;
    uint32_t slot; /* the place of the largest that it shares with */
    /* Of that one: the alloca that they all become, and its new value once it is built. */
    Instruction united;
    Value built;
} Sharer;

typedef struct {
    Rewriter rewriter;
    Function *function;
    const PointerTrace *trace;
    Sharer sharers[MOST_SHARERS]; /* the largest first */
    uint32_t count;
    uint8_t *numbers; /* by value: its place among the sharers, from 1 */
    Sharers *live_in; /* by block */
} Sharing;

/* False if a marker's pointer cannot be traced, as it might then stand for any alloca. */
static bool find_marked(const Sharing *sharing, bool *is_marked)
{
    const Body *body = &sharing->function->body;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (opcode_of(body, value) != OP_LIFETIME_START)
                continue;
            Derivation derivation = derivation_of(sharing->trace, at(body, value)->a);
            if (!derivation.root || derivation.offset != 0)
                return false;
            is_marked[derivation.root] = true;
        }
    }
    return true;
}

static void choose_sharers(Sharing *sharing)
{
    const Body *body = &sharing->function->body;
    bool *is_marked = NEW(sharing->function->scratch, bool, body->instructions.count);
    if (!find_marked(sharing, is_marked))
        return;
    EACH_INSTRUCTION(value, body, ENTRY_BLOCK) {
        uint64_t size;
        if (!is_marked[value] || opcode_of(body, value) != OP_ALLOCA ||
            !constant_read(body, at(body, value)->a, &size))
            continue;
        uint32_t place = sharing->count;
        sharing->count = min_u32(sharing->count + 1, MOST_SHARERS);
        for (; place > 0 && sharing->sharers[place - 1].size < size; place--) {
            if (place < MOST_SHARERS)
                sharing->sharers[place] = sharing->sharers[place - 1];
        }
        if (place < MOST_SHARERS)
            sharing->sharers[place] = (Sharer){.alloca = value, .size = size};
    }
}

static Sharers pass_marker(Sharing *sharing, const Instruction *marker, Sharers live)
{
    Derivation derivation = derivation_of(sharing->trace, marker->a);
    uint32_t number = sharing->numbers[derivation.root];
    if (number == 0 || derivation.offset != 0)
        return live;
    Sharers self = UINT64_C(1) << (number - 1);
    if (marker->opcode == OP_LIFETIME_END)
        return live & ~self;
    sharing->sharers[number - 1].conflicts |= live;
    return live | self;
}

/* Whether another sweep is needed. */
static bool sweep(Sharing *sharing)
{
    const Body *body = &sharing->function->body;
    const Site *site = sharing->trace->accesses.items;
    const Site *end = site + sharing->trace->accesses.count;
    bool has_changed = false;
    EACH_BLOCK(block, body) {
        Sharers live = sharing->live_in[block];
        for (; site < end && site->block == block; site++) {
            if (opcode_is_lifetime_marker(opcode_of(body, site->value)))
                live = pass_marker(sharing, at(body, site->value), live);
        }
        EACH(index, block_at(body, block)->edge_count) {
            BlockId target = outgoing_edge(body, block, index)->target;
            has_changed |= target <= block && (live & ~sharing->live_in[target]);
            sharing->live_in[target] |= live;
        }
    }
    return has_changed;
}

/* Greedy colouring, the largest first. Returns whether any two share. */
static bool assign_slots(Sharing *sharing)
{
    const Body *body = &sharing->function->body;
    bool has_shared = false;
    for (Sharers left = low_mask(sharing->count); left;) {
        uint32_t slot = trailing_zeros(left);
        Instruction *united = &sharing->sharers[slot].united;
        *united = *at(body, sharing->sharers[slot].alloca);
        Sharers group = 0, conflicts = 0;
        EACH(index, sharing->count) {
            Sharer *sharer = &sharing->sharers[index];
            if (!((left & ~conflicts) >> index & 1) || (sharer->conflicts & group) ||
                type_of(body, sharer->alloca) != united->type)
                continue;
            has_shared |= group != 0;
            group |= UINT64_C(1) << index;
            conflicts |= sharer->conflicts;
            sharer->slot = slot;
            united->detail = (uint8_t)max_u32(united->detail, at(body, sharer->alloca)->detail);
        }
        left &= ~group;
    }
    return has_shared;
}

static Value visit(Rewriter *rewriter, Value old)
{
    Sharing *sharing = (Sharing *)rewriter;
    if (sharing->numbers[old] == 0)
        return rewriter_copy(rewriter, old);
    Sharer *slot = &sharing->sharers[sharing->sharers[sharing->numbers[old] - 1].slot];
    if (slot->built == NO_VALUE)
        slot->built = build(&rewriter->builder, slot->united);
    return slot->built;
}

bool color_stack(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    Sharing sharing = {.function = function, .trace = trace_allocas(analyses)};
    choose_sharers(&sharing);
    if (sharing.count < 2)
        return false;
    sharing.numbers = NEW(function->scratch, uint8_t, body->instructions.count);
    sharing.live_in = NEW(function->scratch, Sharers, body->blocks.count);
    EACH(index, sharing.count)
        sharing.numbers[sharing.sharers[index].alloca] = (uint8_t)(index + 1);
    for (uint32_t sweeps = 1; sweep(&sharing); sweeps++)
        if (sweeps == MOST_SWEEPS)
            return false;
    if (!assign_slots(&sharing))
        return false;
    rewriter_run(&sharing.rewriter, function, analyses, visit);
    return true;
}
