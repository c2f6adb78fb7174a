/* The relations that branches set up, and the ranges of all instructions but phis. */
#include "analysis/range_walk.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/constant.h"
#include "ir/known_bits.h"

enum {
    DEEPEST = 6,
    DEEPEST_CONDITION = 4,
    MOST_COUNTERS = 8,
};

static void relate(Ranges *ranges, Value a, uint32_t predicate, Value b, BlockId block)
{
    if (value_is_constant(a))
        return;
    PUSH(ranges->analyses->function->scratch, ranges->relations,
         (Relation){a, b, predicate, block, ranges->states[a].relation, ranges->epoch, false});
    ranges->states[a].relation = ranges->relations.count;
    ranges->epoch = ranges->last_epoch += DEEPEST + 1;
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
                    .epoch = 1,
                    .last_epoch = 1};
}

/* The loop may end before the latch, so its bound may be poison unless a branch has tested it. */
static bool is_untested(const Ranges *ranges, Value bound)
{
    return !value_is_constant(bound) && !ranges->states[bound].relation;
}

/* Whether a counter's first value passes the latch's test. Of an untested bound, `i < i + 1` proves
 * nothing. */
static bool passes_at_first(const Ranges *ranges, Value first, Relation test)
{
    uint32_t sign = test.predicate & AS_SIGNED;
    uint32_t outcomes =
        is_untested(ranges, test.b)
            ? range_outcomes(range_of(ranges, first), range_of(ranges, test.b), sign)
            : possible_outcomes(ranges, first, test.b, sign);
    return !(outcomes & ~test.predicate);
}

/* A range has signs, so it cannot say that a counter without one never gets behind its start. */
static void learn_direction(Ranges *ranges, Value phi, Value first, Value next, BlockId header)
{
    const Instruction *step = at(ranges->body, next);
    if (step->opcode != OP_ADD || step->a != phi || (step->flags & NO_SIGNED_WRAP) ||
        !type_is_narrow_integer(step->type) ||
        (value_is_constant(first) &&
         (opcode_of(ranges->body, first) != OP_CONSTANT || constant_is_zero(ranges->body, first))))
        return;
    if (step->flags & NO_UNSIGNED_WRAP)
        relate(ranges, phi, PREDICATE_UGE, first, header);
    else if (steps_down_safely(ranges, step))
        relate(ranges, phi, PREDICATE_ULE, first, header);
}

/* A rotated loop tests a counter's next value at its latch, and its first one before it starts. */
static void learn_from_latch(Ranges *ranges, BlockId header)
{
    const Body *body = ranges->body;
    const Edge *entry = incoming_edge(body, header, 0), *latch = incoming_edge(body, header, 1);
    Values firsts = edge_arguments(body, entry), nexts = edge_arguments(body, latch);
    EACH(index, min_u32(nexts.count, MOST_COUNTERS)) {
        Value phi = block_at(body, header)->first + index;
        Relation test = relation_before_turn(body, latch, nexts.items[index]);
        if (test.b &&
            (!value_index(test.b) || defining_blocks(ranges->analyses)[test.b] < header) &&
            passes_at_first(ranges, firsts.items[index], test)) {
            relate(ranges, phi, test.predicate, test.b, header);
            LAST(ranges->relations).is_untested = is_untested(ranges, test.b);
        }
        learn_direction(ranges, phi, firsts.items[index], nexts.items[index], header);
    }
}

void ranges_enter(Ranges *ranges, BlockId block)
{
    const Body *body = ranges->body;
    while (ranges->relations.count && !dominates(body, LAST(ranges->relations).block, block)) {
        Relation gone = POP(ranges->relations);
        ranges->states[gone.a].relation = gone.earlier;
        ranges->epoch = gone.epoch;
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
    if (block_at(body, block)->predecessor_count == 2)
        learn_from_latch(ranges, block);
}

void ranges_advance(Ranges *ranges, BlockId block)
{
    while (ranges->next_block <= block) {
        BlockId end = block_at(ranges->body, ranges->next_block)->subtree_end;
        if (block < end)
            ranges_enter(ranges, ranges->next_block++);
        else
            ranges->next_block = end;
    }
}

Range range_of_bits(const Body *body, Value value)
{
    Type type = type_of(body, value);
    uint64_t zeros = known_zeros(body, value);
    return zeros >> (type_integer_bits(type) - 1) & 1 ? (Range){0, (int64_t)~zeros}
                                                      : whole_range(type);
}

Relation relation_in(const Body *body, Value condition, bool is_true, Value value)
{
    const Instruction *test = at(body, condition);
    if (test->opcode != OP_ICMP || (test->a != value && test->b != value))
        return (Relation){0};
    uint32_t predicate = predicate_if(test, is_true);
    return test->a == value ? (Relation){.b = test->b, .predicate = predicate}
                            : (Relation){.b = test->a, .predicate = predicate_swapped(predicate)};
}

Range range_given(const Ranges *ranges, Value value, Relation relation, uint32_t depth)
{
    Range range = range_at(ranges, value, depth);
    return relation.b
               ? range_constrained(range, relation.predicate, range_at(ranges, relation.b, depth))
               : range;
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

static Range range_of_difference(const Ranges *ranges, const Instruction *difference,
                                 uint32_t depth)
{
    Range whole = whole_range(difference->type);
    Range a = range_at(ranges, difference->a, depth), b = range_at(ranges, difference->b, depth);
    Range range = range_of_binary(difference, a, b);
    if (range.low >= 0 ||
        !((difference->flags & NO_SIGNED_WRAP) || range_result_fits(OP_SUB, a, b, whole)))
        return range;
    uint32_t outcomes = outcomes_at(ranges, difference->a, difference->b, AS_SIGNED, 0);
    return outcomes & IF_LESS || whole.high == 0
               ? range
               : range_intersection(range, (Range){!(outcomes & IF_EQUAL), whole.high});
}

static Range range_of_instruction(const Ranges *ranges, Value value, uint32_t depth)
{
    const Instruction *instruction = &ranges->body->instructions.items[value];
    switch (instruction->opcode) {
    case OP_SUB: return range_of_difference(ranges, instruction, depth);
    case OP_ADD:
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

Range range_at(const Ranges *ranges, Value value, uint32_t depth)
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
    uint32_t remembered_depth = ranges->states[value].stamp - ranges->epoch;
    if (remembered_depth >= depth && remembered_depth <= DEEPEST)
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
