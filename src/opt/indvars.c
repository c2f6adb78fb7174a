/* Induction variable simplification. Counters that differ by a constant become one. The test at
 * the latch moves to a counter that the loop needs anyway, if that frees another, and takes the
 * form that ptxas unrolls: on a counter of at least 32 bits, after its step. Needs loops, induction
 * variables and ranges. */
#include "analysis/loop_summary.h"
#include "analysis/ranges.h"
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

enum {
    MOST_COUNTERS = 16,
    NARROWEST_COUNTER = 32,
    LARGEST_RESHAPED = 64,
    /* In a larger loop, or an outer one, one step less is not noticed. */
    LARGEST_SIMPLIFIED = 100,
};

typedef struct {
    Induction induction;
    Value start;  /* NO_VALUE if the ways into the loop bring several */
    Value leader; /* the phi that it is `induction.offset` away from, which may be its own */
    bool is_used; /* by more than its own step and the exit test; likewise, those that it leads */
} Counter;

typedef struct {
    ARRAY(Counter) counters; /* the tested one first, so that it leads those like it */
    ExitTest test;           /* no `exit` unless it is replaced */
    bool is_guarded;
    bool keeps_order; /* it only moves past the step, and its bound with it */
    Induction tested; /* in its place; no phi for a new counter */
    Value end;        /* in the new body */
} Plan;

typedef struct {
    LoopRewriter loop_rewriter;
    Analyses *analyses;
    const Body *body;
    const Loops *loops;
    bool *is_moved;
    Plan *plans; /* by loop */
} Simplifier;

/* Whether `a - b` is a constant, and which. */
static bool find_difference(const Analyses *analyses, Value a, Value b, int64_t *difference)
{
    Value sides[] = {a, b};
    int64_t addends[] = {0, 0};
    EACH(side, 2) {
        const Instruction *sum = at(analyses->body, sides[side]);
        if (read_known_number(analyses, sides[side], &addends[side]))
            sides[side] = NO_VALUE;
        else if ((sum->opcode == OP_ADD || sum->opcode == OP_PTRADD) &&
                 read_known_number(analyses, sum->b, &addends[side]))
            sides[side] = sum->a;
    }
    *difference = (int64_t)((uint64_t)addends[0] - (uint64_t)addends[1]);
    return a && b && sides[0] == sides[1];
}

/* Returns whether an earlier counter leads it. */
static bool add_counter(Simplifier *pass, LoopId id, Induction induction, const ExitTest *test)
{
    const Loop *loop = &pass->loops->items[id];
    const uint32_t *uses = use_counts(pass->analyses);
    Plan *plan = &pass->plans[id];
    Value phi = induction.phi;
    bool is_tested = test->counter.phi == phi && uses[test->condition] == 1 &&
                     (test->counter.offset == 0 || test->counter.offset == induction.stride);
    Counter counter = {induction, initial_value(pass->body, loop, phi), phi,
                       uses[phi] + uses[next_value(pass->body, loop, phi)] > 2U + is_tested};
    EACH(index, plan->counters.count) {
        Counter *other = &plan->counters.items[index];
        int64_t difference;
        if (other->leader != other->induction.phi || other->induction.step != induction.step ||
            type_of(pass->body, other->leader) != type_of(pass->body, phi) ||
            !find_difference(pass->analyses, counter.start, other->start, &difference))
            continue;
        /* An access adds a constant for nothing; anything else would pay for it as before. Of two
         * equal sums, one may be poison. */
        if (counter.start != other->start && !type_is_pointer(type_of(pass->body, phi)))
            continue;
        counter.leader = other->leader;
        counter.induction.offset = difference;
        other->is_used |= counter.is_used;
        break;
    }
    PUSH(pass->analyses->function->scratch, plan->counters, counter);
    return counter.leader != phi;
}

static uint32_t bits_of(const Simplifier *pass, Value value)
{
    return type_bits(
        type_without_pointers(pass->analyses->function->types, type_of(pass->body, value)));
}

/* The other counter must take as long as the tested one to come round to a value again. */
static bool may_stand_in(const Simplifier *pass, const Induction *other, const Induction *tested)
{
    return other->stride != 0 && bits_of(pass, other->phi) == bits_of(pass, tested->phi) &&
           trailing_zeros(stride_size(other)) <= trailing_zeros(stride_size(tested));
}

/* Whether the trip count is right even if the counter would wrap before the test fails, which its
 * flags allow in a loop that is left another way first. */
