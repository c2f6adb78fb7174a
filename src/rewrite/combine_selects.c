/* Combines selects. */
#include "ir/fold.h"
#include "ir/known_bits.h"
#include "rewrite/combiner.h"

Value combine_through_select(Combiner *combiner, const Instruction *instruction)
{
    if (!is_a(combiner, instruction->a, OP_SELECT))
        return NO_VALUE;
    Instruction select = definition(combiner, instruction->a);
    if (!value_is_constant(select.b) || !value_is_constant(select.c) ||
        value_index(operand_in(instruction, 1)) || type_is_vector(select.type))
        return NO_VALUE;
    Value results[2];
    EACH(way, 2) {
        Instruction on_constant = *instruction;
        on_constant.a = select.operands[1 + way];
        if (!(results[way] = fold(combiner->function, &on_constant)))
            return NO_VALUE;
    }
    return combined_choice(combiner, select.a, results[0], results[1]);
}

/* A choice of truth values, one of them constant, is logic. Unlike LLVM's, our `and` and `or` hide
 * poison in one operand where the other decides the result, so no pass may branch on it alone. */
static Value select_truth(Combiner *combiner, const Instruction *select)
{
    EACH(way, 2) {
        Value fixed = select->operands[2 - way], other = select->operands[1 + way];
        if (!is_number(combiner, fixed))
            continue;
        bool is_true = !constant_is_zero(combiner->body, fixed);
        Value condition = is_true == (way == 0) ? combined_not(combiner, select->a) : select->a;
        return combined_binary(combiner, is_true ? OP_OR : OP_AND, condition, other);
    }
    return NO_VALUE;
}

/* Whether the comparison parts its bound from the number above it, and not from the one below. */
static bool parts_above(uint32_t predicate)
{
    return !(predicate & IF_GREATER) != !(predicate & IF_EQUAL);
}

/* Whether testing against `bound` is as good as testing against `limit`, for a choice between the
 * tested value and `limit`. It is if nothing lies strictly between the two. */
static bool is_same_bound(const Combiner *combiner, uint32_t predicate, Value bound, Value limit)
{
    int64_t tested, wanted;
    if (bound == limit)
        return true;
    if (!read_number(combiner, bound, &tested) || !read_number(combiner, limit, &wanted) ||
        (!(predicate & AS_SIGNED) && (tested < 0 || wanted < 0)))
        return false;
    return parts_above(predicate) ? tested < INT64_MAX && wanted == tested + 1
                                  : tested > INT64_MIN && wanted == tested - 1;
}

/* Whether it is the last index below a size, as in `i < n ? i : n - 1`, or the first above a bound.
 * Where that would wrap, it is chosen, and so the result is poison. */
static bool is_next_to_bound(const Combiner *combiner, const Instruction *test, Value limit,
                             bool is_minimum)
{
    const Instruction *sum = at(combiner->body, limit);
    return sum->opcode == OP_ADD && sum->a == test->b && (sum->flags & NO_SIGNED_WRAP) &&
           (test->detail & AS_SIGNED) && parts_above(test->detail) != is_minimum &&
           equals_number(combiner, sum->b, is_minimum ? -1 : 1);
}

/* A choice between the operands of a comparison is their minimum or maximum. */
static Value select_extremum(Combiner *combiner, const Instruction *test, Value if_true,
                             Value if_false)
{
    bool takes_tested = if_true == test->a;
    Value limit = takes_tested ? if_false : if_true;
    bool is_minimum = ((test->detail & IF_LESS) != 0) == takes_tested;
    if ((!takes_tested && if_false != test->a) ||
        !(is_same_bound(combiner, test->detail, test->b, limit) ||
          is_next_to_bound(combiner, test, limit, is_minimum)))
        return NO_VALUE;
    Opcode opcode = test->detail & AS_SIGNED ? (is_minimum ? OP_SMIN : OP_SMAX)
                                             : (is_minimum ? OP_UMIN : OP_UMAX);
    return combined_binary(combiner, opcode, if_true, if_false);
}

