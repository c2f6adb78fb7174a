/* Dead loop deletion. A loop goes if it has no effect, is known to end, and leaves behind nothing
 * but induction variables, whose last values follow from its trip count. A nest takes a run for
 * each level. Needs loops and induction variables. */
#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "debug/bindings.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

typedef struct {
    LoopRewriter loop_rewriter;
    Analyses *analyses;
    bool *is_dead;      /* by loop */
    Indices *live_outs; /* likewise */
} Deletion;

static ExitTest only_test(Analyses *analyses, LoopId id)
{
    return find_exit_test(analyses, id, summarize_loop(analyses, id)->exit->source);
}

static bool has_long_counter(Analyses *analyses, LoopId id)
{
    Type type = type_of(analyses->body, only_test(analyses, id).counter.phi);
    return type_bits(type_without_pointers(analyses->function->types, type)) > 32;
}

/* An edge uses its arguments at its target. */
static void note_uses(void *context, Values values, BlockId source, BlockId user)
{
    (void)source;
    Deletion *pass = context;
    const Loops *loops = find_loops(pass->analyses);
    const BlockId *blocks = defining_blocks(pass->analyses);
    EACH(index, values.count) {
        Value value = value_index(values.items[index]);
        LoopId id = value ? loops->innermost[blocks[value]] : NO_LOOP;
        if (!pass->is_dead[id] || loops->innermost[user] == id)
            continue;
        pass->is_dead[id] = induction_of(pass->analyses, id, value).phi != NO_VALUE;
        PUSH(pass->analyses->function->scratch, pass->live_outs[id], value);
    }
}

static Value build_last_value(Rewriter *rewriter, Induction counter, Value count)
{
    Builder *builder = &rewriter->builder;
    Value step = rewriter_value(rewriter, counter.step);
    Value turns = build_resize(builder, OP_ZEXT, type_of(builder->body, step), count);
    Value way =
        build_binary(builder, OP_MUL, build_plus(builder, turns, counter.has_stepped), step);
    Value last = build_sum(builder, rewriter_value(rewriter, counter.phi), way);
    return build_plus(builder, last, counter.offset);
}

static void delete_loop(LoopRewriter *loop_rewriter, LoopId id)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Analyses *analyses = rewriter->analyses;
    Indices live_outs = ((const Deletion *)loop_rewriter)->live_outs[id];
    ExitTest test = only_test(analyses, id);
    Value count = build_back_edge_count(rewriter, &test, false);
    /* A phi stands for its start until all the last values are built. */
    Value *lasts = NEW_UNSET(analyses->function->scratch, Value, live_outs.count);
    EACH(index, live_outs.count)
        lasts[index] =
            build_last_value(rewriter, induction_of(analyses, id, live_outs.items[index]), count);
    EACH(index, live_outs.count)
        rewriter_map(rewriter, live_outs.items[index], lasts[index]);
    add_skipped_bindings(rewriter->builder.function, rewriter->old,
                         loop_rewriter->loops->items[id].header);
    EACH(index, loop_rewriter->members[id].count)
        add_skipped_bindings(rewriter->builder.function, rewriter->old,
                             loop_rewriter->members[id].items[index]);
    rewriter_jump_along(rewriter, test.exit);
}

bool delete_dead_loops(Function *function, Analyses *analyses)
{
    uint32_t count = find_loops(analyses)->count;
    bool *is_dead = NEW(function->scratch, bool, count);
    for (LoopId id = 1; id < count; id++)
        is_dead[id] = is_idle_and_finite(analyses, id) &&
                      !(function->must_keep_long_loops && has_long_counter(analyses, id));
    if (!memchr(is_dead, true, count))
        return false;
    Deletion pass = {{.is_chosen = is_dead, .transform = delete_loop},
                     analyses,
                     is_dead,
                     NEW(function->scratch, Indices, count)};
    visit_live_uses(analyses, note_uses, &pass);
    return memchr(is_dead, true, count) && rewrite_loops(&pass.loop_rewriter, function, analyses);
}
