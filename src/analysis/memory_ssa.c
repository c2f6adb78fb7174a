#include "analysis/memory_ssa.h"

#include "ir/memory_access.h"

struct MemorySsa {
    MemoryState *before;  /* by instruction */
    MemoryState *at_exit; /* by block */
    uint32_t *visits;     /* by block: the search that last passed its phi */
    uint32_t search;
    Indices pending; /* the states that a search has yet to follow */
};

/* The bytes behind a lifetime marker are undefined, so what they held before will do. */
static bool changes_state(const Instruction *instruction)
{
    return instruction_has_effect(instruction) && !opcode_is_marker(instruction->opcode);
}

static MemoryState state_on_entry(const MemorySsa *memory, const Body *body, BlockId id)
{
    const Block *block = block_at(body, id);
    if (block->predecessor_count == 0)
        return NO_VALUE;
    if (block->is_loop_header || block->is_irreducible)
        return MEMORY_PHI | id;
    MemoryState state = memory->at_exit[incoming_edge(body, id, 0)->source];
    EACH(index, block->predecessor_count)
        if (memory->at_exit[incoming_edge(body, id, index)->source] != state)
            return MEMORY_PHI | id;
    return state;
}

static MemorySsa *memory_ssa(Analyses *analyses)
{
    if (analyses->cached.memory)
        return analyses->cached.memory;
    const Body *body = analyses->body;
    Arena *scratch = analyses->function->scratch;
    MemorySsa *memory = analyses->cached.memory = NEW(scratch, MemorySsa, 1);
    memory->before = NEW_UNSET(scratch, MemoryState, body->instructions.count);
    memory->at_exit = NEW_UNSET(scratch, MemoryState, body->blocks.count);
    memory->visits = NEW(scratch, uint32_t, body->blocks.count);
    EACH_BLOCK(block, body) {
        MemoryState state = state_on_entry(memory, body, block);
        Value terminator = block_at(body, block)->end - 1;
        for (Value value = block_at(body, block)->first; value < terminator; value++) {
            memory->before[value] = state;
            state = changes_state(&body->instructions.items[value]) ? value : state;
        }
        memory->at_exit[block] = state;
    }
    return memory;
}

MemoryState memory_before(Analyses *analyses, Value access)
{
    return memory_ssa(analyses)->before[access];
}

MemoryState memory_after(Analyses *analyses, Value access)
{
    return changes_state(at(analyses->body, access)) ? access
                                                     : memory_ssa(analyses)->before[access];
}

MemoryState memory_on_entry(Analyses *analyses, BlockId block)
{
    return state_on_entry(memory_ssa(analyses), analyses->body, block);
}

MemoryState memory_on_exit(Analyses *analyses, BlockId block)
{
    return memory_ssa(analyses)->at_exit[block];
}

typedef struct {
    Analyses *analyses;
    MemorySsa *memory;
    const MemoryLocation *location;
    int64_t steps;
} Walk;

/* Walks back to a phi, to `since`, or to a write that may clobber the location. */
static MemoryState skip_unrelated_writes(Walk *walk, MemoryState state, MemoryState since)
{
    const Instruction *instructions = walk->analyses->body->instructions.items;
    while (state != since && state != NO_VALUE && !(state & MEMORY_PHI) && walk->steps-- > 0 &&
           !may_modify(walk->analyses, &instructions[state], walk->location))
        state = walk->memory->before[state];
    return state;
}

/* Whether every path from the state `since` to the phi leaves the location alone. */
static bool is_phi_transparent(Walk *walk, MemoryState phi, MemoryState since)
{
    const Body *body = walk->analyses->body;
    MemorySsa *memory = walk->memory;
    memory->search++;
    memory->pending.count = 0;
    PUSH(walk->analyses->function->scratch, memory->pending, phi);
    while (memory->pending.count) {
        MemoryState state = skip_unrelated_writes(walk, POP(memory->pending), since);
        BlockId block = state & ~MEMORY_PHI;
        if (state == since || ((state & MEMORY_PHI) && memory->visits[block] == memory->search))
            continue;
        if (!(state & MEMORY_PHI) || (walk->steps -= block_at(body, block)->predecessor_count) < 0)
            return false;
        memory->visits[block] = memory->search;
        EACH(index, block_at(body, block)->predecessor_count)
            PUSH(walk->analyses->function->scratch, memory->pending,
                 memory->at_exit[incoming_edge(body, block, index)->source]);
    }
    return true;
}

MemoryState nearest_write(Analyses *analyses, const MemoryLocation *location, MemoryState state,
                          MemoryState since, uint32_t steps)
{
    Walk walk = {analyses, memory_ssa(analyses), location, steps};
    for (;;) {
        state = skip_unrelated_writes(&walk, state, since);
        if (state == since || !(state & MEMORY_PHI))
            return state;
        MemoryState above =
            walk.memory->at_exit[block_at(analyses->body, state & ~MEMORY_PHI)->dominator];
        if (!is_phi_transparent(&walk, state, above))
            return state;
        state = above;
    }
}

MemoryState nearest_clobber(Analyses *analyses, Value load, MemoryState since, uint32_t steps)
{
    MemoryLocation location = location_of(analyses, at(analyses->body, load));
    return nearest_write(analyses, &location, memory_before(analyses, load), since, steps);
}
