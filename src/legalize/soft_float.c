/* Floats of any format, taken apart and put together with integer operations. */
#include "legalize/legalizer.h"

/* The number is significand * 2^exponent, with the point just after the significand's top bit. */
typedef struct {
    Value is_negative;
    Value exponent;    /* i32 */
    Value significand; /* of any width; its top bit is set unless the number is zero */
    Value is_zero, is_infinite, is_nan;
} Unpacked;

/* Far outside any format's range, and far from wrapping. */
enum { HUGE_EXPONENT = 1 << 20 };

static uint32_t bias_of(Type type)
{
    return (uint32_t)low_mask(type_bits(type) - 2 - type_fraction_bits(type));
}

static Value infinity_bits(Legalizer *pass, Type type)
{
    return mask(pass, type_integer(type_bits(type)), type_fraction_bits(type), type_bits(type) - 1);
}

static Value magnitude_bits(Legalizer *pass, Value x)
{
    return extend_in_register(pass, OP_ZEXT, as_integer(pass, x), bits_here(pass, x) - 1);
}

static Value has_sign(Legalizer *pass, Value x)
{
    return compare_with(pass, PREDICATE_SLT, as_integer(pass, x), 0);
}

static Value shift_by(Legalizer *pass, Opcode shift, Value value, Value amount)
{
    return binary(pass, shift, value, resize(pass, OP_ZEXT, type_here(pass, value), amount));
}

Value float_power_of_two(Legalizer *pass, Type type, uint32_t exponent)
{
    uint64_t field = min_u32(exponent, bias_of(type) + 1) + bias_of(type);
    uint32_t fraction = type_fraction_bits(type);
    uint64_t words[2] = {0};
    words[fraction / 64] = field << fraction % 64;
    return constant_words(pass->function, type, words, 2);
}

static void normalize(Legalizer *pass, Unpacked *x)
{
    Value zeros = unary(pass, OP_CTLZ, x->significand);
    x->is_zero = compare_with(pass, PREDICATE_EQ, x->significand, 0);
    x->significand = binary(pass, OP_SHL, x->significand, zeros);
    x->exponent = binary(pass, OP_SUB, x->exponent, resize(pass, OP_ZEXT, TYPE_I32, zeros));
}

static Unpacked unpack_integer(Legalizer *pass, Value value, bool is_signed)
{
    Value no = number(pass, TYPE_I1, 0);
    value = resize(pass, is_signed ? OP_SEXT : OP_ZEXT,
                   promoted_type(pass, max_u32(bits_here(pass, value), 32)), value);
    Unpacked x = {.is_negative = no, .significand = value, .is_infinite = no, .is_nan = no};
    if (is_signed) {
        x.is_negative = compare_with(pass, PREDICATE_SLT, value, 0);
        x.significand = unary(pass, OP_ABS, value);
    }
    x.exponent = number(pass, TYPE_I32, bits_here(pass, value) - 1);
    normalize(pass, &x);
    return x;
}

static Unpacked unpack_float(Legalizer *pass, Value value)
{
    Type type = type_here(pass, value);
    uint32_t fraction = type_fraction_bits(type);
    Type work = type_integer(max_u32(type_bits(type), 32));
    Value magnitude = magnitude_bits(pass, value);
    Unpacked x;
    x.is_negative = has_sign(pass, value);
    x.is_infinite = compare(pass, PREDICATE_EQ, magnitude, infinity_bits(pass, type));
    x.is_nan = compare(pass, PREDICATE_UGT, magnitude, infinity_bits(pass, type));
    magnitude = resize(pass, OP_ZEXT, work, magnitude);
    Value field = resize(pass, OP_ZEXT, TYPE_I32, binary_with(pass, OP_LSHR, magnitude, fraction));
    Value is_subnormal = compare_with(pass, PREDICATE_EQ, field, 0);
    Value implied =
        choose(pass, is_subnormal, number(pass, work, 0), mask(pass, work, fraction, fraction + 1));
    x.significand =
        binary(pass, OP_OR, extend_in_register(pass, OP_ZEXT, magnitude, fraction), implied);
    x.exponent = binary_with(pass, OP_ADD, binary_with(pass, OP_UMAX, field, 1),
                             (int64_t)type_bits(work) - 1 - fraction - bias_of(type));
    normalize(pass, &x);
    return x;
}

