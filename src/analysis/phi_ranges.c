/* The range of a phi: the union of what its edges bring, by induction for those that go back. */
#include "analysis/loop_summary.h"
#include "analysis/range_walk.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/constant.h"

enum {
    MOST_PHI_ENTRIES = 4,
    NEAREST_TESTS = 2,
    /* No run lasts long enough for a 64-bit counter with so short a step to wrap around. */
    LONGEST_HARMLESS_STEP = 16,
};

Relation relation_on_edge(const Body *body, const Edge *edge, Value value)
{
    const Instruction *terminator = block_terminator(body, edge->source);
    if (terminator->opcode != OP_BRANCH)
        return (Relation){0};
    return relation_in(body, terminator->a, edge == outgoing_edge(body, edge->source, 0), value);
}

Relation relation_before_turn(const Body *body, const Edge *back, Value value)
{
    Relation relation = relation_on_edge(body, back, value);
    BlockId block = back->source;
    for (uint32_t left = NEAREST_TESTS; !relation.b && left > 0 && block != back->target; left--) {
        const Edge *edge = dominating_edge(body, block);
        if (edge)
            relation = relation_on_edge(body, edge, value);
        block = block_at(body, block)->dominator;
    }
    return relation;
}

/* A phi of a loop's header, and one of the edges that go back to it. */
typedef struct {
    const Ranges *ranges;
    Value phi;
    BlockId header;
    const Edge *edge;
    uint32_t depth;
} Turn;

/* The relations speak of the present turn, so they say nothing of what an earlier one computed. */
static Range range_in_any_turn(const Turn *turn, Value value)
{
    const Ranges *ranges = turn->ranges;
    bool is_invariant =
        value_is_constant(value) || defining_blocks(ranges->analyses)[value] < turn->header;
    return is_invariant ? range_at(ranges, value, turn->depth) : range_of_bits(ranges->body, value);
}

typedef struct {
    Range sizes;
    bool is_known, may_wrap;
} Step;

static Step either_step(Step a, Step b)
{
    return (Step){range_union(a.sizes, b.sizes), a.is_known && b.is_known,
                  a.may_wrap || b.may_wrap};
}

static Value argument_for(const Body *body, const Edge *edge, Value phi)
{
    return edge_arguments(body, edge).items[phi - block_at(body, edge->target)->first];
}

/* What has been added to the phi to give `next`, on one path or another. */
static Step step_to(const Turn *turn, Value next, uint32_t depth)
{
    const Body *body = turn->ranges->body;
    const Instruction *sum = at(body, next);
    if (next == turn->phi)
        return (Step){.is_known = true};
    if (sum->opcode == OP_ADD && (sum->a == turn->phi || sum->b == turn->phi))
        return (Step){range_in_any_turn(turn, sum->a == turn->phi ? sum->b : sum->a), true,
                      !(sum->flags & NO_SIGNED_WRAP)};
    if (depth > 0 && sum->opcode == OP_SELECT && !value_is_constant(next))
        return either_step(step_to(turn, sum->b, depth - 1), step_to(turn, sum->c, depth - 1));
    if (depth == 0 || sum->opcode != OP_PHI)
        return (Step){0};
    BlockId join = defining_blocks(turn->ranges->analyses)[next];
    const Block *block = block_at(body, join);
    if (block->predecessor_count != 2 || block->is_loop_header || block->is_irreducible)
        return (Step){0};
    Step first = step_to(turn, argument_for(body, incoming_edge(body, join, 0), next), depth - 1);
    return either_step(
        first, step_to(turn, argument_for(body, incoming_edge(body, join, 1), next), depth - 1));
}

static Range range_in_turn_given(const Turn *turn, Range range, Relation relation)
{
    return relation.b
               ? range_constrained(range, relation.predicate, range_in_any_turn(turn, relation.b))
               : range;
}

/* What the phi can be in a turn that passes the header's own test. */
static Range range_past_header(const Turn *turn, Range whole)
{
    const Body *body = turn->ranges->body;
    EACH(way, block_terminator(body, turn->header)->opcode == OP_BRANCH ? 2U : 0U) {
        const Edge *edge = outgoing_edge(body, turn->header, way);
        if (edge_dominates(body, edge, turn->edge))
            return range_in_turn_given(turn, whole, relation_on_edge(body, edge, turn->phi));
    }
    return whole;
}

