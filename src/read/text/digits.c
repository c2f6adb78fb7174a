#include "read/text/digits.h"

/* Over the finite numbers of a type, and the points halfway between them: */
typedef struct {
    uint32_t digits; /* none has more significant digits, so later ones only break a tie */
    int32_t range;   /* each lies between ten to this power and its reciprocal */
} DecimalLimits;

enum {
    DOUBLE_DIGITS = 768,
    DOUBLE_RANGE = 330,
    QUAD_DIGITS = 11564,
    QUAD_RANGE = 4970,
    /* A decimal digit takes less than a sixteenth of a word. */
    DIGITS_PER_WORD = 16,
    /* Numbers are scaled by so many digits at a time. */
    STEP = 9,
    TEN_TO_THE_STEP = 1000000000,
    /* These hold more bits than any significand. */
    GUARD_WORDS = 3,
    MOST_WORDS = (2 * (QUAD_DIGITS + STEP) + QUAD_RANGE) / DIGITS_PER_WORD + GUARD_WORDS + 2,
};

void multiply_add(uint64_t *words, uint32_t count, uint32_t factor, uint64_t carry)
{
    EACH(index, count) {
        uint64_t low = (words[index] & UINT32_MAX) * factor + carry;
        uint64_t high = (words[index] >> 32) * factor + (low >> 32);
        words[index] = high << 32 | (low & UINT32_MAX);
        carry = high >> 32;
    }
}

/* Returns the remainder. */
static uint64_t divide_by_step(uint64_t *words, uint32_t count)
{
    uint64_t rest = 0;
    while (count-- > 0) {
        uint64_t high = rest << 32 | words[count] >> 32;
        uint64_t low = high % TEN_TO_THE_STEP << 32 | (words[count] & UINT32_MAX);
        words[count] = high / TEN_TO_THE_STEP << 32 | low / TEN_TO_THE_STEP;
        rest = low % TEN_TO_THE_STEP;
    }
    return rest;
}

/* Appends `total` decimal digits to `words`: those given, and then zeros. */
static void append_digits(uint64_t *words, uint32_t count, String digits, uint32_t total)
{
    for (uint32_t index = 0; index < total;) {
        uint32_t factor = 1, group = 0;
        for (; index < total && factor < TEN_TO_THE_STEP; index++, factor *= 10)
            group = group * 10 + (index < digits.length ? (uint32_t)digits.data[index] - '0' : 0);
        multiply_add(words, count, factor, group);
    }
}

FloatBits float_infinity(Type type)
{
    FloatBits bits = {0};
    add_field(&bits, type_fraction_bits(type), 2 * (uint64_t)exponent_bias(type) + 1);
    return bits;
}

/* The 64 bits from `start` on. There are zeros on either side of the words. */
static uint64_t bits_from(const uint64_t *words, uint32_t count, int64_t start)
{
    if (start < 0)
        return start > -64 ? words[0] << -start : 0;
    int64_t index = start / 64, shift = start % 64;
    uint64_t low = index < count ? words[index] >> shift : 0;
    return index + 1 < count && shift ? low | words[index + 1] << (64 - shift) : low;
}

static bool has_bit_below(const uint64_t *words, uint32_t count, int64_t end)
{
    for (int64_t index = 0; index < count && index * 64 < end; index++)
        if (words[index] & low_mask((uint32_t)min_u64((uint64_t)(end - index * 64), 64)))
            return true;
    return false;
}

/* Rounds `words` times two to the `power`, and a little more if `is_above`; in that case the words
 * hold more bits than the significand. The leading bit of a normal significand adds one to the
 * exponent's field, and a carry out of the largest number gives infinity. */
static FloatBits round_words(Type type, const uint64_t *words, uint32_t count, int64_t power,
                             bool is_above)
{
    while (count > 0 && words[count - 1] == 0)
        count--;
    if (count == 0)
        return (FloatBits){0};
    int64_t bias = exponent_bias(type), fraction_bits = type_fraction_bits(type);
    int64_t exponent = power + ((int64_t)count - 1) * 64 + bit_length(words[count - 1]) - 1;
    if (exponent > bias)
        return float_infinity(type);
    if (exponent < 1 - bias)
        exponent = 1 - bias;
    int64_t dropped = exponent - fraction_bits - power;
    FloatBits bits = {{bits_from(words, count, dropped), bits_from(words, count, dropped + 64)}};
    if ((bits_from(words, count, dropped - 1) & 1) &&
        (is_above || (bits.words[0] & 1) || has_bit_below(words, count, dropped - 1)))
        multiply_add(bits.words, COUNT_OF(bits.words), 1, 1);
    add_field(&bits, (uint32_t)fraction_bits, (uint64_t)(exponent + bias - 1));
    return bits;
}

/* The leading digits of a number, without its point and its leading zeros. */
typedef struct {
    String digits;
    uint32_t dropped;
    bool is_above; /* a digit that was dropped is not zero */
} Significant;

static Significant keep_significant(String digits, char *kept, uint32_t most)
{
    Significant number = {.digits.data = kept};
    EACH(index, digits.length) {
        char digit = digits.data[index];
        if (digit == '.' || (digit == '0' && number.digits.length == 0))
            continue;
        if (number.digits.length < most) {
            kept[number.digits.length++] = digit;
        } else {
            number.is_above |= digit != '0';
            number.dropped++;
        }
    }
    return number;
}

FloatBits nearest_to_decimal(Type type, String digits, int64_t exponent)
{
    DecimalLimits limits = type == TYPE_F128 ? (DecimalLimits){QUAD_DIGITS, QUAD_RANGE}
                                             : (DecimalLimits){DOUBLE_DIGITS, DOUBLE_RANGE};
    char kept[QUAD_DIGITS];
    Significant number = keep_significant(digits, kept, limits.digits);
    uint32_t length = number.digits.length;
    exponent += number.dropped;
    if (length == 0 || exponent + length < -limits.range)
        return (FloatBits){0};
    if (exponent > limits.range)
        return float_infinity(type);

    uint32_t divisions = exponent < 0 ? (uint32_t)(STEP - 1 - exponent) / STEP : 0;
    uint32_t total = length + divisions * STEP + (uint32_t)exponent;
    /* Enough words below the point that no division leaves fewer than 128 bits. */
    uint32_t fraction = divisions * STEP / DIGITS_PER_WORD + GUARD_WORDS;
    uint32_t whole = total / DIGITS_PER_WORD + 1;
    uint64_t words[MOST_WORDS];
    memset(words, 0, (fraction + whole) * sizeof *words);
    append_digits(words + fraction, whole, number.digits, total);
    EACH(turn, divisions)
        number.is_above |= divide_by_step(words, fraction + whole) != 0;
    return round_words(type, words, fraction + whole, -64 * (int64_t)fraction, number.is_above);
}

FloatBits nearest_to_hexadecimal(Type type, String digits, int64_t power)
{
    uint64_t words[2] = {0};
    char kept[2 * sizeof words];
    Significant number = keep_significant(digits, kept, sizeof kept);
    EACH(index, number.digits.length)
        multiply_add(words, COUNT_OF(words), 16, hex_digit(kept[index]));
    return round_words(type, words, COUNT_OF(words), power + 4 * (int64_t)number.dropped,
                       number.is_above);
}
