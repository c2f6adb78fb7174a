#include "analysis/ranges.h"

#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/constant.h"
#include "ir/known_bits.h"

enum {
    DEEPEST = 6,
    DEEPEST_CONDITION = 4,
    NEAREST_RELATIONS = 4, /* of one value */
    MOST_PHI_ENTRIES = 4,
    /* No run lasts long enough for a 64-bit counter with so short a step to wrap around. */
    LONGEST_HARMLESS_STEP = 16,
};

/* Learning from branches. */

static void relate(Ranges *ranges, Value a, uint32_t predicate, Value b, BlockId block)
{
    if (value_is_constant(a))
        return;
    PUSH(ranges->analyses->function->scratch, ranges->relations,
         (Relation){a, b, predicate, block, ranges->states[a].relation});
    ranges->states[a].relation = ranges->relations.count;
    ranges->epoch += DEEPEST + 1;
}

static uint32_t predicate_if(const Instruction *compare, bool is_true)
{
    return is_true ? compare->detail : predicate_inverted(OP_ICMP, compare->detail);
}

static void learn(Ranges *ranges, Value condition, bool is_true, BlockId block, uint32_t depth)
{
    const Instruction *test = at(ranges->body, condition);
    if (test->opcode == OP_ICMP) {
        relate(ranges, test->a, predicate_if(test, is_true), test->b, block);
        relate(ranges, test->b, predicate_swapped(predicate_if(test, is_true)), test->a, block);
        return;
    }
    relate(ranges, condition, is_true, NO_VALUE, block);
    if (depth == 0)
        return;
    if (test->opcode == (is_true ? OP_AND : OP_OR)) {
        learn(ranges, test->a, is_true, block, depth - 1);
        learn(ranges, test->b, is_true, block, depth - 1);
    } else if (test->opcode == OP_XOR && opcode_of(ranges->body, test->b) == OP_CONSTANT) {
        learn(ranges, test->a, is_true == constant_is_zero(ranges->body, test->b), block,
              depth - 1);
    }
}

Ranges ranges_start(Analyses *analyses)
{
    Arena *scratch = analyses->function->scratch;
    uint32_t count = analyses->body->instructions.count;
    return (Ranges){.analyses = analyses,
                    .body = analyses->body,
                    .states = NEW(scratch, RangeState, count),
                    .remembered = NEW_UNSET(scratch, Range, count),
                    .has_assumed_slow_loop = NEW(scratch, bool, 1),
                    .epoch = 1};
}

void ranges_enter(Ranges *ranges, BlockId block)
{
    const Body *body = ranges->body;
    while (ranges->relations.count && !dominates(body, LAST(ranges->relations).block, block)) {
        Relation gone = POP(ranges->relations);
        ranges->states[gone.a].relation = gone.earlier;
        ranges->epoch += DEEPEST + 1;
    }
    const Edge *edge = dominating_edge(body, block);
    if (!edge)
        return;
    const Instruction *terminator = block_terminator(body, edge->source);
    bool is_first = edge == outgoing_edge(body, edge->source, 0);
    if (terminator->opcode == OP_BRANCH)
        learn(ranges, terminator->a, is_first, block, DEEPEST_CONDITION);
    else if (terminator->opcode == OP_SWITCH && !is_first)
        relate(ranges, terminator->a, PREDICATE_EQ, edge->match, block);
}

#define EACH_RELATION(relation, ranges, value)                                                    \
    for (uint32_t link = (ranges)->states[value_index(value)].relation, left = NEAREST_RELATIONS; \
         link && left--; link = (ranges)->relations.items[link - 1].earlier)                      \
        for (const Relation *relation = &(ranges)->relations.items[link - 1]; relation;           \
             relation = NULL)

/* Ranges. */

static Range range_at(const Ranges *ranges, Value value, uint32_t depth);
static Truth truth_at(const Ranges *ranges, Value condition, uint32_t depth);

static Range range_of_bits(const Body *body, Value value)
{
    Type type = type_of(body, value);
    uint64_t zeros = known_zeros(body, value);
    return zeros >> (type_integer_bits(type) - 1) & 1 ? (Range){0, (int64_t)~zeros}
                                                      : whole_range(type);
}

