#include "read/text/decimal.h"

#include "base/array.h"
#include "base/bits.h"

enum {
    /* No point halfway between two doubles has more, so that later ones only break a tie. */
    MOST_DIGITS = 768,
    /* Every double lies between ten to this power and its reciprocal. */
    RANGE = 330,
    /* A decimal digit takes less than a sixteenth of a word. */
    DIGITS_PER_WORD = 16,
    /* Numbers are scaled by so many digits at a time. */
    STEP = 9,
    TEN_TO_THE_STEP = 1000000000,
    MOST_WORDS = (2 * (MOST_DIGITS + STEP) + RANGE) / DIGITS_PER_WORD + 4,
    PRECISION = 53,
    LOWEST_POWER = -1074,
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

/* Rounds `words` times two to the `power`, and a little more if `is_above`. The words hold more
 * bits than a double. */
static uint64_t round_words(const uint64_t *words, uint32_t count, int32_t power, bool is_above)
{
    while (words[count - 1] == 0)
        count--;
    int32_t length = (int32_t)((count - 1) * 64 + bit_length(words[count - 1]));
    int32_t dropped = length - PRECISION;
    if (power + dropped < LOWEST_POWER)
        dropped = LOWEST_POWER - power;
    uint64_t kept = 0; /* with the first dropped bit */
    for (int32_t bit = length - 1; bit >= dropped - 1; bit--)
        kept = kept << 1 | (words[bit / 64] >> bit % 64 & 1);
    EACH(index, min_u32(count, (uint32_t)(dropped + 62) / 64))
        is_above |= (words[index] & low_mask(min_u32((uint32_t)dropped - 1 - index * 64, 64))) != 0;
    kept = (kept + (is_above | (kept >> 1 & 1))) >> 1;
    uint64_t exponent = min_u32((uint32_t)(power + dropped - LOWEST_POWER), 0x7FF);
    return min_u64((exponent << (PRECISION - 1)) + kept, UINT64_C(0x7FF) << (PRECISION - 1));
}

static uint64_t nearest_bits(String digits, int64_t exponent)
{
    char kept[MOST_DIGITS];
    uint32_t length = 0;
    bool is_above = false;
    EACH(index, digits.length) {
        char digit = digits.data[index];
        if (digit == '.' || (digit == '0' && length == 0))
            continue;
        if (length < MOST_DIGITS) {
            kept[length++] = digit;
        } else {
            is_above |= digit != '0';
            exponent++;
        }
    }
    if (length == 0 || exponent + length < -RANGE)
        return 0;
    if (exponent > RANGE)
        exponent = RANGE;

    uint32_t divisions = exponent < 0 ? (uint32_t)(STEP - 1 - exponent) / STEP : 0;
    uint32_t total = length + divisions * STEP + (uint32_t)exponent;
    /* Enough words below the point that no division leaves fewer than 64 bits. */
    uint32_t fraction = divisions * STEP / DIGITS_PER_WORD + 2;
    uint32_t whole = total / DIGITS_PER_WORD + 1;
    uint64_t words[MOST_WORDS];
    memset(words, 0, (fraction + whole) * sizeof *words);
    append_digits(words + fraction, whole, (String){kept, length}, total);
    EACH(turn, divisions)
        is_above |= divide_by_step(words, fraction + whole) != 0;
    return round_words(words, fraction + whole, -64 * (int32_t)fraction, is_above);
}

double nearest_double(String digits, int64_t exponent)
{
    uint64_t bits = nearest_bits(digits, exponent);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}
