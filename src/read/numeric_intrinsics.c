/* LLVM's rarer arithmetic: fixed point, high products, masked division and directed rounding. */
#include "read/call.h"

/* LLVM leaves the direction open, but its own targets round down. */
static Value divide_down(Reader *reader, Value dividend, Value divisor)
{
    Type type = reader_type(reader, dividend);
    Value zero = constant_zero(reader->function, type);
    Value quotient = make_like(reader, OP_SDIV, dividend, divisor);
    Value is_inexact = make_compare(reader, OP_ICMP, 0, PREDICATE_NE,
                                    make_like(reader, OP_MUL, quotient, divisor), dividend);
    Value minus_one_if_negative = make_with(
        reader, OP_ASHR, make_like(reader, OP_XOR, dividend, divisor), type_element_bits(type) - 1);
    return make_like(reader, OP_ADD, quotient,
                     make_select(reader, 0, is_inexact, minus_one_if_negative, zero));
}

static Value clamp_to_width(Reader *reader, Value value, uint32_t bits, bool is_signed)
{
    Type type = reader_type(reader, value);
    value = make_like(reader, is_signed ? OP_SMIN : OP_UMIN, value,
                      constant_mask(reader->function, type, 0, bits - is_signed));
    if (!is_signed)
        return value;
    return make_like(reader, OP_SMAX, value,
                     constant_mask(reader->function, type, bits - 1, type_element_bits(type)));
}

/* Twice the width holds every product, and every scaled dividend. */
Value make_fixed_point(Reader *reader, const Call *call, Opcode opcode, bool saturates)
{
    uint64_t scale;
    if (!call_takes_two_integers(call) || call->signature.count != 3 ||
        !constant_read(reader->body, call->arguments[2], &scale))
        return NO_VALUE;
    uint32_t bits = type_element_bits(call->signature.result.type);
    if (scale > bits - (opcode == OP_SDIV))
        return NO_VALUE;
    if (bits > LIMIT_INTEGER_BITS / 2)
        READER_FAIL(reader, "the fixed-point type passes the limit of %d bits",
                    LIMIT_INTEGER_BITS / 2);
    bool is_signed = opcode == OP_SDIV || opcode == OP_SMUL_WIDE;
    Opcode extension = is_signed ? OP_SEXT : OP_ZEXT;
    Value a = make_resize(reader, extension, 2 * bits, call->arguments[0]);
    Value b = make_resize(reader, extension, 2 * bits, call->arguments[1]);
    Value result;
    if (opcode == OP_SDIV)
        result = divide_down(reader, make_with(reader, OP_SHL, a, (int64_t)scale), b);
    else if (opcode == OP_UDIV)
        result = make_like(reader, OP_UDIV, make_with(reader, OP_SHL, a, (int64_t)scale), b);
    else
        result = make_with(reader, is_signed ? OP_ASHR : OP_LSHR, make_like(reader, OP_MUL, a, b),
                           (int64_t)scale);
    if (saturates)
        result = clamp_to_width(reader, result, bits, is_signed);
    return make_resize(reader, extension, bits, result);
}

/* The opcode is for the widths of registers, since legalisation cannot promote it. */
Value make_high_product(Reader *reader, const Call *call, Opcode opcode)
{
    if (call->signature.count != 2 || !call_takes_two_integers(call))
        return NO_VALUE;
    uint32_t bits = type_element_bits(call->signature.result.type);
    if (bits == 16 || bits == 32 || bits == 64)
        return make_like(reader, opcode, call->arguments[0], call->arguments[1]);
    if (bits > LIMIT_INTEGER_BITS / 2)
        READER_FAIL(reader, "the whole product passes the limit of %d bits", LIMIT_INTEGER_BITS);
    Opcode extension = opcode == OP_SMUL_HIGH ? OP_SEXT : OP_ZEXT;
    Value a = make_resize(reader, extension, 2 * bits, call->arguments[0]);
    Value b = make_resize(reader, extension, 2 * bits, call->arguments[1]);
    return make_resize(reader, extension, bits,
                       make_with(reader, OP_LSHR, make_like(reader, OP_MUL, a, b), bits));
}