/* `x < low ? low : min(x, high)` might as well test the minimum, if that has the same outcome. */
static Value select_clamp(Combiner *combiner, Instruction test, Value if_true, Value if_false)
{
    Value clamped = value_is_constant(if_true) ? if_false : if_true;
    Instruction inner = definition(combiner, clamped);
    if (clamped != test.a) {
        if (!is_extremum(inner.opcode) || inner.a != test.a ||
            !ignores_limit(combiner, test.detail, &inner, test.b))
            return NO_VALUE;
        test.a = clamped;
    }
    return select_extremum(combiner, &test, if_true, if_false);
}

/* A saturating cast chooses between a constant and the truncation of what it has tested. */
static Value select_saturated(Combiner *combiner, const Instruction *test,
                              const Instruction *select)
{
    uint32_t way = value_is_constant(select->b);
    Instruction cut = definition(combiner, select->operands[1 + way]);
    Value limit = select->operands[2 - way];
    Type wide = type_of(combiner->body, test->a);
    if (cut.opcode != OP_TRUNC || !is_number(combiner, limit) || !is_number(combiner, test->b) ||
        type_of(combiner->body, cut.a) != wide || type_element_bits(wide) > 32)
        return NO_VALUE;
    EACH(has_sign, 2) {
        Value choices[2];
        choices[way] = cut.a;
        choices[!way] = combined_unary(combiner, has_sign ? OP_SEXT : OP_ZEXT, wide, limit);
        Value clamp = select_clamp(combiner, *test, choices[0], choices[1]);
        if (clamp)
            return combined_unary(combiner, OP_TRUNC, select->type, clamp);
    }
    return NO_VALUE;
}

/* The value that `extension` makes this one from, or NO_VALUE. */
static Value before_extension(Combiner *combiner, Value value, Opcode extension, Type narrow)
{
    Instruction wide = definition(combiner, value);
    if (wide.opcode == extension)
        return type_of(combiner->body, wide.a) == narrow ? wide.a : NO_VALUE;
    if (!is_number(combiner, value))
        return NO_VALUE;
    Value cut = combined_unary(combiner, OP_TRUNC, narrow, value);
    return combined_unary(combiner, extension, wide.type, cut) == value ? cut : NO_VALUE;
}

/* The comparison of two extensions has been made narrower, and so can their minimum be. */
static Value select_extended_extremum(Combiner *combiner, const Instruction *test,
                                      const Instruction *select)
{
    Opcode extension =
        opcode_of(combiner->body, value_is_constant(select->b) ? select->c : select->b);
    if (!is_extension(extension))
        return NO_VALUE;
    Type narrow = type_of(combiner->body, test->a);
    if (!type_is_integer(narrow) || type_lanes(narrow) != type_lanes(select->type) ||
        type_is_vector(narrow) != type_is_vector(select->type) ||
        type_element_bits(narrow) >= type_element_bits(select->type))
        return NO_VALUE;
    Value if_true = before_extension(combiner, select->b, extension, narrow);
    Value if_false = before_extension(combiner, select->c, extension, narrow);
    Value extremum =
        if_true && if_false ? select_extremum(combiner, test, if_true, if_false) : NO_VALUE;
    return extremum ? combined_unary(combiner, extension, select->type, extremum) : NO_VALUE;
}

/* C compares bytes as words, and chooses between the bytes. */
static Value select_promoted_extremum(Combiner *combiner, Instruction test,
                                      const Instruction *select)
{
    Instruction a = definition(combiner, test.a), b = definition(combiner, test.b);
    if (!is_extension(a.opcode) || a.opcode != b.opcode)
        return NO_VALUE;
    test.a = a.a;
    test.b = b.a;
    test.detail &= a.opcode == OP_ZEXT ? PREDICATE_ORDERED : UINT8_MAX;
    return other_operand(&test, select->b) == select->c
               ? select_extremum(combiner, &test, select->b, select->c)
               : NO_VALUE;
}

