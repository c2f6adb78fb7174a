/* Gives each loop an exit test that ptxas counts right, and one that it unrolls where it can.
 *
 * ptxas unrolls a small loop that ends in `@p bra` on a comparison of a counter, just stepped by a
 * constant, with an invariant bound. It counts right if that is `setp.ne.s`. For an ordering it
 * assumes that the counter heads for the bound and never wraps, and for a signed one also that
 * `bound - start` does not overflow. Where flags, ranges and guards do not show all that, a small
 * loop is versioned: it tests the rest on entry, and otherwise runs as a copy that is marked
 * `nounroll`. Any other loop that ptxas might take for counted is marked so itself.
 *
 * Hints, predicates and the order of a branch's edges are changed in place, since that renumbers
 * nothing. Needs loops, induction variables and ranges. */
#include "analysis/loop_summary.h"
#include "analysis/ranges.h"
#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/cfg.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

enum {
    LARGEST_VERSIONED = 100,
    /* ptxas multiplies the stride by up to its unroll factor, which is below two to this power. */
    UNROLL_FACTOR_BITS = 7,
    /* No run lasts long enough for a 64-bit counter with such a stride to cover 2^62. */
    LONGEST_HARMLESS_STRIDE = 1024,
    LONGEST_WALK = 32,
    LONGEST_SEARCH = 96, /* for a counter, in operands */
};

/* What ptxas assumes of an ordering, and is not known. */
enum { DOUBTS_GUARD = 1, DOUBTS_SPAN = 2, DOUBTS_WRAP = 4 };

typedef struct {
    ExitTest test; /* of the latch, if it is to change; its `exit` is stale after that */
    uint32_t doubts;
} Plan;

typedef struct {
    LoopRewriter loop_rewriter;
    Analyses *analyses;
    const Loops *loops;
    Ranges ranges; /* started when first needed */
    Plan *plans;   /* by loop */
} Shaper;

/* Tests that the analysis does not understand. */

/* Whether ptxas cannot find a constant for the value either, though it inlines and folds. */
static bool is_opaque(const Analyses *analyses, Value value, uint32_t *steps)
{
    const Instruction *instruction = at(analyses->body, value);
    int64_t number;
    if (value_is_constant(value) || *steps == 0)
        return false;
    --*steps;
    switch (instruction->opcode) {
    case OP_LOAD:
    case OP_ARGUMENT: return is_only_launched(analyses->function);
    case OP_TARGET: return !read_known_number(analyses, value, &number);
    case OP_ADD:
    case OP_SUB:
        return is_opaque(analyses, instruction->a, steps) ||
               is_opaque(analyses, instruction->b, steps);
    case OP_MUL:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return is_opaque(analyses, instruction->a, steps) &&
               (value_is_constant(instruction->b) || is_opaque(analyses, instruction->b, steps));
    case OP_SEXT:
    case OP_ZEXT:
    case OP_TRUNC: return is_opaque(analyses, instruction->a, steps);
    default: return false;
    }
}

static bool may_hide_counter(const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_AND:
    case OP_OR:
    case OP_XOR: return instruction->type == TYPE_I1;
    case OP_ICMP:
    case OP_SELECT:
    case OP_FREEZE:
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT:
    case OP_BITCAST:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_ADDRSPACECAST:
    case OP_BUILD:
    case OP_SHUFFLE:
    case OP_EXTRACT_ELEMENT:
    case OP_INSERT_ELEMENT:
    case OP_EXTRACT_VALUE:
    case OP_INSERT_VALUE:
    case OP_ASM: return true;
    default: return false;
    }
}

/* Whether the value may come down to a counter, once moves are looked through and constants are
 * folded. The walk goes round a counter's cycle until its steps are spent. */
