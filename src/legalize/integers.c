/* Integer operations in terms of simpler ones, at any width. */
#include "legalize/legalizer.h"

static Value is_negative(Legalizer *pass, Value value)
{
    return compare_with(pass, PREDICATE_SLT, value, 0);
}

static Value sign_fill(Legalizer *pass, Value value)
{
    return binary_with(pass, OP_ASHR, value, bits_here(pass, value) - 1);
}

static Value overflows(Legalizer *pass, Opcode opcode, Value a, Value b)
{
    switch (opcode) {
    case OP_UADD_OVERFLOW: return compare(pass, PREDICATE_ULT, binary(pass, OP_ADD, a, b), a);
    case OP_USUB_OVERFLOW: return compare(pass, PREDICATE_ULT, a, b);
    case OP_UMUL_OVERFLOW:
        return compare_with(pass, PREDICATE_NE, binary(pass, OP_UMUL_HIGH, a, b), 0);
    case OP_SMUL_OVERFLOW: {
        Value fill = sign_fill(pass, binary(pass, OP_MUL, a, b));
        return compare(pass, PREDICATE_NE, binary(pass, OP_SMUL_HIGH, a, b), fill);
    }
    default: {
        /* Overflow has happened if the result is on the wrong side of a, given the sign of b. */
        bool adds = opcode == OP_SADD_OVERFLOW;
        Value result = binary(pass, adds ? OP_ADD : OP_SUB, a, b);
        Value moved = compare(pass, adds ? PREDICATE_SLT : PREDICATE_SGT, result, a);
        return binary(pass, OP_XOR, moved, is_negative(pass, b));
    }
    }
}

/* The lowest signed number if `like` is negative, else the highest. */
static Value signed_extreme(Legalizer *pass, Value like)
{
    Type type = type_here(pass, like);
    return binary(pass, OP_XOR, sign_fill(pass, like), mask(pass, type, 0, type_bits(type) - 1));
}

static Value saturate(Legalizer *pass, Opcode opcode, Value a, Value b)
{
    Type type = type_here(pass, a);
    if (opcode == OP_UADD_SAT && type_bits(type) < type_bits(TYPE_I32)) {
        Value wide = convert(pass, OP_ZEXT, TYPE_I32, a);
        Value sum = binary(pass, OP_ADD, wide, convert(pass, OP_ZEXT, TYPE_I32, b));
        Value highest = mask(pass, TYPE_I32, 0, type_bits(type));
        return convert(pass, OP_TRUNC, type, binary(pass, OP_UMIN, sum, highest));
    }
    if (opcode == OP_UADD_SAT)
        return binary(pass, OP_ADD, binary(pass, OP_UMIN, a, invert(pass, b)), b);
    if (opcode == OP_USUB_SAT)
        return binary(pass, OP_SUB, binary(pass, OP_UMAX, a, b), b);
    Value extreme = opcode == OP_USHL_SAT ? number(pass, type, -1) : signed_extreme(pass, a);
    if (opcode == OP_SADD_SAT || opcode == OP_SSUB_SAT) {
        Value wraps =
            overflows(pass, opcode == OP_SADD_SAT ? OP_SADD_OVERFLOW : OP_SSUB_OVERFLOW, a, b);
        return choose(pass, wraps, extreme,
                      binary(pass, opcode == OP_SADD_SAT ? OP_ADD : OP_SUB, a, b));
    }
    Value shifted = binary(pass, OP_SHL, a, b);
    Value back = binary(pass, opcode == OP_USHL_SAT ? OP_LSHR : OP_ASHR, shifted, b);
    return choose(pass, compare(pass, PREDICATE_EQ, back, a), shifted, extreme);
}