static bool is_exact_difference(const Combiner *combiner, Value value, Value a, Value b)
{
    const Instruction *difference = at(combiner->body, value);
    return difference->opcode == OP_SUB && (difference->flags & NO_SIGNED_WRAP) &&
           difference->a == a && difference->b == b;
}

/* Whether the test's first operand is the lesser just if the value is negative. Zero may go either
 * way. */
static bool tests_sign(const Combiner *combiner, const Instruction *test, Value value)
{
    if (!(test->detail & AS_SIGNED))
        return false;
    if (value != test->a &&
        !(is_a(combiner, value, OP_SEXT) && at(combiner->body, value)->a == test->a))
        return is_exact_difference(combiner, value, test->a, test->b);
    return is_same_bound(combiner, test->detail, test->b,
                         number(combiner, type_of(combiner->body, test->a), 0));
}

static bool is_exact_negation(const Combiner *combiner, Value negation, Value value)
{
    const Instruction *difference = at(combiner->body, negation);
    if (difference->b == value && constant_is_zero(combiner->body, difference->a))
        return (difference->flags & NO_SIGNED_WRAP) ||
               signed_width(combiner->body, value) < type_element_bits(difference->type);
    return (difference->flags & NO_SIGNED_WRAP) &&
           is_exact_difference(combiner, value, difference->b, difference->a);
}

/* Only a negation that does not wrap makes `abs`, which otherwise costs as much as the select. */
static Value select_magnitude(Combiner *combiner, const Instruction *test,
                              const Instruction *select)
{
    bool negates_if_true = test->detail & IF_LESS;
    Value negation = negates_if_true ? select->b : select->c;
    Value value = negates_if_true ? select->c : select->b;
    if (!is_a(combiner, negation, OP_SUB) || !tests_sign(combiner, test, value) ||
        !is_exact_negation(combiner, negation, value))
        return NO_VALUE;
    return combine(
        combiner,
        (Instruction){.opcode = OP_ABS, .flags = NO_SIGNED_WRAP, .type = select->type, .a = value});
}

static Value select_by_comparison(Combiner *combiner, const Instruction *select, Instruction test)
{
    if (!predicate_is_ordering(test.detail)) {
        bool picks_operand = other_operand(&test, select->b) == select->c;
        return !picks_operand ? NO_VALUE : test.detail == PREDICATE_EQ ? select->c : select->b;
    }
    Value better = select_extremum(combiner, &test, select->b, select->c);
    if (!better && value_is_constant(select->b | select->c))
        better = is_a(combiner, select->b, OP_TRUNC) || is_a(combiner, select->c, OP_TRUNC)
                     ? select_saturated(combiner, &test, select)
                     : select_clamp(combiner, test, select->b, select->c);
    if (!better)
        better = select_magnitude(combiner, &test, select);
    if (!better)
        better = select_promoted_extremum(combiner, test, select);
    return better ? better : select_extended_extremum(combiner, &test, select);
}

/* A comparator, `a != b ? a < b : rest`, is `a < b || (a == b && rest)`. A comparison takes in one
 * more truth value for nothing. */
static Value select_after_tie(Combiner *combiner, const Instruction *select, Instruction test)
{
    EACH(way, 2) {
        Value order = select->operands[1 + way], rest = select->operands[2 - way];
        Instruction second = definition(combiner, order);
        if (second.opcode != test.opcode || other_operand(&test, second.a) != second.b ||
            predicate_is_ordering(test.detail))
            continue;
        Value opposite = combined_not(combiner, select->a);
        Value decided = combined_binary(combiner, OP_AND, way ? opposite : select->a, order);
        Value tied = combined_binary(combiner, OP_AND, way ? select->a : opposite, rest);
        return combined_binary(combiner, OP_OR, decided, tied);
    }
    return NO_VALUE;
}

