/* llvm.convert.to.arbitrary.fp and llvm.convert.from.arbitrary.fp: floats of 4, 6 and 8 bits, which
 * the IR holds as integers. Both work on the bits, so the denormal mode does not affect them. */
#include "read/call.h"

/* Which encodings are not finite numbers. */
typedef enum {
    AS_IEEE,         /* those with the highest exponent */
    NAN_IS_ALL_ONES, /* with either sign; there is no infinity */
    NAN_IS_MINUS_ZERO,
    ALL_ARE_FINITE,
    ONLY_AN_EXPONENT, /* no sign and no zero; all ones is NaN */
} Specials;

typedef struct {
    char name[18];
    uint8_t bits, fraction_bits, bias, specials;
} SmallFormat;

static const SmallFormat FORMATS[] = {
    {"Float8E5M2", 8, 2, 15, AS_IEEE},
    {"Float8E5M2FNUZ", 8, 2, 16, NAN_IS_MINUS_ZERO},
    {"Float8E4M3", 8, 3, 7, AS_IEEE},
    {"Float8E4M3FN", 8, 3, 7, NAN_IS_ALL_ONES},
    {"Float8E4M3FNUZ", 8, 3, 8, NAN_IS_MINUS_ZERO},
    {"Float8E4M3B11FNUZ", 8, 3, 11, NAN_IS_MINUS_ZERO},
    {"Float8E3M4", 8, 4, 3, AS_IEEE},
    {"Float8E8M0FNU", 8, 0, 127, ONLY_AN_EXPONENT},
    {"Float6E3M2FN", 6, 2, 3, ALL_ARE_FINITE},
    {"Float6E2M3FN", 6, 3, 1, ALL_ARE_FINITE},
    {"Float4E2M1FN", 4, 1, 1, ALL_ARE_FINITE},
};

enum { SINGLE_FRACTION_BITS = 23, SINGLE_BIAS = 127, SINGLE_INFINITY = 0x7F800000 };

/* NULL if the types do not fit it. */
static const SmallFormat *find_format(const Reader *reader, const Call *call, Type integer,
                                      Type real)
{
    EACH(index, COUNT_OF(FORMATS)) {
        if (!string_equal(call->text, string_from(FORMATS[index].name)))
            continue;
        bool fits = type_is_float(real) &&
                    integer == type_with_element(real, type_integer(FORMATS[index].bits));
        return fits ? &FORMATS[index] : NULL;
    }
    READER_FAIL(reader, "@%.*s has no format '%.*s'", SHOW(call->global->name), SHOW(call->text));
}

static int64_t sign_bit(const SmallFormat *format)
{
    return 1 << (format->bits - 1);
}

/* The encoding of the largest finite number. */
static int64_t largest(const SmallFormat *format)
{
    int64_t reserved = format->specials == AS_IEEE ? 1 << format->fraction_bits
                                                   : format->specials == NAN_IS_ALL_ONES;
    return sign_bit(format) - 1 - reserved;
}

static Value number_like(Reader *reader, Value value, int64_t number)
{
    return constant_signed(reader->function, reader_type(reader, value), number);
}

static Value compare_with(Reader *reader, uint32_t predicate, Value value, int64_t number)
{
    return make_compare(reader, OP_ICMP, 0, predicate, value, number_like(reader, value, number));
}

static Value replace_if(Reader *reader, Value condition, int64_t number, Value otherwise)
{
    return make_select(reader, 0, condition, number_like(reader, otherwise, number), otherwise);
}

/* These two take an encoding as an i32, and return the bits of the equal float. */

static Value widen_exponent(Reader *reader, Value code)
{
    enum { HALF_OF_LEAST_NORMAL = 1 << (SINGLE_FRACTION_BITS - 1), ALL_ONES = 0xFF };
    Value bits = make_with(reader, OP_SHL, code, SINGLE_FRACTION_BITS);
    bits = make_with(reader, OP_UMAX, bits, HALF_OF_LEAST_NORMAL);
    return replace_if(reader, compare_with(reader, PREDICATE_EQ, code, ALL_ONES), INT32_MAX, bits);
}

static Value widen(Reader *reader, const SmallFormat *format, Value code)
{
    Type word = reader_type(reader, code), single = type_with_element(word, TYPE_F32);
    Value magnitude = make_with(reader, OP_AND, code, sign_bit(format) - 1);
    Value aligned =
        make_with(reader, OP_SHL, magnitude, SINGLE_FRACTION_BITS - format->fraction_bits);
    Value bits =
        make_with(reader, OP_ADD, aligned, (SINGLE_BIAS - format->bias) << SINGLE_FRACTION_BITS);

    double least = 1.0 / (1 << (format->bias + format->fraction_bits - 1));
    Value subnormal = make_unary(reader, OP_UITOFP, 0, single, magnitude);
    subnormal =
        make_like(reader, OP_FMUL, subnormal, constant_real(reader->function, single, least));
    subnormal = make_unary(reader, OP_BITCAST, 0, word, subnormal);
    Value is_subnormal = compare_with(reader, PREDICATE_ULT, magnitude, 1 << format->fraction_bits);
    bits = make_select(reader, 0, is_subnormal, subnormal, bits);

    if (format->specials == NAN_IS_MINUS_ZERO) {
        Value is_nan = compare_with(reader, PREDICATE_EQ, code, sign_bit(format));
        bits = replace_if(reader, is_nan, INT32_MAX, bits);
    } else if (format->specials != ALL_ARE_FINITE) {
        Value is_beyond = compare_with(reader, PREDICATE_UGT, magnitude, largest(format));
        bits = make_select(reader, 0, is_beyond, make_with(reader, OP_OR, aligned, SINGLE_INFINITY),
                           bits);
    }
    Value sign = make_like(reader, OP_XOR, code, magnitude);
    return make_like(reader, OP_OR, bits, make_with(reader, OP_SHL, sign, 32 - format->bits));
}