/* The other lanes are poison, so any divisor that cannot fault serves for them. */
Value make_masked_division(Reader *reader, const Call *call, Opcode opcode)
{
    if (call->signature.count != 3 || !call_takes_two_integers(call))
        return NO_VALUE;
    Value one = constant_bits(reader->function, call->signature.result.type, 1);
    return make_like(reader, opcode, call->arguments[0],
                     make_select(reader, 0, call->arguments[2], call->arguments[1], one));
}

static Type bits_type(Type type)
{
    return type_with_element(type, type_integer(type_element_bits(type)));
}

/* The size of the float of type `narrow` that has these bits, in the type `wide`. */
static Value magnitude(Reader *reader, Type narrow, Type wide, Value bits)
{
    Value number = make_unary(reader, OP_BITCAST, 0, narrow, bits);
    number = make_unary(reader, OP_FPEXT, KEEP_SUBNORMALS, wide, number);
    return make_unary(reader, OP_FABS, KEEP_SUBNORMALS, wide, number);
}

static Value compare_exactly(Reader *reader, uint32_t predicate, Value a, Value b)
{
    return make_compare(reader, OP_FCMP, KEEP_SUBNORMALS, predicate, a, b);
}

/* Rounds to the nearest, and steps to its neighbour where that went the wrong way. Neighbours have
 * consecutive bits, from zero up to infinity. */
Value make_rounded_truncation(Reader *reader, const Call *call)
{
    Type narrow = call->signature.result.type, wide = call_argument_type(call, 0);
    if (call->signature.count != 1 || !type_is_float(narrow) || !type_is_float(wide))
        return NO_VALUE;
    Value nearest = make_unary(reader, OP_FPTRUNC, KEEP_SUBNORMALS, narrow, call->arguments[0]);
    Rounding rounding = call_static_rounding(reader, call);
    if (rounding == ROUND_TO_NEAREST)
        return nearest;

    Type integer = bits_type(narrow);
    Value one = constant_bits(reader->function, integer, 1);
    Value bits = make_unary(reader, OP_BITCAST, 0, integer, nearest);
    Value exact = make_unary(reader, OP_FABS, KEEP_SUBNORMALS, wide, call->arguments[0]);
    Value rounded = magnitude(reader, narrow, wide, bits);
    Value before = make_like(reader, OP_SUB, bits, one),
          after = make_like(reader, OP_ADD, bits, one);
    Value inward =
        make_select(reader, 0, compare_exactly(reader, IF_GREATER, rounded, exact), before, bits);
    Value outward =
        make_select(reader, 0, compare_exactly(reader, IF_LESS, rounded, exact), after, bits);

    Value goes_out;
    bool is_upward = rounding == ROUND_UPWARD;
    if (is_upward || rounding == ROUND_DOWNWARD) {
        goes_out = make_compare(reader, OP_ICMP, 0, is_upward ? PREDICATE_SGE : PREDICATE_SLT, bits,
                                constant_zero(reader->function, integer));
    } else if (rounding == ROUND_TOWARD_ZERO) {
        goes_out = constant_zero(reader->function, TYPE_I1);
    } else {
        Value below = make_binary(reader, OP_FSUB, KEEP_SUBNORMALS, wide, exact, rounded);
        Value above = make_binary(reader, OP_FSUB, KEEP_SUBNORMALS, wide,
                                  magnitude(reader, narrow, wide, after), exact);
        goes_out = compare_exactly(reader, IF_EQUAL, below, above);
        inward = bits;
    }
    return make_unary(reader, OP_BITCAST, 0, narrow,
                      make_select(reader, 0, goes_out, outward, inward));
}