/* Resizes a normalised significand. The bits that are dropped are folded into a sticky bit. */
static Value fit_significand(Legalizer *pass, Type type, Value significand)
{
    uint32_t given = bits_here(pass, significand);
    if (given <= type_bits(type))
        return binary_with(pass, OP_SHL, resize(pass, OP_ZEXT, type, significand),
                           type_bits(type) - given);
    uint32_t dropped = given - type_bits(type);
    Value is_inexact = compare_with(pass, PREDICATE_NE,
                                    extend_in_register(pass, OP_ZEXT, significand, dropped), 0);
    Value kept = convert(pass, OP_TRUNC, type, binary_with(pass, OP_LSHR, significand, dropped));
    return binary(pass, OP_OR, kept, convert(pass, OP_ZEXT, type, is_inexact));
}

/* Rounds to nearest, ties to even. */
static Value pack_float(Legalizer *pass, Type type, Unpacked x)
{
    uint32_t fraction = type_fraction_bits(type);
    Type integer = type_integer(type_bits(type));
    Type work = type_integer(max_u32(type_bits(type), 32));
    Value significand = fit_significand(pass, work, x.significand);
    Value field = binary_with(pass, OP_ADD, x.exponent, bias_of(type));
    Value kept_field = binary_with(pass, OP_SMAX, field, 1);
    /* This leaves one bit below the result: the round bit. */
    Value shift = binary_with(pass, OP_ADD, binary(pass, OP_SUB, kept_field, field),
                              type_bits(work) - 2 - fraction);
    Value doubled = shift_by(pass, OP_LSHR, significand, shift);
    Value kept = binary_with(pass, OP_LSHR, doubled, 1);
    Value is_past_half =
        compare(pass, PREDICATE_NE, shift_by(pass, OP_SHL, doubled, shift), significand);
    Value breaks_tie = binary(pass, OP_OR, kept, convert(pass, OP_ZEXT, work, is_past_half));
    kept = binary(pass, OP_ADD, kept,
                  binary_with(pass, OP_AND, binary(pass, OP_AND, doubled, breaks_tie), 1));
    /* The implied bit adds the last one to the exponent, and so does a carry out of rounding. */
    Value above = resize(pass, OP_ZEXT, work, binary_with(pass, OP_ADD, kept_field, -1));
    Value bits = resize(pass, OP_ZEXT, integer,
                        binary(pass, OP_ADD, binary_with(pass, OP_SHL, above, fraction), kept));

    Value is_huge = binary(pass, OP_OR, x.is_infinite,
                           compare_with(pass, PREDICATE_SGT, x.exponent, bias_of(type)));
    Value is_tiny = compare_with(pass, PREDICATE_UGE, shift, type_bits(work));
    bits = choose(pass, is_tiny, number(pass, integer, 0), bits);
    bits = choose(pass, is_huge, infinity_bits(pass, type), bits);
    bits = choose(pass, x.is_zero, number(pass, integer, 0), bits);
    bits = choose(pass, x.is_nan, mask(pass, integer, fraction - 1, type_bits(type) - 1), bits);
    Value sign =
        choose(pass, x.is_negative, mask(pass, integer, type_bits(type) - 1, type_bits(type)),
               number(pass, integer, 0));
    return bitcast(pass, type, binary(pass, OP_OR, bits, sign));
}

static Value pack_integer(Legalizer *pass, Type type, Unpacked x)
{
    Type work = promoted_type(pass, max_u32(type_bits(type), bits_here(pass, x.significand)));
    Value significand = fit_significand(pass, work, x.significand);
    Value shift = binary(pass, OP_SUB, number(pass, TYPE_I32, type_bits(work) - 1), x.exponent);
    Value whole = resize(pass, OP_ZEXT, type, shift_by(pass, OP_LSHR, significand, shift));
    whole = choose(pass, x.is_negative, negate(pass, whole), whole);
    return choose(pass, compare_with(pass, PREDICATE_SLT, x.exponent, 0), number(pass, type, 0),
                  whole);
}

