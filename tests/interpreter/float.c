/* Floating-point arithmetic in every format. Each lane is worked out in double precision, in a way
 * that rounding to the format afterwards gives the correctly rounded result. */
#include "decoder.h"
#include "machine.h"

#include <fenv.h>
#include <math.h>

typedef enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    FUSED,
    DIVIDE,
    RECIPROCAL,
    SQUARE_ROOT,
    RECIPROCAL_ROOT,
    SINE,
    COSINE,
    LOGARITHM,
    EXPONENTIAL,
    HYPERBOLIC_TANGENT,
} Operation;

double float_input(const Type *type, uint32_t flags, uint64_t bits)
{
    return float_value(type, flags & FLUSH ? flush_subnormal(type, bits) : bits);
}

uint64_t float_result(const Type *type, uint32_t flags, Rounding rounding, double value)
{
    if (flags & SATURATE)
        value = value > 1 ? 1 : value > 0 ? value : 0;
    if (flags & RELU && value <= 0)
        value = 0;
    uint64_t bits = float_bits(type, value, rounding), sign = bits & sign_bit(type);
    if (flags & SATURATE_FINITE && !isnan(value) && bits - sign > largest_finite(type))
        bits = sign | largest_finite(type);
    return flags & FLUSH ? flush_subnormal(type, bits) : bits;
}

/* A product of two narrow floats is exact, but the sum may not be. Rounding the sum to odd keeps
 * the second rounding from taking a near tie for a true one. */
static double sum_rounded_to_odd(double product, double addend)
{
    double sum = product + addend, share = sum - product;
    double error = (product - (sum - share)) + (addend - share);
    if (!isfinite(sum) || error == 0 || float_bits(&type_f64, sum, NEAREST_EVEN) & 1)
        return sum;
    return nextafter(sum, error > 0 ? INFINITY : -INFINITY);
}

static double evaluate(Operation operation, double a, double b, double c)
{
    switch (operation) {
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case MULTIPLY: return a * b;
    case FUSED: return fma(a, b, c);
    case DIVIDE: return a / b;
    case RECIPROCAL: return 1 / a;
    case SQUARE_ROOT: return sqrt(a);
    case RECIPROCAL_ROOT: return 1 / sqrt(a);
    case SINE: return sin(a);
    case COSINE: return cos(a);
    case LOGARITHM: return log2(a);
    case EXPONENTIAL: return exp2(a);
    default: return tanh(a);
    }
}

/* Rounding twice in one direction is rounding once. The volatiles keep the C compiler from moving
 * the arithmetic across the changes of mode. */
static double evaluate_directed(Rounding rounding, Operation operation, double a, double b,
                                double c)
{
    volatile double first = a;
    fesetround(rounding == TOWARD_ZERO ? FE_TOWARDZERO
               : rounding == DOWNWARD  ? FE_DOWNWARD
                                       : FE_UPWARD);
    volatile double result = evaluate(operation, first, b, c);
    fesetround(FE_TONEAREST);
    return result;
}

static uint64_t on_each_lane(const Inputs *in, Operation operation, uint32_t flags,
                             Rounding rounding)
{
    const Type *type = in->type;
    uint64_t result = 0;
    for (unsigned shift = 0; shift < type->bits; shift += type->lane_bits) {
        double a = float_input(type, flags, in->a >> shift);
        double b = float_input(type, flags, in->b >> shift);
        double c = float_input(type, flags, in->c >> shift), value;
        if (rounding != NEAREST_EVEN)
            value = evaluate_directed(rounding, operation, a, b, c);
        else if (operation == FUSED && type != &type_f64)
            value = sum_rounded_to_odd(a * b, c);
        else
            value = evaluate(operation, a, b, c);
        result |= float_result(type, flags, rounding, value) << shift;
    }
    return result;
}

static uint64_t arithmetic(const Inputs *in)
{
    const Instruction *instruction = in->instruction;
    return on_each_lane(in, instruction->variant, instruction->flags, instruction->rounding);
}

uint64_t float_add(const Type *type, uint32_t flags, uint64_t left, uint64_t right)
{
    return on_each_lane(&(Inputs){.type = type, .a = left, .b = right}, ADD, flags, NEAREST_EVEN);
}

/* One NaN is ignored unless .NaN is given, and -0 is less than +0. */
static double extreme_value(uint32_t flags, bool is_maximum, double left, double right)
{
    if (isnan(left) || isnan(right))
        return flags & KEEP_NAN ? NAN : isnan(left) ? right : left;
    bool is_less = left < right || (left == right && signbit(left));
    return is_less == is_maximum ? right : left;
}

uint64_t float_extreme(const Type *type, uint32_t flags, bool is_maximum, uint64_t left,
                       uint64_t right)
{
    uint64_t result = 0;
    for (unsigned shift = 0; shift < type->bits; shift += type->lane_bits) {
        double a = float_input(type, flags, left >> shift);
        double b = float_input(type, flags, right >> shift);
        if (flags & ABSOLUTE)
            a = fabs(a), b = fabs(b);
        double value = extreme_value(flags, is_maximum, a, b);
        if (flags & XOR_SIGN)
            value = copysign(value, (left ^ right) >> shift & sign_bit(type) ? -1 : 1);
        result |= float_bits(type, value, NEAREST_EVEN) << shift;
    }
    return result;
}

