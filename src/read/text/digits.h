/* From digits to binary numbers of any length, and to floats that are rounded once. */
#ifndef PTXC_READ_TEXT_DIGITS_H
#define PTXC_READ_TEXT_DIGITS_H

#include "ir/type.h"

/* 16 for any other character. */
static inline uint32_t hex_digit(char character)
{
    uint32_t digit = (uint32_t)character - '0', letter = (uint32_t)(character | 0x20) - 'a';
    return digit < 10 ? digit : letter < 6 ? letter + 10 : 16;
}

/* `words`, the lowest first, become `words * factor + carry`. */
void multiply_add(uint64_t *words, uint32_t count, uint32_t factor, uint64_t carry);

/* The encoding of a float of any type, the lowest word first. */
typedef struct {
    uint64_t words[2];
} FloatBits;

static inline int32_t exponent_bias(Type type)
{
    return (1 << (type_bits(type) - type_fraction_bits(type) - 2)) - 1;
}

/* Adds `field` times two to the `place`. The field must lie within one word. */
static inline void add_field(FloatBits *bits, uint32_t place, uint64_t field)
{
    bits->words[place / 64] += field << place % 64;
}

FloatBits float_infinity(Type type);

/* The float nearest to decimal `digits` times that power of ten, with ties to even. A point among
 * the digits is passed over. */
FloatBits nearest_to_decimal(Type type, String digits, int64_t exponent);

/* The same for hexadecimal digits and a power of two. */
FloatBits nearest_to_hexadecimal(Type type, String digits, int64_t power);

#endif
