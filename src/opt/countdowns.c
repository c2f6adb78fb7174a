/* Numba's `range` counts its turns down in 64 bits, beside the counter that the program sees. The
 * exit test moves to that counter before the loop is unrolled, since the remainder would need both.
 * Needs loops and induction variables. */
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

typedef struct {
    ExitTest test;
    Induction counter; /* that is tested instead */
    Value end;         /* in the new body: where it stands after the last turn */
} Plan;

typedef struct {
    LoopRewriter loop_rewriter;
    Plan *plans;            /* by loop */
    const bool *is_guarded; /* likewise */
} Dropper;

/* `--left > 0`, where nothing else uses the count. */
static bool is_countdown(Analyses *analyses, const Loop *loop, const ExitTest *test)
{
    const Body *body = analyses->body;
    if (!test->exit || test->extension || test->predicate != PREDICATE_SGT ||
        test->counter.stride != -1 || test->counter.offset != -1 ||
        type_of(body, test->bound) != TYPE_I64 || !constant_is_zero(body, test->bound))
        return false;
    const uint32_t *uses = use_counts(analyses);
    return uses[test->condition] == 1 && uses[test->counter.phi] == 1 &&
           uses[next_value(body, loop, test->counter.phi)] == 2;
}

/* With an odd stride a counter takes as long as the count to come round to a value again, and with
 * no flags its step is never poison. */
static Induction find_stand_in(Analyses *analyses, LoopId id, Value countdown)
{
    const Body *body = analyses->body;
    const Loop *loop = &find_loops(analyses)->items[id];
    const Block *header = block_at(body, loop->header);
    for (Value phi = header->first; phi < header->first + header->phi_count; phi++) {
        if (phi == countdown || !use_counts(analyses)[phi] || type_of(body, phi) != TYPE_I64)
            continue;
        Induction counter = induction_of(analyses, id, phi);
        if (counter.stride % 2 != 0 && !at(body, next_value(body, loop, phi))->flags)
            return counter;
    }
    return (Induction){0};
}

static Value build_test(LoopRewriter *loop_rewriter, Value branch)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    (void)branch;
    LoopId id = loop_rewriter->loops->innermost[rewriter->block];
    const Plan *plan = &((const Dropper *)loop_rewriter)->plans[id];
    bool leaves_if = plan->test.exit == outgoing_edge(rewriter->old, rewriter->block, 0);
    Value next =
        build_plus(builder, rewriter_value(rewriter, plan->counter.phi), plan->counter.stride);
    return build_compare(builder, leaves_if ? PREDICATE_EQ : PREDICATE_NE, next, plan->end);
}

static void drop_countdown(LoopRewriter *loop_rewriter, LoopId id)
{
    Dropper *pass = (Dropper *)loop_rewriter;
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    Plan *plan = &pass->plans[id];
    /* The loop now branches on the counter, which it may not have relied on. */
    Value start =
        build_unary(builder, OP_FREEZE, TYPE_I64, rewriter_value(rewriter, plan->counter.phi));
    rewriter_map(rewriter, plan->counter.phi, start);
    Value count = build_back_edge_count(rewriter, &plan->test, pass->is_guarded[id]);
    int64_t stride = plan->counter.stride;
    plan->end = build_plus(builder, build_advanced(builder, start, count, stride), stride);
    copy_loop(loop_rewriter, id);
}

bool drop_countdowns(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const Loops *loops = find_loops(analyses);
    Dropper pass = {0};
    bool *is_chosen = NULL, *is_moved = NULL;
    for (LoopId id = 1; id < loops->count; id++) {
        const Loop *loop = &loops->items[id];
        if (loop->height > 0 || !loop->latch)
            continue;
        Plan plan = {.test = find_exit_test(analyses, id, loop->latch->source)};
        if (is_countdown(analyses, loop, &plan.test))
            plan.counter = find_stand_in(analyses, id, plan.test.counter.phi);
        if (!plan.counter.phi)
            continue;
        if (!is_chosen) {
            is_chosen = NEW(function->scratch, bool, loops->count);
            is_moved = NEW(function->scratch, bool, body->instructions.count);
            pass.plans = NEW(function->scratch, Plan, loops->count);
        }
        is_chosen[id] = true;
        is_moved[block_at(body, loop->latch->source)->end - 1] = true;
        pass.plans[id] = plan;
    }
    if (!is_chosen)
        return false;
    pass.is_guarded = find_guarded_loops(analyses, is_chosen);
    pass.loop_rewriter = (LoopRewriter){.is_chosen = is_chosen,
                                        .transform = drop_countdown,
                                        .is_moved = is_moved,
                                        .rebuild = build_test};
    return rewrite_loops(&pass.loop_rewriter, function, analyses);
}
