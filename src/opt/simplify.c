/* Does for a front end's raw output a little of what an optimiser would have done, and rids any
 * function of its needless branches. */
#include "ir/rebuild.h"
#include "ir/uses.h"
#include "opt/flow.h"
#include "opt/opt.h"

/* A round that takes away less than one part in so many is the last. */
enum { MOST_ROUNDS = 4, LEAST_GAIN = 16 };

static void simplify_raw(Function *function, const Target *target)
{
    EACH(round, MOST_ROUNDS) {
        uint32_t size = function->body.instructions.count;
        arena_reset(function->scratch);
        propagate_facts(function, target);
        if (function->body.blocks.count == 1)
            return;
        arena_reset(function->scratch);
        uint32_t *uses = count_uses(function);
        bool has_changed = thread_jumps(function, uses);
        bool has_bypassed = bypass_redundant_phis(function);
        if (has_changed || has_bypassed) {
            arena_reset(function->scratch);
            uses = count_uses(function);
        }
        has_changed |= flatten_branches(function, uses);
        if (!has_changed)
            return;
        promote_allocas(function, target);
        if (function->body.instructions.count > size - size / LEAST_GAIN)
            return;
    }
}

static bool has_needless_branch(const Body *body)
{
    EACH_BLOCK(block, body) {
        uint32_t edge_count = block_at(body, block)->edge_count;
        if (edge_count == 1 ? block_at(body, block_edge(body, block, 0)->target)->entry_count == 1
                            : edge_count > 1 && value_is_constant(block_terminator(body, block)->a))
            return true;
    }
    return false;
}

void simplify_function(Function *function, const Target *target)
{
    if (function->is_raw)
        simplify_raw(function, target);
    /* The passes that follow keep every block, and look for neighbours only within one. */
    if (has_needless_branch(&function->body)) {
        arena_reset(function->scratch);
        rebuild_as_it_is(function);
    }
}
