/* Combines sums, products and quotients of integers. */
#include "rewrite/combiner.h"

enum { LONGEST_OFFSET_CHAIN = 4 };

static bool is_negation(const Combiner *combiner, const Instruction *instruction)
{
    return instruction->opcode == OP_SUB && constant_is_zero(combiner->body, instruction->a);
}

/* The product in a remainder has no flags, and the program's own may. */
static bool is_same_number(const Combiner *combiner, Value a, Value b)
{
    const Instruction *first = at(combiner->body, a), *second = at(combiner->body, b);
    return a == b || (first->opcode == OP_MUL && second->opcode == OP_MUL &&
                      other_operand(first, second->a) == second->b);
}

/* The sum of a difference and another value. */
static Value add_to_difference(Combiner *combiner, Instruction difference, Value term)
{
    if (is_same_number(combiner, difference.b, term))
        return difference.a;
    Instruction sum = definition(combiner, term);
    EACH(field, sum.opcode == OP_ADD ? 2U : 0U)
        if (is_same_number(combiner, difference.b, sum.operands[field]))
            return combined_binary(combiner, OP_ADD, sum.operands[!field], difference.a);
    if (is_negation(combiner, &difference))
        return combined_binary(combiner, OP_SUB, term, difference.b);
    if (is_number(combiner, difference.a) && is_number(combiner, term))
        return combined_binary(combiner, OP_SUB,
                               combined_binary(combiner, OP_ADD, difference.a, term), difference.b);
    return NO_VALUE;
}

OUT_OF_LINE static Value add_number(Combiner *combiner, const Instruction *sum)
{
    Instruction first = definition(combiner, sum->a);
    if (constant_is_zero(combiner->body, sum->b))
        return sum->a;
    if (first.opcode == OP_ADD && is_number(combiner, first.b))
        return combined_binary(combiner, OP_ADD, first.a,
                               combined_binary(combiner, OP_ADD, first.b, sum->b));
    if (first.opcode == OP_XOR && equals_number(combiner, first.b, -1))
        return combined_binary(combiner, OP_SUB, combined_binary(combiner, OP_ADD, sum->b, first.b),
                               first.a);
    return combine_through_select(combiner, sum);
}

Value combine_add(Combiner *combiner, const Instruction *sum)
{
    Opcode first = opcode_of(combiner->body, sum->a), second = opcode_of(combiner->body, sum->b);
    Value better = NO_VALUE;
    if (first == OP_SUB)
        better = add_to_difference(combiner, definition(combiner, sum->a), sum->b);
    if (second == OP_SUB && !better)
        better = add_to_difference(combiner, definition(combiner, sum->b), sum->a);
    if (better)
        return better;
    if (first == OP_LSHR || second == OP_LSHR)
        return combine_funnel_shift(combiner, sum);
    return is_number(combiner, sum->b) ? add_number(combiner, sum) : NO_VALUE;
}

/* How many steps of pointer arithmetic lead from `base` to `pointer`; negative if none do. */
static int steps_from(const Combiner *combiner, Value base, Value pointer)
{
    for (int steps = 0; steps <= LONGEST_OFFSET_CHAIN; steps++) {
        if (pointer == base)
            return steps;
        if (!is_a(combiner, pointer, OP_PTRADD))
            break;
        pointer = at(combiner->body, pointer)->a;
    }
    return -1;
}

/* The bytes from a pointer to one that is computed from it, or from its own base. */
static Value pointer_distance(Combiner *combiner, Type type, Value from, Value to)
{
    Type pointer = type_of(combiner->body, from);
    if (type_without_pointers(combiner->function->types, pointer) != type)
        return NO_VALUE;
    Instruction start = definition(combiner, from);
    Value behind = number(combiner, type, 0), ahead = behind;
    int steps = steps_from(combiner, from, to);
    if (steps < 0 && start.opcode == OP_PTRADD) {
        steps = steps_from(combiner, start.a, to);
        behind = start.b;
    }
    if (steps < 0)
        return NO_VALUE;
    for (; steps > 0; steps--) {
        Instruction step = definition(combiner, to);
        ahead = combined_binary(combiner, OP_ADD, step.b, ahead);
        to = step.a;
    }
    return combined_binary(combiner, OP_SUB, ahead, behind);
}

