/* Literals that the lexer does not convert: long integers, and floats. */
#include <stdlib.h>

#include "read/text/parser.h"

static _Noreturn void fail_number(const Parser *parser, Type type)
{
    FAIL(parser, "'%.*s' is not a number of type %s", SHOW(token_spelling(parser)),
         name_of_type(parser, type));
}

/* s0x takes its highest set bit for the sign. */
static void extend_highest_bit(uint64_t *words, uint32_t count)
{
    uint32_t top = count;
    while (top > 0 && words[top - 1] == 0)
        top--;
    if (top == 0)
        return;
    words[top - 1] |= ~low_mask(bit_length(words[top - 1]));
    for (; top < count; top++)
        words[top] = UINT64_MAX;
}

Value parse_long_integer(Parser *parser, Type type)
{
    String text = parser->token.text;
    char lead = text.data[0];
    bool is_hex = lead == 'u' || lead == 's';
    uint64_t words[LIMIT_INTEGER_BITS / 64];
    uint32_t count = (type_bits(type) + 63) / 64;
    memset(words, 0, count * sizeof *words);
    for (uint32_t index = is_hex ? 3 : hex_digit(lead) > 9; index < text.length; index++) {
        if (hex_digit(text.data[index]) > 15)
            fail_number(parser, type);
        multiply_add(words, count, is_hex ? 16 : 10, hex_digit(text.data[index]));
    }
    if (lead == 's')
        extend_highest_bit(words, count);
    if (lead == '-') {
        EACH(index, count)
            words[index] = ~words[index];
        multiply_add(words, count, 1, 1);
    }
    advance(parser);
    return constant_words(parser->reader.function, type, words, count);
}

/* Eight digits, the highest first. A letter has one bit that no decimal digit has. */
static uint32_t join_hex_digits(const char *at)
{
    uint64_t text = __builtin_bswap64(little_endian_64(at));
    uint64_t digits =
        (text & UINT64_C(0x0F0F0F0F0F0F0F0F)) + 9 * (text >> 6 & UINT64_C(0x0101010101010101));
    uint64_t pairs = (digits | digits >> 4) & UINT64_C(0x00FF00FF00FF00FF);
    uint64_t fours = (pairs | pairs >> 8) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(fours | fours >> 16);
}

static uint32_t length_of(uint64_t low, uint64_t high)
{
    return high ? 64 + bit_length(high) : bit_length(low);
}

/* LLVM prints a double that is not round with all its digits; and up to LLVM 22, any float so. */
static ALWAYS_INLINE bool read_sixteen_digits(String digits, uint64_t *bits)
{
    Chunk chunk = load_chunk(digits.data);
    if (digits.length != CHUNK_SIZE ||
        first_mismatch(in_range(chunk, '0', '9') | in_range(chunk | 0x20, 'a', 'f')) != CHUNK_SIZE)
        return false;
    *bits = (uint64_t)join_hex_digits(digits.data) << 32 | join_hex_digits(digits.data + 8);
    return true;
}

/* At most `width` bits. */
static FloatBits read_hex(const Parser *parser, Type type, String digits, uint32_t width)
{
    uint64_t low = 0, high = 0;
    if (width >= 64 && read_sixteen_digits(digits, &low))
        return (FloatBits){{low}};
    EACH(index, digits.length) {
        if (hex_digit(digits.data[index]) > 15 || high >> 60)
            fail_number(parser, type);
        high = high << 4 | low >> 60;
        low = low << 4 | hex_digit(digits.data[index]);
    }
    if (digits.length == 0 || length_of(low, high) > width)
        fail_number(parser, type);
    return (FloatBits){{low, high}};
}

