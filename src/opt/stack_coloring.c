/* Stack colouring: allocas whose lifetimes never overlap share their memory. Needs escape analysis,
 * for the alloca behind each lifetime marker. */
#include "analysis/escape.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { MOST_CANDIDATES = 64, MOST_SWEEPS = 16 };

typedef uint64_t CandidateSet; /* a bit for each */

typedef struct {
    Value alloca;
    uint64_t size;
    CandidateSet conflicts;
    uint32_t slot; /* the place of the largest that it shares with */
    /* Of that one: the alloca that they all become, and its new value once it is built. */
    Instruction merged;
    Value built;
} Candidate;

typedef struct {
    Rewriter rewriter;
    Function *function;
    const PointerTrace *trace;
    Candidate candidates[MOST_CANDIDATES]; /* the largest first */
    uint32_t count;
    uint8_t *numbers;      /* by value: its place among the candidates, from 1 */
    CandidateSet *live_in; /* by block */
} Coloring;

/* False if a marker's pointer cannot be traced, as it might then stand for any alloca. */
static bool find_marked(const Coloring *coloring, bool *is_marked)
{
    const Body *body = &coloring->function->body;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (opcode_of(body, value) != OP_LIFETIME_START)
                continue;
            Derivation derivation = derivation_of(coloring->trace, at(body, value)->a);
            if (!derivation.root || derivation.offset != 0)
                return false;
            is_marked[derivation.root] = true;
        }
    }
    return true;
}

static void choose_candidates(Coloring *coloring)
{
    const Body *body = &coloring->function->body;
    bool *is_marked = NEW(coloring->function->scratch, bool, body->instructions.count);
    if (!find_marked(coloring, is_marked))
        return;
    EACH_INSTRUCTION(value, body, ENTRY_BLOCK) {
        uint64_t size;
        if (!is_marked[value] || opcode_of(body, value) != OP_ALLOCA ||
            !constant_read(body, at(body, value)->a, &size))
            continue;
        uint32_t place = coloring->count;
        coloring->count = min_u32(coloring->count + 1, MOST_CANDIDATES);
        for (; place > 0 && coloring->candidates[place - 1].size < size; place--) {
            if (place < MOST_CANDIDATES)
                coloring->candidates[place] = coloring->candidates[place - 1];
        }
        if (place < MOST_CANDIDATES)
            coloring->candidates[place] = (Candidate){.alloca = value, .size = size};
    }
}

static CandidateSet apply_marker(Coloring *coloring, const Instruction *marker, CandidateSet live)
{
    Derivation derivation = derivation_of(coloring->trace, marker->a);
    uint32_t number = coloring->numbers[derivation.root];
    if (number == 0 || derivation.offset != 0)
        return live;
    CandidateSet self = UINT64_C(1) << (number - 1);
    if (marker->opcode == OP_LIFETIME_END)
        return live & ~self;
    coloring->candidates[number - 1].conflicts |= live;
    return live | self;
}

/* Whether another sweep is needed. */
static bool sweep(Coloring *coloring)
{
    const Body *body = &coloring->function->body;
    const Site *site = coloring->trace->accesses.items;
    const Site *end = site + coloring->trace->accesses.count;
    bool has_changed = false;
    EACH_BLOCK(block, body) {
        CandidateSet live = coloring->live_in[block];
        for (; site < end && site->block == block; site++) {
            if (opcode_is_lifetime_marker(opcode_of(body, site->value)))
                live = apply_marker(coloring, at(body, site->value), live);
        }
        EACH(index, block_at(body, block)->edge_count) {
            BlockId target = outgoing_edge(body, block, index)->target;
            has_changed |= target <= block && (live & ~coloring->live_in[target]);
            coloring->live_in[target] |= live;
        }
    }
    return has_changed;
}

/* Greedy colouring, the largest first. Returns whether any two share. */
static bool assign_slots(Coloring *coloring)
{
    const Body *body = &coloring->function->body;
    bool has_shared = false;
    for (CandidateSet left = low_mask(coloring->count); left;) {
        uint32_t slot = trailing_zeros(left);
        Instruction *merged = &coloring->candidates[slot].merged;
        *merged = *at(body, coloring->candidates[slot].alloca);
        CandidateSet group = 0, conflicts = 0;
        EACH(index, coloring->count) {
            Candidate *candidate = &coloring->candidates[index];
            if (!((left & ~conflicts) >> index & 1) || (candidate->conflicts & group) ||
                type_of(body, candidate->alloca) != merged->type)
                continue;
            has_shared |= group != 0;
            group |= UINT64_C(1) << index;
            conflicts |= candidate->conflicts;
            candidate->slot = slot;
            merged->detail = (uint8_t)max_u32(merged->detail, at(body, candidate->alloca)->detail);
        }
        left &= ~group;
    }
    return has_shared;
}

static Value visit(Rewriter *rewriter, Value old)
{
    Coloring *coloring = (Coloring *)rewriter;
    if (coloring->numbers[old] == 0)
        return rewriter_copy(rewriter, old);
    Candidate *slot = &coloring->candidates[coloring->candidates[coloring->numbers[old] - 1].slot];
    if (slot->built == NO_VALUE)
        slot->built = build(&rewriter->builder, slot->merged);
    return slot->built;
}

bool color_stack(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    Coloring coloring = {.function = function, .trace = trace_allocas(analyses)};
    choose_candidates(&coloring);
    if (coloring.count < 2)
        return false;
    coloring.numbers = NEW(function->scratch, uint8_t, body->instructions.count);
    coloring.live_in = NEW(function->scratch, CandidateSet, body->blocks.count);
    EACH(index, coloring.count)
        coloring.numbers[coloring.candidates[index].alloca] = (uint8_t)(index + 1);
    for (uint32_t sweeps = 1; sweep(&coloring); sweeps++)
        if (sweeps == MOST_SWEEPS)
            return false;
    if (!assign_slots(&coloring))
        return false;
    rewriter_run(&coloring.rewriter, function, analyses, visit);
    return true;
}
