/* The table of types, and conversion between float formats and doubles. */
#include "types.h"

#include <math.h>
#include <string.h>

const Type type_pred = {".pred", PREDICATE, 1, 1, 0, 0};
const Type type_u32 = {".u32", UNSIGNED, 32, 32, 0, 0};
const Type type_u64 = {".u64", UNSIGNED, 64, 64, 0, 0};
const Type type_f32 = {".f32", FLOAT, 32, 32, 8, 23};
const Type type_f64 = {".f64", FLOAT, 64, 64, 11, 52};
const Type type_tf32 = {".tf32", FLOAT, 32, 32, 8, 10};

static const Type *const common_types[] = {&type_pred, &type_u32, &type_u64,
                                           &type_f32,  &type_f64, &type_tf32};

static const Type other_types[] = {
    {".b8", BITS, 8, 8, 0, 0},        {".b16", BITS, 16, 16, 0, 0},
    {".b32", BITS, 32, 32, 0, 0},     {".b64", BITS, 64, 64, 0, 0},
    {".b128", BITS, 128, 128, 0, 0},  {".u8", UNSIGNED, 8, 8, 0, 0},
    {".u16", UNSIGNED, 16, 16, 0, 0}, {".u16x2", UNSIGNED, 32, 16, 0, 0},
    {".s8", SIGNED, 8, 8, 0, 0},      {".s16", SIGNED, 16, 16, 0, 0},
    {".s32", SIGNED, 32, 32, 0, 0},   {".s64", SIGNED, 64, 64, 0, 0},
    {".s16x2", SIGNED, 32, 16, 0, 0}, {".f16", FLOAT, 16, 16, 5, 10},
    {".f16x2", FLOAT, 32, 16, 5, 10}, {".bf16", FLOAT, 16, 16, 8, 7},
    {".bf16x2", FLOAT, 32, 16, 8, 7}, {".f32x2", FLOAT, 64, 32, 8, 23},
    {".e4m3x2", FLOAT, 16, 8, 4, 3},  {".e5m2x2", FLOAT, 16, 8, 5, 2},
};

const Type *type_named(Text name)
{
    for (size_t i = 0; i < COUNT_OF(common_types); i++)
        if (text_is(name, common_types[i]->name))
            return common_types[i];
    for (size_t i = 0; i < COUNT_OF(other_types); i++)
        if (text_is(name, other_types[i].name))
            return &other_types[i];
    return NULL;
}

const Type *bits_type(unsigned bits)
{
    for (size_t i = 0; i < COUNT_OF(other_types); i++)
        if (other_types[i].kind == BITS && other_types[i].bits == bits)
            return &other_types[i];
    return NULL;
}

static int exponent_bias(const Type *type)
{
    return (1 << (type->exponent_bits - 1)) - 1;
}

/* e4m3 spends its top exponent on finite values, but for one NaN. */
static bool has_infinity(const Type *type)
{
    return type->exponent_bits != 4;
}

uint64_t largest_finite(const Type *type)
{
    if (!has_infinity(type))
        return sign_bit(type) - 2;
    return (low_bits(type->exponent_bits) << type->fraction_bits) - 1;
}

uint64_t flush_subnormal(const Type *type, uint64_t bits)
{
    bool is_subnormal = (bits >> type->fraction_bits & low_bits(type->exponent_bits)) == 0;
    return is_subnormal ? bits & sign_bit(type) : bits;
}

double float_value(const Type *type, uint64_t bits)
{
    if (type->lane_bits == 64) {
        double value;
        return *(double *)memcpy(&value, &bits, sizeof value);
    }
    if (type->lane_bits == 32) {
        float value;
        uint32_t word = (uint32_t)bits;
        return *(float *)memcpy(&value, &word, sizeof value);
    }
    double sign = bits & sign_bit(type) ? -1 : 1;
    uint64_t magnitude = bits & (sign_bit(type) - 1);
    if (magnitude > largest_finite(type))
        return has_infinity(type) && magnitude == largest_finite(type) + 1 ? sign * INFINITY : NAN;
    int exponent = (int)(magnitude >> type->fraction_bits);
    uint64_t significand = magnitude & low_bits(type->fraction_bits);
    if (exponent)
        significand |= UINT64_C(1) << type->fraction_bits;
    int scale = (exponent ? exponent : 1) - exponent_bias(type) - (int)type->fraction_bits;
    return sign * ldexp((double)significand, scale);
}

/* `dropped` holds the bits that do not fit, with the highest of them at bit 63. */
static bool rounds_away(Rounding rounding, bool negative, uint64_t kept, uint64_t dropped)
{
    const uint64_t half = UINT64_C(1) << 63;
    switch (rounding) {
    case NEAREST_EVEN: return dropped > half || (dropped == half && kept & 1);
    case NEAREST_AWAY: return dropped >= half;
    case DOWNWARD: return dropped && negative;
    case UPWARD: return dropped && !negative;
    default: return false;
    }
}

/* Encodes significand * 2^scale. */
static uint64_t encode(const Type *type, bool negative, uint64_t significand, int scale,
                       Rounding rounding)
{
    uint64_t sign = negative ? sign_bit(type) : 0;
    if (!significand)
        return sign;
    int zeros = __builtin_clzll(significand);
    significand <<= zeros;
    int exponent = scale + 63 - zeros + exponent_bias(type);
    int shift = 63 - (int)type->fraction_bits;
    if (exponent < 1) {
        shift += 1 - exponent;
        exponent = 1;
    }
    uint64_t kept = shift < 64 ? significand >> shift : 0;
    uint64_t dropped = shift <= 64 ? significand << (64 - shift) : 1;
    /* The leading bit of `kept`, and any carry out of it, add to the exponent. */
    uint64_t magnitude = ((uint64_t)(exponent - 1) << type->fraction_bits) + kept;
    magnitude += rounds_away(rounding, negative, kept, dropped);
    if (magnitude > largest_finite(type))
        magnitude = largest_finite(type) + rounds_away(rounding, negative, 0, UINT64_MAX);
    return sign | magnitude;
}

uint64_t float_from_integer(const Type *type, bool negative, uint64_t magnitude, Rounding rounding)
{
    return encode(type, negative, magnitude, 0, rounding);
}

uint64_t float_bits(const Type *type, double value, Rounding rounding)
{
    if (type == &type_f64) {
        uint64_t bits;
        return *(uint64_t *)memcpy(&bits, &value, sizeof bits);
    }
    if (isnan(value))
        return sign_bit(type) - 1; /* The narrower formats have one canonical NaN. */
    if (type == &type_f32 && rounding == NEAREST_EVEN) {
        float single = (float)value;
        uint32_t word;
        return *(uint32_t *)memcpy(&word, &single, sizeof word);
    }
    if (isinf(value))
        return (value < 0 ? sign_bit(type) : 0) | (largest_finite(type) + 1);
    int exponent;
    uint64_t significand = (uint64_t)ldexp(frexp(fabs(value), &exponent), 53);
    return encode(type, signbit(value), significand, exponent - 53, rounding);
}