/* There is no wider type for the widest register, so the product is formed from halves. */
static Value multiply_high_by_halves(Legalizer *pass, Value a, Value b)
{
    uint32_t half = bits_here(pass, a) / 2;
    Value a_low = extend_in_register(pass, OP_ZEXT, a, half);
    Value b_low = extend_in_register(pass, OP_ZEXT, b, half);
    Value a_high = binary_with(pass, OP_LSHR, a, half);
    Value b_high = binary_with(pass, OP_LSHR, b, half);
    Value carry = binary_with(pass, OP_LSHR, binary(pass, OP_MUL, a_low, b_low), half);
    Value first = binary(pass, OP_ADD, binary(pass, OP_MUL, a_high, b_low), carry);
    carry = extend_in_register(pass, OP_ZEXT, first, half);
    Value second = binary(pass, OP_ADD, binary(pass, OP_MUL, a_low, b_high), carry);
    Value high = binary(pass, OP_MUL, a_high, b_high);
    high = binary(pass, OP_ADD, high, binary_with(pass, OP_LSHR, first, half));
    return binary(pass, OP_ADD, high, binary_with(pass, OP_LSHR, second, half));
}

static Value multiply_high(Legalizer *pass, Opcode opcode, Value a, Value b)
{
    Type type = type_here(pass, a);
    uint32_t bits = type_bits(type);
    if (opcode == OP_SMUL_HIGH && bits >= type_bits(pass->target->widest_integer)) {
        Value high = binary(pass, OP_UMUL_HIGH, a, b);
        high = binary(pass, OP_SUB, high, binary(pass, OP_AND, sign_fill(pass, a), b));
        return binary(pass, OP_SUB, high, binary(pass, OP_AND, sign_fill(pass, b), a));
    }
    if (type == pass->target->widest_integer)
        return multiply_high_by_halves(pass, a, b);
    Type wide = promoted_type(pass, bits * 2);
    Opcode extension = opcode == OP_UMUL_HIGH ? OP_ZEXT : OP_SEXT;
    a = convert(pass, extension, wide, a);
    Value product = binary(pass, OP_MUL, a, convert(pass, extension, wide, b));
    return convert(pass, OP_TRUNC, type, binary_with(pass, OP_LSHR, product, bits));
}

static Value funnel_shift(Legalizer *pass, Instruction instruction)
{
    uint32_t bits = type_bits(instruction.type);
    bool is_left = instruction.opcode == OP_FSHL;
    Value own = is_left ? instruction.a : instruction.b;
    if (bits == 1)
        return own;
    uint64_t known = 0;
    Value amount = constant_read_small(pass->body, instruction.c, &known)
                       ? number(pass, instruction.type, (int64_t)(known % bits))
                   : is_power_of_two(bits) ? binary_with(pass, OP_AND, instruction.c, bits - 1)
                                           : binary_with(pass, OP_UREM, instruction.c, bits);
    /* The other operand shifts by the width minus the amount. That may be the whole width, so it
     * takes two shifts. */
    Opcode across = is_left ? OP_LSHR : OP_SHL;
    Value other = binary_with(pass, across, is_left ? instruction.b : instruction.a, 1);
    other = binary(pass, across, other,
                   binary(pass, OP_SUB, number(pass, instruction.type, bits - 1), amount));
    return binary(pass, OP_OR, binary(pass, is_left ? OP_SHL : OP_LSHR, own, amount), other);
}

/* Runs of `group` ones and `group` zeros, from the lowest bit up. */
static Value stripes(Legalizer *pass, Type type, uint32_t group)
{
    return constant_bits(pass->function, type, UINT64_MAX / ((UINT64_C(1) << group) + 1));
}

/* Exchanges neighbouring groups of bits, from the smallest group up to halves. */
static Value reverse_groups(Legalizer *pass, Value value, uint32_t smallest)
{
    Type type = type_here(pass, value);
    for (uint32_t group = smallest; group < type_bits(type); group *= 2) {
        Value lower_groups = stripes(pass, type, group);
        Value up = binary_with(pass, OP_SHL, binary(pass, OP_AND, value, lower_groups), group);
        Value down = binary(pass, OP_AND, binary_with(pass, OP_LSHR, value, group), lower_groups);
        value = binary(pass, OP_OR, up, down);
    }
    return value;
}