Value soft_convert(Legalizer *pass, Instruction instruction)
{
    Unpacked x = type_is_float(type_here(pass, instruction.a))
                     ? unpack_float(pass, instruction.a)
                     : unpack_integer(pass, instruction.a, instruction.opcode == OP_SITOFP);
    return type_is_float(instruction.type) ? pack_float(pass, instruction.type, x)
                                           : pack_integer(pass, instruction.type, x);
}

Value soft_scale(Legalizer *pass, Instruction instruction)
{
    Unpacked x = unpack_float(pass, instruction.a);
    if (instruction.opcode == OP_FREXP_EXPONENT) {
        Value is_special =
            binary(pass, OP_OR, x.is_zero, binary(pass, OP_OR, x.is_infinite, x.is_nan));
        Value exponent = choose(pass, is_special, number(pass, TYPE_I32, 0),
                                binary_with(pass, OP_ADD, x.exponent, 1));
        return resize(pass, OP_SEXT, instruction.type, exponent);
    }
    if (instruction.opcode == OP_FREXP_FRACTION) {
        x.exponent = number(pass, TYPE_I32, -1);
    } else {
        Value by = resize(pass, OP_SEXT, type_integer(max_u32(bits_here(pass, instruction.b), 32)),
                          instruction.b);
        by = binary_with(pass, OP_SMIN, binary_with(pass, OP_SMAX, by, -HUGE_EXPONENT),
                         HUGE_EXPONENT);
        x.exponent = binary(pass, OP_ADD, x.exponent, resize(pass, OP_SEXT, TYPE_I32, by));
    }
    return pack_float(pass, instruction.type, x);
}

Value soft_compare(Legalizer *pass, Instruction instruction)
{
    Value is_unordered = number(pass, TYPE_I1, 0);
    Value keys[2]; /* signed integers in the same order as the floats */
    EACH(side, 2) {
        Value x = instruction.operands[side];
        Value magnitude = magnitude_bits(pass, x);
        Value is_nan =
            compare(pass, PREDICATE_UGT, magnitude, infinity_bits(pass, type_here(pass, x)));
        is_unordered = binary(pass, OP_OR, is_unordered, is_nan);
        Value negated = negate(pass, magnitude);
        keys[side] = choose(pass, has_sign(pass, x), negated, magnitude);
    }
    uint32_t outcomes = instruction.detail & PREDICATE_ORDERED;
    Value answer = number(pass, TYPE_I1, outcomes != 0);
    if (outcomes != 0 && outcomes != PREDICATE_ORDERED)
        answer =
            compare(pass, predicate_swapped(outcomes) == outcomes ? outcomes : outcomes | AS_SIGNED,
                    keys[0], keys[1]);
    return choose(pass, is_unordered,
                  number(pass, TYPE_I1, (instruction.detail & IF_UNORDERED) != 0), answer);
}

Value soft_classify(Legalizer *pass, Instruction instruction)
{
    Type type = type_here(pass, instruction.a);
    Type integer = type_integer(type_bits(type));
    uint32_t fraction = type_fraction_bits(type);
    Value magnitude = magnitude_bits(pass, instruction.a);
    Value is_negative = has_sign(pass, instruction.a);
    Value infinity = infinity_bits(pass, type);
    /* By rising magnitude: where each class starts, and its bit in the mask for either sign. */
    const struct {
        Value start;
        uint8_t positive, negative;
    } classes[] = {
        {number(pass, integer, 0), 6, 5},
        {number(pass, integer, 1), 7, 4},
        {mask(pass, integer, fraction, fraction + 1), 8, 3},
        {infinity, 9, 2},
        {binary_with(pass, OP_OR, infinity, 1), 0, 0},
        {mask(pass, integer, fraction - 1, type_bits(type) - 1), 1, 1},
    };
    Value answer = number(pass, TYPE_I1, 0);
    EACH(index, COUNT_OF(classes)) {
        Value own = choose(pass, is_negative,
                           number(pass, TYPE_I1, instruction.b >> classes[index].negative & 1),
                           number(pass, TYPE_I1, instruction.b >> classes[index].positive & 1));
        answer = choose(pass, compare(pass, PREDICATE_UGE, magnitude, classes[index].start), own,
                        answer);
    }
    return answer;
}
