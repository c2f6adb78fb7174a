/* Conversions to and from floats that the target lacks. Each rounds just once. */
#include "legalize/legalizer.h"

static uint32_t exponent_bits(Type type)
{
    return type_bits(type) - 1 - type_fraction_bits(type);
}

/* Round-to-odd: an inexact result gets an odd last bit, so that a second rounding, to at least two
 * bits fewer, sees no false tie. `fell_short` says that the magnitude was rounded down. */
Value round_to_odd(Legalizer *pass, Value rounded, Value is_inexact, Value fell_short)
{
    Value bits = as_integer(pass, rounded);
    Value below = choose(pass, fell_short, bits, binary_with(pass, OP_ADD, bits, -1));
    Value odd = binary_with(pass, OP_OR, below, 1);
    return bitcast(pass, type_here(pass, rounded), choose(pass, is_inexact, odd, bits));
}

static Value narrow_to_odd(Legalizer *pass, Type type, Value value)
{
    Value rounded = exactly(pass, OP_FPTRUNC, type, value, NO_VALUE);
    Value kept =
        unary(pass, OP_FABS, exactly(pass, OP_FPEXT, type_here(pass, value), rounded, NO_VALUE));
    Value size = unary(pass, OP_FABS, value);
    Value is_inexact = compare(pass, IF_LESS | IF_GREATER, kept, size);
    return round_to_odd(pass, rounded, is_inexact, compare(pass, IF_LESS, kept, size));
}

Value convert_through(Legalizer *pass, Instruction instruction, Type between)
{
    Value a = instruction.a;
    switch (instruction.opcode) {
    case OP_FPTRUNC: a = narrow_to_odd(pass, between, a); break;
    case OP_UITOFP:
    case OP_SITOFP:
        if (bits_here(pass, a) > type_fraction_bits(between))
            return soft_convert(pass, instruction);
        a = convert(pass, instruction.opcode, between, a);
        instruction.opcode = OP_FPTRUNC;
        break;
    default: a = exactly(pass, OP_FPEXT, between, a, NO_VALUE); break;
    }
    return exactly(pass, instruction.opcode, instruction.type, a, NO_VALUE);
}

/* For two formats with the same exponent range, such as bf16 and f32, the narrower is the top bits
 * of the wider. */
static Value change_fraction(Legalizer *pass, Type type, Value value)
{
    Type integer = type_integer(type_bits(type));
    Value bits = as_integer(pass, value);
    if (type_bits(type) > bits_here(pass, value)) {
        Value wide = convert(pass, OP_ZEXT, integer, bits);
        return bitcast(pass, type,
                       binary_with(pass, OP_SHL, wide, type_bits(type) - bits_here(pass, value)));
    }
    uint32_t dropped = bits_here(pass, value) - type_bits(type);
    Value is_odd = binary_with(pass, OP_AND, binary_with(pass, OP_LSHR, bits, dropped), 1);
    Value nudged = binary(pass, OP_ADD,
                          binary_with(pass, OP_ADD, bits, (int64_t)low_mask(dropped - 1)), is_odd);
    Value rounded = convert(pass, OP_TRUNC, integer, binary_with(pass, OP_LSHR, nudged, dropped));
    Value nan = mask(pass, integer, 0, type_bits(type) - 1);
    return bitcast(pass, type,
                   choose(pass, compare(pass, IF_UNORDERED, value, value), nan, rounded));
}

static Value convert_saturating(Legalizer *pass, Instruction instruction)
{
    bool is_signed = instruction.opcode == OP_FPTOSI_SAT;
    Value x = instruction.a;
    Type type = instruction.type;
    Type source = type_here(pass, x);
    uint32_t magnitude_bits = type_bits(type) - is_signed;
    Value result = convert(pass, is_signed ? OP_FPTOSI : OP_FPTOUI, type, x);
    Value high = float_power_of_two(pass, source, magnitude_bits);
    Value low = is_signed ? unary(pass, OP_FNEG, high) : real(pass, source, 0);
    result = choose(pass, compare(pass, IF_GREATER | IF_EQUAL, x, high),
                    mask(pass, type, 0, magnitude_bits), result);
    result = choose(pass, compare(pass, IF_LESS | IF_EQUAL, x, low),
                    mask(pass, type, magnitude_bits, type_bits(type)), result);
    return choose(pass, compare(pass, IF_UNORDERED, x, x), number(pass, type, 0), result);
}

/* The legal type in which an illegal integer is converted; TYPE_VOID if there is none. */
static Type conversion_type(Legalizer *pass, Type integer)
{
    Type promoted = promoted_type(pass, max_u32(type_bits(integer), 2));
    return promoted != integer && is_legal(pass, promoted) ? promoted : TYPE_VOID;
}

Value expand_conversion(Legalizer *pass, Instruction instruction)
{
    Opcode opcode = instruction.opcode;
    Value a = instruction.a;
    Type type = instruction.type;
    Type source = type_here(pass, a);
    if (opcode == OP_FPTOUI_SAT || opcode == OP_FPTOSI_SAT)
        return convert_saturating(pass, instruction);
    if (source == TYPE_I1) {
        Value one = real(pass, type, opcode == OP_SITOFP ? -1 : 1);
        return choose(pass, a, one, real(pass, type, 0));
    }
    /* ptxas converts from a word anyway, and would mask the short on its way there. */
    if (opcode == OP_UITOFP && source == TYPE_I8)
        return convert(pass, opcode, type, convert(pass, OP_ZEXT, TYPE_I32, a));
    if (type_is_integer(source) && conversion_type(pass, source) != TYPE_VOID)
        return convert(pass, opcode, type,
                       convert(pass, opcode == OP_SITOFP ? OP_SEXT : OP_ZEXT,
                               conversion_type(pass, source), a));
    if (type_is_integer(type) && conversion_type(pass, type) != TYPE_VOID)
        return convert(pass, OP_TRUNC, type, convert(pass, opcode, conversion_type(pass, type), a));
    if (type_is_float(type) && type_is_float(source) &&
        exponent_bits(type) == exponent_bits(source))
        return change_fraction(pass, type, a);
    return soft_convert(pass, instruction);
}
