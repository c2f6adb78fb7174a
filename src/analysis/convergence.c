#include "analysis/convergence.h"

#include "ir/calls.h"
#include "ir/cfg.h"
#include "ir/cycles.h"

enum { LONGEST_DETOUR = 256 }; /* in blocks */

bool has_convergent(Convergence *convergence, BlockId start, BlockId end)
{
    const Body *body = &convergence->function->body;
    uint32_t *before = convergence->convergent_before;
    if (!before) {
        before = NEW(convergence->function->scratch, uint32_t, body->blocks.count + 1);
        EACH_BLOCK(block, body) {
            bool has_any = false;
            EACH_INSTRUCTION(value, body, block)
                has_any |= is_convergent(&body->instructions.items[value]);
            before[block + 1] = before[block] + has_any;
        }
        convergence->convergent_before = before;
    }
    return before[end] != before[start];
}

/* The first block at which paths may be one again once some have taken this one. If it has no
 * edges it may be the only way out of a loop, in which the others then stay apart. */
static BlockId first_meeting(Convergence *convergence, BlockId id)
{
    const Body *body = &convergence->function->body;
    BlockId meeting = id + 1;
    EACH(way, block_at(body, id)->edge_count)
        meeting = max_u32(meeting, outgoing_edge(body, id, way)->target);
    if (block_at(body, id)->edge_count != 0)
        return meeting;
    if (!convergence->cycles)
        convergence->cycles = number_cycles(body, convergence->function->scratch);
    while (convergence->cycles[id] && meeting < min_u32(body->blocks.count, id + LONGEST_DETOUR) &&
           convergence->cycles[meeting] == convergence->cycles[id])
        meeting++;
    return meeting;
}

/* Widens a run of blocks until edges leave it only for its end. False if it grows too long. */
static bool close_run(Convergence *convergence, BlockId *start, BlockId *end)
{
    const Body *body = &convergence->function->body;
    for (BlockId low = *start, high = low; low > *start || high < *end;) {
        if (high - low == LONGEST_DETOUR)
            return false;
        BlockId block = low > *start ? --low : high++;
        EACH(way, block_at(body, block)->edge_count)
            *start = min_u32(*start, outgoing_edge(body, block, way)->target);
        *end = max_u32(*end, first_meeting(convergence, block));
    }
    return true;
}

/* The paths are one again at the first block that none of their edges jumps over. A path that goes
 * round a loop first may run any of the loop, and leave it for a later block. */
uint32_t exits_to_convergent(Convergence *convergence, BlockId id)
{
    const Body *body = &convergence->function->body;
    if (!has_convergent(convergence, ENTRY_BLOCK, body->blocks.count))
        return 0;
    uint16_t reached_by[LONGEST_DETOUR] = {0};
    uint32_t found = 0, going_round = 0;
    BlockId start = id, meeting = id + 1;
    for (BlockId block = id; block < meeting; block++) {
        if (block - id == LONGEST_DETOUR)
            return UINT32_MAX;
        uint16_t exits = reached_by[block - id];
        if (!exits && block != id)
            continue;
        found |= has_convergent(convergence, block, block + 1) ? exits : 0;
        meeting = max_u32(meeting, first_meeting(convergence, block));
        EACH(way, block_at(body, block)->edge_count) {
            BlockId target = outgoing_edge(body, block, way)->target;
            uint16_t taken = (uint16_t)(block == id ? 1U << way : exits);
            start = min_u32(start, target);
            going_round |= target < id ? taken : 0;
            if (target > block && target - id < LONGEST_DETOUR)
                reached_by[target - id] |= taken;
        }
    }
    if (!going_round)
        return found;
    BlockId end = meeting;
    if (!close_run(convergence, &start, &end))
        return UINT32_MAX;
    if (!has_convergent(convergence, start, end))
        return found;
    return end > meeting ? UINT32_MAX : found | going_round;
}

static bool goes_on_from_convergent(const Body *body, BlockId block)
{
    EACH_INSTRUCTION(value, body, block)
        if (is_convergent(at(body, value)) && opcode_of(body, value + 1) != OP_UNREACHABLE)
            return true;
    return false;
}

bool may_go_on_from_convergent(const Body *body)
{
    EACH_BLOCK(block, body)
        if (goes_on_from_convergent(body, block))
            return true;
    return false;
}

/* A return that others reach too is where they meet. */
static bool is_way_to_stop(const Body *body, BlockId block)
{
    Opcode end = block_terminator(body, block)->opcode;
    return (end == OP_UNREACHABLE ||
            (end == OP_RETURN && block_at(body, block)->predecessor_count == 1)) &&
           !goes_on_from_convergent(body, block);
}

bool has_one_way_on(const Body *body, const Loops *loops, LoopId id)
{
    BlockId meeting = NO_BLOCK;
    EACH_OWN_BLOCK(block, loops, id)
    {
        EACH(way, block_at(body, block)->edge_count) {
            BlockId target = outgoing_edge(body, block, way)->target;
            if (loop_contains(loops, id, target) || is_way_to_stop(body, target))
                continue;
            if (meeting != NO_BLOCK && meeting != target)
                return false;
            meeting = target;
        }
    }
    return true;
}