static bool may_be_counter(Analyses *analyses, LoopId id, Value value, uint32_t *steps)
{
    const Body *body = analyses->body;
    if (*steps == 0)
        return true;
    --*steps;
    if (is_invariant(analyses, id, value))
        return false;
    const Instruction *instruction = at(body, value);
    if (instruction->opcode == OP_PHI) {
        BlockId block = defining_blocks(analyses)[value];
        EACH(index, block_at(body, block)->predecessor_count) {
            Values arguments = edge_arguments(body, incoming_edge(body, block, index));
            if (may_be_counter(analyses, id, arguments.items[value - block_at(body, block)->first],
                               steps))
                return true;
        }
        return false;
    }
    bool is_sum = instruction->opcode == OP_ADD || instruction->opcode == OP_SUB ||
                  instruction->opcode == OP_PTRADD;
    if (is_sum ? is_opaque(analyses, instruction->a, &(uint32_t){LONGEST_WALK}) ||
                     is_opaque(analyses, instruction->b, &(uint32_t){LONGEST_WALK})
               : !may_hide_counter(instruction))
        return false;
    Values operands = operands_of(body, instruction);
    EACH(index, operands.count)
        if (may_be_counter(analyses, id, operands.items[index], steps))
            return true;
    return false;
}

/* Counted tests. */

/* What is known on entry to a loop, with `near` the lower end of the counter's way. */
typedef struct {
    Range near, far, whole;
    uint32_t signed_outcomes, unsigned_outcomes; /* of the start against the bound */
} Ends;

/* Loops are examined in the order of their blocks. A guard holds in all of the loop. */
static Ends find_ends(Shaper *pass, LoopId id, const ExitTest *test)
{
    const Body *body = pass->analyses->body;
    if (!pass->ranges.body)
        pass->ranges = ranges_start(pass->analyses);
    ranges_advance(&pass->ranges, test->exit->source);
    Value start = initial_value(body, &pass->loops->items[id], test->counter.phi);
    Range whole = whole_range(type_of(body, test->bound));
    Range from = start ? range_of(&pass->ranges, start) : whole;
    Range to = range_of(&pass->ranges, test->bound);
    bool is_up = test->counter.stride > 0;
    Ends ends = {is_up ? from : to, is_up ? to : from, whole, PREDICATE_ORDERED, PREDICATE_ORDERED};
    if (start) {
        ends.signed_outcomes = possible_outcomes(&pass->ranges, start, test->bound, AS_SIGNED);
        ends.unsigned_outcomes = possible_outcomes(&pass->ranges, start, test->bound, 0);
    }
    return ends;
}

static bool may_wrap(const Body *body, const ExitTest *test, const Ends *ends)
{
    if (has_trip_count(body, test))
        return false;
    int64_t past = (int64_t)overshoot(test);
    bool is_up = test->counter.stride > 0, is_signed = test->predicate & AS_SIGNED;
    Range middle = {is_signed ? INT64_MIN / 2 : 0, INT64_MAX / 2};
    if (ends->whole.high == INT64_MAX && stride_size(&test->counter) <= LONGEST_HARMLESS_STRIDE &&
        (is_up || is_signed) && range_contains(middle, is_up ? ends->near : ends->far))
        return false;
    if (is_up)
        return is_signed ? ends->far.high > ends->whole.high - past : ends->far.low < 0;
    return ends->near.low < (is_signed ? ends->whole.low : 0) + past;
}

static uint32_t find_doubts(const Body *body, const ExitTest *test, const Ends *ends)
{
    uint32_t doubts = may_wrap(body, test, ends) ? DOUBTS_WRAP : 0;
    if (!(test->predicate & AS_SIGNED)) {
        bool is_from_zero = test->counter.stride > 0 && ends->near.low == 0 && ends->near.high == 0;
        return ends->unsigned_outcomes & ~test->predicate && !is_from_zero ? doubts | DOUBTS_GUARD
                                                                           : doubts;
    }
    if (ends->near.low < 0 && ends->far.high > ends->whole.high + ends->near.low)
        doubts |= DOUBTS_SPAN;
    Range start = test->counter.stride > 0 ? ends->near : ends->far;
    Range step = {test->counter.stride, test->counter.stride};
    bool is_exact = ((test->counter.flags & NO_SIGNED_WRAP) ||
                     range_result_fits(OP_ADD, start, step, ends->whole)) &&
                    range_result_fits(OP_SUB, ends->far, ends->near, ends->whole);
    return ends->signed_outcomes & ~test->predicate && !is_exact ? doubts | DOUBTS_GUARD : doubts;
}