static Value resize_float(Reader *reader, Type type, Value number)
{
    Type own = reader_type(reader, number);
    if (own == type)
        return number;
    Opcode opcode = type_element_bits(own) < type_element_bits(type) ? OP_FPEXT : OP_FPTRUNC;
    return make_unary(reader, opcode, KEEP_SUBNORMALS, type, number);
}

Value make_from_small_float(Reader *reader, const Call *call)
{
    Type type = call->signature.result.type;
    const SmallFormat *format = find_format(reader, call, call_argument_type(call, 0), type);
    if (!format || call->signature.count != 1)
        return NO_VALUE;
    Value code = make_resize(reader, OP_ZEXT, 32, call->arguments[0]);
    Value bits = format->specials == ONLY_AN_EXPONENT ? widen_exponent(reader, code)
                                                      : widen(reader, format, code);
    return resize_float(reader, type,
                        make_unary(reader, OP_BITCAST, 0, type_with_element(type, TYPE_F32), bits));
}

/* Drops the `dropped` low bits of a magnitude. */
static Value shift_and_round(Reader *reader, Rounding rounding, Value value, Value dropped,
                             Value is_negative)
{
    Value zero = number_like(reader, value, 0), increment = zero;
    Value unit = make_like(reader, OP_SHL, number_like(reader, value, 1), dropped);
    if (rounding == ROUND_UPWARD || rounding == ROUND_DOWNWARD) {
        Value outward = make_with(reader, OP_ADD, unit, -1);
        increment = rounding == ROUND_UPWARD ? make_select(reader, 0, is_negative, zero, outward)
                                             : make_select(reader, 0, is_negative, outward, zero);
    } else if (rounding != ROUND_TOWARD_ZERO) {
        increment = make_with(reader, OP_LSHR, unit, 1);
    }
    if (rounding == ROUND_TO_NEAREST) {
        Value last = make_with(reader, OP_AND, make_like(reader, OP_LSHR, value, dropped), 1);
        increment = make_like(reader, OP_ADD, increment, make_with(reader, OP_ADD, last, -1));
    }
    return make_like(reader, OP_LSHR, make_like(reader, OP_ADD, value, increment), dropped);
}

/* The encoding of a magnitude of type `real`, as if the format's exponent had no upper limit. A
 * number below the format's least normal one keeps its leading bit, and drops more of the rest. */
static Value narrow(Reader *reader, const SmallFormat *format, Rounding rounding, Type real,
                    Value magnitude, Value is_negative)
{
    int64_t fraction_bits = type_fraction_bits(real);
    int64_t bias = (1 << (type_element_bits(real) - fraction_bits - 2)) - 1;
    int64_t least_normal = bias + 1 - format->bias;
    Value exponent = make_with(reader, OP_LSHR, magnitude, fraction_bits);
    exponent = make_with(reader, OP_UMIN, make_with(reader, OP_UMAX, exponent, 1), least_normal);
    Value excess =
        make_with(reader, OP_SHL, make_with(reader, OP_ADD, exponent, -1), fraction_bits);
    Value most =
        number_like(reader, exponent, fraction_bits - format->fraction_bits + least_normal);
    Value dropped =
        make_with(reader, OP_UMIN, make_like(reader, OP_SUB, most, exponent), fraction_bits + 2);
    return shift_and_round(reader, rounding, make_like(reader, OP_SUB, magnitude, excess), dropped,
                           is_negative);
}

/* What the format cannot hold is poison, and becomes its largest number. */
Value make_to_small_float(Reader *reader, const Call *call)
{
    Type real = call_argument_type(call, 0);
    const SmallFormat *format = find_format(reader, call, call->signature.result.type, real);
    uint64_t saturates;
    if (!format || call->signature.count != 2 ||
        !constant_read(reader->body, call->arguments[1], &saturates))
        return NO_VALUE;
    if (format->specials == ONLY_AN_EXPONENT)
        READER_FAIL(reader, "a conversion to %s is not supported", format->name);
    Rounding rounding = call_static_rounding(reader, call);
    if (type_element_bits(real) < 32)
        real = type_with_element(real, TYPE_F32);
    Value number = resize_float(reader, real, call->arguments[0]);
    uint32_t width = type_element_bits(real);
    Type integer = type_with_element(real, type_integer(width));
    Value bits = make_unary(reader, OP_BITCAST, 0, integer, number);
    Value is_negative = compare_with(reader, PREDICATE_SLT, bits, 0);
    Value magnitude =
        make_like(reader, OP_AND, bits, constant_mask(reader->function, integer, 0, width - 1));

    Value code = narrow(reader, format, rounding, real, magnitude, is_negative);
    bool overflows = !saturates && format->specials == AS_IEEE;
    code = make_resize(reader, OP_ZEXT, 32,
                       make_with(reader, OP_UMIN, code, largest(format) + overflows));
    Value sign = replace_if(reader, is_negative, sign_bit(format), number_like(reader, code, 0));
    bool has_one_zero = format->specials == NAN_IS_MINUS_ZERO;
    if (has_one_zero)
        sign = replace_if(reader, compare_with(reader, PREDICATE_EQ, code, 0), 0, sign);
    if (format->specials != ALL_ARE_FINITE)
        code = replace_if(reader, make_compare(reader, OP_FCMP, 0, IF_UNORDERED, number, number),
                          sign_bit(format) - !has_one_zero, code);
    return make_resize(reader, OP_ZEXT, format->bits, make_like(reader, OP_OR, code, sign));
}