Value combine_subtract(Combiner *combiner, const Instruction *difference)
{
    Instruction a = definition(combiner, difference->a), b = definition(combiner, difference->b);
    if (is_number(combiner, difference->b)) {
        Value opposite = combined_negation(combiner, difference->b);
        return value_is_constant(opposite) && !value_is_constant(difference->a)
                   ? combined_binary(combiner, OP_ADD, difference->a, opposite)
                   : NO_VALUE;
    }
    if (a.opcode == OP_ADD && other_operand(&a, difference->b))
        return other_operand(&a, difference->b);
    if (b.opcode == OP_SUB && b.a == difference->a)
        return b.b;
    if (is_negation(combiner, &b))
        return combined_binary(combiner, OP_ADD, difference->a, b.b);
    if (a.opcode == OP_PTRTOINT && b.opcode == OP_PTRTOINT)
        return pointer_distance(combiner, difference->type, b.a, a.a);
    if (b.opcode != OP_ADD)
        return NO_VALUE;
    if (other_operand(&b, difference->a))
        return combined_negation(combiner, other_operand(&b, difference->a));
    if (is_number(combiner, difference->a) && is_number(combiner, b.b))
        return combined_binary(combiner, OP_SUB,
                               combined_binary(combiner, OP_SUB, difference->a, b.b), b.a);
    return NO_VALUE;
}

/* The constant that a product or left shift multiplies by, or NO_VALUE. A shift into the sign is
 * left out, since its `nsw` means something else than a product's. */
static Value constant_factor(Combiner *combiner, const Instruction *product)
{
    int64_t amount;
    if (product->opcode == OP_MUL)
        return is_number(combiner, product->b) ? product->b : NO_VALUE;
    if (product->opcode != OP_SHL || !read_number(combiner, product->b, &amount) || amount < 0 ||
        amount >= type_element_bits(product->type) - 1)
        return NO_VALUE;
    return constant_mask(combiner->function, product->type, (uint32_t)amount, (uint32_t)amount + 1);
}

/* Whether two factors are positive and too short for their product to reach the sign. */
static bool multiply_safely(const Combiner *combiner, Value a, Value b)
{
    int64_t first, second;
    return read_number(combiner, a, &first) && read_number(combiner, b, &second) &&
           bit_length((uint64_t)first) + bit_length((uint64_t)second) <
               min_u32(type_element_bits(type_of(combiner->body, a)), 64);
}

Value combine_multiply(Combiner *combiner, const Instruction *product)
{
    if (!is_number(combiner, product->b))
        return NO_VALUE;
    uint32_t exponent;
    if (constant_is_zero(combiner->body, product->b))
        return product->b;
    if (equals_number(combiner, product->b, -1) && type_element(product->type) != TYPE_I1)
        return combined_negation(combiner, product->a);
    if (!type_is_narrow_integer(product->type) &&
        read_power_of_two(combiner, product->b, &exponent))
        return combined_binary(combiner, OP_SHL, product->a,
                               number(combiner, product->type, exponent));
    Instruction first = definition(combiner, product->a);
    Value factor = constant_factor(combiner, &first);
    if (!factor)
        return combine_through_select(combiner, product);
    uint16_t flags =
        multiply_safely(combiner, factor, product->b) ? first.flags & product->flags : 0;
    return combined_with_flags(combiner, OP_MUL, flags, first.a,
                               combined_binary(combiner, OP_MUL, factor, product->b));
}

static bool is_signed_division(const Instruction *division)
{
    return division->opcode == OP_SDIV || division->opcode == OP_SREM;
}

/* If the dividend is a product that did not wrap, with a constant factor that is a multiple of the
 * divisor, returns that multiple. */
static Value multiple_of_divisor(Combiner *combiner, const Instruction *division)
{
    Instruction product = definition(combiner, division->a);
    Value factor = constant_factor(combiner, &product);
    int64_t dividend, divisor;
    if (!factor ||
        !(product.flags & (is_signed_division(division) ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP)) ||
        !read_number(combiner, factor, &dividend) ||
        !read_number(combiner, division->b, &divisor) || dividend <= 0 || divisor <= 0 ||
        dividend % divisor != 0)
        return NO_VALUE;
    return number(combiner, division->type, dividend / divisor);
}