static Value count_population(Legalizer *pass, Value value)
{
    Type type = type_here(pass, value);
    for (uint32_t group = 1; group < type_bits(type); group *= 2) {
        Value lower_groups = stripes(pass, type, group);
        Value upper = binary(pass, OP_AND, binary_with(pass, OP_LSHR, value, group), lower_groups);
        value = binary(pass, OP_ADD, binary(pass, OP_AND, value, lower_groups), upper);
    }
    return value;
}

static Value count_leading_zeros(Legalizer *pass, Value value)
{
    for (uint32_t step = 1; step < bits_here(pass, value); step *= 2)
        value = binary(pass, OP_OR, value, binary_with(pass, OP_LSHR, value, step));
    return unary(pass, OP_CTPOP, invert(pass, value));
}

static Value count_trailing_zeros(Legalizer *pass, Value value)
{
    Value below = binary_with(pass, OP_ADD, value, -1);
    return unary(pass, OP_CTPOP, binary(pass, OP_AND, invert(pass, value), below));
}

static Value three_way_compare(Legalizer *pass, Instruction instruction)
{
    uint32_t sign = instruction.opcode == OP_SCMP ? AS_SIGNED : 0;
    Value is_greater = compare(pass, sign | IF_GREATER, instruction.a, instruction.b);
    Value is_less = compare(pass, sign | IF_LESS, instruction.a, instruction.b);
    Value not_less = convert(pass, OP_ZEXT, instruction.type, is_greater);
    return choose(pass, is_less, number(pass, instruction.type, -1), not_less);
}

Value expand_integer(Legalizer *pass, Instruction instruction)
{
    Opcode opcode = instruction.opcode;
    Value a = instruction.a;
    Value b = instruction.b;
    switch (opcode) {
    case OP_SMIN: return choose(pass, compare(pass, PREDICATE_SLT, a, b), a, b);
    case OP_SMAX: return choose(pass, compare(pass, PREDICATE_SGT, a, b), a, b);
    case OP_UMIN: return choose(pass, compare(pass, PREDICATE_ULT, a, b), a, b);
    case OP_UMAX: return choose(pass, compare(pass, PREDICATE_UGT, a, b), a, b);
    case OP_ABS: {
        Value negated = negate(pass, a);
        return choose(pass, is_negative(pass, a), negated, a);
    }
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return expand_division(pass, instruction);
    case OP_CTPOP: return count_population(pass, a);
    case OP_CTLZ: return count_leading_zeros(pass, a);
    case OP_CTTZ: return count_trailing_zeros(pass, a);
    case OP_BSWAP: return reverse_groups(pass, a, 8);
    case OP_BITREVERSE: return reverse_groups(pass, a, 1);
    case OP_FSHL:
    case OP_FSHR: return funnel_shift(pass, instruction);
    case OP_UCMP:
    case OP_SCMP: return three_way_compare(pass, instruction);
    case OP_UMUL_HIGH:
    case OP_SMUL_HIGH: return multiply_high(pass, opcode, a, b);
    case OP_UADD_SAT:
    case OP_SADD_SAT:
    case OP_USUB_SAT:
    case OP_SSUB_SAT:
    case OP_USHL_SAT:
    case OP_SSHL_SAT: return saturate(pass, opcode, a, b);
    case OP_UADD_OVERFLOW:
    case OP_SADD_OVERFLOW:
    case OP_USUB_OVERFLOW:
    case OP_SSUB_OVERFLOW:
    case OP_UMUL_OVERFLOW:
    case OP_SMUL_OVERFLOW: return overflows(pass, opcode, a, b);
    default: refuse(pass, &instruction);
    }
}