/* The rest of the token, which starts with `letter`. */
static int64_t read_exponent(const Parser *parser, Type type, const char *at, char letter)
{
    bool is_negative = at[1] == '-';
    const char *digits = at + 1 + (is_negative || at[1] == '+');
    if ((*at | 0x20) != letter || digits >= parser->cursor)
        fail_number(parser, type);
    uint64_t size = 0;
    for (; digits < parser->cursor; digits++) {
        if (!is_digit(*digits))
            fail_number(parser, type);
        size = min_u64(size * 10 + (uint64_t)(*digits - '0'), UINT64_C(1) << 40);
    }
    return is_negative ? -(int64_t)size : (int64_t)size;
}

/* Turns a double's bits into those of a type that is no wider. False if that cannot hold the
 * number exactly, or all of a NaN's payload. */
static ALWAYS_INLINE bool narrow_exactly(Type type, uint64_t *bits)
{
    enum { FRACTION_BITS = 52, BIAS = 1023, NOT_FINITE = 0x7FF };
    if (type == TYPE_F64)
        return true;
    uint32_t fraction_bits = type_fraction_bits(type), dropped = FRACTION_BITS - fraction_bits;
    int32_t bias = exponent_bias(type), stored = (int32_t)(*bits >> FRACTION_BITS & NOT_FINITE);
    int32_t exponent = stored == NOT_FINITE ? 2 * bias + 1 : stored - BIAS + bias;
    if (exponent > 2 * bias && stored != NOT_FINITE)
        return false;
    if (exponent < 1) {
        dropped = min_u32(dropped + (uint32_t)(1 - exponent), 63);
        exponent = 1;
    }
    uint64_t sign = *bits >> 63 << (type_bits(type) - 1);
    uint64_t leading_bit = (uint64_t)(stored != 0) << FRACTION_BITS;
    uint64_t significand = leading_bit | (*bits & low_mask(FRACTION_BITS));
    *bits = sign | (((uint64_t)(exponent - 1) << fraction_bits) + (significand >> dropped));
    return (significand & low_mask(dropped)) == 0;
}

/* Clinger's fast path: few enough digits, and a small enough power of ten, are both exact in a
 * double, so one operation rounds correctly. A narrower type takes that double only if it needs no
 * second rounding. */
