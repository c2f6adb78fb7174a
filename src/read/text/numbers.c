/* Literals that the lexer does not convert: long integers, and floats. */
#include <stdlib.h>

#include "read/text/decimal.h"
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

/* LLVM prints most floats that are not round with all sixteen digits of a double. */
static uint64_t read_hex(const Parser *parser, Type type, String digits)
{
    Chunk chunk = load_chunk(digits.data);
    if (digits.length == CHUNK_SIZE &&
        first_mismatch(in_range(chunk, '0', '9') | in_range(chunk | 0x20, 'a', 'f')) == CHUNK_SIZE)
        return (uint64_t)join_hex_digits(digits.data) << 32 | join_hex_digits(digits.data + 8);
    uint64_t bits = 0;
    EACH(index, digits.length) {
        if (hex_digit(digits.data[index]) > 15 || bits >> 60)
            fail_number(parser, type);
        bits = bits << 4 | hex_digit(digits.data[index]);
    }
    if (digits.length == 0)
        fail_number(parser, type);
    return bits;
}

static int64_t read_exponent(const Parser *parser, Type type, const char *at)
{
    if (at == parser->cursor)
        return 0;
    bool is_negative = at[1] == '-';
    const char *digits = at + 1 + (is_negative || at[1] == '+');
    if ((*at | 0x20) != 'e' || digits >= parser->cursor)
        fail_number(parser, type);
    uint64_t size = 0;
    for (; digits < parser->cursor; digits++) {
        if (!is_digit(*digits))
            fail_number(parser, type);
        size = min_u64(size * 10 + (uint64_t)(*digits - '0'), UINT32_MAX);
    }
    return is_negative ? -(int64_t)size : (int64_t)size;
}

/* Whether a double holds all of `digits` times that power of ten. */
static bool is_exact_as_double(uint64_t digits, int64_t exponent)
{
    enum { PRECISION = 53 };
    uint64_t odd = digits >> trailing_zeros(digits) % 64;
    for (; exponent < 0 && odd % 5 == 0; exponent++)
        odd /= 5;
    for (; exponent > 0 && odd >> PRECISION == 0; exponent--)
        odd *= 5;
    return exponent == 0 && odd >> PRECISION == 0;
}

/* Few enough digits, and a small enough power of ten, are both exact in a double, so that one
 * operation rounds rightly. */
static double read_magnitude(const Parser *parser, Type type, const char *start)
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
    int64_t exponent = read_exponent(parser, type, at) - (at - point - 1);
    bool is_short = at - start <= EXACT_DIGITS + 1 && llabs(exponent) <= EXACT_POWER;
    if (type == TYPE_F128 && !(is_short && is_exact_as_double(digits, exponent)))
        FAIL(parser, "a decimal fp128 must be short and exact; write this one in hexadecimal");
    if (!is_short)
        return nearest_double((String){start, (uint32_t)(at - start)}, exponent);
    double scale = POWERS[llabs(exponent)];
    return exponent < 0 ? (double)digits / scale : (double)digits * scale;
}

static uint64_t read_decimal(const Parser *parser, Type type)
{
    const char *start = parser->token.start;
    uint64_t sign = (uint64_t)(*start == '-') << 63, bits;
    start += *start == '-' || *start == '+';
    String name = {start, (uint32_t)(parser->cursor - start)};
    if (STRING_IS(name, "inf"))
        return sign | UINT64_C(0x7FF0) << 48;
    if (STRING_IS(name, "qnan"))
        return sign | UINT64_C(0x7FF8) << 48;
    double magnitude = read_magnitude(parser, type, start);
    memcpy(&bits, &magnitude, sizeof bits);
    return sign | bits;
}

/* A double's bits in a narrower format, rounded to the nearest. A NaN keeps its highest bits. */
static uint64_t narrow(uint64_t bits, Type type, bool *is_exact)
{
    uint32_t width = type_bits(type), fraction_bits = type_fraction_bits(type);
    int32_t highest = (1 << (width - fraction_bits - 1)) - 1;
    uint64_t sign = bits >> 63 << (width - 1), infinity = (uint64_t)highest << fraction_bits;
    uint64_t significand = bits & low_mask(52);
    int32_t stored = (int32_t)(bits >> 52 & 0x7FF);
    uint32_t dropped = 52 - fraction_bits;
    if (stored == 0x7FF) {
        *is_exact = (significand & low_mask(dropped)) == 0;
        return sign | infinity | significand >> dropped;
    }
    significand |= (uint64_t)(stored != 0) << 52;
    int32_t exponent = stored - 1023 + highest / 2;
    if (exponent < 1) {
        dropped = min_u32(dropped + (uint32_t)(1 - exponent), 63);
        exponent = 1;
    }
    uint64_t kept = significand >> dropped, rest = significand & low_mask(dropped);
    kept += rest + (kept & 1) > UINT64_C(1) << (dropped - 1);
    uint64_t magnitude = ((uint64_t)(exponent - 1) << fraction_bits) + kept;
    *is_exact = rest == 0 && magnitude < infinity;
    return sign | min_u64(magnitude, infinity);
}

/* Plain hexadecimal is a double's bits, whatever the type. After 0xH, 0xR or f0x come the type's
 * own. */
uint64_t parse_real_bits(Parser *parser, Type type)
{
    String text = parser->token.text;
    bool is_hex = string_starts_with(text, STRING("0x")), is_exact = true;
    bool has_own_bits = text.data[0] == 'f' ||
                        (is_hex && text.data[2] == 'H' && type == TYPE_F16) ||
                        (is_hex && text.data[2] == 'R' && type == TYPE_BF16);
    uint64_t bits;
    if (has_own_bits) {
        bits = read_hex(parser, type, string_slice(text, 3, text.length));
        is_exact = bits <= low_mask(type_bits(type));
    } else {
        bits = is_hex ? read_hex(parser, type, string_slice(text, 2, text.length))
                      : read_decimal(parser, type);
        if (type != TYPE_F64)
            bits = narrow(bits, type, &is_exact);
    }
    if (!is_exact && (is_hex || has_own_bits))
        fail_number(parser, type);
    advance(parser);
    return bits;
}

/* 0xL has the low half first; f0x has it last. */
static Value parse_quad(Parser *parser)
{
    Function *function = parser->reader.function;
    String text = parser->token.text;
    bool is_low_first = string_starts_with(text, STRING("0xL"));
    if (!is_low_first && text.data[0] != 'f') {
        uint64_t bits = read_decimal(parser, TYPE_F128);
        double number;
        memcpy(&number, &bits, sizeof number);
        advance(parser);
        return constant_real(function, TYPE_F128, number);
    }
    if (text.length != 3 + 32)
        fail_number(parser, TYPE_F128);
    uint64_t words[2];
    words[!is_low_first] = read_hex(parser, TYPE_F128, string_slice(text, 3, 3 + 16));
    words[is_low_first] = read_hex(parser, TYPE_F128, string_slice(text, 3 + 16, text.length));
    advance(parser);
    return constant_words(function, TYPE_F128, words, 2);
}

Value parse_real(Parser *parser, Type type)
{
    if (type == TYPE_F128)
        return parse_quad(parser);
    return constant_bits(parser->reader.function, type, parse_real_bits(parser, type));
}