static bool is_count_exact(const Body *body, ExitTest test)
{
    if (test.extension)
        return false;
    /* Tested after its step, the counter has fewer values to pass than the count can hold. */
    if (is_ordering(&test) && test.counter.offset == test.counter.stride)
        return true;
    test.counter.flags = 0;
    return has_trip_count(body, &test);
}

/* Returns whether the test is to be replaced. */
static bool choose_test(Simplifier *pass, LoopId id, const ExitTest *test)
{
    Plan *plan = &pass->plans[id];
    const Counter *own = &plan->counters.items[0];
    if (!has_trip_count(pass->body, test))
        return false;
    bool is_small = is_small_loop(pass->analyses, id, LARGEST_RESHAPED) &&
                    block_at(pass->body, pass->loops->items[id].header)->unroll != UNROLL_NEVER;
    if (!is_count_exact(pass->body, *test) &&
        (!is_simple_loop(pass->analyses, id) || summarize_loop(pass->analyses, id)->may_stop))
        return false;
    if (is_small && bits_of(pass, test->counter.phi) < NARROWEST_COUNTER)
        return true;
    EACH(index, own->is_used || test->extension ? 0 : plan->counters.count) {
        const Counter *other = &plan->counters.items[index];
        plan->tested = other->induction;
        if (other->leader == other->induction.phi && other->is_used &&
            may_stand_in(pass, &other->induction, &test->counter))
            return true;
    }
    plan->tested = own->induction;
    return is_small && (test->extension || test->counter.offset != test->counter.stride);
}

static void mark_moved(Simplifier *pass, Value value)
{
    if (!pass->is_moved)
        pass->is_moved =
            NEW(pass->analyses->function->scratch, bool, pass->body->instructions.count);
    pass->is_moved[value] = true;
}

static bool plan_loop(Simplifier *pass, LoopId id)
{
    const Loop *loop = &pass->loops->items[id];
    const Block *header = block_at(pass->body, loop->header);
    Plan *plan = &pass->plans[id];
    if (!loop->latch || loop->height > 0 ||
        summarize_loop(pass->analyses, id)->size > LARGEST_SIMPLIFIED)
        return false;
    ExitTest test = find_exit_test(pass->analyses, id, loop->latch->source);
    if (test.exit)
        add_counter(pass, id, induction_of(pass->analyses, id, test.counter.phi), &test);
    bool merges = false;
    for (Value phi = header->first;
         phi < header->first + header->phi_count && plan->counters.count < MOST_COUNTERS; phi++) {
        Induction induction = use_counts(pass->analyses)[phi] && phi != test.counter.phi
                                  ? induction_of(pass->analyses, id, phi)
                                  : (Induction){0};
        if (induction.phi)
            merges |= add_counter(pass, id, induction, &test);
    }
    if (test.exit && choose_test(pass, id, &test)) {
        plan->test = test;
        mark_moved(pass, block_at(pass->body, loop->latch->source)->end - 1);
    }
    if (!merges && !plan->test.exit)
        return false;
    /* A counter that is still tested never holds poison, so its step may keep its flags. */
    for (uint32_t index = test.exit && !plan->test.exit; index < plan->counters.count; index++)
        mark_moved(pass, next_value(pass->body, loop, plan->counters.items[index].induction.phi));
    return true;
}

/* An ordering costs ptxas less than an equality. It can move if nothing near it overflows. */
static bool may_keep_order(const Ranges *ranges, const Plan *plan, Value start)
{
    const ExitTest *test = &plan->test;
    Type type = type_of(ranges->body, test->bound);
    int64_t reach = (int64_t)stride_size(&test->counter);
    if (plan->tested.phi != test->counter.phi || !is_ordering(test) || type_is_pointer(type) ||
        test->counter.offset != 0 || reach < 0 || reach > INT16_MAX)
        return false;
    Range allowed = whole_range(type);
    allowed.low = test->predicate & AS_SIGNED ? allowed.low : 0;
    Range ends = range_union(range_of(ranges, start), range_of(ranges, test->bound));
    Range way = test->counter.stride > 0 ? (Range){0, 2 * reach} : (Range){-2 * reach, 0};
    return range_result_fits(OP_ADD, ends, way, allowed);
}