/* Of a phi that starts as a natural number, and is only ever multiplied or divided. */
static Range range_of_scaling(const Turn *turn, const Instruction *next, Range start, Range whole)
{
    if (start.low < 0 || OPCODE_INFO[next->opcode].operands != 2 || next->a != turn->phi)
        return whole;
    bool is_exact = next->flags & NO_SIGNED_WRAP;
    switch (next->opcode) {
    case OP_SHL: return is_exact ? (Range){start.low, whole.high} : whole;
    case OP_MUL:
        return is_exact && range_in_any_turn(turn, next->b).low > 0 ? (Range){start.low, whole.high}
                                                                    : whole;
    case OP_SDIV: return range_in_any_turn(turn, next->b).low >= 0 ? (Range){0, start.high} : whole;
    case OP_UDIV:
    case OP_LSHR:
    case OP_ASHR: return (Range){0, start.high};
    default: return whole;
    }
}

/* An idle loop is deleted, so it takes no time however far it counts. */
static bool is_too_slow_to_wrap(const Turn *turn, Range start, Range steps)
{
    Analyses *analyses = turn->ranges->analyses;
    bool is_slow = type_of(analyses->body, turn->phi) == TYPE_I64 &&
                   range_contains((Range){-LONGEST_HARMLESS_STEP, LONGEST_HARMLESS_STEP}, steps) &&
                   range_contains((Range){INT64_MIN / 2, INT64_MAX / 2}, start) &&
                   !is_idle_and_finite(analyses, find_loops(analyses)->innermost[turn->header]);
    *turn->ranges->has_assumed_slow_loop |= is_slow;
    return is_slow;
}

/* What the back edge brings, by induction. A counter that cannot wrap never gets behind its start,
 * and the loop's tests say how far it gets. */
static Range range_after_turn(const Turn *turn, Range start)
{
    const Body *body = turn->ranges->body;
    Type type = type_of(body, turn->phi);
    Value next = argument_for(body, turn->edge, turn->phi);
    bool is_only_way_back = block_at(body, turn->header)->predecessor_count == 2;
    Relation test = relation_before_turn(body, turn->edge, next);
    Range whole = whole_range(type), tested = range_in_turn_given(turn, whole, test);
    Step step = step_to(turn, next, 2);
    if (!step.is_known) {
        Range scaled =
            is_only_way_back ? range_of_scaling(turn, at(body, next), start, whole) : whole;
        return range_intersection(range_intersection(tested, scaled), range_of_bits(body, next));
    }
    if (is_only_way_back && test.b && test.predicate == PREDICATE_NE && step.sizes.low == 1 &&
        step.sizes.high == 1 && value_is_constant(test.b)) {
        Range end = range_at(turn->ranges, test.b, 0);
        if (start.high < end.low)
            return (Range){start.low, end.low - 1};
    }
    Range before = range_past_header(turn, whole);
    if (is_only_way_back)
        before = range_intersection(before, range_union(start, tested));
    if (step.may_wrap && !range_result_fits(OP_ADD, before, step.sizes, whole) &&
        !(is_only_way_back && is_too_slow_to_wrap(turn, start, step.sizes)))
        return tested;
    Instruction sum = {.opcode = OP_ADD, .flags = NO_SIGNED_WRAP, .type = type};
    Range after = range_intersection(range_of_binary(&sum, before, step.sizes), tested);
    /* These ends need not hold for this edge alone, but they do for the phi's union of all. */
    if (step.sizes.low >= 0)
        after = (Range){start.low, range_union(start, after).high};
    if (step.sizes.high <= 0)
        after = (Range){range_union(start, after).low, start.high};
    return after;
}

Range range_of_phi(const Ranges *ranges, Value phi, uint32_t depth)
{
    const Body *body = ranges->body;
    BlockId block = defining_blocks(ranges->analyses)[phi];
    uint32_t count = block_at(body, block)->predecessor_count;
    Range whole = whole_range(type_of(body, phi)), start = whole, range = whole;
    if (count > MOST_PHI_ENTRIES || block_at(body, block)->is_irreducible)
        return whole;
    EACH(index, count) {
        const Edge *edge = incoming_edge(body, block, index);
        if (edge->source < block) {
            Value argument = argument_for(body, edge, phi);
            Range entering =
                range_given(ranges, argument, relation_on_edge(body, edge, argument), depth);
            range = start = index ? range_union(start, entering) : entering;
        } else {
            range = range_union(range,
                                range_after_turn(&(Turn){ranges, phi, block, edge, depth}, start));
        }
        if (range_contains(range, whole))
            break;
    }
    return range;
}