/* The logarithm of a divisor that is a power of two, constant or not; else NO_VALUE. */
static Value logarithm(Combiner *combiner, Value divisor)
{
    Instruction shift = definition(combiner, divisor);
    uint32_t exponent;
    if (read_power_of_two(combiner, divisor, &exponent))
        return number(combiner, shift.type, exponent);
    if (shift.opcode == OP_SHL && read_power_of_two(combiner, shift.a, &exponent))
        return combined_binary(combiner, OP_ADD, shift.b, number(combiner, shift.type, exponent));
    return NO_VALUE;
}

Value combine_divide(Combiner *combiner, const Instruction *division)
{
    Instruction first = definition(combiner, division->a);
    uint32_t exponent;
    if (constant_is_zero(combiner->body, division->a) || equals_number(combiner, division->b, 1))
        return division->a;
    Value multiple = multiple_of_divisor(combiner, division);
    if (multiple)
        return combined_binary(combiner, OP_MUL, first.a, multiple);
    if (first.opcode == division->opcode && multiply_safely(combiner, first.b, division->b))
        return combined_binary(combiner, division->opcode, first.a,
                               combined_binary(combiner, OP_MUL, first.b, division->b));
    if (division->opcode == OP_UDIV) {
        Value amount = logarithm(combiner, division->b);
        return amount ? combined_with_flags(combiner, OP_LSHR, division->flags, division->a, amount)
                      : NO_VALUE;
    }
    if (equals_number(combiner, division->b, -1))
        return combined_negation(combiner, division->a);
    if ((division->flags & EXACT) && read_power_of_two(combiner, division->b, &exponent) &&
        exponent < type_element_bits(division->type) - 1)
        return combined_with_flags(combiner, OP_ASHR, EXACT, division->a,
                                   number(combiner, division->type, exponent));
    return NO_VALUE;
}

Value combine_remainder(Combiner *combiner, const Instruction *remainder)
{
    Builder *builder = combiner->builder;
    bool is_signed = is_signed_division(remainder);
    if (constant_is_zero(combiner->body, remainder->a) ||
        equals_number(combiner, remainder->b, 1) ||
        (is_signed && equals_number(combiner, remainder->b, -1)) ||
        multiple_of_divisor(combiner, remainder))
        return number(combiner, remainder->type, 0);
    if (!is_signed && logarithm(combiner, remainder->b))
        return combined_binary(
            combiner, OP_AND, remainder->a,
            combined_binary(combiner, OP_ADD, remainder->b, number(combiner, remainder->type, -1)));
    if (value_is_constant(remainder->b))
        return NO_VALUE;
    /* Where the quotient has been computed already, the remainder is a multiplication away. */
    uint32_t count = builder->body->instructions.count;
    Value quotient =
        build_binary(builder, is_signed ? OP_SDIV : OP_UDIV, remainder->a, remainder->b);
    if (quotient >= count)
        return NO_VALUE;
    return build_binary(builder, OP_SUB, remainder->a,
                        build_binary(builder, OP_MUL, quotient, remainder->b));
}

Value combine_extremum(Combiner *combiner, const Instruction *extremum)
{
    Instruction a = definition(combiner, extremum->a), b = definition(combiner, extremum->b);
    if (extremum->a == extremum->b ||
        (a.opcode == extremum->opcode && other_operand(&a, extremum->b)))
        return extremum->a;
    if (b.opcode == extremum->opcode && other_operand(&b, extremum->a))
        return extremum->b;
    if (a.opcode == extremum->opcode && is_number(combiner, a.b) &&
        is_number(combiner, extremum->b))
        return combined_binary(combiner, a.opcode, a.a,
                               combined_binary(combiner, a.opcode, a.b, extremum->b));
    return NO_VALUE;
}

/* With a constant, an unsigned operation overflows beyond a threshold. */
Value combine_overflow(Combiner *combiner, const Instruction *test)
{
    if (!is_number(combiner, test->b))
        return NO_VALUE;
    if (constant_is_zero(combiner->body, test->b))
        return number(combiner, test->type, 0);
    if (test->opcode == OP_USUB_OVERFLOW)
        return combined_comparison(combiner, PREDICATE_ULT, test->a, test->b);
    Value highest = number(combiner, type_of(combiner->body, test->a), -1);
    Value threshold = combined_binary(combiner, test->opcode == OP_UADD_OVERFLOW ? OP_SUB : OP_UDIV,
                                      highest, test->b);
    return value_is_constant(threshold)
               ? combined_comparison(combiner, PREDICATE_UGT, test->a, threshold)
               : NO_VALUE;
}
