/* Combines selects. */
#include "ir/fold.h"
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
    bool is_above = !(predicate & IF_GREATER) != !(predicate & IF_EQUAL);
    return is_above ? tested < INT64_MAX && wanted == tested + 1
                    : tested > INT64_MIN && wanted == tested - 1;
}

/* A choice between the operands of a comparison is their minimum or maximum. */
static Value select_extremum(Combiner *combiner, const Instruction *test, Value if_true,
                             Value if_false)
{
    bool takes_tested = if_true == test->a;
    Value limit = takes_tested ? if_false : if_true;
    if ((!takes_tested && if_false != test->a) ||
        !is_same_bound(combiner, test->detail, test->b, limit))
        return NO_VALUE;
    bool is_minimum = ((test->detail & IF_LESS) != 0) == takes_tested;
    Opcode opcode = test->detail & AS_SIGNED ? (is_minimum ? OP_SMIN : OP_SMAX)
                                             : (is_minimum ? OP_UMIN : OP_UMAX);
    return combined_binary(combiner, opcode, if_true, if_false);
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

/* Only a negation that may not wrap makes `abs`, which otherwise costs as much as the select. */
static Value select_magnitude(Combiner *combiner, const Instruction *test,
                              const Instruction *select)
{
    bool negates_if_true = test->detail & IF_LESS;
    Instruction negation = definition(combiner, negates_if_true ? select->b : select->c);
    if (negation.opcode != OP_SUB || negation.b != test->a || !(test->detail & AS_SIGNED) ||
        (negates_if_true ? select->c : select->b) != test->a ||
        !(negation.flags & NO_SIGNED_WRAP) || !constant_is_zero(combiner->body, negation.a) ||
        !is_same_bound(combiner, test->detail, test->b, negation.a))
        return NO_VALUE;
    return combine(combiner, (Instruction){.opcode = OP_ABS,
                                           .flags = NO_SIGNED_WRAP,
                                           .type = select->type,
                                           .a = test->a});
}

static Value select_by_comparison(Combiner *combiner, const Instruction *select, Instruction test)
{
    if (!predicate_is_ordering(test.detail)) {
        bool picks_operand = other_operand(&test, select->b) == select->c;
        return !picks_operand ? NO_VALUE : test.detail == PREDICATE_EQ ? select->c : select->b;
    }
    Value better = select_extremum(combiner, &test, select->b, select->c);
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
