/* Unrolls an innermost loop whose turns are not known in advance: by the count in its hint, or
 * unasked if it is small or only computes powers of constants, whose copies fold into one. It waits
 * for the other loop passes, since unrolling an outer loop may yet make the count a constant.
 *
 * If the turns can be counted on entry, the copies share one test, and the original loop follows
 * for the turns that are left. Otherwise each copy keeps its test. So it does around a convergent
 * operation, since threads must not reach one in different loops. Needs loops and induction
 * variables. */
#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

enum {
    LARGEST_UNROLLED = 40000, /* in instructions */
    MOST_WORK = 2000000,      /* likewise, in one function and with what full unrolling has built */
    NARROWEST_COUNTER = 32,
    FOLDING_COPIES = 8,
    LARGEST_QUADRUPLED = 18, /* in instructions; more copies of a larger loop cost registers */
};

typedef struct {
    LoopRewriter loop_rewriter;
    bool *is_moved;
    const bool *is_guarded; /* by loop */
    /* Of the loop at hand. */
    ExitTest test;
    Value end; /* in the new body: the counter after the last whole group */
    BlockId remainder;
} Unroller;

/* No `exit` if each copy must keep its own. */
static ExitTest find_shared_test(Analyses *analyses, LoopId id)
{
    if (!is_simple_loop(analyses, id) || summarize_loop(analyses, id)->is_convergent)
        return (ExitTest){0};
    ExitTest test = find_exit_test(analyses, id, find_loops(analyses)->items[id].latch->source);
    Type type =
        type_without_pointers(analyses->function->types, type_of(analyses->body, test.bound));
    return has_trip_count(analyses->body, &test) && type_bits(type) >= NARROWEST_COUNTER
               ? test
               : (ExitTest){0};
}

static bool is_geometric(const Analyses *analyses, const Loop *loop, Value phi)
{
    const Instruction *next = at(analyses->body, next_value(analyses->body, loop, phi));
    return (next->opcode == OP_MUL || next->opcode == OP_SHL) && next->a == phi &&
           value_is_constant(next->b);
}

static bool only_computes_powers(Analyses *analyses, LoopId id)
{
    const Loop *loop = &find_loops(analyses)->items[id];
    const Block *header = block_at(analyses->body, loop->header);
    bool has_power = false;
    for (Value phi = header->first; loop->latch && phi < header->first + header->phi_count; phi++) {
        if (is_geometric(analyses, loop, phi))
            has_power = true;
        else if (use_counts(analyses)[phi] && !induction_of(analyses, id, phi).phi)
            return false;
    }
    return has_power && !summarize_loop(analyses, id)->has_effect &&
           find_shared_test(analyses, id).exit;
}

static bool has_wide_counter(const Analyses *analyses, const ExitTest *test)
{
    Type type = type_of(analyses->body, test->counter.phi);
    return type_without_pointers(analyses->function->types, type) == TYPE_I64;
}

/* ptxas would unroll such a loop four times. With a 64-bit counter it takes some forty instructions
 * to enter that; and in a tiny loop, stepping the pointers still costs half as much as the work.
 * A tiny loop that divides, ptxas would not unroll at all; beside a long division, that hardly
 * shows. */
static uint32_t choose_copies_unasked(Analyses *analyses, LoopId id)
{
    if (only_computes_powers(analyses, id))
        return FOLDING_COPIES;
    bool is_wanted =
        is_left_to_unroll(analyses, id) || (is_small_loop(analyses, id, LARGEST_QUADRUPLED) &&
                                            !summarize_loop(analyses, id)->has_long_division);
    ExitTest test = is_wanted ? find_shared_test(analyses, id) : (ExitTest){0};
    if (!test.exit)
        return 0;
    if (summarize_loop(analyses, id)->size <= LARGEST_QUADRUPLED)
        return 4;
    return has_wide_counter(analyses, &test) ? 2 : 0;
}

/* 0 to leave the loop. */
static uint32_t choose_copies(Analyses *analyses, LoopId id)
{
    const Loop *loop = &find_loops(analyses)->items[id];
    uint32_t hint = block_at(analyses->body, loop->header)->unroll;
    if (loop->height > 0)
        return 0;
    if (hint == UNROLL_UNSPECIFIED)
        return choose_copies_unasked(analyses, id);
    return hint_is_count(hint) ? hint : 0;
}

/* Goes to the remainder at once if there is no whole group. So does a count that overflows. */
static void skip_groups_if_none(Unroller *pass, LoopId id, uint32_t copies)
{
    Rewriter *rewriter = &pass->loop_rewriter.rewriter;
    Builder *builder = &rewriter->builder;
    Value turns =
        build_plus(builder, build_back_edge_count(rewriter, &pass->test, pass->is_guarded[id]), 1);
    Value size = constant_bits(builder->function, type_of(builder->body, turns), copies);
    Value grouped =
        build_binary(builder, OP_MUL, build_binary(builder, OP_UDIV, turns, size), size);
    Value has_group = build_compare(builder, PREDICATE_UGE, turns, size);
    pass->end = build_advanced(builder, rewriter_value(rewriter, pass->test.counter.phi), grouped,
                               pass->test.counter.stride);
    BlockId groups = builder_new_block(builder);
    pass->remainder = builder_new_block(builder);
    build_edge(builder, groups, NO_VALUE, NULL, 0);
    edge_to_header(&pass->loop_rewriter, id, pass->remainder);
    build_terminator(builder, OP_BRANCH, has_group);
    builder_enter(builder, groups, builder->block);
}