enum { MINIMUM, MAXIMUM };

static uint64_t extreme(const Inputs *in)
{
    const Instruction *instruction = in->instruction;
    bool is_maximum = instruction->variant == MAXIMUM;
    uint64_t result = float_extreme(in->type, instruction->flags, is_maximum, in->a, in->b);
    if (instruction->count == 3)
        result = float_extreme(in->type, instruction->flags, is_maximum, result, in->c);
    return result;
}

static void decode_third_source(Decoder *decoder)
{
    if (has_operand(decoder))
        read_source(decoder, decoder->instruction.type, EXACT);
    decoder->instruction.count = (uint8_t)(decoder->operand_count - 1);
}

enum { FLIP, CLEAR };

/* These are arithmetic, so a NaN's sign and payload are lost. */
static uint64_t change_sign(const Inputs *in)
{
    const Type *type = in->type;
    uint64_t result = 0;
    for (unsigned shift = 0; shift < type->bits; shift += type->lane_bits) {
        uint64_t lane = in->a >> shift & low_bits(type->lane_bits);
        if (in->instruction->flags & FLUSH)
            lane = flush_subnormal(type, lane);
        lane = in->instruction->variant == FLIP ? lane ^ sign_bit(type) : lane & ~sign_bit(type);
        if (isnan(float_value(type, lane)))
            lane = float_bits(type, NAN, NEAREST_EVEN);
        result |= lane << shift;
    }
    return result;
}

/* The sign comes from the first source, unlike in C. */
static uint64_t copy_sign(const Inputs *in)
{
    return (in->a & sign_bit(in->type)) | (in->b & ~sign_bit(in->type));
}

enum { FINITE, INFINITE, IS_NUMBER, NOT_A_NUMBER, NORMAL, SUBNORMAL };

static uint64_t test_property(const Inputs *in)
{
    double value = float_value(in->type, in->a);
    bool is_subnormal = flush_subnormal(in->type, in->a) != in->a;
    switch (in->instruction->variant) {
    case FINITE: return isfinite(value) != 0;
    case INFINITE: return isinf(value) != 0;
    case IS_NUMBER: return !isnan(value);
    case NOT_A_NUMBER: return isnan(value) != 0;
    case NORMAL: return isfinite(value) && !is_subnormal; /* PTX counts zero as normal. */
    default: return is_subnormal;
    }
}

static void decode_test(Decoder *decoder)
{
    decoder->instruction.variant = (uint8_t)require_one_of(
        decoder, ".finite .infinite .number .notanumber .normal .subnormal");
}

/* The forms of mixed precision name a second type. */
static void one_type(Decoder *decoder)
{
    if (decoder->instruction.source_type)
        fail_unsupported(decoder);
}

#define ARITHMETIC(operation, allowed) \
    .compute = arithmetic, .decode = one_type, .flags = FLUSH | (allowed), .variant = operation
#define EXTREME(which)                                 \
    .compute = extreme, .decode = decode_third_source, \
    .flags = FLUSH | KEEP_NAN | XOR_SIGN | ABSOLUTE, .variant = which

const Rule float_rules[] = {
    {"add", "ttt", ARITHMETIC(ADD, ROUNDED | SATURATE)},
    {"sub", "ttt", ARITHMETIC(SUBTRACT, ROUNDED | SATURATE)},
    {"mul", "ttt", ARITHMETIC(MULTIPLY, ROUNDED | SATURATE)},
    {"fma", "tttt", ARITHMETIC(FUSED, ROUNDED | SATURATE | RELU)},
    {"mad", "tttt", ARITHMETIC(FUSED, ROUNDED | SATURATE)},
    {"div.full", "ttt", ARITHMETIC(DIVIDE, 0)},
    {"div", "ttt", ARITHMETIC(DIVIDE, ROUNDED | APPROXIMATE)},
    {"rcp", "tt", ARITHMETIC(RECIPROCAL, ROUNDED | APPROXIMATE)},
    {"sqrt", "tt", ARITHMETIC(SQUARE_ROOT, ROUNDED | APPROXIMATE)},
    {"rsqrt", "tt", ARITHMETIC(RECIPROCAL_ROOT, APPROXIMATE)},
    {"sin", "tt", ARITHMETIC(SINE, APPROXIMATE)},
    {"cos", "tt", ARITHMETIC(COSINE, APPROXIMATE)},
    {"lg2", "tt", ARITHMETIC(LOGARITHM, APPROXIMATE)},
    {"ex2", "tt", ARITHMETIC(EXPONENTIAL, APPROXIMATE)},
    {"tanh", "tt", ARITHMETIC(HYPERBOLIC_TANGENT, APPROXIMATE)},
    {"min", "ttt", EXTREME(MINIMUM)},
    {"max", "ttt", EXTREME(MAXIMUM)},
    {"neg", "tt", .compute = change_sign, .flags = FLUSH, .variant = FLIP},
    {"abs", "tt", .compute = change_sign, .flags = FLUSH, .variant = CLEAR},
    {"copysign", "ttt", .compute = copy_sign},
    {"testp", "pt", .compute = test_property, .decode = decode_test},
    {0},
};