/* A signed ordering takes ptxas the fewest instructions to set up. Returns the test's own
 * predicate unless that one is sure to agree with it, and to be counted right. */
static uint32_t cheapest_predicate(const Body *body, ExitTest test, const Ends *ends)
{
    uint32_t own = test.predicate;
    if (type_is_pointer(type_of(body, test.bound)) || (own & AS_SIGNED))
        return own;
    if (own == PREDICATE_NE) {
        test.predicate = test.counter.stride > 0 ? PREDICATE_SLT : PREDICATE_SGT;
        if (stride_size(&test.counter) != 1 || (ends->signed_outcomes & ~test.predicate))
            return own;
    } else {
        if (ends->near.low < 0 || ends->far.low < 0 || (ends->unsigned_outcomes & ~own) ||
            (test.counter.stride < 0 && may_wrap(body, &test, ends)))
            return own;
        test.predicate |= AS_SIGNED;
    }
    return find_doubts(body, &test, ends) ? own : test.predicate;
}

static bool may_version(Shaper *pass, LoopId id)
{
    const LoopSummary *summary = summarize_loop(pass->analyses, id);
    return is_small_loop(pass->analyses, id, LARGEST_VERSIONED) && !summary->is_convergent &&
           !summary->is_unique;
}

/* False if the loop must not be unrolled. */
static bool plan_counted_exit(Shaper *pass, LoopId id, ExitTest test)
{
    const Body *body = pass->analyses->body;
    Type type = type_without_pointers(pass->analyses->function->types, type_of(body, test.bound));
    if (bit_length(stride_size(&test.counter)) + UNROLL_FACTOR_BITS > max_u32(type_bits(type), 16))
        return false;
    if (test.extension || test.counter.offset != test.counter.stride ||
        test.predicate == PREDICATE_EQ || (is_ordering(&test) && !approaches_bound(&test)))
        return !is_ordering(&test);

    bool may_change =
        is_simple_loop(pass->analyses, id) && use_counts(pass->analyses)[test.condition] == 1;
    if (!is_ordering(&test) && !may_change)
        return true;
    Ends ends = find_ends(pass, id, &test);
    if (may_change)
        test.predicate = cheapest_predicate(body, test, &ends);
    uint32_t doubts = test.predicate == PREDICATE_NE ? 0 : find_doubts(body, &test, &ends);
    if (!may_change)
        return doubts == 0;
    if (doubts && !may_version(pass, id)) {
        /* Behind a guard, such a counter meets its bound exactly. */
        if (doubts != DOUBTS_SPAN || overshoot(&test) != 0)
            return false;
        test.predicate = PREDICATE_NE;
        doubts = 0;
    }
    pass->plans[id] = (Plan){test, doubts};
    return true;
}

static bool plan_exit(Shaper *pass, LoopId id, BlockId block)
{
    ExitTest test = find_exit_test(pass->analyses, id, block);
    if (test.exit)
        return plan_counted_exit(pass, id, test);
    return !may_be_counter(pass->analyses, id, block_terminator(pass->analyses->body, block)->a,
                           &(uint32_t){LONGEST_SEARCH});
}

static bool leaves_loop(const Body *body, const Loops *loops, BlockId block)
{
    EACH(index, block_at(body, block)->edge_count)
        if (!loop_contains(loops, loops->innermost[block],
                           outgoing_edge(body, block, index)->target))
            return true;
    return false;
}

/* Changes. */

/* Makes the test's predicate that of its comparison, and the back edge the branch's first. */
static void restate_test(Analyses *analyses, LoopId id, const ExitTest *test)
{
    Instruction *compare = at(analyses->body, test->condition);
    compare->detail =
        (uint8_t)(is_invariant(analyses, id, compare->b) ? test->predicate
                                                         : predicate_swapped(test->predicate));
    if (test->exit == outgoing_edge(analyses->body, test->exit->source, 0))
        swap_branch_edges(analyses->body, test->exit->source);
}