static FloatBits read_decimal(const Parser *parser, Type type, const char *start)
{
    enum { EXACT_DIGITS = 15, EXACT_POWER = 22 };
    static const double POWERS[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *at = start, *point = NULL;
    uint64_t digits = 0;
    for (; is_digit(*at) || (*at == '.' && !point); at++) {
        if (*at == '.')
            point = at;
        else
            digits = digits * 10 + (uint64_t)(*at - '0');
    }
    if (!point || point == start)
        fail_number(parser, type);
    int64_t exponent =
        (at == parser->cursor ? 0 : read_exponent(parser, type, at, 'e')) - (at - point - 1);
    if (at - start <= EXACT_DIGITS + 1 && llabs(exponent) <= EXACT_POWER && type != TYPE_F128) {
        double scale = POWERS[llabs(exponent)];
        double number = exponent < 0 ? (double)digits / scale : (double)digits * scale;
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        if (narrow_exactly(type, &bits))
            return (FloatBits){{bits}};
    }
    return nearest_to_decimal(type, (String){start, (uint32_t)(at - start)}, exponent);
}

/* What follows the 0x of a float in C's notation, such as 0x1.8p-3. */
COLD static FloatBits read_hexadecimal(const Parser *parser, Type type, const char *start)
{
    const char *at = start, *point = NULL;
    for (; hex_digit(*at) < 16 || (*at == '.' && !point); at++)
        point = *at == '.' ? at : point;
    if (!point || point == start)
        fail_number(parser, type);
    int64_t power = read_exponent(parser, type, at, 'p') - 4 * (at - point - 1);
    return nearest_to_hexadecimal(type, (String){start, (uint32_t)(at - start)}, power);
}

/* inf, qnan, nan(0x...) and snan(0x...). A payload lies below the quiet bit. Ends at the literal's
 * last token. */
COLD static FloatBits parse_not_finite(Parser *parser, Type type, String name)
{
    FloatBits bits = float_infinity(type);
    uint32_t quiet_bit = type_fraction_bits(type) - 1;
    bool signals = STRING_IS(name, "snan");
    if (STRING_IS(name, "inf"))
        return bits;
    add_field(&bits, quiet_bit, !signals);
    if (STRING_IS(name, "qnan"))
        return bits;
    if ((!signals && !STRING_IS(name, "nan")) || peek(parser) != '(')
        fail_number(parser, type);

    advance(parser);
    advance(parser);
    String text = token_spelling(parser);
    if (!string_starts_with(text, STRING("0x")))
        fail_expecting(parser, "a NaN's payload, such as 0x1");
    FloatBits payload = read_hex(parser, type, string_slice(text, 2, text.length), 128);
    uint64_t low = payload.words[0], high = payload.words[1];
    if (length_of(low, high) > quiet_bit)
        FAIL(parser, "the payload of a NaN of type %s has at most %u bits",
             name_of_type(parser, type), quiet_bit);
    if (signals && (low | high) == 0)
        FAIL(parser, "the payload of a signalling NaN cannot be zero");
    advance(parser);
    if (!looking_at(parser, ')'))
        fail_expecting_mark(parser, ')');
    return (FloatBits){{bits.words[0] | low, bits.words[1] | high}};
}

static FloatBits parse_signed_real(Parser *parser, Type type)
{
    String text = parser->token.text;
    bool is_negative = text.data[0] == '-';
    text = string_slice(text, is_negative || text.data[0] == '+', text.length);
    FloatBits bits = !is_digit(text.data[0]) ? parse_not_finite(parser, type, text)
                     : string_starts_with(text, STRING("0x"))
                         ? read_hexadecimal(parser, type, text.data + 2)
                         : read_decimal(parser, type, text.data);
    add_field(&bits, type_bits(type) - 1, is_negative);
    return bits;
}

/* What starts with 0x. Plain digits are a double's bits, whatever the type. After 0xH, 0xR or 0xL
 * come the type's own; the last has its low half first. */
static FloatBits read_unsigned_hex(const Parser *parser, Type type)
{
    String text = parser->token.text, digits = string_slice(text, 2, text.length);
    char letter = digits.data[0];
    FloatBits bits = {0};
    if (!read_sixteen_digits(digits, &bits.words[0])) {
        if ((letter == 'H' && type == TYPE_F16) || (letter == 'R' && type == TYPE_BF16))
            return read_hex(parser, type, string_slice(text, 3, text.length), 16);
        if (letter == 'L' && type == TYPE_F128 && text.length == 3 + 32) {
            bits = read_hex(parser, type, string_slice(text, 3, text.length), 128);
            return (FloatBits){{bits.words[1], bits.words[0]}};
        }
        if (memchr(digits.data, '.', digits.length))
            return read_hexadecimal(parser, type, digits.data);
        bits = read_hex(parser, type, digits, 64);
    }
    if (type == TYPE_F128 || !narrow_exactly(type, &bits.words[0]))
        fail_number(parser, type);
    return bits;
}

FloatBits parse_real_bits(Parser *parser, Type type)
{
    String text = parser->token.text;
    FloatBits bits;
    if (text.data[0] == 'f')
        bits =
            read_hex(parser, type, string_slice(text, strlen("f0x"), text.length), type_bits(type));
    else if (string_starts_with(text, STRING("0x")))
        bits = read_unsigned_hex(parser, type);
    else
        bits = parse_signed_real(parser, type);
    advance(parser);
    return bits;
}

Value parse_real(Parser *parser, Type type)
{
    Function *function = parser->reader.function;
    FloatBits bits = parse_real_bits(parser, type);
    return type == TYPE_F128 ? constant_words(function, type, bits.words, COUNT_OF(bits.words))
                             : constant_bits(function, type, bits.words[0]);
}
