#include "analysis/loop_summary.h"

#include "analysis/induction.h"
#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"

enum { LARGEST_UNROLLED = 48, MOST_COUNTERS = 64 };

bool is_slow_division(const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return !value_is_constant(instruction->b);
    case OP_FDIV:
    case OP_SQRT: return !(instruction->flags & ALLOW_APPROXIMATE);
    default: return false;
    }
}

static void note_instruction(LoopSummary *summary, const Function *function,
                             const Instruction *instruction)
{
    summary->size++;
    if (is_slow_division(instruction)) {
        summary->has_division = true;
        summary->has_long_division |= type_bits(instruction->type) > 32;
    }
    if (!instruction_has_effect(instruction) && instruction->opcode != OP_ASM)
        return;
    summary->has_effect = true;
    summary->is_convergent |= is_convergent(instruction);
    summary->may_stop |= may_stop_thread(instruction);
    summary->has_call |= instruction->opcode == OP_CALL || instruction->opcode == OP_TRAP;
    summary->is_unique |= !may_duplicate(function, instruction);
}

const LoopSummary *summarize_loop(Analyses *analyses, LoopId id)
{
    const Body *body = analyses->body;
    const Loops *loops = find_loops(analyses);
    if (!analyses->cached.loop_summaries)
        analyses->cached.loop_summaries =
            NEW(analyses->function->scratch, LoopSummary, loops->count);
    LoopSummary *summary = &analyses->cached.loop_summaries[id];
    /* Every loop has a terminator, so only one that is yet to be summarised has no size. */
    if (summary->size != 0)
        return summary;
    const uint32_t *uses = use_counts(analyses);
    EACH_OWN_BLOCK(own, loops, id)
    {
        const Block *block = block_at(body, own);
        for (Value value = block->first + block->phi_count; value < block->end - 1; value++)
            if (uses[value])
                note_instruction(summary, analyses->function, &body->instructions.items[value]);
        summary->size++;
        EACH(index, block->edge_count) {
            const Edge *edge = outgoing_edge(body, own, index);
            if (loop_contains(loops, id, edge->target))
                continue;
            summary->exit = edge;
            summary->exit_count++;
        }
    }
    return summary;
}

bool is_simple_loop(Analyses *analyses, LoopId id)
{
    const Loop *loop = &find_loops(analyses)->items[id];
    if (loop->height > 0 || !loop->latch)
        return false;
    const LoopSummary *summary = summarize_loop(analyses, id);
    return summary->exit_count == 1 && summary->exit->source == loop->latch->source;
}

bool is_small_loop(Analyses *analyses, LoopId id, uint32_t largest)
{
    return is_simple_loop(analyses, id) && !summarize_loop(analyses, id)->has_call &&
           summarize_loop(analyses, id)->size <= largest;
}

bool is_left_to_unroll(Analyses *analyses, LoopId id)
{
    const Loop *loop = &find_loops(analyses)->items[id];
    return block_at(analyses->body, loop->header)->unroll != UNROLL_NEVER &&
           is_small_loop(analyses, id, LARGEST_UNROLLED) &&
           !summarize_loop(analyses, id)->has_division &&
           find_exit_test(analyses, id, loop->latch->source).exit;
}

/* Any other phi is live for a reason, so this rules out most loops at once. */
static bool has_only_counters(Analyses *analyses, LoopId id)
{
    const Block *header = block_at(analyses->body, find_loops(analyses)->items[id].header);
    if (header->phi_count > MOST_COUNTERS)
        return false;
    for (Value phi = header->first; phi < header->first + header->phi_count; phi++)
        if (use_counts(analyses)[phi] && !induction_of(analyses, id, phi).phi)
            return false;
    return true;
}

bool is_idle_and_finite(Analyses *analyses, LoopId id)
{
    const Loop *loop = &find_loops(analyses)->items[id];
    if (loop->height > 0 || !loop->latch || !has_only_counters(analyses, id))
        return false;
    const LoopSummary *summary = summarize_loop(analyses, id);
    if (summary->has_effect || summary->exit_count != 1 ||
        !dominates(analyses->body, summary->exit->source, loop->latch->source))
        return false;
    ExitTest test = find_exit_test(analyses, id, summary->exit->source);
    return has_trip_count(analyses->body, &test);
}