/* What a condition, if it is a comparison of the value, says of it. No `b` if nothing. */
static Relation relation_in(const Body *body, Value condition, bool is_true, Value value)
{
    const Instruction *test = at(body, condition);
    if (test->opcode != OP_ICMP || (test->a != value && test->b != value))
        return (Relation){0};
    uint32_t predicate = predicate_if(test, is_true);
    return test->a == value ? (Relation){.b = test->b, .predicate = predicate}
                            : (Relation){.b = test->a, .predicate = predicate_swapped(predicate)};
}

static Relation relation_on_edge(const Body *body, const Edge *edge, Value value)
{
    const Instruction *terminator = block_terminator(body, edge->source);
    if (terminator->opcode != OP_BRANCH)
        return (Relation){0};
    return relation_in(body, terminator->a, edge == outgoing_edge(body, edge->source, 0), value);
}

static Range range_given(const Ranges *ranges, Value value, Relation relation, uint32_t depth)
{
    Range range = range_at(ranges, value, depth);
    return relation.b
               ? range_constrained(range, relation.predicate, range_at(ranges, relation.b, depth))
               : range;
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
    Relation test = relation_on_edge(body, turn->edge, next);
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

static Range range_of_phi(const Ranges *ranges, Value phi, uint32_t depth)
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

static Range range_of_select(const Ranges *ranges, const Instruction *select, uint32_t depth)
{
    const Body *body = ranges->body;
    Truth truth = truth_at(ranges, select->a, depth / 2);
    if (truth != NOT_KNOWN)
        return range_at(ranges, truth == KNOWN_TRUE ? select->b : select->c, depth);
    Range first =
        range_given(ranges, select->b, relation_in(body, select->a, true, select->b), depth);
    if (range_contains(first, whole_range(select->type)))
        return first;
    return range_union(first, range_given(ranges, select->c,
                                          relation_in(body, select->a, false, select->c), depth));
}

static Range range_of_cast(const Ranges *ranges, const Instruction *cast, uint32_t depth)
{
    Type from = type_of(ranges->body, cast->a);
    Range whole = whole_range(cast->type), source = range_at(ranges, cast->a, depth);
    if (cast->opcode == OP_TRUNC)
        return type_is_narrow_integer(from) && range_contains(whole, source) ? source : whole;
    if (cast->opcode == OP_SEXT || source.low >= 0)
        return source;
    return (Range){0, (int64_t)low_mask(type_integer_bits(from) - !!(cast->flags & NON_NEGATIVE))};
}

static Range range_of_abs(const Ranges *ranges, const Instruction *abs, uint32_t depth)
{
    Range whole = whole_range(abs->type), source = range_at(ranges, abs->a, depth);
    if (source.low == whole.low)
        return abs->flags & NO_SIGNED_WRAP ? (Range){0, whole.high} : whole;
    return (Range){0, range_union(source, (Range){-source.high, -source.low}).high};
}

static Range range_of_instruction(const Ranges *ranges, Value value, uint32_t depth)
{
    const Instruction *instruction = &ranges->body->instructions.items[value];
    switch (instruction->opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_OR:
    case OP_XOR:
    case OP_SHL: {
        /* An operand that may be anything leaves little to learn from the other. */
        Range a = range_at(ranges, instruction->a, depth);
        return range_contains(a, whole_range(instruction->type))
                   ? a
                   : range_of_binary(instruction, a, range_at(ranges, instruction->b, depth));
    }
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM:
    case OP_AND:
    case OP_LSHR:
    case OP_ASHR:
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX: {
        Range a = range_at(ranges, instruction->a, depth);
        return range_of_binary(instruction, a, range_at(ranges, instruction->b, depth));
    }
    case OP_PHI: return range_of_phi(ranges, value, depth);
    case OP_SELECT: return range_of_select(ranges, instruction, depth);
    case OP_SEXT:
    case OP_ZEXT:
    case OP_TRUNC: return range_of_cast(ranges, instruction, depth);
    case OP_ABS: return range_of_abs(ranges, instruction, depth);
    case OP_UCMP:
    case OP_SCMP: return (Range){-1, 1};
    case OP_TARGET:
    case OP_CTPOP:
    case OP_CTLZ:
    case OP_CTTZ: return range_of_bits(ranges->body, value);
    default: return whole_range(instruction->type);
    }
}

static Range range_at(const Ranges *ranges, Value value, uint32_t depth)
{
    const Instruction *instruction = at(ranges->body, value);
    Type type = instruction->type;
    if (instruction->opcode == OP_CONSTANT && type_is_narrow_integer(type)) {
        int64_t number = sign_extend(constant_payload(instruction), type_integer_bits(type));
        return (Range){number, number};
    }
    if (value_is_constant(value) || !type_is_narrow_integer(type))
        return whole_range(type);
    Range *range = &ranges->remembered[value];
    if (ranges->states[value].stamp >= ranges->epoch + depth)
        return *range;
    if (depth == 0)
        return whole_range(type);
    /* It is remembered before its relations are read, since they lead back to it. */
    *range = range_of_instruction(ranges, value, depth - 1);
    ranges->states[value].stamp = ranges->epoch + depth;
    EACH_RELATION(relation, ranges, value) {
        if (relation->b) {
            Range other = range_at(ranges, relation->b, depth / 2);
            *range = range_constrained(*range, relation->predicate, other);
        } else {
            range->low = range->high = relation->predicate ? -1 : 0;
        }
    }
    return *range;
}

/* Comparisons. */

static uint32_t outcomes_by_relations(const Ranges *ranges, Value a, Value b, uint32_t sign,
                                      uint32_t depth);

/* Of `a` against `b`, from the way in which `a` is computed. */
static uint32_t outcomes_by_form(const Ranges *ranges, Value a, Value b, uint32_t sign)
{
    const Instruction *result = at(ranges->body, a);
    bool takes_either = result->a == b || result->b == b;
    bool is_exact = result->flags & (sign ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP);
    uint64_t step;
    switch (result->opcode) {
    case OP_SMIN: return sign && takes_either ? PREDICATE_ULE : PREDICATE_ORDERED;
    case OP_SMAX: return sign && takes_either ? PREDICATE_UGE : PREDICATE_ORDERED;
    case OP_AND:
    case OP_UMIN: return !sign && takes_either ? PREDICATE_ULE : PREDICATE_ORDERED;
    case OP_OR:
    case OP_UMAX: return !sign && takes_either ? PREDICATE_UGE : PREDICATE_ORDERED;
    case OP_UREM: return !sign && result->b == b ? IF_LESS : PREDICATE_ORDERED;
    case OP_UDIV:
    case OP_LSHR: return !sign && result->a == b ? PREDICATE_ULE : PREDICATE_ORDERED;
    case OP_SUB: return !sign && is_exact && result->a == b ? PREDICATE_ULE : PREDICATE_ORDERED;
    case OP_ADD:
        if (!constant_read(ranges->body, result->b, &step) || step == 0 || result->type == TYPE_I1)
            return !sign && is_exact && takes_either ? PREDICATE_UGE : PREDICATE_ORDERED;
        if (result->a == b && is_exact)
            return sign && sign_extend(step, type_bits(result->type)) < 0 ? IF_LESS : IF_GREATER;
        if (step == 1 && outcomes_by_relations(ranges, result->a, b, sign, 0) == IF_LESS)
            return PREDICATE_ULE;
        return result->a == b ? PREDICATE_NE : PREDICATE_ORDERED;
    default: return PREDICATE_ORDERED;
    }
}

static uint32_t outcomes_by_symbols(const Ranges *ranges, Value a, Value b, uint32_t sign,
                                    uint32_t depth)
{
    return outcomes_by_form(ranges, a, b, sign) &
           predicate_swapped(outcomes_by_form(ranges, b, a, sign)) &
           outcomes_by_relations(ranges, a, b, sign, depth);
}

/* An order that holds with signs or without holds both ways among natural numbers. */
static bool holds_with_sign(const Ranges *ranges, const Relation *relation, uint32_t sign,
                            uint32_t depth)
{
    return (relation->predicate & AS_SIGNED) == sign || relation->predicate == PREDICATE_EQ ||
           (range_at(ranges, relation->a, depth).low >= 0 &&
            range_at(ranges, relation->b, depth).low >= 0);
}

/* With any depth left, also by way of a third value. */
static uint32_t outcomes_by_relations(const Ranges *ranges, Value a, Value b, uint32_t sign,
                                      uint32_t depth)
{
    uint32_t outcomes = PREDICATE_ORDERED;
    EACH_RELATION(relation, ranges, a) {
        uint32_t first = relation->predicate & PREDICATE_ORDERED;
        if (relation->b == b) {
            outcomes &=
                holds_with_sign(ranges, relation, sign, depth) ? first : first | PREDICATE_NE;
        } else if (depth > 0 && value_index(relation->b) &&
                   (relation->predicate & AS_SIGNED) == sign) {
            uint32_t second = outcomes_by_symbols(ranges, relation->b, b, sign, 0);
            if (((first | second) & PREDICATE_NE) != PREDICATE_NE)
                outcomes &= ((first | second) & PREDICATE_NE) | (first & second);
        }
    }
    return outcomes;
}

static uint32_t outcomes_at(const Ranges *ranges, Value a, Value b, uint32_t sign, uint32_t depth)
{
    Type type = type_of(ranges->body, a);
    if (type_is_vector(type))
        return PREDICATE_ORDERED;
    uint32_t outcomes = value_is_constant(b) ? outcomes_by_relations(ranges, a, b, sign, 0)
                                             : outcomes_by_symbols(ranges, a, b, sign, depth);
    if (!type_is_narrow_integer(type))
        return outcomes;
    Range second = range_at(ranges, b, depth);
    if (range_contains(second, whole_range(type)))
        return outcomes;
    return outcomes & range_outcomes(range_at(ranges, a, depth), second, sign);
}

static Truth truth_of_overflow(const Ranges *ranges, const Instruction *test, Opcode operation,
                               bool is_unsigned, uint32_t depth)
{
    Type type = type_of(ranges->body, test->a);
    if (test->opcode == OP_USUB_OVERFLOW)
        return outcomes_at(ranges, test->a, test->b, 0, depth) & IF_LESS ? NOT_KNOWN : KNOWN_FALSE;
    Range a = range_at(ranges, test->a, depth), b = range_at(ranges, test->b, depth);
    Range allowed = whole_range(type);
    if (!type_is_narrow_integer(type) || (is_unsigned && (a.low < 0 || b.low < 0)))
        return NOT_KNOWN;
    if (is_unsigned)
        allowed = (Range){0, (int64_t)low_mask(min_u32(type_bits(type), 63))};
    return range_result_fits(operation, a, b, allowed) ? KNOWN_FALSE : NOT_KNOWN;
}

static Truth truth_at(const Ranges *ranges, Value condition, uint32_t depth)
{
    const Instruction *test = at(ranges->body, condition);
    if (test->type != TYPE_I1)
        return NOT_KNOWN;
    if (test->opcode == OP_ICMP) {
        uint32_t outcomes = outcomes_at(ranges, test->a, test->b, test->detail & AS_SIGNED, depth);
        if (!(outcomes & test->detail))
            return KNOWN_FALSE;
        return outcomes & ~(uint32_t)test->detail ? NOT_KNOWN : KNOWN_TRUE;
    }
    EACH_RELATION(relation, ranges, condition)
        if (relation->b == NO_VALUE)
            return relation->predicate ? KNOWN_TRUE : KNOWN_FALSE;
    switch (test->opcode) {
    case OP_UADD_OVERFLOW: return truth_of_overflow(ranges, test, OP_ADD, true, depth);
    case OP_SADD_OVERFLOW: return truth_of_overflow(ranges, test, OP_ADD, false, depth);
    case OP_USUB_OVERFLOW: return truth_of_overflow(ranges, test, OP_SUB, true, depth);
    case OP_SSUB_OVERFLOW: return truth_of_overflow(ranges, test, OP_SUB, false, depth);
    case OP_UMUL_OVERFLOW: return truth_of_overflow(ranges, test, OP_MUL, true, depth);
    case OP_SMUL_OVERFLOW: return truth_of_overflow(ranges, test, OP_MUL, false, depth);
    default: return NOT_KNOWN;
    }
}

Range range_of(const Ranges *ranges, Value value)
{
    return range_at(ranges, value, DEEPEST);
}

uint32_t possible_outcomes(const Ranges *ranges, Value a, Value b, uint32_t sign)
{
    return outcomes_at(ranges, a, b, sign, DEEPEST);
}

Truth truth_of(const Ranges *ranges, Value condition)
{
    return truth_at(ranges, condition, DEEPEST);
}
