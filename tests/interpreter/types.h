/* PTX's types, and the encoding and rounding of its floating-point formats. */
#ifndef PTXRUN_TYPES_H
#define PTXRUN_TYPES_H

#include "base.h"

typedef enum Kind { BITS, UNSIGNED, SIGNED, FLOAT, PREDICATE } Kind;

typedef struct Type {
    const char *name;
    Kind kind;
    unsigned bits, lane_bits;              /* they differ for packed types such as f16x2 */
    unsigned exponent_bits, fraction_bits; /* of one lane of a float */
} Type;

typedef enum Rounding { NEAREST_EVEN, TOWARD_ZERO, DOWNWARD, UPWARD, NEAREST_AWAY } Rounding;

extern const Type type_pred, type_u32, type_u64, type_f32, type_f64, type_tf32;

const Type *type_named(Text name);
const Type *bits_type(unsigned bits);

/* One lane of an integer type, extended to 64 bits as its signedness says. */
static inline uint64_t extend(const Type *type, uint64_t value)
{
    return type->kind == SIGNED ? (uint64_t)sign_extend(value, type->lane_bits)
                                : value & low_bits(type->lane_bits);
}

static inline bool integer_less(const Type *type, uint64_t left, uint64_t right)
{
    left = extend(type, left), right = extend(type, right);
    return type->kind == SIGNED ? (int64_t)left < (int64_t)right : left < right;
}

/* These take and give one lane. A double holds every value of every format exactly. */
double float_value(const Type *type, uint64_t bits);
uint64_t float_bits(const Type *type, double value, Rounding rounding);
uint64_t float_from_integer(const Type *type, bool negative, uint64_t magnitude, Rounding rounding);
uint64_t flush_subnormal(const Type *type, uint64_t bits);
uint64_t largest_finite(const Type *type);

static inline uint64_t sign_bit(const Type *type)
{
    return UINT64_C(1) << (type->lane_bits - 1);
}

#endif
