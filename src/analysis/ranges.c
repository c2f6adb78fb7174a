#include "analysis/ranges.h"

#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/constant.h"
#include "ir/known_bits.h"

enum {
    DEEPEST = 5,
    NEAREST_RELATIONS = 16,
    MOST_PHI_ENTRIES = 3,
    /* No run lasts long enough for a 64-bit counter with so short a step to wrap around. */
    LONGEST_HARMLESS_STEP = 16,
};

static inline Range whole_range(Type type)
{
    int64_t high = (int64_t)low_mask(type_is_narrow_integer(type) ? type_bits(type) - 1 : 63);
    return (Range){-high - 1, high};
}

static int64_t lower(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t higher(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static Range either(Range a, Range b)
{
    return (Range){lower(a.low, b.low), higher(a.high, b.high)};
}

/* Ranges that do not meet can only be those of code that never runs. */
static Range both(Range a, Range b)
{
    Range common = {higher(a.low, b.low), lower(a.high, b.high)};
    return common.low <= common.high ? common : a;
}

static void learn(Ranges *ranges, Value condition, bool is_true, BlockId block, uint32_t depth)
{
    const Instruction *instruction = at(ranges->body, condition);
    Relation relation = {condition, NO_VALUE, is_true, block};
    if (instruction->opcode == OP_ICMP)
        relation = (Relation){instruction->a, instruction->b,
                              is_true ? instruction->detail
                                      : predicate_inverted(OP_ICMP, instruction->detail),
                              block};
    if (depth > 0 && instruction->opcode == (is_true ? OP_AND : OP_OR)) {
        learn(ranges, instruction->a, is_true, block, depth - 1);
        learn(ranges, instruction->b, is_true, block, depth - 1);
        return;
    }
    PUSH(ranges->scratch, ranges->relations, relation);
}

Ranges ranges_start(Analyses *analyses)
{
    return (Ranges){.body = analyses->body,
                    .blocks = defining_blocks(analyses),
                    .scratch = analyses->function->scratch};
}

void ranges_enter(Ranges *ranges, BlockId block)
{
    const Body *body = ranges->body;
    while (ranges->relations.count && !dominates(body, LAST(ranges->relations).block, block))
        ranges->relations.count--;
    const Block *entered = block_at(body, block);
    if (entered->predecessor_count == 0)
        return;
    /* The entries are in the order of their sources, so a loop's way in comes first. */
    if (entered->predecessor_count > 1 &&
        (entered->is_irreducible || incoming_edge(body, block, 1)->source < block))
        return;
    const Edge *edge = incoming_edge(body, block, 0);
    const Instruction *terminator = block_terminator(body, edge->source);
    if (terminator->opcode == OP_BRANCH)
        learn(ranges, terminator->a, edge == outgoing_edge(body, edge->source, 0), block, 3);
    else if (terminator->opcode == OP_SWITCH && edge != outgoing_edge(body, edge->source, 0))
        PUSH(ranges->scratch, ranges->relations,
             (Relation){terminator->a, edge->match, PREDICATE_EQ, block});
}

/* Only the relations from this one on are looked at. */
static uint32_t first_near_relation(const Ranges *ranges)
{
    return ranges->relations.count - min_u32(ranges->relations.count, NEAREST_RELATIONS);
}

static Range range_at(const Ranges *ranges, Value value, uint32_t depth);
static Truth truth_at(const Ranges *ranges, Value condition, uint32_t depth);

static Range constrained(Range range, uint32_t predicate, Range other)
{
    int64_t strictness = !(predicate & IF_EQUAL);
    if (predicate == PREDICATE_EQ)
        return both(range, other);
    if (predicate == PREDICATE_NE) {
        if (other.low != other.high || range.low == range.high)
            return range;
        return (Range){range.low + (range.low == other.low),
                       range.high - (range.high == other.low)};
    }
    bool is_signed = predicate & AS_SIGNED;
    if ((predicate & IF_LESS) && (is_signed || other.low >= 0) && other.high > INT64_MIN)
        return both(range, (Range){is_signed ? INT64_MIN : 0, other.high - strictness});
    if ((predicate & IF_GREATER) && (is_signed || (range.low >= 0 && other.low >= 0)) &&
        other.low < INT64_MAX)
        return both(range, (Range){other.low + strictness, INT64_MAX});
    return range;
}

/* False on overflow, when the result is the bound that was passed. */
static bool compute_bound(Opcode opcode, int64_t a, int64_t b, int64_t *result)
{
    bool overflows = opcode == OP_ADD   ? __builtin_add_overflow(a, b, result)
                     : opcode == OP_SUB ? __builtin_sub_overflow(a, b, result)
                                        : __builtin_mul_overflow(a, b, result);
    if (overflows)
        *result = (opcode == OP_MUL ? (a < 0) != (b < 0) : a < 0) ? INT64_MIN : INT64_MAX;
    return !overflows;
}

/* The exact results of an addition, subtraction or multiplication; false if they pass 64 bits. */
static bool exact_range(Opcode opcode, Range a, Range b, Range *result)
{
    bool fits = true;
    EACH(corner, 4) {
        int64_t bound;
        fits &=
            compute_bound(opcode, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low, &bound);
        *result = corner ? either(*result, (Range){bound, bound}) : (Range){bound, bound};
    }
    return fits;
}

static bool contains(Range outer, Range inner)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

static Range range_of_arithmetic(const Instruction *instruction, Opcode opcode, Range a, Range b)
{
    Range whole = whole_range(instruction->type), exact;
    bool fits = exact_range(opcode, a, b, &exact) && contains(whole, exact);
    return fits || (instruction->flags & NO_SIGNED_WRAP) ? both(whole, exact) : whole;
}

static Range range_of_binary(const Instruction *instruction, Range a, Range b)
{
    Range whole = whole_range(instruction->type);
    bool is_shift_known = b.low == b.high && b.low >= 0 && b.low < type_bits(instruction->type) - 1;
    switch (instruction->opcode) {
    case OP_SHL:
        return is_shift_known
                   ? range_of_arithmetic(instruction, OP_MUL, a,
                                         (Range){INT64_C(1) << b.low, INT64_C(1) << b.low})
                   : whole;
    case OP_ASHR: return is_shift_known ? (Range){a.low >> b.low, a.high >> b.low} : whole;
    case OP_SMIN: return (Range){lower(a.low, b.low), lower(a.high, b.high)};
    case OP_SMAX: return (Range){higher(a.low, b.low), higher(a.high, b.high)};
    case OP_SDIV: return a.low >= 0 && b.low >= 0 ? (Range){0, a.high / higher(b.low, 1)} : whole;
    case OP_SREM: return a.low >= 0 && b.low > 0 ? (Range){0, b.high - 1} : whole;
    case OP_UREM: return b.low > 0 ? (Range){0, b.high - 1} : whole;
    case OP_UDIV:
    case OP_LSHR: return a.low >= 0 ? (Range){0, a.high} : whole;
    default: return range_of_arithmetic(instruction, instruction->opcode, a, b);
    }
}

/* Whether the value is the phi plus something that cannot make it smaller. */
static bool counts_up(const Ranges *ranges, Value phi, Value next, uint32_t depth)
{
    const Instruction *sum = at(ranges->body, next);
    if (next == phi)
        return true;
    if (sum->opcode != OP_ADD || (sum->a != phi && sum->b != phi))
        return false;
    Range step = range_at(ranges, sum->a == phi ? sum->b : sum->a, depth);
    return step.low >= 0 && ((sum->flags & NO_SIGNED_WRAP) ||
                             (sum->type == TYPE_I64 && step.high <= LONGEST_HARMLESS_STEP));
}

/* The arguments may be from an earlier turn of a loop, of which the relations say nothing. */
static Range range_of_phi(const Ranges *ranges, Value phi, uint32_t depth)
{
    const Body *body = ranges->body;
    const Ranges timeless = {.body = body, .blocks = ranges->blocks};
    BlockId block = ranges->blocks[phi];
    Range whole = whole_range(type_of(body, phi)), range = whole;
    if (block_at(body, block)->predecessor_count > MOST_PHI_ENTRIES)
        return whole;
    EACH(index, block_at(body, block)->predecessor_count) {
        const Edge *edge = incoming_edge(body, block, index);
        Value argument = edge_arguments(body, edge).items[phi - block_at(body, block)->first];
        if (edge->source < block) {
            Range entering = range_at(&timeless, argument, depth);
            range = index ? either(range, entering) : entering;
        } else if (counts_up(&timeless, phi, argument, depth) && range.high < INT64_MAX / 2) {
            range.high = whole.high;
        } else {
            return whole;
        }
    }
    return range;
}

static Range range_of_instruction(const Ranges *ranges, Value value, uint32_t depth)
{
    const Instruction *instruction = at(ranges->body, value);
    Range whole = whole_range(instruction->type);
    switch (instruction->opcode) {
    case OP_PHI: return range_of_phi(ranges, value, depth);
    case OP_SEXT: return range_at(ranges, instruction->a, depth);
    case OP_ZEXT:
    case OP_TRUNC: {
        Range source = range_at(ranges, instruction->a, depth);
        bool is_kept = instruction->opcode == OP_ZEXT
                           ? source.low >= 0
                           : type_is_narrow_integer(type_of(ranges->body, instruction->a)) &&
                                 contains(whole, source);
        return is_kept ? source : whole;
    }
    case OP_SELECT: {
        Truth truth = truth_at(ranges, instruction->a, depth / 2);
        Range first =
            range_at(ranges, truth == KNOWN_FALSE ? instruction->c : instruction->b, depth);
        return truth == NOT_KNOWN ? either(first, range_at(ranges, instruction->c, depth)) : first;
    }
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_SMIN:
    case OP_SMAX:
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM:
        return range_of_binary(instruction, range_at(ranges, instruction->a, depth),
                               range_at(ranges, instruction->b, depth));
    default: return whole;
    }
}

/* Whether known bits could add nothing to what the ranges of its operands have shown. */
static bool follows_from_operands(Opcode opcode)
{
    return opcode == OP_PHI || opcode == OP_SELECT || opcode == OP_SEXT || opcode == OP_ADD ||
           opcode == OP_SUB || opcode == OP_MUL || opcode == OP_SMIN || opcode == OP_SMAX;
}

static Range range_at(const Ranges *ranges, Value value, uint32_t depth)
{
    const Body *body = ranges->body;
    Type type = type_of(body, value);
    Range range = whole_range(type);
    uint64_t bits;
    if (!type_is_narrow_integer(type))
        return range;
    if (constant_read(body, value, &bits))
        return (Range){sign_extend(bits, type_bits(type)), sign_extend(bits, type_bits(type))};
    if (depth > 0)
        range = range_of_instruction(ranges, value, depth - 1);
    bool is_settled =
        range.low >= 0 || (depth > 0 && follows_from_operands(opcode_of(body, value)));
    uint64_t zeros = is_settled ? 0 : known_zeros(body, value);
    if (zeros >> (type_bits(type) - 1) & 1)
        range = both(range, (Range){0, (int64_t)~zeros});
    for (uint32_t index = first_near_relation(ranges); index < ranges->relations.count; index++) {
        Relation relation = ranges->relations.items[index];
        if (relation.a == value && value_is_constant(relation.b))
            range = constrained(range, relation.predicate, range_at(ranges, relation.b, 0));
    }
    return range;
}

/* Which of less, equal and greater a comparison may find. */
static uint32_t possible_outcomes(const Ranges *ranges, const Instruction *compare, uint32_t depth)
{
    uint32_t outcomes = PREDICATE_ORDERED;
    bool is_equality = compare->detail == PREDICATE_EQ || compare->detail == PREDICATE_NE;
    for (uint32_t index = first_near_relation(ranges); index < ranges->relations.count; index++) {
        Relation relation = ranges->relations.items[index];
        if (relation.a == compare->b && relation.b == compare->a)
            relation = (Relation){relation.b, relation.a, predicate_swapped(relation.predicate),
                                  relation.block};
        if (relation.a != compare->a || relation.b != compare->b)
            continue;
        if (relation.predicate == PREDICATE_EQ ||
            ((relation.predicate ^ compare->detail) & AS_SIGNED) == 0)
            outcomes &= relation.predicate;
        else if (!(relation.predicate & IF_EQUAL))
            outcomes &= PREDICATE_NE;
    }
    if (!type_is_narrow_integer(type_of(ranges->body, compare->a)))
        return outcomes;
    Range b = range_at(ranges, compare->b, depth);
    if (contains(b, whole_range(type_of(ranges->body, compare->b))))
        return outcomes;
    Range a = range_at(ranges, compare->a, depth);
    if (a.high < b.low || b.high < a.low)
        outcomes &= PREDICATE_NE;
    if (a.low == a.high && b.low == b.high && a.low == b.low)
        return PREDICATE_EQ;
    if (is_equality || (!(compare->detail & AS_SIGNED) && (a.low < 0 || b.low < 0)))
        return outcomes;
    return outcomes &
           (IF_EQUAL | (a.low < b.high ? IF_LESS : 0) | (a.high > b.low ? IF_GREATER : 0));
}

static Truth truth_of_overflow(const Ranges *ranges, const Instruction *test, Opcode operation,
                               bool is_unsigned, uint32_t depth)
{
    Type type = type_of(ranges->body, test->a);
    Range a = range_at(ranges, test->a, depth), b = range_at(ranges, test->b, depth), exact;
    Range allowed = whole_range(type);
    if (!type_is_narrow_integer(type) || (is_unsigned && (a.low < 0 || b.low < 0)))
        return NOT_KNOWN;
    if (is_unsigned)
        allowed = (Range){0, (int64_t)low_mask(min_u32(type_bits(type), 63))};
    return exact_range(operation, a, b, &exact) && contains(allowed, exact) ? KNOWN_FALSE
                                                                            : NOT_KNOWN;
}

static Truth truth_at(const Ranges *ranges, Value condition, uint32_t depth)
{
    const Instruction *instruction = at(ranges->body, condition);
    if (instruction->type != TYPE_I1)
        return NOT_KNOWN;
    if (instruction->opcode == OP_ICMP) {
        uint32_t outcomes = possible_outcomes(ranges, instruction, depth);
        if (!(outcomes & instruction->detail))
            return KNOWN_FALSE;
        return outcomes & ~(uint32_t)instruction->detail ? NOT_KNOWN : KNOWN_TRUE;
    }
    for (uint32_t index = first_near_relation(ranges); index < ranges->relations.count; index++) {
        Relation relation = ranges->relations.items[index];
        if (relation.a == condition && relation.b == NO_VALUE)
            return relation.predicate ? KNOWN_TRUE : KNOWN_FALSE;
    }
    switch (instruction->opcode) {
    case OP_UADD_OVERFLOW: return truth_of_overflow(ranges, instruction, OP_ADD, true, depth);
    case OP_SADD_OVERFLOW: return truth_of_overflow(ranges, instruction, OP_ADD, false, depth);
    case OP_USUB_OVERFLOW: return truth_of_overflow(ranges, instruction, OP_SUB, true, depth);
    case OP_SSUB_OVERFLOW: return truth_of_overflow(ranges, instruction, OP_SUB, false, depth);
    case OP_UMUL_OVERFLOW: return truth_of_overflow(ranges, instruction, OP_MUL, true, depth);
    case OP_SMUL_OVERFLOW: return truth_of_overflow(ranges, instruction, OP_MUL, false, depth);
    default: return NOT_KNOWN;
    }
}

Range range_of(const Ranges *ranges, Value value)
{
    return range_at(ranges, value, DEEPEST);
}

Truth truth_of(const Ranges *ranges, Value condition)
{
    return truth_at(ranges, condition, DEEPEST);
}