/* Whether what ptxas assumes holds. */
static Value build_assumption(Rewriter *rewriter, const Plan *plan)
{
    Builder *builder = &rewriter->builder;
    const ExitTest *test = &plan->test;
    Value start = build_as_integer(builder, rewriter_value(rewriter, test->counter.phi));
    Value bound = build_as_integer(builder, rewriter_value(rewriter, test->bound));
    Type type = type_of(builder->body, bound);
    bool is_up = test->counter.stride > 0;
    Value holds = plan->doubts & DOUBTS_GUARD
                      ? build_compare(builder, test->predicate, start, bound)
                      : constant_bits(builder->function, TYPE_I1, 1);
    if (plan->doubts & DOUBTS_SPAN) {
        Value span = build_binary(builder, OP_SUB, is_up ? bound : start, is_up ? start : bound);
        Value fits =
            build_compare(builder, PREDICATE_SGE, span, constant_zero(builder->function, type));
        holds = build_binary(builder, OP_AND, holds, fits);
    }
    if (plan->doubts & DOUBTS_WRAP) {
        uint64_t lowest = test->predicate & AS_SIGNED ? (uint64_t)whole_range(type).low : 0;
        uint64_t last = is_up ? lowest - 1 - overshoot(test) : lowest + overshoot(test);
        Value has_room = build_compare(builder, test->predicate | IF_EQUAL, bound,
                                       constant_bits(builder->function, type, last));
        holds = build_binary(builder, OP_AND, holds, has_room);
    }
    return holds;
}

static void version(LoopRewriter *loop_rewriter, LoopId id)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    BlockId header = loop_rewriter->loops->items[id].header;
    Value holds = build_assumption(rewriter, &((const Shaper *)loop_rewriter)->plans[id]);
    Fork fork = fork_loop(loop_rewriter, id, holds, NO_BLOCK);
    EACH(way, 2) {
        enter_version(loop_rewriter, &fork, way);
        copy_loop(loop_rewriter, id);
    }
    block_at(builder->body, rewriter->blocks[header])->unroll = UNROLL_NEVER;
}

static void plan_loops(Shaper *pass)
{
    const Body *body = pass->analyses->body;
    EACH_BLOCK(block, body) {
        LoopId id = pass->loops->innermost[block];
        Block *header = block_at(body, pass->loops->items[id].header);
        if (id != NO_LOOP && header->unroll != UNROLL_NEVER &&
            leaves_loop(body, pass->loops, block) && !plan_exit(pass, id, block))
            header->unroll = UNROLL_NEVER;
    }
}

/* Returns whether it has built a new body. */
bool shape_exit_tests(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const Loops *loops = find_loops(analyses);
    if (loops->count == 1) {
        /* Any cycle here is part of a function that has no loop forest. */
        EACH_BLOCK(block, body)
            block_at(body, block)->unroll = UNROLL_NEVER;
        return false;
    }
    Shaper pass = {
        .analyses = analyses, .loops = loops, .plans = NEW(function->scratch, Plan, loops->count)};
    plan_loops(&pass);
    bool *is_versioned = NEW(function->scratch, bool, loops->count);
    for (LoopId id = 1; id < loops->count; id++) {
        if (pass.plans[id].test.exit)
            restate_test(analyses, id, &pass.plans[id].test);
        is_versioned[id] = pass.plans[id].doubts != 0;
    }
    analyses->cached.loops = NULL;
    analyses->cached.loop_summaries = NULL;
    pass.loop_rewriter =
        (LoopRewriter){.is_chosen = is_versioned, .transform = version, .copies_blocks = true};
    if (!memchr(is_versioned, true, loops->count))
        return false;
    if (rewrite_loops(&pass.loop_rewriter, function, analyses))
        return true;
    for (LoopId id = 1; id < loops->count; id++)
        if (is_versioned[id])
            block_at(body, loops->items[id].header)->unroll = UNROLL_NEVER;
    return false;
}