static void find_guards(Simplifier *pass)
{
    Ranges ranges = ranges_start(pass->analyses);
    EACH_BLOCK(block, pass->body) {
        LoopId id = pass->loops->innermost[block];
        Plan *plan = &pass->plans[id];
        const ExitTest *test = &plan->test;
        Value start = test->exit && !test->extension && pass->loops->items[id].header == block
                          ? plan->counters.items[0].start
                          : NO_VALUE;
        if (!start)
            continue;
        ranges_advance(&ranges, block);
        plan->keeps_order = may_keep_order(&ranges, plan, start);
        plan->is_guarded = is_guarded_test(&ranges, test, start);
    }
}

/* A step loses its flags, since it now serves uses for which it did not have to hold them. */
static Value rebuild(LoopRewriter *loop_rewriter, Value old)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    if (old != rewriter->terminator) {
        Instruction step = rewriter_instruction(rewriter, old);
        step.flags = 0;
        return build(builder, step);
    }
    LoopId id = loop_rewriter->loops->innermost[rewriter->block];
    const Plan *plan = &((const Simplifier *)loop_rewriter)->plans[id];
    Value next = plan->tested.phi ? build_sum(builder, rewriter_value(rewriter, plan->tested.phi),
                                              rewriter_value(rewriter, plan->tested.step))
                                  : build_plus(builder, added_phi(loop_rewriter, id, 0), 1);
    uint32_t predicate = plan->keeps_order ? plan->test.predicate : PREDICATE_NE;
    bool leaves_if = plan->test.exit == outgoing_edge(rewriter->old, rewriter->block, 0);
    return build_compare(builder, leaves_if ? predicate_inverted(OP_ICMP, predicate) : predicate,
                         next, plan->end);
}

/* The new bound: as a rule, where the counter stands after the last turn. */
static Value build_end(LoopRewriter *loop_rewriter, LoopId id, const Plan *plan)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    if (plan->keeps_order)
        return build_plus(builder, rewriter_value(rewriter, plan->test.bound), plan->tested.stride);
    Value count = build_back_edge_count(rewriter, &plan->test, plan->is_guarded);
    Value start = constant_zero(builder->function, TYPE_I32);
    int64_t stride = plan->tested.phi ? plan->tested.stride : 1;
    if (plan->tested.phi)
        start = rewriter_value(rewriter, plan->tested.phi);
    else
        add_induction(loop_rewriter, id, start, constant_bits(builder->function, TYPE_I32, 1));
    return build_plus(builder, build_advanced(builder, start, count, stride), stride);
}

/* A counter that the loop did not test may start as poison or undef. The phi and the new bound must
 * see one number, and ranges must not trust its flags. */
static void freeze_start(Rewriter *rewriter, Value phi)
{
    rewriter_map(rewriter, phi,
                 build_unary(&rewriter->builder, OP_FREEZE, type_of(rewriter->old, phi),
                             rewriter_value(rewriter, phi)));
}

static void simplify(LoopRewriter *loop_rewriter, LoopId id)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Plan *plan = &((Simplifier *)loop_rewriter)->plans[id];
    if (plan->test.exit && plan->tested.phi && plan->tested.phi != plan->test.counter.phi)
        freeze_start(rewriter, plan->tested.phi);
    if (plan->test.exit)
        plan->end = build_end(loop_rewriter, id, plan);
    jump_to_header(loop_rewriter, id);
    enter_header(loop_rewriter, id, true);
    EACH(index, plan->counters.count) {
        const Counter *counter = &plan->counters.items[index];
        rewriter_map(rewriter, counter->induction.phi,
                     build_plus(&rewriter->builder, rewriter_value(rewriter, counter->leader),
                                counter->induction.offset));
    }
    copy_turn(loop_rewriter, id);
}

bool simplify_inductions(Function *function, Analyses *analyses)
{
    const Loops *loops = find_loops(analyses);
    if (loops->count == 1)
        return false;
    bool *is_chosen = NEW(function->scratch, bool, loops->count);
    Simplifier pass = {.analyses = analyses,
                       .body = &function->body,
                       .loops = loops,
                       .plans = NEW(function->scratch, Plan, loops->count)};
    uint64_t saved = 0;
    for (LoopId id = 1; id < loops->count; id++) {
        is_chosen[id] = plan_loop(&pass, id);
        saved += is_chosen[id] * loop_frequency(loops, id);
    }
    if (!repays_rewrite(loops, saved))
        return false;
    find_guards(&pass);
    pass.loop_rewriter = (LoopRewriter){.is_chosen = is_chosen,
                                        .transform = simplify,
                                        .is_moved = pass.is_moved,
                                        .rebuild = rebuild};
    return rewrite_loops(&pass.loop_rewriter, function, analyses);
}