/* Ends a group. After the last one, the loop's own test decides whether any turns are left. */
static Value end_group(LoopRewriter *loop_rewriter, Value branch)
{
    const Unroller *pass = (const Unroller *)loop_rewriter;
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    const Loop *loop =
        &loop_rewriter->loops->items[loop_rewriter->loops->innermost[rewriter->block]];
    const Induction *counter = &pass->test.counter;
    /* Only a step that the loop tests is sure not to be poison in the last turn. */
    Value next = counter->offset == counter->stride
                     ? rewriter_value(rewriter, pass->test.tested)
                     : build_plus(builder, rewriter_value(rewriter, counter->phi), counter->stride);
    Value goes_on = build_compare(builder, PREDICATE_NE, next, pass->end);
    BlockId after = builder_new_block(builder);
    rewriter_edge(rewriter, loop->latch);
    build_edge(builder, after, NO_VALUE, NULL, 0);
    build_terminator(builder, OP_BRANCH, goes_on);
    builder_enter(builder, after, builder->block);
    rewriter->blocks[loop->header] = pass->remainder;
    /* Built anew, so that it stands outside the loop. */
    return build_exactly(builder, rewriter_instruction(rewriter, at(rewriter->old, branch)->a));
}

static void unroll(LoopRewriter *loop_rewriter, LoopId id)
{
    Unroller *pass = (Unroller *)loop_rewriter;
    Rewriter *rewriter = &loop_rewriter->rewriter;
    const Loop *loop = &loop_rewriter->loops->items[id];
    uint32_t copies = choose_copies(rewriter->analyses, id);
    pass->test = find_shared_test(rewriter->analyses, id);
    const Edge *exit = pass->test.exit;
    bool is_unasked = block_at(rewriter->old, loop->header)->unroll == UNROLL_UNSPECIFIED;
    uint16_t hint = is_unasked && !has_wide_counter(rewriter->analyses, &pass->test)
                        ? UNROLL_BY_ASSEMBLER
                        : UNROLL_NEVER;
    if (exit)
        skip_groups_if_none(pass, id, copies);
    jump_to_header(loop_rewriter, id);
    BlockId first = rewriter->blocks[loop->header];
    for (uint32_t copy = 0; copy < copies && enter_header(loop_rewriter, id, copy == 0); copy++) {
        bool is_last = copy + 1 == copies;
        block_at(rewriter->builder.body, first)->unroll = hint;
        rewriter->blocks[loop->header] = is_last ? first : builder_new_block(&rewriter->builder);
        if (exit) {
            loop_rewriter->forced_edges[exit->source] = is_last ? NULL : loop->latch;
            pass->is_moved[block_at(rewriter->old, exit->source)->end - 1] = is_last;
        }
        copy_turn(loop_rewriter, id);
    }
    if (!exit)
        return;
    loop_rewriter->forced_edges[exit->source] = NULL;
    pass->is_moved[block_at(rewriter->old, exit->source)->end - 1] = false;
    rewriter->blocks[loop->header] = pass->remainder;
    enter_header(loop_rewriter, id, true);
    block_at(rewriter->builder.body, pass->remainder)->unroll = UNROLL_NEVER;
    copy_turn(loop_rewriter, id);
}

bool unroll_at_runtime(Function *function, Analyses *analyses)
{
    const Loops *loops = find_loops(analyses);
    bool *is_chosen = NULL, is_asked = false;
    uint64_t saved = 0;
    for (LoopId id = 1; id < loops->count; id++) {
        uint32_t copies = choose_copies(analyses, id);
        if (copies == 0)
            continue;
        const LoopSummary *summary = summarize_loop(analyses, id);
        uint64_t size = (uint64_t)summary->size * copies;
        if (summary->is_unique || size > LARGEST_UNROLLED ||
            function->unrolling_work + size > MOST_WORK)
            continue;
        function->unrolling_work += (uint32_t)size;
        if (!is_chosen)
            is_chosen = NEW(function->scratch, bool, loops->count);
        is_chosen[id] = true;
        is_asked |=
            block_at(&function->body, loops->items[id].header)->unroll != UNROLL_UNSPECIFIED;
        saved += summary->size / 2 * loop_frequency(loops, id);
    }
    if (!is_asked && !repays_rewrite(loops, saved))
        return false;
    bool *is_moved = NEW(function->scratch, bool, function->body.instructions.count);
    Unroller pass = {.loop_rewriter = {.is_chosen = is_chosen,
                                       .transform = unroll,
                                       .copies_blocks = true,
                                       .is_moved = is_moved,
                                       .rebuild = end_group},
                     .is_moved = is_moved,
                     .is_guarded = find_guarded_loops(analyses, is_chosen)};
    return rewrite_loops(&pass.loop_rewriter, function, analyses);
}
