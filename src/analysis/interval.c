#include "analysis/interval.h"

static int64_t lower(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t higher(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

Range range_constrained(Range range, uint32_t predicate, Range other)
{
    int64_t strictness = !(predicate & IF_EQUAL);
    if (predicate == PREDICATE_EQ)
        return range_intersection(range, other);
    if (predicate == PREDICATE_NE) {
        if (other.low != other.high || range.low == range.high)
            return range;
        return (Range){range.low + (range.low == other.low),
                       range.high - (range.high == other.low)};
    }
    bool is_signed = predicate & AS_SIGNED;
    if ((predicate & IF_LESS) && (is_signed || other.low >= 0) && other.high > INT64_MIN)
        return range_intersection(range,
                                  (Range){is_signed ? INT64_MIN : 0, other.high - strictness});
    if ((predicate & IF_GREATER) && (is_signed || (range.low >= 0 && other.low >= 0)) &&
        other.low < INT64_MAX)
        return range_intersection(range, (Range){other.low + strictness, INT64_MAX});
    return range;
}

/* Read without a sign, a range that holds both -1 and 0 reaches from end to end. */
static Range in_unsigned_order(Range range)
{
    if (range.low < 0 && range.high >= 0)
        return (Range){INT64_MIN, INT64_MAX};
    return (Range){range.low ^ INT64_MIN, range.high ^ INT64_MIN};
}

uint32_t range_outcomes(Range a, Range b, uint32_t sign)
{
    uint32_t equal = a.high < b.low || b.high < a.low ? 0 : IF_EQUAL;
    if (!sign) {
        a = in_unsigned_order(a);
        b = in_unsigned_order(b);
    }
    return equal | (a.low < b.high ? IF_LESS : 0) | (a.high > b.low ? IF_GREATER : 0);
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
    if (opcode != OP_MUL) {
        bool fits = compute_bound(opcode, a.low, opcode == OP_ADD ? b.low : b.high, &result->low);
        return compute_bound(opcode, a.high, opcode == OP_ADD ? b.high : b.low, &result->high) &&
               fits;
    }
    bool fits = true;
    EACH(corner, 4) {
        int64_t bound;
        fits &=
            compute_bound(opcode, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low, &bound);
        *result = corner ? range_union(*result, (Range){bound, bound}) : (Range){bound, bound};
    }
    return fits;
}

bool range_result_fits(Opcode opcode, Range a, Range b, Range allowed)
{
    Range exact;
    return exact_range(opcode, a, b, &exact) && range_contains(allowed, exact);
}

static Range range_of_arithmetic(const Instruction *instruction, Opcode opcode, Range a, Range b)
{
    Range whole = whole_range(instruction->type), exact;
    bool fits = exact_range(opcode, a, b, &exact) && range_contains(whole, exact);
    if (fits || (instruction->flags & NO_SIGNED_WRAP))
        return range_intersection(whole, exact);
    bool only_shrinks = opcode == OP_SUB && (instruction->flags & NO_UNSIGNED_WRAP) && a.low >= 0;
    return only_shrinks ? (Range){0, a.high} : whole;
}

/* An amount outside the width gives poison, so those need not be counted. */
static Range range_of_shift(const Instruction *shift, Range a, Range amounts)
{
    Range whole = whole_range(shift->type);
    uint32_t width = type_integer_bits(shift->type);
    amounts = range_intersection((Range){0, width - 1}, amounts);
    if (shift->opcode == OP_SHL) {
        if (amounts.high >= width - 1)
            return a.low >= 0 && (shift->flags & NO_SIGNED_WRAP) ? (Range){a.low, whole.high}
                                                                 : whole;
        return range_of_arithmetic(shift, OP_MUL, a,
                                   (Range){INT64_C(1) << amounts.low, INT64_C(1) << amounts.high});
    }
    if (shift->opcode == OP_LSHR && a.low < 0)
        return amounts.low > 0 ? (Range){0, (int64_t)(low_mask(width) >> amounts.low)} : whole;
    return range_union((Range){a.low >> amounts.low, a.high >> amounts.low},
                       (Range){a.low >> amounts.high, a.high >> amounts.high});
}

/* Nothing is divided by zero. */
static Range range_of_division(const Instruction *division, Range a, Range b)
{
    Range whole = whole_range(division->type);
    if (b.low < 0 || b.high == 0)
        return a.low >= 0 && division->opcode != OP_SDIV ? (Range){0, a.high} : whole;
    b.low = higher(b.low, 1);
    switch (division->opcode) {
    case OP_UREM: return (Range){0, a.low >= 0 ? lower(a.high, b.high - 1) : b.high - 1};
    case OP_SREM:
        return (Range){higher(lower(a.low, 0), 1 - b.high), lower(higher(a.high, 0), b.high - 1)};
    case OP_UDIV:
        if (a.low < 0 && b.low == 1)
            return whole;
        if (a.low < 0)
            return (Range){0, (int64_t)(low_mask(type_bits(division->type)) / (uint64_t)b.low)};
        break;
    default: break;
    }
    return range_union((Range){a.low / b.low, a.high / b.low},
                       (Range){a.low / b.high, a.high / b.high});
}

/* Of a result that is, without a sign, at most either operand. */
static Range range_below_both(Range a, Range b, Range whole)
{
    if (a.low < 0 && b.low < 0)
        return whole;
    return (Range){0, lower(a.low >= 0 ? a.high : whole.high, b.low >= 0 ? b.high : whole.high)};
}

Range range_of_binary(const Instruction *instruction, Range a, Range b)
{
    Range whole = whole_range(instruction->type);
    Range minima = {lower(a.low, b.low), lower(a.high, b.high)};
    Range maxima = {higher(a.low, b.low), higher(a.high, b.high)};
    bool is_natural = minima.low >= 0;
    switch (instruction->opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL: return range_of_arithmetic(instruction, instruction->opcode, a, b);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return range_of_shift(instruction, a, b);
    case OP_AND: return range_below_both(a, b, whole);
    case OP_OR:
    case OP_XOR:
        if (!is_natural)
            return whole;
        return (Range){instruction->opcode == OP_OR ? maxima.low : 0,
                       (int64_t)low_mask(bit_length((uint64_t)maxima.high))};
    case OP_SMIN: return minima;
    case OP_SMAX: return maxima;
    case OP_UMIN: return is_natural ? minima : range_below_both(a, b, whole);
    case OP_UMAX: return is_natural ? maxima : range_union(a, b);
    default: return range_of_division(instruction, a, b);
    }
}
