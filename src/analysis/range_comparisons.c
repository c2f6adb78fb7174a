/* Decides comparisons and tests for overflow, from ranges and from the order of variables. */
#include "analysis/range_walk.h"
#include "ir/constant.h"

static uint32_t outcomes_by_relations(const Ranges *ranges, Value a, Value b, uint32_t sign,
                                      uint32_t depth);

bool steps_down_safely(const Ranges *ranges, const Instruction *sum)
{
    uint64_t step, least;
    if (!type_is_narrow_integer(sum->type) || !constant_read(ranges->body, sum->b, &step) ||
        sign_extend(step, type_bits(sum->type)) >= 0)
        return false;
    uint64_t size = -step & low_mask(type_bits(sum->type));
    EACH_RELATION(relation, ranges, sum->a) {
        if (!relation->b)
            continue;
        if (!constant_read(ranges->body, relation->b, &least)) {
            if (size == 1 && relation->predicate == PREDICATE_UGT)
                return true;
        } else if (relation->predicate == PREDICATE_UGE ? least >= size
                   : relation->predicate == PREDICATE_UGT
                       ? least >= size - 1
                       : relation->predicate == PREDICATE_NE && least == 0 && size == 1) {
            return true;
        }
    }
    return false;
}

/* Whether it is `length - 1 - i` or `length - i - 1`, for an `i` below the length. */
static bool counts_from_end(const Ranges *ranges, const Instruction *outer, Value length)
{
    const Instruction *inner = at(ranges->body, outer->a);
    const Instruction *sum = outer->opcode == OP_ADD ? outer : inner;
    const Instruction *difference = outer->opcode == OP_ADD ? inner : outer;
    uint64_t step;
    return sum->opcode == OP_ADD && difference->opcode == OP_SUB && inner->a == length &&
           type_is_narrow_integer(sum->type) && constant_read(ranges->body, sum->b, &step) &&
           step == low_mask(type_bits(sum->type)) &&
           outcomes_by_relations(ranges, difference->b, length, 0, 0) == IF_LESS;
}

/* Of `a` against `b`, from the way in which `a` is computed. */
static uint32_t outcomes_by_form(const Ranges *ranges, Value a, Value b, uint32_t sign,
                                 uint32_t depth)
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
    case OP_SUB:
        if (!sign && counts_from_end(ranges, result, b))
            return IF_LESS;
        return !sign && is_exact && result->a == b ? PREDICATE_ULE : PREDICATE_ORDERED;
    case OP_ADD:
        if (!constant_read(ranges->body, result->b, &step) || step == 0 || result->type == TYPE_I1)
            return !sign && is_exact && takes_either ? PREDICATE_UGE : PREDICATE_ORDERED;
        if (result->a == b && is_exact)
            return sign && sign_extend(step, type_bits(result->type)) < 0 ? IF_LESS : IF_GREATER;
        if (step == 1 && outcomes_by_relations(ranges, result->a, b, sign, 0) == IF_LESS)
            return PREDICATE_ULE;
        if (!sign && (counts_from_end(ranges, result, b) ||
                      (steps_down_safely(ranges, result) &&
                       (result->a == b ||
                        !(outcomes_by_relations(ranges, result->a, b, 0, depth) & IF_GREATER)))))
            return IF_LESS;
        return result->a == b ? PREDICATE_NE : PREDICATE_ORDERED;
    default: return PREDICATE_ORDERED;
    }
}

static uint32_t outcomes_by_symbols(const Ranges *ranges, Value a, Value b, uint32_t sign,
                                    uint32_t depth)
{
    return outcomes_by_form(ranges, a, b, sign, depth) &
           predicate_swapped(outcomes_by_form(ranges, b, a, sign, depth)) &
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

/* A range has signs, so it cannot say that a number is at least 3 without one. */
static uint32_t outcomes_of_third(const Ranges *ranges, Value third, Value b, uint32_t sign,
                                  uint32_t depth)
{
    if (!sign && value_is_constant(third & b))
        return range_outcomes(range_at(ranges, third, 0), range_at(ranges, b, 0), sign);
    return depth > 0 && value_index(third) ? outcomes_by_symbols(ranges, third, b, sign, 0)
                                           : PREDICATE_ORDERED;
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
        } else if ((relation->predicate & AS_SIGNED) == sign && !relation->is_untested) {
            uint32_t second = outcomes_of_third(ranges, relation->b, b, sign, depth);
            if (((first | second) & PREDICATE_NE) != PREDICATE_NE)
                outcomes &= ((first | second) & PREDICATE_NE) | (first & second);
        }
    }
    return outcomes;
}

uint32_t outcomes_at(const Ranges *ranges, Value a, Value b, uint32_t sign, uint32_t depth)
{
    Type type = type_of(ranges->body, a);
    if (type_is_vector(type))
        return PREDICATE_ORDERED;
    if (value_is_constant(a) && !value_is_constant(b))
        return predicate_swapped(outcomes_at(ranges, b, a, sign, depth));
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

Truth truth_at(const Ranges *ranges, Value condition, uint32_t depth)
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
