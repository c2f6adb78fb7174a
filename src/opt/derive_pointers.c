/* Computes a loop's pointers from a count of its turns, where it steps several by constants and
 * ptxas will not unroll it. `start + stride * turn` is one widening multiply-add, and a step is two
 * additions; often two copies as well, since ptxas folds the step into an access that follows it
 * and so keeps the old pointer alive. Needs loops and induction variables. */
#include "analysis/linear_address.h"
#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

enum { FEWEST_POINTERS = 2 };

/* 0 unless it is a pointer that can be derived. */
static int64_t stride_of(Analyses *analyses, LoopId id, Value phi)
{
    if (!use_counts(analyses)[phi] || !is_wide_pointer(analyses, type_of(analyses->body, phi)))
        return 0;
    int64_t stride = induction_of(analyses, id, phi).stride;
    return stride > 0 && stride <= INT32_MAX ? stride : 0;
}

/* If only a test of a 32-bit counter leaves a loop, it does so before a count of turns wraps, or
 * never. */
static bool has_few_turns(Analyses *analyses, LoopId id)
{
    if (!is_simple_loop(analyses, id))
        return false;
    ExitTest test = find_exit_test(analyses, id, find_loops(analyses)->items[id].latch->source);
    return test.exit && type_of(analyses->body, test.counter.phi) == TYPE_I32;
}

static bool is_worth_deriving(Analyses *analyses, LoopId id)
{
    const Loop *loop = &find_loops(analyses)->items[id];
    const Block *header = block_at(analyses->body, loop->header);
    uint32_t count = 0;
    for (Value phi = header->first; phi < header->first + header->phi_count; phi++)
        count += stride_of(analyses, id, phi) != 0;
    return count >= FEWEST_POINTERS && has_few_turns(analyses, id) &&
           !is_left_to_unroll(analyses, id);
}

static void derive(LoopRewriter *pass, LoopId id)
{
    Rewriter *rewriter = &pass->rewriter;
    Builder *builder = &rewriter->builder;
    const Block *header = block_at(rewriter->old, pass->loops->items[id].header);
    Values starts = save_header_phis(pass, id);
    add_induction(pass, id, constant_zero(builder->function, TYPE_I32),
                  constant_bits(builder->function, TYPE_I32, 1));
    jump_to_header(pass, id);
    enter_header(pass, id, true);
    EACH(index, header->phi_count) {
        int64_t stride = stride_of(rewriter->analyses, id, header->first + index);
        if (stride)
            rewriter_map(
                rewriter, header->first + index,
                build_advanced(builder, starts.items[index], added_phi(pass, id, 0), stride));
    }
    copy_turn(pass, id);
}

bool derive_pointers(Function *function, Analyses *analyses)
{
    const Loops *loops = find_loops(analyses);
    bool *is_chosen = NEW(function->scratch, bool, loops->count);
    for (LoopId id = 1; id < loops->count; id++)
        is_chosen[id] = is_worth_deriving(analyses, id);
    LoopRewriter pass = {.is_chosen = is_chosen, .transform = derive};
    return memchr(is_chosen, true, loops->count) && rewrite_loops(&pass, function, analyses);
}