/* The first operand of a comparison with zero by that predicate; else NO_VALUE. */
static Value compared_with_zero(const Combiner *combiner, Value condition, uint32_t predicate)
{
    const Instruction *test = at(combiner->body, condition);
    return test->opcode == OP_ICMP && test->detail == predicate &&
                   equals_number(combiner, test->b, 0)
               ? test->a
               : NO_VALUE;
}

/* The signed remainder that the condition finds negative, or NO_VALUE. Python also asks whether
 * there is one at all, which for a power of two has become a test of the low bits. */
static Value negative_remainder(const Combiner *combiner, Value condition)
{
    const Instruction *both = at(combiner->body, condition);
    if (both->opcode != OP_AND) {
        Value tested = compared_with_zero(combiner, condition, PREDICATE_SLT);
        return is_a(combiner, tested, OP_SREM) ? tested : NO_VALUE;
    }
    EACH(index, 2) {
        Value tested = compared_with_zero(combiner, both->operands[index], PREDICATE_SLT);
        if (!is_a(combiner, tested, OP_SREM))
            continue;
        const Instruction *remainder = at(combiner->body, tested);
        const Instruction *low =
            at(combiner->body, compared_with_zero(combiner, both->operands[!index], PREDICATE_NE));
        int64_t mask;
        if (low->opcode == OP_AND && low->a == remainder->a &&
            read_number(combiner, low->b, &mask) && mask < INT64_MAX &&
            equals_number(combiner, remainder->b, mask + 1))
            return tested;
    }
    return NO_VALUE;
}

/* A division by a power of two that is corrected to round down is a shift, and its remainder a
 * mask. */
static Value select_floor(Combiner *combiner, const Instruction *select)
{
    Instruction corrected = definition(combiner, select->b);
    Instruction division = definition(combiner, select->c);
    uint32_t exponent;
    if (corrected.opcode != OP_ADD || corrected.a != select->c ||
        !read_power_of_two(combiner, division.b, &exponent) ||
        exponent == type_element_bits(select->type) - 1)
        return NO_VALUE;
    Value tested = negative_remainder(combiner, select->a);
    if (!tested || at(combiner->body, tested)->a != division.a ||
        at(combiner->body, tested)->b != division.b)
        return NO_VALUE;
    if (division.opcode == OP_SREM)
        return corrected.b == division.b
                   ? combined_binary(combiner, OP_UREM, division.a, division.b)
                   : NO_VALUE;
    return equals_number(combiner, corrected.b, -1)
               ? combined_binary(combiner, OP_ASHR, division.a,
                                 number(combiner, select->type, exponent))
               : NO_VALUE;
}

Value combine_select(Combiner *combiner, const Instruction *select)
{
    Instruction test = definition(combiner, select->a);
    if (select->type == test.type && value_is_constant(select->b | select->c))
        return select_truth(combiner, select);
    bool is_on_truth =
        select->type == test.type && (test.opcode == OP_ICMP || test.opcode == OP_FCMP);
    Value logic = is_on_truth ? select_after_tie(combiner, select, test) : NO_VALUE;
    if (logic)
        return logic;
    Value floor = is_a(combiner, select->c, OP_SDIV) || is_a(combiner, select->c, OP_SREM)
                      ? select_floor(combiner, select)
                      : NO_VALUE;
    if (floor)
        return floor;
    if (test.opcode == OP_XOR && equals_number(combiner, test.b, -1))
        return combined_choice(combiner, test.a, select->c, select->b);
    EACH(way, 2) {
        const Instruction *inner = at(combiner->body, select->operands[1 + way]);
        if (inner->opcode == OP_SELECT && inner->a == select->a) {
            Instruction shorter = *select;
            shorter.operands[1 + way] = inner->operands[1 + way];
            return combine(combiner, shorter);
        }
    }
    return test.opcode == OP_ICMP && type_is_integer(select->type)
               ? select_by_comparison(combiner, select, test)
               : NO_VALUE;
}
